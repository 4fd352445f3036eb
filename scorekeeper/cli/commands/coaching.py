"""The commands that help people play better. Each imports the coach, and so NumPy, when run."""

from typing import Annotated

import typer

from scorekeeper.cli.commands.shared import (
    Encoding,
    JsonSwitch,
    OnePlayer,
    RulesOption,
    argument,
    option,
    session_of,
    show,
    verb,
)
from scorekeeper.notation import flags

app = typer.Typer()


@app.command(**verb("odds"))
def odds(
    ctx: typer.Context,
    dice: Annotated[list[str], argument("DICE")],
    keep: Annotated[str | None, option(flags.KEEP)] = None,
    throws: Annotated[int, option(flags.THROWS, min=1, max=2)] = 2,
    wanted: Annotated[list[str] | None, option(flags.FOR)] = None,
    rules: RulesOption = None,
    encoding: Encoding = None,
    json: JsonSwitch = False,
) -> None:
    from scorekeeper.actions import coaching

    session = session_of(ctx, encoding)
    reply = coaching.odds(session, dice, keep=keep, throws=throws, wanted=wanted or [], rules=rules)
    show(reply, json)


@app.command(**verb("hint"))
def hint(ctx: typer.Context, words: OnePlayer = None, json: JsonSwitch = False) -> None:
    from scorekeeper.actions import coaching

    show(coaching.hint(session_of(ctx), words or []), json)


@app.command(**verb("review"))
def review(ctx: typer.Context, words: OnePlayer = None, json: JsonSwitch = False) -> None:
    from scorekeeper.actions import coaching

    show(coaching.review(session_of(ctx), words or []), json)
