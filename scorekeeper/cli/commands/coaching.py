"""The commands that help people play better. Each imports the coach, and so NumPy, when run."""

from typing import Annotated

import typer

from scorekeeper.actions.replies import Goal
from scorekeeper.cli.commands.shared import (
    AllSwitch,
    Encoding,
    JsonSwitch,
    Numbers,
    OfOccasion,
    OnePlayer,
    RulesOption,
    Since,
    Until,
    argument,
    option,
    session_of,
    show,
    verb,
)
from scorekeeper.errors import MalformedError
from scorekeeper.notation import flags
from scorekeeper.phrases import quoted

app = typer.Typer()

Target = Annotated[int | None, option(flags.TARGET, min=0)]


@app.command(**verb("odds"))
def odds(
    ctx: typer.Context,
    words: Annotated[list[str] | None, argument("PLAYER|DICE")] = None,
    keep: Annotated[str | None, option(flags.KEEP)] = None,
    throws: Annotated[int | None, option(flags.THROWS, min=1, max=2)] = None,
    wanted: Annotated[list[str] | None, option(flags.FOR)] = None,
    rules: RulesOption = None,
    encoding: Encoding = None,
    json: JsonSwitch = False,
) -> None:
    from scorekeeper.actions.odds import odds

    session = session_of(ctx, encoding)
    reply = odds(session, words or [], keep=keep, throws=throws, wanted=wanted or [], rules=rules)
    show(reply, json)


@app.command(**verb("hint"))
def hint(
    ctx: typer.Context,
    words: OnePlayer = None,
    to_win: Annotated[bool, option(flags.WIN)] = False,
    target: Target = None,
    json: JsonSwitch = False,
) -> None:
    from scorekeeper.actions import coaching

    if to_win and target is not None:
        raise typer.BadParameter("play to win or for a target, not both.", param_hint="--target")
    goal = Goal(target) if to_win or target is not None else None
    try:
        show(coaching.hint(session_of(ctx), words or [], goal), json)
    except MalformedError:
        _refuse_a_switch("hint", words)
        raise


@app.command(**verb("chances"))
def chances(
    ctx: typer.Context,
    words: Annotated[list[str] | None, argument("on|off")] = None,
    target: Target = None,
    json: JsonSwitch = False,
) -> None:
    from scorekeeper.actions import coaching

    if words:
        _refuse_a_switch("chances", words)
        raise MalformedError(f"chances is for everyone, so {quoted(words[0])} cannot follow it.")
    show(coaching.chances(session_of(ctx), target), json)


def _refuse_a_switch(verb_word: str, words: list[str] | None) -> None:
    typed = " ".join(words or []).casefold()
    if typed in ("on", "off"):
        raise MalformedError(
            f"{verb_word} {typed} is for the prompt of yacht play; here, yacht {verb_word} "
            "answers once."
        )


@app.command(**verb("review"))
def review(
    ctx: typer.Context,
    words: OnePlayer = None,
    since: Since = None,
    until: Until = None,
    occasion: OfOccasion = None,
    numbers: Numbers = None,
    is_all: AllSwitch = False,
    json: JsonSwitch = False,
) -> None:
    from scorekeeper.actions.reviewing import review
    from scorekeeper.actions.selecting import read_selection

    selection = read_selection(since, until, occasion, numbers, is_all)
    show(review(session_of(ctx), words or [], selection), json)
