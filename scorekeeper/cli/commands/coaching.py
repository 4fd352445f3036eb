"""The commands that help people play better. Each imports the coach, and so NumPy, when run."""

from contextlib import suppress
from typing import Annotated, Any

import typer

from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import session_of, sitting_of
from scorekeeper.cli.commands.options import argument, option
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.prompt.teacher import Teacher
from scorekeeper.cli.registry import Slot, Topic, command
from scorekeeper.cli.replies import Json, Reply, notice, report
from scorekeeper.coach.answers import Goal
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files import json_shapes
from scorekeeper.notation.names import read_any_player
from scorekeeper.phrases import quoted
from scorekeeper.records.selection import read_selection
from scorekeeper.session import Session
from scorekeeper.terminal.reports.chances import chances_lines
from scorekeeper.terminal.reports.hints import hint_lines, odds_lines
from scorekeeper.terminal.reports.reviews import habits_lines, review_lines

Target = Annotated[
    int | None, option("--target", "N", "The chance of a total of at least N.", min=0)
]
_SWITCHES = {"on": True, "off": False}


@command(
    Topic.COACH,
    "[PLAYER|DICE]",
    examples=["odds 44425", "odds", "odds 44425 --keep 444 --throws 1 --for fh --for 4k"],
    slots=[Slot.PLAYER],
    flag_slots={"--keep": Slot.DICE, "--for": Slot.BOX},
)
def odds(
    ctx: typer.Context,
    words: Annotated[list[str] | None, argument("PLAYER|DICE")] = None,
    keep: Annotated[
        str | None, option("--keep", "DICE", "Keep these for the next throw, or none.")
    ] = None,
    throws: Annotated[
        int | None, option("--throws", "N", "Throws left, if not 2.", min=1, max=2)
    ] = None,
    wanted: Annotated[
        list[str] | None, option("--for", "BOX", "The chance of any of these; repeat it.")
    ] = None,
    rules: options.Rules = None,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> Reply:
    """Show the exact chance of each box, for this turn or any dice.

    Without dice, it reads the turn as it stands: its throws left, open boxes and call. With dice,
    no game is needed.
    """
    from scorekeeper.coach import asking

    session = session_of(ctx, encoding)
    found = asking.odds(
        session, words or [], keep=keep, throws=throws, wanted=wanted or [], rules=rules
    )
    if as_json:
        return Json(json_shapes.odds_shape(found))
    return report(lambda width: odds_lines(found, width))


@command(
    Topic.COACH,
    "[PLAYER] [DICE]",
    examples=["hint", "hint Ann", "hint 44426", "hint --win", "hint --target 200"],
    slots=[Slot.PLAYER],
)
def hint(
    ctx: typer.Context,
    words: options.OnePlayer = None,
    to_win: Annotated[bool, option("--win", "", "Play to win, not for the average.")] = False,
    target: Target = None,
    throws: Annotated[
        int | None, option("--throws", "N", "With dice: the throws left.", min=0, max=2)
    ] = None,
    as_json: options.Json = False,
) -> Reply:
    """Rank a player's moves, for the average or to win.

    On its own it is best play for the player's average, which is not always the way to win. Dice
    are taken as the player's next throw, and are not entered. At the prompt, hint on keeps it
    with the card, until hint off.
    """
    if to_win and target is not None:
        raise typer.BadParameter("play to win or for a target, not both.", param_hint="--target")
    goal = Goal(target) if to_win or target is not None else None
    session, words = session_of(ctx), words or []
    if (is_on := _switch_or_name(ctx, words)) is not None:
        return _switch(ctx, "Hints", is_on, hint=is_on, goal=goal if is_on else None)
    from scorekeeper.coach import asking

    found = asking.hint(session, words, goal, throws)
    if as_json:
        return Json(json_shapes.hint_shape(found))
    return report(lambda width: hint_lines(found, width))


@command(Topic.COACH, "[on|off]", examples=["chances", "chances --target 200"])
def chances(
    ctx: typer.Context,
    words: Annotated[list[str] | None, argument("on|off")] = None,
    target: Target = None,
    as_json: options.Json = False,
) -> Reply:
    """Show who can still win, and each player's chance.

    They hold if everyone plays for their best average from here on. At the prompt, chances on
    keeps them with the card, until chances off.
    """
    is_on = _switch_in(words or [])
    if is_on is not None:
        return _switch(ctx, "Chances", is_on, chances=is_on, target=target if is_on else None)
    if words:
        raise MalformedError(
            f"chances is for everyone, so it takes only on or off, not {quoted(words[0])}."
        )
    from scorekeeper.coach import asking

    found = asking.chances(session_of(ctx), target)
    if as_json:
        return Json(json_shapes.chances_shape(found))
    return report(lambda width: chances_lines(found, width))


def _switch_in(words: list[str]) -> bool | None:
    """True for "on" or "switch on", False for the same with "off", and otherwise None."""
    return _SWITCHES.get(" ".join(words).casefold().removeprefix("switch "))


def _switch_or_name(ctx: typer.Context, words: list[str]) -> bool | None:
    """The switch in the words, unless they are a player's name."""
    is_on, name = _switch_in(words), ctx.info_name
    if is_on is None or not _names_a_player(words, session_of(ctx)):
        return is_on
    if sitting := sitting_of(ctx):
        word = words[-1].casefold()
        sitting.session.listener.note(
            f"That is a name here; {name} switch {word} turns {name}s {word}."
        )
    return None


def _names_a_player(words: list[str], session: Session) -> bool:
    with suppress(YachtError):
        read_any_player(words, session.load().game.names)
        return True
    return False


def _switch(ctx: typer.Context, what: str, is_on: bool, **topics: Any) -> Reply:
    """Change what the prompt's coach keeps with the card."""
    commentator = _sitting_to_switch(ctx, is_on).commentator
    commentator.topics = commentator.topics._replace(**topics)
    return _switched(ctx, what, is_on)


def _switched(ctx: typer.Context, what: str, is_on: bool) -> Reply:
    return notice(f"{what} are on, until {ctx.info_name} off." if is_on else f"{what} are off.")


def _sitting_to_switch(ctx: typer.Context, is_on: bool) -> Sitting:
    name, sitting = ctx.info_name, sitting_of(ctx)
    if sitting is None:
        raise MalformedError(
            f"{name} {'on' if is_on else 'off'} is for the prompt of yacht play; "
            f"here, yacht {name} answers once."
        )
    if ctx.params["as_json"]:
        raise typer.BadParameter("on and off print no JSON.", param_hint="--json")
    return sitting


@command(
    Topic.COACH,
    "[PLAYER|on|off]",
    examples=["review", "review Ann", "review --since 2026"],
    slots=[Slot.PLAYER],
)
def review(
    ctx: typer.Context,
    words: options.OnePlayer = None,
    since: options.Since = None,
    until: options.Until = None,
    occasion: options.OfOccasion = None,
    numbers: options.Numbers = None,
    is_all: options.All = False,
    as_json: options.Json = False,
) -> Reply:
    """Split each total into luck and the cost of choices.

    With a selection, it shows the points that each player gives away per game, and whether they are
    improving. At the prompt, review on says after each choice what it cost and why, until
    review off.
    """
    if (is_on := _switch_or_name(ctx, words or [])) is not None:
        sitting = _sitting_to_switch(ctx, is_on)
        sitting.teacher = Teacher(sitting.session, sitting.game.rules) if is_on else None
        return _switched(ctx, "Reviews", is_on)
    if selection := read_selection(since, until, occasion, numbers, is_all):
        from scorekeeper.coach.habits import review_selection

        found = review_selection(session_of(ctx), words or [], selection)
        if as_json:
            return Json([json_shapes.habit_shape(habit) for habit in found.habits])
        return report(lambda width: habits_lines(found, width))
    from scorekeeper.coach.reviews import review_game

    reviews = review_game(session_of(ctx), words or [])
    if as_json:
        return Json([json_shapes.review_shape(each) for each in reviews])
    return report(lambda width: review_lines(reviews, width))
