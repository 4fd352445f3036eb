"""Dice, hands and throws. Each checks itself, so an impossible one cannot exist."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Self

from scorekeeper.errors import malformed

FACES = (1, 2, 3, 4, 5, 6)
HAND_SIZE = 5
THROWS_PER_TURN = 3


def require_face(face: object) -> None:
    if type(face) is not int or face not in FACES:
        raise malformed("bad_face", face=face)


class Dice(tuple[int, ...]):
    """Any number of dice, in rising order."""

    def __new__(cls, faces: Iterable[int] = ()) -> Self:
        given = tuple(faces)
        for face in given:
            require_face(face)
        return super().__new__(cls, sorted(given))

    def includes(self, part: "Dice") -> bool:
        remaining = iter(self)  # both are in rising order, so one pass finds every die
        return all(face in remaining for face in part)

    def without(self, part: "Dice") -> "Dice":
        rest = list(self)
        for face in part:
            rest.remove(face)
        return Dice(rest)


class Hand(Dice):
    """All five dice."""

    def __new__(cls, faces: Iterable[int]) -> Self:
        if isinstance(faces, cls):
            return faces
        hand = super().__new__(cls, faces)
        if len(hand) != HAND_SIZE:
            raise malformed("not_five_dice", count=len(hand))
        return hand


@dataclass(frozen=True, init=False)
class Throw:
    """The hand on the table and, if it was recorded, which dice were kept from the last throw."""

    dice: Hand
    kept: Dice | None

    def __init__(self, dice: Iterable[int], kept: Iterable[int] | None = None) -> None:
        object.__setattr__(self, "dice", Hand(dice))
        object.__setattr__(self, "kept", None if kept is None else Dice(kept))
        if self.kept == self.dice:
            raise malformed("all_five_kept")
        if self.kept and not self.dice.includes(self.kept):
            raise malformed("kept_not_among", kept=self.kept, dice=self.dice)


FIVE_ALIKE = tuple(Hand((face,) * HAND_SIZE) for face in FACES)


@cache
def every_hand() -> list[Hand]:
    return [Hand(faces) for faces in combinations_with_replacement(FACES, HAND_SIZE)]


def spaced(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))
