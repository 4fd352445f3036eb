"""The `yacht` command itself: its own options, and the edge where errors become messages."""

import os
from contextlib import suppress
from typing import Annotated, Any

import shellingham  # type: ignore[import-untyped]
import typer
from rich.text import Text
from typer.core import TyperGroup

import scorekeeper.cli.commands.entries  # noqa: F401 (importing them declares them)
from scorekeeper import __version__, languages
from scorekeeper.cli import commands, output
from scorekeeper.cli.registry import COMMANDS, HELP_FLAGS, by_topic, opening_command
from scorekeeper.languages.files import read_language
from scorekeeper.notation.words import CORRECTIONS, VERBS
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
_OWN_OPTIONS = ("--home", "--game", "--language")
_NARROWEST_FOR_PANELS = 60  # in less room they would cut the flags' names short, so help is plain
_FOR_POWERSHELL = """\
For Tab completion in PowerShell, open your profile with notepad $PROFILE, and add:

  yacht --show-completion | Out-String | Invoke-Expression

Nothing was changed. PowerShell runs a profile only if your execution policy allows it."""


class _Commands(TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        found = COMMANDS[cmd_name].in_typer
        found.rich_markup_mode = self.rich_markup_mode
        return found

    def list_commands(self, ctx: Any) -> list[str]:
        return [each.name for each in by_topic()]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Keep Typer from installing completion in PowerShell, whose policy it would loosen."""
        if any(each.startswith("--install-completion") for each in args) and _is_powershell(args):
            _print(_FOR_POWERSHELL)
            raise typer.Exit
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Refuse an unknown command with our own advice. Typer's offers call for tally."""
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            advice = "an entry starts with throw, keep or score, and yacht --help lists the rest."
            if args[0] in CORRECTIONS:
                advice = "to mend an entry, use yacht undo or yacht fix."
            elif guess := closest(args[0], COMMANDS):
                advice = f"did you mean {guess}?"
            ctx.fail(f"No such command {quoted(args[0])}; {advice}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> None:
        """Run the command, and show its reply."""
        if reply := super().invoke(ctx):
            output.show(reply)


def _is_powershell(args: list[str]) -> bool:
    """Whether the shell that is named, or else the running one, is PowerShell."""
    shells = [each.rpartition("=")[2] for each in args]
    with suppress(shellingham.ShellDetectionFailure):
        shells.append(shellingham.detect_shell()[0])
    return "powershell" in shells or "pwsh" in shells


def _print(text: str) -> None:
    output.show_lines([Text(line) for line in text.split("\n")])


def _show_version(wanted: bool) -> None:
    if wanted:
        _print(f"yacht {__version__}")
        raise typer.Exit


def _choose_language(code: str | None) -> None:
    languages.choose(read_language(code) if code else None)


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
    language: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            envvar="YACHT_LANGUAGE",
            callback=_choose_language,
            help="Show the boxes in this language, such as de.",
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Keep score of Yacht, played with real dice.

    \b
    Five commands are enough to begin:
      yacht play   keeps the score
      yacht rules  explains the game
      yacht fix    mends a slip
      yacht tally  adds up the games
      yacht print  makes a score sheet

    Example: yacht play Ann Bob
    """
    if ctx.invoked_subcommand is None:
        _print(_WELCOME)


def run(arguments: list[str]) -> int:
    """Run a command line, and give its exit code."""
    output.prepare_streams()
    output.forget_impossible_sizes()
    # Starting a pool of threads takes NumPy longer than our small sums do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    own, rest = _split_own_options(arguments)
    if not rest or rest[0] not in VERBS:  # an entry need not wait for the other commands to load
        commands.declare_all()
    command, after = opening_command(rest)
    may_be_a_die = rest[:1] and rest[0] in CORRECTIONS and "".join(after).isdecimal()  # "oops 5"
    if command and not may_be_a_die:
        rest = [command.name, *after]
    width = output.width()
    app = typer.Typer(rich_markup_mode="rich" if width >= _NARROWEST_FOR_PANELS else None)
    app.callback(cls=_Commands, invoke_without_command=True)(yacht)
    try:
        typer.main.get_command(app).main(
            [*own, *rest], prog_name="yacht", help_option_names=HELP_FLAGS, terminal_width=width - 2
        )
    except SystemExit as end:
        return int(end.code or 0)
    except Exception as error:
        if output.has_reader_left(error):
            return 0
        output.note(output.complaint(error))
        return 1
    finally:
        languages.choose(None)
    return 0


def _split_own_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Take out the options of yacht itself, which may stand after the command too."""
    own: list[str] = []
    rest: list[str] = []
    queue = iter(arguments)
    for argument in queue:
        if argument == "--":
            rest += [argument, *queue]
        elif "=" in argument and argument.partition("=")[0] in _OWN_OPTIONS:
            own.append(argument)
        elif argument in _OWN_OPTIONS:
            value = next(queue, None)
            if value is None:
                return [argument], []  # for Typer to say that its value is missing
            own += [argument, value]
        else:
            rest.append(argument)
    return own, rest
