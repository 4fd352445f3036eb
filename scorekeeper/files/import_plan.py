"""Deciding which of a file's games to add, replace or pass over, so that none counts twice."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

from scorekeeper.files.copies import EarlierInFile, are_numbered_apart
from scorekeeper.files.import_steps import ImportStep, Pending, has_a_new_event
from scorekeeper.files.incoming import Refused, Twins, refused
from scorekeeper.files.likeness import agree_beyond_chance, differences
from scorekeeper.files.summaries import without_summaries
from scorekeeper.files.twins import UNDATED, Known, KnownGames, known_from
from scorekeeper.files.versions import is_from_before
from scorekeeper.phrases import first_of
from scorekeeper.records.people import Tables
from scorekeeper.store.documents import Listing

_MOST_DIFFERENCES_SHOWN = 6
_MOST_GONE_SHOWN = 20
_YEARS_AHEAD, _YEARS_BACK = 3, 50
_DATE_IT = "--undated DATE dates only the games that have none; or give each a row with Date:."
_MEND_IT = "For twins within one file, mend or delete one there; or --twins add saves both."
_CHOICE = "For a near twin, --twins replace takes the file's version, and --twins add saves both."


class ImportPlan:
    """What to do with each game of some files. Making it changes nothing."""

    def __init__(self, saved: Iterable[Listing], twins: Twins | None, is_attended: bool) -> None:
        """`is_attended` says that a person is there, who can settle even a slight doubt."""
        self._known, self._twins, self._is_attended = KnownGames(), twins, is_attended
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
        games, doubtful = without_summaries(games)
        self.refused += doubtful
        matches = [None if _is_an_opening(it) else self._same_as(it) for it in games]
        first_step, earlier = len(self.steps), EarlierInFile()
        is_known_file = any(matches) or any(
            self._known.has_totals_of(it.game.sketch, it.own_day) for it in games if it.own_day
        )
        years = Counter(int(it.fingerprint.day[:4]) for it in games if it.fingerprint.day)
        for pending, same in zip(games, matches, strict=True):
            if not same and (doubt := _doubt_about_its_date(pending, years)):
                self.refused.append(doubt)
                continue
            if same is None:
                step = self._for_a_new_one(pending, earlier, is_known_file)
            elif self._twins is not Twins.ADD and has_a_new_event(pending, same):
                step = self._for_a_twin(pending, same)
            else:
                step = ImportStep("nothing", pending, same)
            if step:
                self.steps.append(step)
                earlier.add(step)
        if is_known_file and (gone := self._known.gone_from([it.game for it in games])):
            numbers = first_of([f"game {it.outline.number}" for it in gone], _MOST_GONE_SHOWN)
            self.notes.append(
                f"{games[0].origin.place.file} no longer has {numbers}, which came from it. "
                "What was deleted there still counts here, until you delete it too."
            )
        for step in self.steps[first_step:]:
            if step.do == "add":
                self._known.add(step.game)

    def _same_as(self, pending: Pending) -> Known | None:
        known = self._known
        same = known.take_same(pending.fingerprint)
        if not same and pending.under_any_rules:
            same = known.take_same(pending.under_any_rules)
        if not same and pending.game.outline.is_result:
            same = known.take_cards_of(pending.game.sketch, pending.fingerprint.day)
        return same

    def _for_a_new_one(
        self, pending: Pending, earlier: EarlierInFile, is_known_file: bool
    ) -> ImportStep | None:
        """The step for a game that is not exactly a saved one; None if it is refused as a twin."""
        game, added = pending.game, ImportStep("add", pending, pending.game)
        if self._twins is Twins.ADD or _is_an_opening(pending):
            return added
        copied = earlier.same_cards_as(pending)
        if copied and pending.origin.is_our_export and are_numbered_apart(pending, copied.pending):
            return added  # they were two games in the home that they come from
        if copied and pending.fingerprint.day in (UNDATED, copied.pending.fingerprint.day):
            return ImportStep("nothing", pending, copied.game)
        if twin := self._twin_of(pending):
            return self._for_a_twin(pending, twin)
        day = pending.fingerprint.day
        if twin := self._known.take_same_totals(
            game.sketch, day, is_known_file or self._is_attended
        ):
            return self._for_a_twin(pending, twin)
        if copied := copied or earlier.near(pending) or earlier.miscopied_as(pending):
            place, likeness = pending.origin.place, _likeness(pending, copied.game)
            self.refused.append(refused(place, f"{place} is a near twin of {likeness}.", _MEND_IT))
            return None
        twin, is_sure = self._like(pending)
        if twin and (is_sure or self._is_attended or _is_its_file_again(pending, twin)):
            self._known.take(twin)
            return self._for_a_twin(pending, twin)
        other = self._known.missing_beside(game)
        if other and (self._is_attended or (is_known_file and _is_its_file_again(pending, other))):
            self._refuse_beside(pending, other)
            return None
        if twin:
            place, likeness = pending.origin.place, _likeness(pending, twin)
            self.notes.append(
                f"{place} is saved as a game of its own, though it is like {likeness}."
            )
        return added

    def _refuse_beside(self, pending: Pending, other: Known) -> None:
        """Refuse a result that may be that one typed anew, or else the evening's next."""
        place, number = pending.origin.place, other.outline.number
        which = f"game {number}" if number else other.place
        way_on = f"delete {number} first" if number else "import only the one that is right"
        cause = f"{place} has the date and the players of {which}. If they are one game, {way_on}."
        self.refused.append(refused(place, cause, "If both were played, give --twins add."))

    def _for_a_twin(self, pending: Pending, twin: Known) -> ImportStep | None:
        if self._twins is Twins.REPLACE:
            if part := self._known.part_of(pending.game.sketch):
                place, number = pending.origin.place, part.outline.number
                cause = f"{place} has the cards of game {number} too; delete {number} first."
                self.refused.append(refused(place, cause))
                return None
            if _was_changed_here(twin) and not is_from_before(pending, twin):
                self.notes.append(
                    f"Your changes to game {twin.outline.number} are lost: {pending.origin.place} "
                    f"is like {_likeness(pending, twin)}."
                )
            return ImportStep("replace", pending, twin)
        cause = f"{pending.origin.place} is a near twin of {_likeness(pending, twin)}."
        cause = " ".join([cause, *_cautions(pending, twin)])
        self.refused.append(refused(pending.origin.place, cause, _CHOICE))
        return None

    def _twin_of(self, pending: Pending) -> Known | None:
        """A known game that it surely is, though something differs."""
        known, fingerprint = self._known, pending.fingerprint
        if twin := known.take_former(fingerprint):
            return twin
        for earlier in pending.game.memory.earlier:  # the file has been mended since
            if twin := known.take_same(earlier):
                return twin
        if not pending.game.has_full_cards:
            return None
        every = (fingerprint, pending.game.under_any_rules)
        return next(filter(None, (known.take_same(it._replace(day=UNDATED)) for it in every)), None)

    def _like(self, pending: Pending) -> tuple[Known | None, bool]:
        """A known game that it is nearly, and whether that is beyond chance.

        Two transcripts may differ in a single turn, so they need more in common than two sheets.
        """
        sketch, day = pending.game.sketch, pending.fingerprint.day
        twin = self._known.take_nearest(sketch, {day, pending.own_day})
        if twin is None:
            return self._known.resembling(sketch, day, pending.game.memory.file)
        goes_on = sketch.ended_after != twin.sketch.ended_after and day == twin.fingerprint.day
        is_sure = pending.origin.kind != "transcript" or goes_on or self._twins is Twins.REPLACE
        return twin, is_sure or agree_beyond_chance(sketch, twin.sketch)


def _doubt_about_its_date(pending: Pending, years: Counter[int]) -> Refused | None:
    """The refusal of a game that lacks a date, or has one far from those of its file's others."""
    place, day = pending.origin.place, pending.fingerprint.day
    if not pending.is_dated and years:
        return refused(place, f"{place} has no date, unlike the file's other games.", _DATE_IT)
    if not pending.is_dated and pending.origin.hints_at_a_date:
        return refused(place, f"{place} has no whole date, in a cell or in its name.", _DATE_IT)
    if not day or day != pending.own_day or pending.origin.is_our_export:
        return None
    year = int(day[:4])
    named = [int(it) for it in re.findall(r"\b(?:19|20)\d\d\b", place.worksheet)]
    if named and not min(named) - 1 <= year <= max(named) + 1:
        return refused(place, f"{place} is dated {day}, unlike its worksheet's name; mend either.")
    gap = _YEARS_AHEAD if year > date.today().year else _YEARS_BACK
    if years.total() > 2 and sum(years[it] for it in range(year - gap, year + gap)) == 1:
        return refused(place, f"{place} is dated {day}, far from all the others; mend that.")
    return None


def _is_an_opening(pending: Pending) -> bool:
    """Whether it is an unfinished transcript with no date, from which any game may be played on."""
    is_unfinished = pending.game.outline.status == "playing"
    return pending.origin.kind == "transcript" and is_unfinished and not pending.is_dated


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
    """Whether it comes from the twin's own file, which must then have been corrected."""
    return bool(twin.memory.file) and pending.game.memory.file == twin.memory.file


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
