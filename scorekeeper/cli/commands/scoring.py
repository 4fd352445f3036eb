"""The commands that keep score."""

from typing import Annotated

import typer

from scorekeeper.actions.entering import enter_words
from scorekeeper.cli.commands.shared import (
    argument,
    check_seconds,
    session_of,
    show,
    verb,
)
from scorekeeper.engine.time_limit import DEFAULT_SECONDS

app = typer.Typer()


@app.command(**verb("call"))
def call(ctx: typer.Context, words: Annotated[list[str], argument("BOX")]) -> None:
    show(enter_words(session_of(ctx), "call", words))


@app.command(**verb("throw"))
def throw(ctx: typer.Context, words: Annotated[list[str], argument("DICE")]) -> None:
    show(enter_words(session_of(ctx), "throw", words))


@app.command(**verb("keep"))
def keep(ctx: typer.Context, words: Annotated[list[str], argument("DICE")]) -> None:
    show(enter_words(session_of(ctx), "keep", words))


@app.command(**verb("score"))
def score(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("DICE BOX")] = None
) -> None:
    show(enter_words(session_of(ctx), "score", words or []))


@app.command(**verb("scratch"))
def scratch(ctx: typer.Context, words: Annotated[list[str] | None, argument("BOX")] = None) -> None:
    show(enter_words(session_of(ctx), "scratch", words or []))


@app.command(**verb("tiebreak"))
def tiebreak(ctx: typer.Context, words: Annotated[list[str], argument("PLAYER DIE")]) -> None:
    show(enter_words(session_of(ctx), "tiebreak", words))


@app.command(**verb("timeup"))
def timeup(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("PLAYER DICE")] = None
) -> None:
    show(enter_words(session_of(ctx), "timeup", words or []))


@app.command(**verb("timer"))
def timer(
    ctx: typer.Context,
    seconds: Annotated[float, argument("SECONDS", callback=check_seconds)] = DEFAULT_SECONDS,
) -> None:
    from scorekeeper.cli.prompt.timekeeping import run_clock

    show(run_clock(session_of(ctx), seconds))
