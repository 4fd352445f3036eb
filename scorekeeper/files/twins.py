"""Finding, among the saved games, the one that a file's game already is or nearly is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.files.likeness import Sketch, cards_in_common, distance, sketch_of
from scorekeeper.records.history import Outline, outline_of
from scorekeeper.store.documents import Filing, Listing
from scorekeeper.store.fingerprints import Fingerprint, Memory, fingerprint_of

UNDATED = ""
# Only so many games are compared with each, so that the time grows in step with the games.
_MOST_OF_ONE_DAY = 30
_MOST_WITH_ONE_HALF = 200
_MOST_BY_HALVES = 5


@dataclass(eq=False)
class Known:
    """A saved game, or one that an earlier file of the same command will save."""

    outline: Outline
    """Its number is 0 until it is saved."""
    filing: Filing
    memory: Memory
    sketch: Sketch
    fingerprint: Fingerprint
    place: str = ""
    """Where it stands in its file, if it is not saved yet."""

    @property
    def days(self) -> set[str]:
        """Each date that it has had, or that a file gave it."""
        every = (self.fingerprint, *self.memory.imported, *self.memory.earlier)
        return {fingerprint.day for fingerprint in every}


def known_from(listing: Listing) -> Known:
    fingerprint = fingerprint_of(listing.summary, listing.rules, listing.filing.date)
    return Known(
        outline_of(listing), listing.filing, listing.memory, sketch_of(listing), fingerprint
    )


class _Index:
    """Games by their fingerprints. An undated file may be a game of any date."""

    def __init__(self) -> None:
        self._games: defaultdict[Fingerprint, list[Known]] = defaultdict(list)
        self._passed: Counter[Fingerprint] = Counter()

    def add(self, game: Known, fingerprints: Iterable[Fingerprint]) -> None:
        for key in {key for it in fingerprints for key in (it, it._replace(day=UNDATED))}:
            self._games[key].append(game)

    def start_again(self) -> None:
        self._passed.clear()

    def first(self, fingerprint: Fingerprint, but_for: set[Known]) -> Known | None:
        games = self._games.get(fingerprint, [])
        while self._passed[fingerprint] < len(games):
            if (game := games[self._passed[fingerprint]]) not in but_for:
                return game
            self._passed[fingerprint] += 1
        return None


class KnownGames:
    """Each of them stands for one game of a file at most, so two games in it are never one."""

    def __init__(self) -> None:
        self._same, self._former = _Index(), _Index()
        self._by_day: defaultdict[str, list[Known]] = defaultdict(list)
        self._by_half: defaultdict[int, list[Known]] = defaultdict(list)
        self._taken: set[Known] = set()

    def add(self, game: Known) -> None:
        self._same.add(game, [game.fingerprint, *game.memory.imported])
        self._former.add(game, game.memory.earlier)
        for day in game.days:
            self._by_day[day].append(game)
        for card in game.sketch.cards:
            for half in card.halves:
                self._by_half[half].append(game)

    def start_file(self) -> None:
        self._taken.clear()
        self._same.start_again()
        self._former.start_again()

    def take_same(self, fingerprint: Fingerprint) -> Known | None:
        """The game that is just this, or was imported as it."""
        return self.take(self._same.first(fingerprint, self._taken))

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

    def resembling(self, sketch: Sketch) -> Known | None:
        """A game of any date that is very like this one. A lone card can be so by chance."""
        for game in self._with_like_halves(sketch) if len(sketch.cards) > 1 else []:
            is_near = distance(sketch, game.sketch, is_same_day=False) is not None
            if game not in self._taken and (is_near or cards_in_common(sketch, game.sketch)):
                return game
        return None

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
