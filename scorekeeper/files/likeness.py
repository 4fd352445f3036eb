"""How two games' cards differ, and whether so little that they must be one game."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_KEYS
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.store.documents import Listing

_MOST_DIFFERENCES = 6
_BOXES_TO_A_DIFFERENCE = 4
_BOXES_THAT_PROVE_NOTHING = 4
"""So few can agree by chance on one day. Twice as many can, among the games of every day."""


class Card(NamedTuple):
    name: str
    points: dict[str, int]
    yacht_bonus: int
    has_left: bool
    tie_break: tuple[int, ...]

    @property
    def halves(self) -> list[int]:
        """A key for each half of the card, by which cards that are like it can be looked up."""
        upper = frozenset(box for box in self.points.items() if box[0] in UPPER_KEYS)
        return [hash(half) for half in (upper, frozenset(self.points.items()) - upper) if half]


class Sketch(NamedTuple):
    """What every export keeps of a game."""

    rules: Rules
    cards: list[Card]
    has_dice: bool


def sketch_of(listing: Listing) -> Sketch:
    players = {player["name"]: player for player in listing.summary["players"]}
    cards = [
        Card(
            player["name"],
            {key: box["points"] for key, box in player["boxes"].items()},
            player.get("yacht_bonus", 0),  # the first format has none
            player["left"],
            tuple(player["tiebreak"]),
        )
        for player in map(players.__getitem__, listing.names)
    ]
    has_dice = any(box["dice"] for it in players.values() for box in it["boxes"].values())
    return Sketch(listing.rules, cards, has_dice)


def distance(one: Sketch, other: Sketch, is_same_day: bool) -> int | None:
    """How many boxes and names differ; None if two real games could be as alike."""
    pairs, unpaired = _paired(one, other)
    shared = boxes = 0
    for mine, theirs in pairs:
        in_both = mine.points.keys() & theirs.points.keys()
        shared += len(in_both)
        boxes += sum(mine.points[key] != theirs.points[key] for key in in_both)
    names = len(unpaired) + sum(name_key(it.name) != name_key(to.name) for it, to in pairs)
    evidence = shared - _BOXES_THAT_PROVE_NOTHING * (1 if is_same_day else 2)
    allowed = min(evidence // _BOXES_TO_A_DIFFERENCE, _MOST_DIFFERENCES)
    has_same_points = not boxes and not unpaired and allowed > 0
    has_same_cards = is_same_day and cards_in_common(one, other) > 1
    is_near = has_same_points or has_same_cards or boxes + names <= allowed
    return boxes + names if is_near else None


def cards_in_common(one: Sketch, other: Sketch) -> int:
    """How many players have the very same full card in both."""
    theirs = {name_key(card.name): card.points for card in other.cards}
    full = (card for card in one.cards if len(card.points) == one.rules.rounds)
    return sum(theirs.get(name_key(card.name)) == card.points for card in full)


def differences(in_file: Sketch, saved: Sketch) -> Iterator[str]:
    """Each in a few words, with what the file has and then what is saved."""
    if in_file.rules != saved.rules:
        yield f"the rules {in_file.rules.label}, not {saved.rules.label}"
    pairs, unpaired = _paired(in_file, saved)
    for card in unpaired:
        yield f"{'a' if card in in_file.cards else 'no'} card for {card.name}"
    boxes = {box.key: box.name for box in (*saved.rules.card, *in_file.rules.card)}
    for new, old in pairs:
        if name_key(new.name) != name_key(old.name):
            yield f"the name {new.name}, not {old.name}"
        if new.has_left != old.has_left:
            yield f"{new.name} {'leaving' if new.has_left else 'staying'}"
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


def _paired(one: Sketch, other: Sketch) -> tuple[list[tuple[Card, Card]], list[Card]]:
    """Each card with its fellow, by points, or else by name, or else by seat; and those over."""
    pairs: list[tuple[Card, Card]] = []
    mine, theirs = one.cards, other.cards
    for key_of in (_name_and_points_of, _points_of, _name_of):
        free: dict[object, list[Card]] = {}
        for card in theirs:
            free.setdefault(key_of(card), []).append(card)
        found = [(card, free[key_of(card)].pop(0)) for card in mine if free.get(key_of(card))]
        pairs += found
        my_paired, their_paired = {it.name for it, _ in found}, {it.name for _, it in found}
        mine = [card for card in mine if card.name not in my_paired]
        theirs = [card for card in theirs if card.name not in their_paired]
    pairs += zip(mine, theirs, strict=False)
    return pairs, [*mine[len(theirs) :], *theirs[len(mine) :]]


def _name_and_points_of(card: Card) -> object:
    return _name_of(card), _points_of(card)


def _name_of(card: Card) -> object:
    return name_key(card.name)


def _points_of(card: Card) -> object:
    return frozenset(card.points.items()) or card.name  # empty cards are not alike
