"""What a person is asked before a game is saved that may be a slip. A script gets a note."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

import typer

from scorekeeper.cli.commands.context import agrees, is_in_a_terminal, live_sitting, session_of
from scorekeeper.cli.prompt.bare_sitting import Question
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.replies import Reply, notice
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import YachtError
from scorekeeper.phrases import as_one_argument, listed, quoted
from scorekeeper.records.history import Outline, known_names, listings
from scorekeeper.records.occasions import occasion_meant
from scorekeeper.records.people import nearest_name
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.terminal.filing import totals_of


class Doubt(NamedTuple):
    finding: str
    question: str
    """A yes saves the game as it was typed."""
    way_on: str
    """What to type instead, after a no."""
    for_a_script: str = ""
    """What to do about a slip once the game has been saved."""


def once_settled(
    ctx: typer.Context, doubts: Sequence[Doubt], save: Callable[[], Reply | None]
) -> Reply | None:
    """Save, once each doubt has had its yes. The prompt only asks now, and saves later."""
    if not doubts:
        return save()
    doubt, *others = doubts
    question, not_saved = f"{doubt.finding} {doubt.question}", f"Nothing was saved. {doubt.way_on}"
    if sitting := live_sitting(ctx):
        sitting.question = Question(
            question.strip(),
            on_yes=lambda: once_settled(ctx, others, save),
            on_no=lambda: notice(not_saved),
            gives_way_to=(),
        )
        return None
    if not is_in_a_terminal(ctx):
        session_of(ctx).listener.note(f"{doubt.finding} {doubt.for_a_script}")
    elif not agrees(f"{question} Type y or n."):
        raise YachtError(not_saved)
    return once_settled(ctx, others, save)


def about_the_event(folder: Folder, typed: str | None) -> list[Doubt]:
    """A doubt about an event that is new, and nearly that of a recent game."""
    meant = occasion_meant(folder, typed) if typed else None
    if typed is None or meant is None:
        return []
    flag = f"--event {as_one_argument(meant)}"
    return [
        Doubt(
            f"The event {quoted(typed)} is new, and very like {quoted(meant)}.",
            "Is it another event, with a table of its own?",
            f"For {meant}, type it again with {flag}.",
            f"If they are one, edit {flag} mends that.",
        )
    ]


def about_an_older_table(sitting: Sitting | None, is_event_given: bool) -> list[Doubt]:
    """A doubt about going on from a game that was resumed, if the latest has another event."""
    if sitting is None or is_event_given:
        return []
    folder, here = sitting.session.folder, sitting.saved.filing.occasion
    for latest in listings(folder, folder.numbers()[-1:]):
        if (event := latest.filing.occasion) and name_key(event) != name_key(here or ""):
            finding = f"The latest game is under {event}, but game {sitting.table.number} is not."
            question = f"Is the new one outside {event} too?"
            return [Doubt(finding, question, f"For {event}, resume {latest.number} first.")]
    return []


def about_new_names(session: Session, names: Sequence[str]) -> list[Doubt]:
    """A doubt about each new name that is nearly that of someone who is not at this table."""
    known, seated = known_names(session), set(map(name_key, names))
    others = [name for name in known if name_key(name) not in seated]
    known_keys = set(map(name_key, known))
    return [
        Doubt(
            f"{name} is a new name, and is like {near}.",
            "Is it another player?",
            f"Type it again with {near}.",
        )
        for name in names
        if name_key(name) not in known_keys and (near := nearest_name(name, others))
    ]


def about_a_results_date(day: date) -> list[Doubt]:
    if day <= date.today():
        return []
    finding, question = f"{day} has not come yet.", "Is that the date of this game?"
    return [Doubt(finding, question, "Type it again with its date.", "edit --date mends that.")]


def about_a_result_like(like: Outline) -> Doubt:
    return Doubt(
        f"Game {like.number} is very like this one: {totals_of(like)}, on {like.date}.",
        "Did you play both, so that both should count?",
        f"To put this in the place of game {like.number}, add --twins replace.",
        "If they are one game, delete one.",
    )


def about_the_names(sitting: Sitting | None, names: Sequence[str], is_rematch: bool) -> list[Doubt]:
    """At the live prompt, a doubt about "rematch please", or "rematch Gran" for one more player."""
    way_on = "Name all who play, and nothing else."
    if sitting and (doubtful := _may_be_talk(sitting, names)):
        question = f"Start a game with {listed(map(quoted, doubtful))} among the players?"
        return [Doubt("", question, way_on)]
    if sitting and is_rematch and len(names) == 1 and not sitting.game.has_one_player:
        return [Doubt("", f"Start a game for {names[0]} alone?", way_on)]
    return []


def _may_be_talk(sitting: Sitting, names: Sequence[str]) -> list[str]:
    """The new names that are in small letters, at a table whose own names are not."""
    if any(name.islower() for name in sitting.game.names):
        return []
    known = set(map(name_key, [*sitting.game.names, *known_names(sitting.session)]))
    return [name for name in names if name.islower() and name_key(name) not in known]
