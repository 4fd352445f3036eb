"""What five dice pay in a box."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import FIVE_ALIKE, Hand, every_hand
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import illegal

CALL_FACTOR = 2


def points(
    dice: Iterable[int], box: Box, rules: Rules, called: bool = False, is_wild: bool = False
) -> int:
    """What the dice pay in the box. `is_wild` is for a joker that `jokers.is_wild` allows."""
    hand = Hand(dice)
    if box.needs(hand, rules) or (is_wild and box.takes_wild_dice):
        return with_call(box.pays(hand, rules), called)
    return 0


def with_call(paid: int, called: bool) -> int:
    """What the card shows for dice that pay this much."""
    return paid * CALL_FACTOR if called else paid


def without_call(shown: int, called: bool) -> int:
    """What the dice paid, where the card shows this much."""
    return shown // CALL_FACTOR if called else shown


@lru_cache(maxsize=256)
def possible_points(box: Box, rules: Rules) -> tuple[int, ...]:
    """All that some dice pay in the box, before any doubling, in rising order."""
    possible = {points(hand, box, rules) for hand in every_hand()}
    if rules.joker != "none":
        possible |= {points(hand, box, rules, is_wild=True) for hand in FIVE_ALIKE}
    return tuple(sorted(possible))


def five_alike_paying(paid: int, box: Box, rules: Rules) -> list[Hand]:
    """The hands of five alike that pay this much in the box, as they are or as a wild joker."""
    can_be_wild = rules.joker != "none"
    return [
        hand
        for hand in FIVE_ALIKE
        if paid in (points(hand, box, rules), points(hand, box, rules, is_wild=can_be_wild))
    ]


@lru_cache(maxsize=256)
def proven_five_alike(paid: int, box: Box, rules: Rules) -> Hand | None:
    """The hand of five alike that alone pays this much in the box, as 55555 does 25 in Fives."""
    hands = five_alike_paying(paid, box, rules)
    if len(hands) != 1:
        return None
    others = (hand for hand in every_hand() if not is_five_alike(hand))
    if any(points(hand, box, rules) == paid for hand in others):
        return None
    return hands[0]


def fixed_amount(box: Box, rules: Rules) -> int | None:
    """What the box pays whenever it is made, if that is always the same."""
    amounts = [paid for paid in possible_points(box, rules) if paid]
    return amounts[0] if len(amounts) == 1 else None


def most_points(box: Box, rules: Rules) -> int:
    return possible_points(box, rules)[-1]


def require_possible(paid: int, box: Box, rules: Rules) -> None:
    possible = possible_points(box, rules)
    if paid not in possible:
        raise illegal("cannot_pay", box=box, points=paid, possible=possible)


def best_paying(pays: Mapping[Box, int], rules: Rules) -> Box:
    """The box that pays most; then the one with the lowest maximum; then the first given."""
    most = max(pays.values())
    level = [box for box, paid in pays.items() if paid == most]
    if len(level) == 1:  # finding a maximum scores every hand, each time the game is opened
        return level[0]
    return min(level, key=lambda box: most_points(box, rules))
