"""The commands that start a game."""

from typing import Annotated

import typer

from scorekeeper.actions import starting
from scorekeeper.cli.commands.shared import (
    Day,
    Encoding,
    Occasion,
    RulesOption,
    Settings,
    argument,
    check_seconds,
    option,
    session_of,
    show_switch,
    verb,
)
from scorekeeper.cli.progress import ErrorStreamListener, RememberingListener
from scorekeeper.notation import flags

app = typer.Typer()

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
    day: Day = None,
    occasion: Occasion = None,
    timer: Annotated[bool, option(flags.TIMER)] = False,
    seconds: Annotated[float | None, option(flags.SECONDS, callback=check_seconds)] = None,
) -> None:
    from scorekeeper.cli.prompt import prompt, questions
    from scorekeeper.cli.prompt.clock_orders import ClockSettings

    session, settings = session_of(ctx, encoding), settings or []
    starting.read_filing(day, occasion)  # a bad one is refused before any question is asked
    wants_new = shuffle or bool(settings) or {rules, first, day, occasion} != {None}
    if not names and (wants_new or not questions.find_game(session)):
        questions.require_someone_to_ask()
        names, rules = questions.ask_for_game(session, rules, settings)
    listener = session.listener = RememberingListener()
    if names:
        filing = starting.read_filing(day, occasion)
        starting.new(
            session,
            names,
            rules=rules,
            settings=settings,
            first=first,
            shuffle=shuffle,
            filing=filing,
        )
    session.listener = ErrorStreamListener()
    if not prompt.sit_down(session, ClockSettings(timer, seconds), listener.notes):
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
    day: Day = None,
    occasion: Occasion = None,
) -> None:
    session, filing = session_of(ctx, encoding), starting.read_filing(day, occasion)
    started = starting.new(
        session,
        names,
        rules=rules,
        settings=settings or [],
        first=first,
        shuffle=shuffle,
        filing=filing,
    )
    show_switch(session, started)


@app.command(**verb("rematch"))
def rematch(ctx: typer.Context) -> None:
    session = session_of(ctx)
    show_switch(session, starting.rematch(session))
