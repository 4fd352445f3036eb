"""How the throws of a turn follow one another, and what the last of them pays."""

from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN, Throw, spaced
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points, require_possible
from scorekeeper.errors import IllegalError

Throws = tuple[Throw, ...]


class Result(NamedTuple):
    """How a turn came out in its box."""

    throws: Throws
    has_dice: bool
    undoubled: int


def by_dice(throws: Throws, box: Box, rules: Rules) -> Result:
    return Result(throws, True, points(throws[-1].dice, box, rules))


def by_points(name: str, throws: Throws, paid: int, box: Box, rules: Rules) -> Result:
    """The points are the last throw's if it pays them; otherwise a further, unknown throw's."""
    if throws and by_dice(throws, box, rules).undoubled == paid:
        return Result(throws, True, paid)
    require_possible(paid, box, rules)
    if len(throws) == THROWS_PER_TURN:
        raise IllegalError(
            f"{name} has had all three throws, and {spaced(throws[-1].dice)} pays "
            f"{by_dice(throws, box, rules).undoubled} in {box.name}, not {paid}."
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
