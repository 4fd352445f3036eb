"""How the throws of a turn follow one another, and what the last of them pays."""

from typing import NamedTuple

from scorekeeper.engine import jokers
from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import THROWS_PER_TURN, Throw, spaced
from scorekeeper.engine.game import Player, yacht_bonus_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points, require_possible
from scorekeeper.errors import IllegalError

Throws = tuple[Throw, ...]


class Result(NamedTuple):
    """How a turn came out in its box."""

    throws: Throws
    has_dice: bool
    undoubled: int
    yacht_bonus: int = 0
    is_joker: bool = False


def by_dice(player: Player, throws: Throws, box: Box, rules: Rules) -> Result:
    """The player is as they stood before the turn, which matters only to five alike."""
    hand = throws[-1].dice
    usual = points(hand, box, rules)
    if not is_five_alike(hand):
        return Result(throws, True, usual)
    paid = points(hand, box, rules, is_wild=jokers.is_wild(hand, player.open_boxes, rules))
    return Result(throws, True, paid, yacht_bonus_for(player, hand, rules), is_joker=paid != usual)


def by_points(player: Player, throws: Throws, paid: int, box: Box, rules: Rules) -> Result:
    """The points are the last throw's if it pays them; otherwise a further, unknown throw's."""
    as_thrown = by_dice(player, throws, box, rules) if throws else None
    if as_thrown and as_thrown.undoubled == paid:
        return as_thrown
    require_possible(paid, box, rules)
    if as_thrown and len(throws) == THROWS_PER_TURN:
        raise IllegalError(
            f"{player.name} has had all three throws, and {spaced(throws[-1].dice)} pays "
            f"{as_thrown.undoubled} in {box.name}, not {paid}."
        )
    return Result(throws, False, paid)


def with_throw(name: str, throws: Throws, thrown: Throw) -> Throws:
    if len(throws) == THROWS_PER_TURN:
        raise IllegalError(
            f"{name} has had all three throws; name a box for {spaced(throws[-1].dice)}."
        )
    if not throws:
        if thrown.kept:
            raise IllegalError(
                f"{name} has no earlier throw to keep dice from; enter all five without the +."
            )
        return (Throw(thrown.dice),)
    if thrown.kept and not throws[-1].dice.includes(thrown.kept):
        raise IllegalError(
            f"{name} cannot keep {spaced(thrown.kept)}: "
            f"the kept dice must be among {spaced(throws[-1].dice)}."
        )
    return (*throws, thrown)


def ending_in(name: str, throws: Throws, final: Throw) -> Throws:
    """The throws of a turn with those final dice, which may only restate the last throw.

    A new keep says that dice were thrown, even if they fell the same way again. After the third
    throw there can have been no other.
    """
    is_same = bool(throws) and final.dice == throws[-1].dice
    if is_same and (final.kept in (None, throws[-1].kept) or len(throws) == THROWS_PER_TURN):
        return throws
    return with_throw(name, throws, final)


def with_last_replaced(name: str, throws: Throws, throw: Throw) -> Throws:
    kept = throws[-1].kept
    if throw.kept is None and kept is not None and throw.dice.includes(kept):
        throw = Throw(throw.dice, kept)  # the recorded keep still fits, so it stands
    return with_throw(name, throws[:-1], throw)
