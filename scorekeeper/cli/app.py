"""The `yacht` command itself: its options, and the edge where errors become messages."""

import os
from collections.abc import Callable
from typing import Annotated, Any

import typer
from rich.text import Text
from typer.core import TyperGroup

from scorekeeper import __version__
from scorekeeper.cli import output
from scorekeeper.cli.commands import MODULES, TOPICS, command, fit_help
from scorekeeper.cli.session import Session
from scorekeeper.errors import YachtError
from scorekeeper.phrases import closest, quoted

_WELCOME = """\
Yacht scorekeeper: you throw the dice, it keeps the score.

At the table:
  yacht play                  asks who is playing, then keeps the card on screen

Or one command at a time:
  yacht new Ann Bob           starts a game
  yacht score Ann 44441 fours
  yacht card

yacht rules explains the game, and yacht --help lists every command."""


class _Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return super().get_help(fit_help(ctx))

    def list_commands(self, ctx: Any) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in MODULES:
            return command(cmd_name)
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        guess = closest(cmd_name, MODULES)
        return ctx.fail(
            f"No such command {quoted(cmd_name)}." + (f" Did you mean {guess}?" if guess else "")
        )

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for topic, modules in TOPICS.items():
            names = [name for each in modules.values() for name in each]
            with formatter.section(topic):
                formatter.write_dl([(n.ljust(9), command(n).help.split("\n")[0]) for n in names])


app = typer.Typer(
    cls=_Group, rich_markup_mode=None, context_settings={"help_option_names": ["--help", "-h"]}
)


def _show_version(wanted: bool) -> None:
    if wanted:
        output.show([Text(f"yacht {__version__}")])
        raise typer.Exit


@app.callback(invoke_without_command=True)
def yacht(
    ctx: typer.Context,
    home: Annotated[
        str | None,
        typer.Option(metavar="DIR", envvar="YACHT_HOME", help="Keep everything in this folder."),
    ] = None,
    game: Annotated[
        int | None,
        typer.Option(metavar="ID", envvar="YACHT_GAME", help="Act on this game, not the current."),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Keep score of Yacht, played with real dice.

    Example: yacht play Ann Bob
    """
    ctx.obj = Session(home, game)
    if ctx.invoked_subcommand is None:
        output.show([Text(line) for line in _WELCOME.split("\n")])


def run(arguments: list[str]) -> int:
    """Run a command line, and give its exit code."""
    output.prepare_streams()
    # Starting a pool of threads takes NumPy longer than our small sums do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    group = typer.main.get_command(app)
    return guarded(lambda: group.main(_table_options_first(arguments), prog_name="yacht"))


def guarded(action: Callable[[], object]) -> int:
    try:
        action()
    except SystemExit as end:
        return int(end.code or 0)
    except output.ReaderLeftError:
        return 0
    except YachtError as error:
        output.note(str(error))
        return 1
    except Exception as error:
        if os.environ.get("YACHT_DEBUG"):
            raise
        output.note(
            f"Something unexpected went wrong: {error!r}. Every confirmed entry is saved, and "
            "yacht log shows them. Set YACHT_DEBUG=1 to see the details."
        )
        return 1
    return 0


def _table_options_first(arguments: list[str]) -> list[str]:
    """Let --home and --game stand after the command as well as before it."""
    first: list[str] = []
    rest: list[str] = []
    queue = iter(arguments)
    for argument in queue:
        if argument == "--":
            rest += [argument, *queue]
        elif argument.startswith(("--home=", "--game=")):
            first.append(argument)
        elif argument in ("--home", "--game"):
            value = next(queue, None)
            if value is None:
                return [argument]  # for Typer to say that its value is missing
            first += [argument, value]
        else:
            rest.append(argument)
    if rest[:1] == ["help"]:
        rest = [*rest[1:2], "--help"]
    return first + rest
