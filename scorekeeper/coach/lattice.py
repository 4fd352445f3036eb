"""Every set of up to five dice, each linked to the sets with one die more and one die fewer.

Both halves of a throw walk these links one die at a time: the average over the dice still to be
thrown, and the best of a hand's keeps. That is far less work than pairing every keep with every
hand. Arrays have a row for each set of dice and a column for each position being solved.
"""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorekeeper.engine.dice import FACES, HAND_SIZE, Dice, Hand

Values = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]


class Choices:
    """For each row of a result, the rows of a source that it takes the best of."""

    def __init__(self, options: Sequence[Sequence[int]]) -> None:
        """Rows with more options must come first, so that each pass covers an unbroken run."""
        self._passes = [
            np.array([row[nth] for row in options if len(row) > nth], dtype=np.intp)
            for nth in range(len(options[0]))
        ]

    def raise_to_best(self, result: Values, source: Values) -> None:
        for rows in self._passes:
            run = result[: len(rows)]
            np.maximum(run, source.take(rows, axis=0), out=run)


def _by_variety(size: int) -> list[tuple[int, ...]]:
    return sorted(combinations_with_replacement(FACES, size), key=lambda dice: -len(set(dice)))


_SETS = [_by_variety(size) for size in range(HAND_SIZE + 1)]
HANDS = [Hand(faces) for faces in _SETS[HAND_SIZE]]
ROW = {dice: row for sets in _SETS for row, dice in enumerate(sets)}
"""Where each set of dice stands among the sets of its size."""

_ONE_MORE = [
    np.array([[ROW[tuple(sorted((*dice, face)))] for dice in sets] for face in FACES])
    for sets in _SETS[:HAND_SIZE]
]
_ONE_FEWER = [
    Choices([[ROW[fewer] for fewer in set(combinations(dice, size - 1))] for dice in sets])
    for size, sets in enumerate(_SETS[1:], start=1)
]


def keep_values(hand_values: Values) -> list[Values]:
    """By size of keep, the average value of keeping those dice and throwing the rest."""
    by_size = [hand_values]
    for links in reversed(_ONE_MORE):
        average = by_size[0].take(links[0], axis=0)
        for rows in links[1:]:
            average += by_size[0].take(rows, axis=0)
        average /= len(FACES)
        by_size.insert(0, average)
    return by_size


def add_a_throw(hand_values: Values) -> None:
    """Raise each hand's value, in place, to that of its best keep."""
    by_size = keep_values(hand_values)
    for size, choices in enumerate(_ONE_FEWER, start=1):
        choices.raise_to_best(by_size[size], by_size[size - 1])


def keep_values_with(throws_left: int, final_values: Values) -> list[Values]:
    """The value of every keep, given what each hand is worth when the turn ends."""
    values = final_values.copy()
    for _ in range(throws_left - 1):
        add_a_throw(values)
    return keep_values(values)


def value_of(keep: Dice, by_size: list[Values]) -> Values:
    row: Values = by_size[len(keep)][ROW[keep]]
    return row


def keeps_of(dice: Dice) -> list[Dice]:
    """The different keeps of a hand, the largest first."""
    sizes = range(len(dice), -1, -1)
    by_size = (sorted(set(combinations(dice, size)), reverse=True) for size in sizes)
    return [Dice(keep) for keeps in by_size for keep in keeps]
