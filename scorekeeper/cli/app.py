"""The `yacht` command itself: its own options, and the edge where errors become messages."""

import os
from functools import partial
from typing import Annotated, Any

import typer
from rich.text import Text
from typer.core import TyperGroup

from scorekeeper import __version__
from scorekeeper.actions.session import Session
from scorekeeper.cli import output
from scorekeeper.cli.progress import ErrorStreamListener
from scorekeeper.notation import flags
from scorekeeper.notation.everyday import CORRECTIONS
from scorekeeper.notation.verbs import VERBS, Topic, opening_verb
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
_NARROWEST_FOR_PANELS = 60  # in less room they would cut the flags' names short, so help is plain


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if any(argument.startswith("--install-completion") for argument in args):
            from scorekeeper.cli.shell_completion import install

            option = next(each for each in self.params if "--install-completion" in each.opts)
            option.callback = partial(install, option.callback)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Typer's own suggestions are far-fetched: call for tally, and resume for remove."""
        if args[0] not in self.commands and not ctx.resilient_parsing:
            guess = closest(args[0], self.commands)
            advice = "an entry starts with throw, keep or score, and yacht --help lists the rest."
            if args[0] in CORRECTIONS:
                advice = "to mend an entry, use yacht undo or yacht fix."
            elif guess:
                advice = f"did you mean {guess}?"
            if args[0] == "print":
                advice = "that is for the prompt of yacht play. Here, it is yacht export --open."
            ctx.fail(f"No such command {quoted(args[0])}; {advice}")
        return super().resolve_command(ctx, args)


def _show_version(wanted: bool) -> None:
    if wanted:
        output.show_lines([Text(f"yacht {__version__}")])
        raise typer.Exit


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
    ctx.obj = Session(home, game, ErrorStreamListener())
    if ctx.invoked_subcommand is None:
        output.show_lines([Text(line) for line in _WELCOME.split("\n")])


def help_(ctx: typer.Context, words: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """The same as --help, for yacht or for one command."""
    command = words[:1] if words else []
    ctx.find_root().command.main([*command, "--help"], prog_name="yacht")


def make_app(word: str = "") -> typer.Typer:
    """Every command or, for a command line whose verb is known, that one alone.

    Importing the other topics, and inspecting the other commands, would slow every entry.
    """
    width = output.width()
    app = typer.Typer(
        cls=_Commands,
        suggest_commands=False,
        rich_markup_mode="rich" if width >= _NARROWEST_FOR_PANELS else None,
        context_settings={"help_option_names": flags.HELP.names, "terminal_width": width - 2},
    )
    app.callback(invoke_without_command=True)(yacht)
    app.command("help", hidden=True, context_settings={"ignore_unknown_options": True})(help_)
    if word in VERBS and VERBS[word].topic is not Topic.PROMPT:
        of_its_topic = _commands_of(VERBS[word].topic).registered_commands
        app.registered_commands += [command for command in of_its_topic if command.name == word]
    else:
        for topic in Topic:
            app.add_typer(_commands_of(topic))
    return app


def _commands_of(topic: Topic) -> typer.Typer:
    match topic:
        case Topic.START:
            from scorekeeper.cli.commands.starting import app
        case Topic.SCORE:
            from scorekeeper.cli.commands.scoring import app
        case Topic.MEND:
            from scorekeeper.cli.commands.mending import app
        case Topic.LOOK:
            from scorekeeper.cli.commands.looking import app
        case Topic.COACH:
            from scorekeeper.cli.commands.coaching import app
        case Topic.RECORDS:
            from scorekeeper.cli.commands.archive import app
        case Topic.PROMPT:
            return typer.Typer()  # a shell has none of these
    return app


def run(arguments: list[str]) -> int:
    """Run a command line, and give its exit code."""
    output.prepare_streams()
    output.forget_impossible_sizes()
    # Starting a pool of threads takes NumPy longer than our small sums do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    own, rest = _split_own_options(arguments)
    phrase, after = opening_verb(rest)
    if phrase in CORRECTIONS and "".join(after).isdecimal():  # "oops 5" may mean a die, not steps
        phrase = ""
    if phrase and VERBS[phrase].topic is not Topic.PROMPT:  # a verb's synonyms are commands too
        rest = [VERBS[phrase].word, *after]
    try:
        if os.environ.get("_YACHT_COMPLETE") and _completed_words():
            return 0
        app = make_app(rest[0] if rest else "")
        typer.main.get_command(app).main([*own, *rest], prog_name="yacht")
    except SystemExit as end:
        return int(end.code or 0)
    except Exception as error:
        if output.has_reader_left(error):
            return 0
        output.note(output.complaint(error))
        return 1
    return 0


def _completed_words() -> bool:
    """Whether a shell asked for a command's next word, and has had its answer."""
    from scorekeeper.cli import shell_completion

    request = shell_completion.read_request()
    if request is None:
        return False
    own, words = _split_own_options(request.before)
    where = typer.main.get_command(make_app("card")).make_context(
        "yacht", own, resilient_parsing=True
    )
    session = Session(where.params["home"], where.params["game"], ErrorStreamListener())
    return shell_completion.answer(request, words, session)


def _split_own_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Take out --home and --game, which may stand after the command as well as before it."""
    own: list[str] = []
    rest: list[str] = []
    queue = iter(arguments)
    for argument in queue:
        if argument == "--":
            rest += [argument, *queue]
        elif argument.startswith(("--home=", "--game=")):
            own.append(argument)
        elif argument in ("--home", "--game"):
            value = next(queue, None)
            if value is None:
                return [argument], []  # for Typer to say that its value is missing
            own += [argument, value]
        else:
            rest.append(argument)
    return own, rest
