"""Dice, and throws of them."""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.errors import MalformedError

Dice = tuple[int, ...]
"""Faces in rising order."""

FACES = (1, 2, 3, 4, 5, 6)
HAND = 5
THROWS_PER_TURN = 3


class Throw(NamedTuple):
    """The five dice on the table and, if it was recorded, which were kept from the last throw."""

    dice: Dice
    kept: Dice | None = None


def some_dice(faces: Iterable[int]) -> Dice:
    dice = tuple(faces)
    for face in dice:
        if type(face) is not int or face not in FACES:
            raise MalformedError(f"A die shows 1 to 6, not {face!r}.")
    return tuple(sorted(dice))


def five_dice(faces: Iterable[int]) -> Dice:
    dice = some_dice(faces)
    if len(dice) != HAND:
        raise MalformedError(f"A throw is five dice, such as 44426, and this has {len(dice)}.")
    return dice


def make_throw(faces: Iterable[int], kept: Iterable[int] | None = None) -> Throw:
    throw = Throw(five_dice(faces), None if kept is None else some_dice(kept))
    if throw.kept == throw.dice:
        raise MalformedError("Keeping all five dice is no throw; name a box to score them.")
    if throw.kept and not contains(throw.dice, throw.kept):
        raise MalformedError(f"The kept {spaced(throw.kept)} is not among {spaced(throw.dice)}.")
    return throw


def contains(dice: Dice, part: Dice) -> bool:
    return all(part.count(face) <= dice.count(face) for face in part)


def without(dice: Dice, part: Dice) -> Dice:
    return tuple(face for face in FACES for _ in range(dice.count(face) - part.count(face)))


def spaced(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))
