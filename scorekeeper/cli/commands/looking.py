"""The commands that show a game without changing it."""

from typing import Annotated

import typer

from scorekeeper.actions import looking
from scorekeeper.cli.commands.shared import (
    Encoding,
    Force,
    JsonSwitch,
    OutputFile,
    WithChances,
    argument,
    option,
    session_of,
    show,
    verb,
)
from scorekeeper.cli.saving import standings_to_file
from scorekeeper.notation import flags

app = typer.Typer()


@app.command(**verb("card"))
def card(
    ctx: typer.Context,
    watch: Annotated[bool, option(flags.WATCH)] = False,
    with_chances: WithChances = False,
) -> None:
    session = session_of(ctx)
    if watch:
        from scorekeeper.cli.prompt.second_screen import watch_card

        watch_card(session, with_chances)
        return
    show(looking.card(session))
    if with_chances:
        from scorekeeper.actions.coaching import chances

        show(chances(session, target=None))


@app.command(**verb("standings"))
def standings(
    ctx: typer.Context, json: JsonSwitch = False, file: OutputFile = None, force: Force = False
) -> None:
    session = session_of(ctx)
    reply = looking.standings(session, with_marks=not json)
    if file is None:
        show(reply, json)
    else:
        show(standings_to_file(session, reply, json, file, force))


@app.command(**verb("log"))
def log(ctx: typer.Context) -> None:
    show(looking.log(session_of(ctx)))


@app.command(**verb("rules"))
def rules(
    ctx: typer.Context,
    which: Annotated[str | None, argument("NAME|FILE")] = None,
    toml: Annotated[bool, option(flags.TOML)] = False,
    file: OutputFile = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    show(looking.rules(session_of(ctx, encoding), which, toml, file, force))
