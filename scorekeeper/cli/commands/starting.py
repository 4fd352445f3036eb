"""The commands that start a game."""

from typing import Annotated

import typer

from scorekeeper.actions import starting
from scorekeeper.cli.commands.shared import (
    Encoding,
    RulesOption,
    argument,
    check_seconds,
    option,
    session_of,
    show_switch,
    verb,
)
from scorekeeper.notation import flags

app = typer.Typer()

Settings = Annotated[list[str] | None, option(flags.SET)]
First = Annotated[str | None, option(flags.FIRST)]
Shuffle = Annotated[bool, option(flags.SHUFFLE)]


@app.command(**verb("play"))
def play(
    ctx: typer.Context,
    names: Annotated[list[str] | None, argument("NAME")] = None,
    rules: RulesOption = None,
    settings: Settings = None,
    first: First = None,
    shuffle: Shuffle = False,
    encoding: Encoding = None,
    timer: Annotated[bool, option(flags.TIMER)] = False,
    seconds: Annotated[float | None, option(flags.SECONDS, callback=check_seconds)] = None,
) -> None:
    from scorekeeper.cli.live import prompt, questions
    from scorekeeper.cli.live.clock_orders import ClockSettings

    session, settings = session_of(ctx, encoding), settings or []
    wants_new = rules is not None or bool(settings) or first is not None or shuffle
    if not names and (wants_new or not questions.find_game(session)):
        questions.require_someone_to_ask()
        names, rules = questions.ask_for_game(session, rules, settings)
    if names:
        starting.new(session, names, rules=rules, settings=settings, first=first, shuffle=shuffle)
    if not prompt.sit_down(session, ClockSettings(timer, seconds)):
        raise typer.Exit(1)


@app.command(**verb("new"))
def new(
    ctx: typer.Context,
    names: Annotated[list[str], argument("NAME")],
    rules: RulesOption = None,
    settings: Settings = None,
    first: First = None,
    shuffle: Shuffle = False,
    encoding: Encoding = None,
) -> None:
    session = session_of(ctx, encoding)
    started = starting.new(
        session, names, rules=rules, settings=settings or [], first=first, shuffle=shuffle
    )
    show_switch(session, started)


@app.command(**verb("rematch"))
def rematch(ctx: typer.Context) -> None:
    session = session_of(ctx)
    show_switch(session, starting.rematch(session))
