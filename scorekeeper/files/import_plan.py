"""Deciding which of a file's games to add, replace or pass over, so that none counts twice."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from scorekeeper.files.import_steps import ImportStep, Pending, has_a_new_event
from scorekeeper.files.incoming import Refused, Twins
from scorekeeper.files.twins import UNDATED, Known, KnownGames, differences, distance, known_from
from scorekeeper.files.versions import is_from_before
from scorekeeper.phrases import first_of
from scorekeeper.records.people import Tables
from scorekeeper.store.documents import Listing
from scorekeeper.store.fingerprints import Fingerprint

_MOST_DIFFERENCES_SHOWN = 6
_MOST_COMPARED_IN_A_FILE = 20
_MOST_GONE_SHOWN = 20
_DATE_IT = "Give such a game a row with Date: and its date, so that it is not filed under today."
_CHOICE = "For a near twin, --twins replace takes the file's version, and --twins add saves both."


class _EarlierInFile:
    """The games so far of one file, of which a later one may be a copy."""

    def __init__(self) -> None:
        self._by_fingerprint: dict[Fingerprint, ImportStep] = {}
        self._by_day: defaultdict[str, deque[ImportStep]] = defaultdict(
            lambda: deque(maxlen=_MOST_COMPARED_IN_A_FILE)
        )

    def add(self, step: ImportStep) -> None:
        self._by_fingerprint.setdefault(step.pending.fingerprint, step)
        if step.pending.own_day:
            self._by_day[step.pending.own_day].append(step)

    def copied_by(self, pending: Pending) -> ImportStep | None:
        """An earlier game with the same cards, or a near one of its day with no other number."""
        if pending.fingerprint in self._by_fingerprint:
            return self._by_fingerprint[pending.fingerprint]
        for step in self._by_day.get(pending.own_day, ()):
            if _are_numbered_apart(pending, step.pending):
                continue
            apart = distance(pending.game.sketch, step.pending.game.sketch, is_same_day=False)
            if apart is not None:
                return step
        return None


class ImportPlan:
    """What to do with each game of some files. Making it changes nothing."""

    def __init__(self, saved: Iterable[Listing], twins: Twins | None, is_attended: bool) -> None:
        """`is_attended` says that a person is there, who can settle any doubt with --twins."""
        self._known, self._twins, self._is_attended = KnownGames(), twins, is_attended
        self._asks = is_attended and twins is not Twins.ADD
        self.tables: Tables = {}
        for listing in saved:
            self.tables[tuple(listing.names)] = listing.number
            self._known.add(known_from(listing))
        self.steps: list[ImportStep] = []
        self.refused: list[Refused] = []
        self.notes: list[str] = []

    def take_file(self, games: list[Pending]) -> None:
        """Plan one file's games. The exact matches come first, so that no near one takes them."""
        self._known.start_file()
        matches = [self._same_as(pending) for pending in games]
        first_step, earlier = len(self.steps), _EarlierInFile()
        has_dates = any(pending.fingerprint.day for pending in games)
        for pending, same in zip(games, matches, strict=True):
            if has_dates and not (same or pending.fingerprint.day):
                cause = f"{pending.origin.place} has no date, unlike the file's other games."
                self.refused.append(Refused(pending.origin.place, cause, _DATE_IT))
                continue
            if same is None:
                step = self._for_a_new_one(pending, earlier)
            elif self._asks and has_a_new_event(pending, same):
                step = self._for_a_twin(pending, same, is_sure=True)
            else:
                step = ImportStep("nothing", pending, same)
            if step:
                self.steps.append(step)
                earlier.add(step)
        if any(matches) and (gone := self._known.gone_from([it.game for it in games])):
            numbers = first_of([f"game {it.outline.number}" for it in gone], _MOST_GONE_SHOWN)
            self.notes.append(
                f"{games[0].origin.place.file} no longer has {numbers}, which came from it. "
                "What was deleted there still counts here, until you delete it too."
            )
        for step in self.steps[first_step:]:
            if step.do == "add":
                self._known.add(step.game)

    def _same_as(self, pending: Pending) -> Known | None:
        is_always_saved = pending.origin.kind == "transcript" and not pending.fingerprint.day
        return None if is_always_saved else self._known.take_same(pending.fingerprint)

    def _for_a_new_one(self, pending: Pending, earlier: _EarlierInFile) -> ImportStep | None:
        """The step for a game that is not exactly a saved one; None if it is refused as a twin."""
        twin, is_sure = self._twin_of(pending)
        if twin is None and (copied := earlier.copied_by(pending)):
            twin, is_sure = copied.game, not _are_numbered_apart(pending, copied.pending)
            if not is_sure:  # the file itself says that they are two games
                return self._added_with_a_note(pending, twin)
        if twin is None:
            game = pending.game
            twin = self._known.resembling(game.sketch, pending.fingerprint.day, game.memory.file)
            if twin is None and self._asks and (other := self._known.missing_beside(game)):
                self._refuse_beside(pending, other)
                return None
            if twin is None or not (self._is_attended or _is_its_file_again(pending, twin)):
                return self._added_with_a_note(pending, twin)
            self._known.take(twin)
        is_sure = is_sure or self._is_attended or _is_its_file_again(pending, twin)
        return self._for_a_twin(pending, twin, is_sure)

    def _refuse_beside(self, pending: Pending, other: Known) -> None:
        """Refuse a result that may be that one typed anew, or else the evening's next."""
        place, number = pending.origin.place, other.outline.number
        which = f"game {number}" if number else other.place
        way_on = f"delete {number} first" if number else "import only the one that is right"
        cause = f"{place} has the date and the players of {which}. If they are one game, {way_on}."
        self.refused.append(Refused(place, cause, "If both were played, give --twins add."))

    def _for_a_twin(self, pending: Pending, twin: Known, is_sure: bool) -> ImportStep | None:
        if self._twins is Twins.REPLACE:
            if _was_changed_here(twin) and not is_from_before(pending, twin):
                self.notes.append(
                    f"Your changes to game {twin.outline.number} are lost: {pending.origin.place} "
                    f"is like {_likeness(pending, twin)}."
                )
            return ImportStep("replace", pending, twin)
        if self._twins is Twins.ADD or not is_sure:
            return self._added_with_a_note(pending, twin)
        cause = f"{pending.origin.place} is a near twin of {_likeness(pending, twin)}."
        cause = " ".join([cause, *_cautions(pending, twin)])
        self.refused.append(Refused(pending.origin.place, cause, _CHOICE))
        return None

    def _twin_of(self, pending: Pending) -> tuple[Known | None, bool]:
        """A known game that it may be, and whether that is sure enough to refuse it.

        A transcript is known by its own date and lines alone: two may differ in a single turn.
        """
        known, fingerprint = self._known, pending.fingerprint
        is_transcript = pending.origin.kind == "transcript"
        days = {fingerprint.day} if is_transcript else {fingerprint.day, pending.own_day}
        if twin := known.take_former(fingerprint):
            return twin, bool(fingerprint.day) or not is_transcript
        for earlier in pending.game.memory.earlier:  # the file has been mended since
            if twin := known.take_same(earlier):
                return twin, True
        if twin := known.take_nearest(pending.game.sketch, days):
            goes_on = pending.game.sketch.ended_after != twin.sketch.ended_after
            is_same_day = fingerprint.day == twin.fingerprint.day
            return twin, not is_transcript or (goes_on and is_same_day)
        if pending.game.outline.is_result:  # totals can come again, so only a person can tell
            is_asked = self._is_attended and not pending.game.outline.is_solo
            return known.take_same(fingerprint._replace(day=UNDATED)) if is_asked else None, False
        if is_transcript:
            return None, False
        if twin := known.take_same(fingerprint._replace(day=UNDATED)):
            return twin, UNDATED in days | twin.days
        return None, False

    def _added_with_a_note(self, pending: Pending, like: Known | None) -> ImportStep:
        if like and self._twins is not Twins.ADD:
            place, likeness = pending.origin.place, _likeness(pending, like)
            self.notes.append(f"{place} is very like {likeness}. If they are one game, delete one.")
        return ImportStep("add", pending, pending.game)


def _was_changed_here(game: Known) -> bool:
    imported_as = {fingerprint.digest for fingerprint in game.memory.imported}
    return bool(imported_as) and game.fingerprint.digest not in imported_as


def _cautions(pending: Pending, twin: Known) -> Iterator[str]:
    """What would be lost if the twin were replaced."""
    if is_from_before(pending, twin):
        yield "The file's version is the older, from before a mend."
    elif _was_changed_here(twin):
        yield "It has been changed here since its import, and replacing it would lose that."
    if twin.sketch.has_dice and not pending.game.sketch.has_dice:
        yield "Replacing it would lose its dice, which fix keeps."
    elif pending.game.sketch.is_result and not twin.sketch.is_result:
        yield "Replacing it would lose its boxes."


def _is_its_file_again(pending: Pending, twin: Known) -> bool:
    """Whether it comes from the twin's own file, which must then have been corrected.

    A transcript that has no date, or is given one, is a game of that day.
    """
    file = pending.game.memory.file
    is_dated_by_the_file = bool(pending.own_day) and pending.own_day == pending.fingerprint.day
    is_dated_enough = is_dated_by_the_file or pending.origin.kind != "transcript"
    return bool(file) and file == twin.memory.file and is_dated_enough


def _are_numbered_apart(one: Pending, other: Pending) -> bool:
    numbers = one.origin.number, other.origin.number
    return all(numbers) and numbers[0] != numbers[1]


def _likeness(pending: Pending, twin: Known) -> str:
    """The twin, and what the file has instead."""
    found = list(differences(pending.game.sketch, twin.sketch))
    if pending.fingerprint.day not in (UNDATED, twin.fingerprint.day):
        found.insert(0, f"the date {pending.fingerprint.day}, not {twin.fingerprint.day}")
    if has_a_new_event(pending, twin):
        new, old = (game.filing.occasion or "none" for game in (pending.game, twin))
        found.append(f"the event {new}, not {old}")
    which = f"game {twin.outline.number}" if twin.outline.number else twin.place
    if not found:
        return f"{which}, with the same cards"
    if len(found) > _MOST_DIFFERENCES_SHOWN:
        found[_MOST_DIFFERENCES_SHOWN:] = ["and more"]
    return f"{which}, but has {'; '.join(found)}"
