"""Finding, among the saved games, the one that a file's game already is or nearly is: its twin."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from scorekeeper.engine.seats import name_key
from scorekeeper.files.incoming import Place
from scorekeeper.files.likeness import (
    Sketch,
    agree_beyond_chance,
    cards_in_common,
    differ_in_one_total,
    distance,
    sketch_of,
)
from scorekeeper.records.history import Outline, outline_of
from scorekeeper.records.results import are_alike
from scorekeeper.store.documents import Filing, Listing
from scorekeeper.store.fingerprints import (
    Fingerprint,
    Memory,
    fingerprint_of,
    fingerprint_without_rules,
)

UNDATED = ""
# Only so many games are compared with each, so that the time grows in step with the games.
_MOST_OF_ONE_DAY = 30
_MOST_WITH_ONE_HALF = 200
_MOST_BY_HALVES = 5


@dataclass(eq=False)
class Known:
    """A saved game, or one that an earlier file of the same command will save."""

    outline: Outline
    """The game in short. Its number is 0 until it is saved."""
    filing: Filing
    memory: Memory
    sketch: Sketch
    fingerprint: Fingerprint
    under_any_rules: Fingerprint
    place: Place | None = None
    """Where it stands in its file, if it is not saved yet."""

    @property
    def has_full_cards(self) -> bool:
        is_cut_short = self.sketch.is_result or self.sketch.ended_after
        return self.outline.status != "playing" and not is_cut_short

    @property
    def days(self) -> set[str]:
        """Each date that it has had, or that a file gave it."""
        every = (self.fingerprint, *self.memory.imported, *self.memory.earlier)
        return {fingerprint.day for fingerprint in every}


def known_from(listing: Listing) -> Known:
    card, day = listing.summary, listing.filing.date
    fingerprints = fingerprint_of(card, listing.rules, day), fingerprint_without_rules(card, day)
    return Known(
        outline_of(listing), listing.filing, listing.memory, sketch_of(listing), *fingerprints
    )


def _may_be_a_slip_for(day: str, other: date) -> bool:
    """Whether a date is a day out, or has the right day in another month or year."""
    written = date.fromisoformat(day)
    return abs(written - other).days <= 1 or written.day == other.day


class _Index:
    """Games by their fingerprints."""

    def __init__(self) -> None:
        self._games: defaultdict[Fingerprint, list[Known]] = defaultdict(list)
        self.untried: dict[Fingerprint, Iterator[Known]] = {}
        """How far this file has come through each list, so that none is gone through twice."""

    def add(self, game: Known, fingerprints: Iterable[Fingerprint]) -> None:
        """An undated file may be a game of any date, unless totals are all there is to tell by."""
        keys = set(fingerprints)
        if not game.sketch.is_result:
            keys |= {key._replace(day=UNDATED) for key in keys}
        for key in keys:
            self._games[key].append(game)

    def first(self, fingerprint: Fingerprint, but_for: set[Known]) -> Known | None:
        games = self.untried.setdefault(fingerprint, iter(self._games.get(fingerprint, [])))
        return next((game for game in games if game not in but_for), None)


class KnownGames:
    """The games that a file's are matched against.

    Each is taken by one game of a file at most, so two games in that file are never one.
    """

    def __init__(self) -> None:
        self._same, self._former = _Index(), _Index()
        self._by_day: defaultdict[str, list[Known]] = defaultdict(list)
        self._by_half: defaultdict[int, list[Known]] = defaultdict(list)
        self._by_file: defaultdict[str, list[Known]] = defaultdict(list)
        self._by_scores: defaultdict[object, list[Known]] = defaultdict(list)
        self._taken: set[Known] = set()

    def add(self, game: Known) -> None:
        self._same.add(game, [game.fingerprint, game.under_any_rules, *game.memory.imported])
        self._former.add(game, game.memory.earlier)
        self._by_scores[game.sketch.scores].append(game)
        if game.memory.file:
            self._by_file[game.memory.file].append(game)
        for day in game.days:
            self._by_day[day].append(game)
        for card in game.sketch.cards:
            for half in card.halves:
                self._by_half[half].append(game)

    def start_file(self) -> None:
        self._taken.clear()
        self._same.untried.clear()
        self._former.untried.clear()

    def take_same(self, fingerprint: Fingerprint) -> Known | None:
        """The game that is just this, or was imported as it."""
        return self.take(self._same.first(fingerprint, self._taken))

    def take_cards_of(self, result: Sketch, day: str) -> Known | None:
        """The game of that day that has whole cards, and just the result's players and totals."""
        for game in self._by_day.get(day, [])[-_MOST_OF_ONE_DAY:] if day else []:
            is_free = not game.sketch.is_result and game not in self._taken
            if is_free and distance(result, game.sketch, is_same_day=True) == 0:
                return self.take(game)
        return None

    def take_same_totals(self, sketch: Sketch, day: str, takes_any_date: bool) -> Known | None:
        """A game with just these totals, if it or this is a result whose date may be wrong.

        It may be if either has none, or if it looks like a slip and enough totals agree.
        """
        for game in self._by_scores.get(sketch.scores, [])[-_MOST_OF_ONE_DAY:]:
            is_undated = UNDATED in {day, *game.days}
            fewest = 3 if sketch.is_result and game.sketch.is_result else 2
            may_be_redated = (
                is_undated
                or (takes_any_date and len(sketch.cards) > 1)
                or (len(sketch.cards) >= fewest and _may_be_a_slip_for(day, game.filing.date))
            )
            has_a_result = sketch.is_result or game.sketch.is_result
            if has_a_result and may_be_redated and game not in self._taken:
                return self.take(game)
        return None

    def has_totals_of(self, sketch: Sketch, day: str) -> bool:
        return any(
            day in game.days for game in self._by_scores.get(sketch.scores, [])[-_MOST_OF_ONE_DAY:]
        )

    def take_former(self, fingerprint: Fingerprint) -> Known | None:
        """The game that was just this before it was mended."""
        return self.take(self._former.first(fingerprint, self._taken))

    def take_nearest(self, sketch: Sketch, days: set[str]) -> Known | None:
        """The game that is all but this, and that one of those dates could be the date of."""
        likely = self._with_like_halves(sketch)
        for day in days:
            likely += self._by_day.get(day, [])[-_MOST_OF_ONE_DAY:]
        distances = {}
        for game in dict.fromkeys(likely):
            its_days = game.days
            is_same_day = bool(days & its_days - {UNDATED})
            if game not in self._taken and (is_same_day or UNDATED in days | its_days):
                found = distance(sketch, game.sketch, is_same_day)
                if found is not None:
                    distances[game] = found
        return self.take(min(distances, key=distances.__getitem__, default=None))

    def resembling(self, sketch: Sketch, day: str, file: str) -> tuple[Known | None, bool]:
        """A game of any date that is very like this one, and whether that is beyond chance.

        Where either is a result, it has like totals, and is of that day or gone from that file.
        """
        if like := self._result_like(sketch, day, file):
            return like, differ_in_one_total(sketch, like.sketch)
        for game in self._with_like_halves(sketch) if len(sketch.cards) > 1 else []:
            is_near = distance(sketch, game.sketch, is_same_day=False) is not None
            if game not in self._taken and (is_near or cards_in_common(sketch, game.sketch)):
                return game, is_near and agree_beyond_chance(sketch, game.sketch)
        return None, False

    def _result_like(self, sketch: Sketch, day: str, file: str) -> Known | None:
        totals = sketch.totals
        of_the_file = self._by_file.get(file, []) if len(totals) > 1 else []
        for games, is_same_day in [(self._by_day.get(day, []), bool(day)), (of_the_file, False)]:
            for game in games[-_MOST_OF_ONE_DAY:]:
                is_free = (sketch.is_result or game.sketch.is_result) and game not in self._taken
                if is_free and are_alike(totals, game.outline.totals, is_same_day):
                    return game
        return None

    def part_of(self, sketch: Sketch) -> Known | None:
        """A saved game, not yet matched, whose every card is also among these."""
        for game in self._with_like_halves(sketch):
            is_free = game.outline.number and game not in self._taken
            if is_free and cards_in_common(sketch, game.sketch) == len(game.sketch.cards):
                return game
        return None

    def missing_beside(self, new: Known) -> Known | None:
        """A known result with this one's date and players, which this one's file does not have."""

        def setting(game: Known) -> object:
            return game.sketch.is_result, game.filing.date, set(map(name_key, game.outline.names))

        games = self._by_day.get(new.fingerprint.day, []) if new.sketch.is_result else []
        missing = (game for game in games[-_MOST_OF_ONE_DAY:] if game not in self._taken)
        return next((game for game in missing if setting(game) == setting(new)), None)

    def gone_from(self, games: list[Known]) -> list[Known]:
        """The saved games of those games' file, players and period that it no longer has."""
        names = {name_key(name) for game in games for name in game.outline.names}
        days = sorted(game.filing.date for game in games)
        return [
            game
            for game in self._by_file.get(games[0].memory.file, [])
            if game.outline.number and game not in self._taken
            if days[0] <= game.filing.date <= days[-1]
            if names.issuperset(map(name_key, game.outline.names))
        ]

    def _with_like_halves(self, sketch: Sketch) -> list[Known]:
        votes: Counter[Known] = Counter()
        for half in (half for card in sketch.cards for half in card.halves):
            votes.update(self._by_half.get(half, [])[-_MOST_WITH_ONE_HALF:])
        return [game for game, _ in votes.most_common(_MOST_BY_HALVES)]

    def take(self, game: Known | None) -> Known | None:
        """Let no other game of this file be matched with it."""
        if game:
            self._taken.add(game)
        return game
