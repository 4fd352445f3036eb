"""The commands that correct a game, or change who is at the table."""

from typing import Annotated

import typer

from scorekeeper.actions import entering
from scorekeeper.actions.entering import enter_words
from scorekeeper.cli.commands.shared import argument, option, session_of, show, verb
from scorekeeper.notation import flags
from scorekeeper.notation.names import require_printable

app = typer.Typer()


@app.command(**verb("undo"))
def undo(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("STEPS|PLAYER")] = None
) -> None:
    show(enter_words(session_of(ctx), "undo", _with_steps_checked(words or [])))


def _with_steps_checked(words: list[str]) -> list[str]:
    try:
        steps = int(" ".join(words))
    except ValueError:
        return words
    if steps < 1:
        raise typer.BadParameter("give 1 or more steps, or a player.", param_hint="STEPS")
    return [str(steps)]


@app.command(**verb("redo"))
def redo(ctx: typer.Context, steps: Annotated[int, argument("STEPS", min=1)] = 1) -> None:
    show(enter_words(session_of(ctx), "redo", [str(steps)]))


@app.command(**verb("fix"))
def fix(
    ctx: typer.Context,
    words: Annotated[list[str], argument("PLAYER BOX")],
    dice: Annotated[str | None, option(flags.DICE)] = None,
    points: Annotated[str | None, option(flags.POINTS)] = None,
    to: Annotated[str | None, option(flags.TO)] = None,
    called: Annotated[bool, option(flags.CALLED)] = False,
    not_called: Annotated[bool, option(flags.NOT_CALLED)] = False,
    player: Annotated[str | None, option(flags.PLAYER)] = None,
) -> None:
    values = {flags.DICE: dice, flags.POINTS: points, flags.TO: to, flags.PLAYER: player}
    switches = {flags.CALLED: called, flags.NOT_CALLED: not_called}
    given = {flag: value for flag, value in values.items() if value is not None}
    given |= {flag: "" for flag, is_on in switches.items() if is_on}
    show(entering.fix(session_of(ctx), words, given))


@app.command(**verb("join"))
def join(ctx: typer.Context, words: Annotated[list[str], argument("NAME")]) -> None:
    require_printable(" ".join(words))  # splitting into words would hide a line break
    show(enter_words(session_of(ctx), "join", words))


@app.command(**verb("leave"))
def leave(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER")]) -> None:
    show(enter_words(session_of(ctx), "leave", words))


@app.command(**verb("rename"))
def rename(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER NAME")]) -> None:
    require_printable(" ".join(words))
    show(enter_words(session_of(ctx), "rename", words))


@app.command(**verb("reseat"))
def reseat(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER")]) -> None:
    show(enter_words(session_of(ctx), "reseat", words))
