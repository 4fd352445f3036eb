"""Which of the saved games a list, a tally or an export covers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.notation.filing import read_days, read_numbers, read_occasion
from scorekeeper.phrases import as_one_argument, counted, quoted
from scorekeeper.records.history import listings
from scorekeeper.records.occasions import about_other_events
from scorekeeper.session import Session
from scorekeeper.store.database import read_document
from scorekeeper.store.documents import Filing, Listing, decode_listing
from scorekeeper.store.fingerprints import Fingerprint, fingerprint_of
from scorekeeper.store.folder import HOW_TO_START, Folder
from scorekeeper.store.migrations import NewerFormatError


class Selection(NamedTuple):
    """Which games are wanted. A game must meet every part that is given."""

    since: date | None = None
    until: date | None = None
    occasion: str | None = None
    numbers: tuple[range, ...] = ()

    def has_number(self, number: int) -> bool:
        return not self.numbers or any(number in run for run in self.numbers)

    def has_filing(self, filing: Filing) -> bool:
        if not (self.since or date.min) <= filing.date <= (self.until or date.max):
            return False
        return self.occasion is None or name_key(self.occasion) == name_key(filing.occasion or "")

    @property
    def in_words(self) -> str:
        """The selection as a heading."""
        parts = [self.occasion] if self.occasion else []
        if self.numbers:
            runs = (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in self.numbers)
            parts.append(f"Games {', '.join(runs)}")
        if self.since and self.since == self.until:
            parts.append(str(self.since))
        elif self.since and self.until:
            parts.append(f"{self.since} to {self.until}")
        elif self.since:
            parts.append(f"Since {self.since}")
        elif self.until:
            parts.append(f"Until {self.until}")
        return " · ".join(parts) or "All games"


EVERY_GAME = Selection()


def read_selection(
    since: str | None, until: str | None, occasion: str | None, games: str | None, is_all: bool
) -> Selection | None:
    """The selection that a command's flags make, or None if it was given none."""
    selection = Selection(
        since=None if since is None else read_days(since)[0],
        until=None if until is None else read_days(until)[1],
        occasion=None if occasion is None else read_occasion(occasion),
        numbers=() if games is None else read_numbers(games),
    )
    if selection == EVERY_GAME:
        return selection if is_all else None
    if is_all:
        raise MalformedError("--all is every game; leave it out to select only some of them.")
    if selection.since and selection.until and selection.since > selection.until:
        raise MalformedError(
            f"--since {selection.since} is after --until {selection.until}; swap the two dates."
        )
    return selection


def is_a_period(word: str) -> bool:
    """Whether the word is written as a year, a month or a day is: 2026, 2026-03 or 2026-03-08."""
    return re.fullmatch(r"\d{4}(-\d\d?){0,2}", word, re.ASCII) is not None


def within_period(selection: Selection | None, words: Sequence[str]) -> Selection | None:
    """The selection, narrowed to the year, month or day in a command's own words, if it has any."""
    if not words:
        return selection
    if words[1:] or not is_a_period(words[0]):
        raise MalformedError(
            f"{quoted(' '.join(words))} is not a year or a month, such as 2026 or 2026-03. "
            "For an event, give --event and its name."
        )
    if selection and (selection.since or selection.until):
        raise MalformedError(f"Give either {words[0]}, or --since and --until.")
    first, last = read_days(words[0])
    return (selection or EVERY_GAME)._replace(since=first, until=last)


def selected_numbers(folder: Folder, selection: Selection) -> list[int]:
    """The numbers of the games that may be selected. One named on its own must exist."""
    for run in selection.numbers:
        if len(run) == 1:
            folder.require(run[0])
    return [number for number in folder.numbers() if selection.has_number(number)]


def _about_a_stray(stray: Path) -> str:
    return (
        f"{stray.name} is among the games, but has no game's number. To bring it in, run "
        f'yacht import "{stray}", and then delete that file.'
    )


def _finished_strays(folder: Folder, selection: Selection) -> dict[Fingerprint, Path]:
    """The files among the games that have no number, but hold a finished game of the selection."""
    found = {}
    for stray in [] if selection.numbers else folder.strays():
        with suppress(OSError, ValueError, YachtError, NewerFormatError):
            listing = decode_listing(0, read_document(stray))
            if listing.is_finished and selection.has_filing(listing.filing):
                found[_fingerprint(listing)] = stray
    return found


def _fingerprint(listing: Listing) -> Fingerprint:
    return fingerprint_of(listing.summary, listing.rules, listing.filing.date)


def selected(
    session: Session, selection: Selection, needs_every_game: bool = False
) -> Iterator[Listing]:
    """The selected games in the order of their numbers, with notes on any left out.

    If every game is needed, as it is to name a winner, one that cannot be read is refused.
    """
    folder, note = session.folder, session.listener.note
    numbers = selected_numbers(folder, selection)
    for stray in folder.strays():
        note(f"Not counted: {_about_a_stray(stray)}")
    strays = _finished_strays(folder, selection) if needs_every_game else {}
    occasions: defaultdict[str, list[int]] = defaultdict(list)
    without_event: dict[int, date] = {}
    days = set()

    def report(number: int, error: StorageError) -> None:
        if needs_every_game and folder.has(number):
            raise StorageError(
                f"{error} It may count here, so it is not left out unasked. To go on, select the "
                f"others with --games, or delete {number}."
            )
        note(f"Skipped: {error}")

    for listing in listings(folder, session.with_progress("Reading games", numbers), report):
        for known in (_fingerprint(listing), *listing.memory.earlier) if strays else ():
            strays.pop(known, None)
        if occasion := listing.filing.occasion:
            occasions[occasion].append(listing.number)
        else:
            without_event[listing.number] = listing.filing.date
        if selection.has_filing(listing.filing):
            days.add(listing.filing.date)
            yield listing
    for stray in strays.values():
        raise StorageError(f"{stray.name} may count here, so it is not left out unasked.")
    if selection.occasion:
        for remark in about_other_events(selection.occasion, occasions):
            note(remark)
        first, last = min(days, default=date.max), max(days, default=date.min)
        if unfiled := [number for number, day in without_event.items() if first <= day <= last]:
            note(
                f"Not counted: {counted(len(unfiled), 'game')} of the same period, with no event. "
                f"To count them, edit {','.join(map(str, unfiled))} "
                f"--event {as_one_argument(selection.occasion)}."
            )


def nothing_selected(selection: Selection) -> MalformedError:
    if selection == EVERY_GAME:
        return MalformedError(f"There is no game yet; {HOW_TO_START}.")
    return MalformedError(f"No game is in that selection ({selection.in_words}); games lists them.")
