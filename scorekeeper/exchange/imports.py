"""Saving the games from files, without counting one game twice."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from scorekeeper.exchange.incoming import Incoming, Origin, Reading, Refused, Twins
from scorekeeper.exchange.likeness import differences
from scorekeeper.exchange.twins import UNDATED, Known, KnownGames, known_from
from scorekeeper.records.evenings import filing_for
from scorekeeper.store.catalogue import forget_if_catalogued
from scorekeeper.store.documents import (
    Filing,
    Listing,
    Saved,
    decode,
    encode,
    listing_of,
)
from scorekeeper.store.fingerprints import Fingerprint
from scorekeeper.store.folder import Folder

_MOST_DIFFERENCES_SHOWN = 6
_CHOICE = "For a near twin, --twins replace takes the file's version, and --twins add saves both."


class Pending(NamedTuple):
    """A checked game."""

    document: str
    """As JSON text: thousands of replayed games would fill the memory."""
    game: Known
    origin: Origin
    fingerprint: Fingerprint
    """With the date that the command or the file gives, if either does."""
    own_day: str
    """The date in the file."""


class Step(NamedTuple):
    do: Literal["add", "replace", "nothing"]
    pending: Pending
    game: Known
    """The one that it is, or will be, saved as."""


def prepare(game: Incoming, reading: Reading) -> Pending:
    day, occasion = reading.day or game.date, reading.occasion or game.occasion
    if day:
        filing = Filing(day, occasion, None if reading.day else game.after_midnight)
    else:
        filing = filing_for(None, occasion)
    known = known_from(listing_of(Saved(0, filing, game.log)))
    fingerprint = known.fingerprint if day else known.fingerprint._replace(day=UNDATED)
    imported = dict.fromkeys([*game.memory.imported, fingerprint])
    own_day = game.date.isoformat() if game.date else UNDATED
    if game.origin.kind == "sheet":  # it is the same sheet under any --date
        imported[fingerprint._replace(day=own_day)] = None
    known.memory, known.place = game.memory._replace(imported=tuple(imported)), game.origin.place
    document = json.dumps(encode(filing, game.log, known.memory))
    return Pending(document, known, game.origin, fingerprint, own_day)


class Plan:
    """What to do with each game of some files. Making it changes nothing."""

    def __init__(self, saved: Iterable[Listing], twins: Twins | None) -> None:
        self._known, self._twins = KnownGames(), twins
        for listing in saved:
            self._known.add(known_from(listing))
        self.steps: list[Step] = []
        self.refused: list[Refused] = []
        self.notes: list[str] = []

    def take_file(self, games: list[Pending]) -> None:
        """The exact matches are made first, so that no near one can take their place."""
        self._known.start_file()
        matches = [self._same_as(pending) for pending in games]
        first_step, firsts = len(self.steps), dict[Fingerprint, Step]()
        for pending, same in zip(games, matches, strict=True):
            first = firsts.get(pending.fingerprint)
            if same:
                step: Step | None = Step("nothing", pending, same)
            elif first and first.pending.origin.worksheet != pending.origin.worksheet:
                step = self._for_a_twin(pending, first.game, is_sure=pending.own_day != UNDATED)
            else:
                step = self._for_a_stranger(pending)
            if step:
                self.steps.append(step)
                firsts.setdefault(pending.fingerprint, step)
        for step in self.steps[first_step:]:
            if step.do == "add":
                self._known.add(step.game)

    def _same_as(self, pending: Pending) -> Known | None:
        is_always_saved = pending.origin.kind == "transcript" and not pending.fingerprint.day
        return None if is_always_saved else self._known.take_same(pending.fingerprint)

    def _for_a_stranger(self, pending: Pending) -> Step | None:
        """Transcripts are typed turn by turn, and two may be alike in all but a line."""
        known, fingerprint = self._known, pending.fingerprint
        is_transcript = pending.origin.kind == "transcript"
        if twin := known.take_former(fingerprint):
            return self._for_a_twin(
                pending, twin, is_sure=bool(fingerprint.day) or not is_transcript
            )
        days = {fingerprint.day} if is_transcript else {fingerprint.day, pending.own_day}
        if twin := known.take_nearest(pending.game.sketch, days):
            return self._for_a_twin(pending, twin, is_sure=not is_transcript)
        if not is_transcript and (twin := known.take_same(fingerprint._replace(day=UNDATED))):
            return self._for_a_twin(pending, twin, is_sure=UNDATED in days | twin.days)
        return Step("add", pending, pending.game)

    def _for_a_twin(self, pending: Pending, twin: Known, is_sure: bool) -> Step | None:
        """One that may well be another game is saved, unless the command says otherwise."""
        if self._twins is Twins.REPLACE:
            return Step("replace", pending, twin)
        if self._twins is None:
            place, likeness = pending.origin.place, _likeness(pending, twin)
            if is_sure:
                cause = f"{place} is a near twin of {likeness}."
                self.refused.append(Refused(pending.origin.file, place, cause, _CHOICE))
                return None
            self.notes.append(f"{place} is very like {likeness}. If they are one game, delete one.")
        return Step("add", pending, pending.game)


def _likeness(pending: Pending, twin: Known) -> str:
    """The twin, and what the file has instead."""
    found = list(differences(pending.game.sketch, twin.sketch))
    if pending.fingerprint.day not in (UNDATED, twin.fingerprint.day):
        found.insert(0, f"the date {pending.fingerprint.day}, not {twin.fingerprint.day}")
    which = f"game {twin.outline.number}" if twin.outline.number else twin.place
    if not found:
        return f"{which}, with the same cards"
    if len(found) > _MOST_DIFFERENCES_SHOWN:
        found[_MOST_DIFFERENCES_SHOWN:] = ["and more"]
    return f"{which}, but has {'; '.join(found)}"


def carry_out(step: Step, folder: Folder) -> None:
    """Save the game and make it current, if the step is to."""
    document, game = json.loads(step.pending.document), step.game
    if step.do == "add":
        with folder.numbering():
            game.outline = game.outline._replace(number=folder.add(document))
    elif step.do == "replace":
        saved = _in_place_of(game, decode(game.outline.number, document), step.pending)
        with folder.numbering():
            folder.replace(saved.number, encode(saved.filing, saved.log, saved.memory))
        forget_if_catalogued(folder, saved.number)
        now = known_from(listing_of(saved))
        game.outline, game.filing, game.memory = now.outline, now.filing, now.memory


def _in_place_of(old: Known, new: Saved, pending: Pending) -> Saved:
    """It keeps the date and the event that the file lacks, and what it was becomes a near twin."""
    filing = new.filing if pending.fingerprint.day else old.filing
    filing = filing._replace(occasion=new.filing.occasion or old.filing.occasion)
    former = [*old.memory.earlier, *old.memory.imported, old.fingerprint]
    return new._replace(filing=filing, memory=new.memory.with_earlier(former))
