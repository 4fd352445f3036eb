"""Changing the date, the event or the rules of saved games."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.engine.other_rules import Rescored, under_rules
from scorekeeper.engine.remedies import that_work
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.notation.filing import read_day, read_numbers, read_occasion
from scorekeeper.notation.refusals import refusal_of
from scorekeeper.notation.rule_sets import with_assignments
from scorekeeper.phrases import counted
from scorekeeper.records.selection import Selection, nothing_selected, selected_numbers
from scorekeeper.session import Session
from scorekeeper.store.catalogue import forget_if_catalogued
from scorekeeper.store.documents import Filing, Saved


class Edit(NamedTuple):
    """What one game had, and has now."""

    number: int
    old_filing: Filing
    filing: Filing
    old_rules: Rules
    rescored: Game | None
    """The game as it now is, if its rules have changed."""


class _Wanted(NamedTuple):
    day: date | None
    changes_occasion: bool
    occasion: str | None
    rules: Rules | None
    settings: Sequence[str]
    is_current: bool
    """It is the game that a suggested fix would go to."""

    def filing_for(self, filing: Filing) -> Filing:
        if self.day and self.day != filing.date:
            filing = Filing(self.day, filing.occasion)
        if self.changes_occasion:
            filing = filing._replace(occasion=self.occasion)
        return filing

    def rescored(self, saved: Saved) -> Rescored:
        """The game under the new rules. Settings alone change the rules that it has."""
        rules = with_assignments(self.rules or saved.game.rules, self.settings)
        if rules == saved.game.rules:
            return Rescored(saved.log, has_history=True)
        try:
            return under_rules(saved.log, rules)
        except IllegalError as error:
            refusal = IllegalError(
                f"Game {saved.number} keeps its rules. Under the {rules.label} rules, {error}"
            )
            mends = that_work(saved.game, error.remedies) if self.is_current else []
            raise refusal_of(refusal, mends, saved.game).as_error(in_a_shell=True) from None


def edit(
    session: Session,
    which: Sequence[str],
    day: str | None,
    occasion: str | None,
    rules: str | None,
    settings: Sequence[str],
) -> list[Edit]:
    """Change the games, once all have been checked. An empty name for the event means none."""
    if (day, occasion, rules) == (None, None, None) and not settings:
        raise MalformedError("Say what to change, with --rules, --set, --date or --event.")
    wanted = _Wanted(
        day=None if day is None else read_day(day),
        changes_occasion=occasion is not None,
        occasion=read_occasion(occasion) if occasion else None,
        rules=None if rules is None else session.rules(rules),
        settings=settings,
        is_current=not which,
    )
    numbers = _numbers_to_edit(session, which)
    for number in session.with_progress("Checking", numbers):
        wanted.rescored(session.folder.load(number))
    edits: list[Edit] = []
    try:
        for number in session.with_progress("Saving", numbers):
            edits.append(_edit_one(session, number, wanted))
    except YachtError as error:
        if edits:
            raise type(error)(f"{error} The games before it are edited.") from None
        raise
    except KeyboardInterrupt:
        if edits:
            session.listener.note(f"The games up to {edits[-1].number} are edited.")
        raise
    return edits


def _numbers_to_edit(session: Session, which: Sequence[str]) -> list[int]:
    if not which:
        return [session.number()]
    selection = Selection(numbers=read_numbers(" ".join(which)))
    numbers = selected_numbers(session.folder, selection)
    if not numbers:
        raise nothing_selected(selection)
    return numbers


def _edit_one(session: Session, number: int, wanted: _Wanted) -> Edit:
    with session.folder.holding(number) as held:
        old = held.saved
        log, has_history = wanted.rescored(old)
        new = held.saved = old._replace(filing=wanted.filing_for(old.filing), log=log)
        held.is_edited = True
    forget_if_catalogued(session.folder, number)
    if not has_history:
        session.listener.note(
            f"Game {number}'s turns were entered afresh as they stand, in seat order, so its log "
            "no longer lists earlier mends."
        )
    if lost := old.log.steps_to_redo - log.steps_to_redo:
        session.listener.note(
            f"Under these rules, {counted(lost, 'undone step')} of game {number} cannot be redone."
        )
    rescored = log.game if log.game.rules != old.game.rules else None
    return Edit(number, old.filing, new.filing, old.game.rules, rescored)
