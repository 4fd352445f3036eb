"""How alike two games are, and what differs between them.

The more boxes two games both have, the more of them may differ. Games of different days agree by
chance more often, so an undated sheet may differ from its twin by one box fewer.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_KEYS
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.records.results import totals_in_common
from scorekeeper.store.documents import Listing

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
        is_renamed = len(one.cards) > 1 and sorted(one.totals.values()) == sorted(
            other.totals.values()
        )
        is_near = not differing or is_renamed or (differing == 1 and shared > 1)
        return differing if is_same_day and is_near else None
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


def differ_in_one_total(one: Sketch, other: Sketch) -> bool:
    """Whether the same players have the same totals, but for one at most."""
    return one.names == other.names and len(one.scores - other.scores) <= 1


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
