"""Finding, among the saved games, the one that a file's game already is or nearly is: its twin.

The more boxes two games both have, the more of them may differ. Games of different days agree by
chance more often, so an undated sheet may differ from its twin by one box fewer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_KEYS
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.files.incoming import Place
from scorekeeper.records.history import Outline, outline_of
from scorekeeper.records.results import are_alike, totals_in_common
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
_MOST_DIFFERENCES = 6
_BOXES_TO_A_DIFFERENCE = 4
_BOXES_THAT_PROVE_NOTHING = 4
"""How many boxes can agree by chance on one day. Among the games of every day, twice as many."""


class _CardSketch(NamedTuple):
    name: str
    points: dict[str, int]
    yacht_bonus: int
    has_left: bool
    tie_break: tuple[int, ...]
    total: int

    @property
    def name_key(self) -> str:
        return name_key(self.name)

    @property
    def points_key(self) -> object:
        return frozenset(self.points.items()) or self.name  # empty cards are not alike

    @property
    def halves(self) -> list[int]:
        """A key for each half of the card, by which cards that are like it can be looked up."""
        upper = frozenset(box for box in self.points.items() if box[0] in UPPER_KEYS)
        return [hash(half) for half in (upper, frozenset(self.points.items()) - upper) if half]


class Sketch(NamedTuple):
    """What every export keeps of a game."""

    rules: Rules
    cards: list[_CardSketch]
    has_dice: bool
    is_result: bool
    ended_after: int | None

    @property
    def totals(self) -> dict[str, int]:
        return {card.name: card.total for card in self.cards}

    @property
    def scores(self) -> frozenset[tuple[str, int]]:
        """Each player's total, by the key of their name."""
        return frozenset((card.name_key, card.total) for card in self.cards)

    @property
    def names(self) -> set[str]:
        return {card.name_key for card in self.cards}

    @property
    def boxes_filled(self) -> int:
        return sum(len(card.points) for card in self.cards)


def sketch_of(listing: Listing) -> Sketch:
    players = {player["name"]: player for player in listing.summary["players"]}
    cards = [
        _CardSketch(
            player["name"],
            {key: box["points"] for key, box in player["boxes"].items()},
            player.get("yacht_bonus", 0),  # the first format has none
            player["left"],
            tuple(player["tiebreak"]),
            player["total"],
        )
        for player in map(players.__getitem__, listing.names)
    ]
    has_dice = any(box["dice"] for it in players.values() for box in it["boxes"].values())
    return Sketch(listing.rules, cards, has_dice, listing.is_result, listing.ended_after)


def distance(one: Sketch, other: Sketch, is_same_day: bool) -> int | None:
    """How many boxes and names differ; None if two real games could be as alike."""
    if one.is_result or other.is_result:
        shared = totals_in_common(one.totals, other.totals)
        differing = max(len(one.cards), len(other.cards)) - shared
        is_near = is_same_day and (not differing or (differing == 1 and shared > 1))
        return differing if is_near else None
    pairs, unpaired = _paired(one, other)
    shared = boxes = 0
    for mine, theirs in pairs:
        in_both = mine.points.keys() & theirs.points.keys()
        shared += len(in_both)
        boxes += sum(mine.points[key] != theirs.points[key] for key in in_both)
    names = len(unpaired) + sum(it.name_key != to.name_key for it, to in pairs)
    evidence = shared - _BOXES_THAT_PROVE_NOTHING * (1 if is_same_day else 2)
    allowed = min(evidence // _BOXES_TO_A_DIFFERENCE, _MOST_DIFFERENCES)
    has_same_points = not boxes and not unpaired and allowed > 0
    has_same_cards = is_same_day and cards_in_common(one, other) > 1
    has_other_end = is_same_day and one.ended_after != other.ended_after
    is_whole_overlap = shared == min(it.boxes_filled for it in (one, other)) > 1
    is_cut_from_it = has_other_end and is_whole_overlap and not (boxes or names)
    is_near = has_same_points or has_same_cards or is_cut_from_it or boxes + names <= allowed
    return boxes + names if is_near else None


def cards_in_common(one: Sketch, other: Sketch) -> int:
    """How many players have the very same full card in both."""
    theirs = {card.name_key: card.points for card in other.cards}
    full = (card for card in one.cards if len(card.points) == one.rules.rounds)
    return sum(theirs.get(card.name_key) == card.points for card in full)


def agree_beyond_chance(one: Sketch, other: Sketch) -> bool:
    """Whether the same players have so many of the same points that two games could not.

    Zeros prove little, and nor do points that several players have alike.
    """
    theirs = {(it.name_key, *box) for it in other.cards for box in it.points.items()}
    agreed = {
        box
        for it in one.cards
        for box in it.points.items()
        if box[1] and (it.name_key, *box) in theirs
    }
    return len(agreed) > 2 * _BOXES_THAT_PROVE_NOTHING


def differences(in_file: Sketch, saved: Sketch) -> Iterator[str]:
    """Each difference in a few words, with what the file has and then what is saved."""
    if in_file.rules != saved.rules:
        yield f"the rules {in_file.rules.label}, not {saved.rules.label}"
    if in_file.is_result != saved.is_result:
        yield "totals only" if in_file.is_result else "boxes, and not only totals"
    if in_file.ended_after != saved.ended_after:
        ended = in_file.ended_after
        yield f"an end after round {ended}" if ended else "no early end"
    pairs, unpaired = _paired(in_file, saved)
    for card in unpaired:
        yield f"{'a' if card in in_file.cards else 'no'} card for {card.name}"
    boxes = {box.key: box.name for box in (*saved.rules.card, *in_file.rules.card)}
    for new, old in pairs:
        if new.name_key != old.name_key:
            yield f"the name {new.name}, not {old.name}"
        if new.has_left != old.has_left:
            yield f"{new.name} {'leaving' if new.has_left else 'staying'}"
        values: list[tuple[str, object, object]] = [("total", new.total, old.total)]
        if not (in_file.is_result or saved.is_result):
            values = [
                (name, new.points.get(key, "open"), old.points.get(key, "open"))
                for key, name in boxes.items()
            ]
            values.append((f"{in_file.rules.yacht_name} bonus", new.yacht_bonus, old.yacht_bonus))
        new_dice, old_dice = (spaced(card.tie_break) or "none" for card in (new, old))
        values.append(("tie-break", new_dice, old_dice))
        yield from (
            f"{new.name}'s {what} {now}, not {was}" for what, now, was in values if now != was
        )


def _paired(
    one: Sketch, other: Sketch
) -> tuple[list[tuple[_CardSketch, _CardSketch]], list[_CardSketch]]:
    """Each card with its fellow, by points, or else by name, or else by seat; and those over."""
    pairs: list[tuple[_CardSketch, _CardSketch]] = []
    mine, theirs = one.cards, other.cards
    for fields in (("name_key", "points_key"), ("points_key",), ("name_key",)):
        key_of = attrgetter(*fields)
        free: dict[object, list[_CardSketch]] = {}
        for card in theirs:
            free.setdefault(key_of(card), []).append(card)
        found = [(card, free[key_of(card)].pop(0)) for card in mine if free.get(key_of(card))]
        pairs += found
        my_paired, their_paired = {it.name for it, _ in found}, {it.name for _, it in found}
        mine = [card for card in mine if card.name not in my_paired]
        theirs = [card for card in theirs if card.name not in their_paired]
    pairs += zip(mine, theirs, strict=False)
    return pairs, [*mine[len(theirs) :], *theirs[len(mine) :]]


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

    def take_same_totals(self, sketch: Sketch, day: str, is_known_file: bool) -> Known | None:
        """A game with just these totals, if it or this is a result whose date tells nothing.

        It does not if either has none, or if this one's file is known by its other games.
        """
        for game in self._by_scores.get(sketch.scores, [])[-_MOST_OF_ONE_DAY:]:
            is_undated = UNDATED in {day, *game.days}
            may_be_redated = is_undated or (is_known_file and len(sketch.cards) > 1)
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
            return like, like.sketch.names == sketch.names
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
