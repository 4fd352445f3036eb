"""Every set of up to five dice, each linked to the sets with one die more and one die fewer.

Both halves of a throw walk these links one die at a time: the average over the dice still to be
thrown, and the best of a hand's keeps. That is far less work than pairing every keep with every
hand. Arrays have a row for each set of dice and a column for each position being solved.
"""

from itertools import combinations, combinations_with_replacement, pairwise
from math import factorial, prod

import numpy as np

from scorekeeper.coach.arrays import Choices, Values, Workspace
from scorekeeper.engine.dice import FACES, HAND_SIZE, THROWS_PER_TURN, Dice, Hand


def _by_variety(size: int) -> list[tuple[int, ...]]:
    return sorted(combinations_with_replacement(FACES, size), key=lambda dice: -len(set(dice)))


SETS = [_by_variety(size) for size in range(HAND_SIZE + 1)]
"""By size."""
HANDS = [Hand(faces) for faces in SETS[HAND_SIZE]]
ROW = {dice: row for sets in SETS for row, dice in enumerate(sets)}
"""Where each set of dice stands among the sets of its size."""
FIVE_ALIKE_ROWS = slice(-len(FACES), None)
"""Among the hands, from five 1s to five 6s."""

_ONE_MORE = [
    np.array([[ROW[tuple(sorted((*dice, face)))] for dice in sets] for face in FACES])
    for sets in SETS[:HAND_SIZE]
]
"""By size, face and set."""
_ONE_FEWER = [
    Choices([[ROW[fewer] for fewer in set(combinations(dice, size - 1))] for dice in sets])
    for size, sets in enumerate(SETS[1:], start=1)
]
_WAYS = np.array(
    [factorial(HAND_SIZE) // prod(map(factorial, map(hand.count, FACES))) for hand in HANDS],
    dtype=np.float32,
)
"""Of throwing each hand with all five dice."""
_SUMMED_TOGETHER = 6  # in single precision, a longer sum would add to the rounding


def keep_values(hand_values: Values, space: Workspace) -> list[Values]:
    """By size of keep, the average value of the hand after one throw."""
    by_size = [hand_values]
    for links in reversed(_ONE_MORE):
        average = space.summed(by_size[0], links)
        average /= len(FACES)
        by_size.insert(0, average)
    return by_size


def _add_throws(count: int, hand_values: Values, space: Workspace) -> None:
    """For each throw, raise each hand's value in place to that of its best keep."""
    for _ in range(count):
        with space.borrowed():
            by_size = keep_values(hand_values, space)
            for (fewer, more), choices in zip(pairwise(by_size), _ONE_FEWER, strict=True):
                choices.raise_to_best(more, fewer, space)


def turn_values(final_values: Values, space: Workspace) -> Values:
    """The average value of a turn, given what each hand is worth at its end, which is used up."""
    _add_throws(THROWS_PER_TURN - 1, final_values, space)
    ways = _WAYS.reshape(-1, _SUMMED_TOGETHER)
    # A matrix product would start threads of its own, which get in the way of the solver's.
    sums = np.einsum("gh,ghc->gc", ways, final_values.reshape(*ways.shape, -1))
    values: Values = sums.sum(axis=0, dtype=np.float64) / len(FACES) ** HAND_SIZE
    return values


def keep_values_with(throws_left: int, final_values: Values) -> list[Values]:
    """By size of keep, the average value of keeping those dice and throwing the rest."""
    space = Workspace(final_values.shape[1], np.float64)
    values = final_values.astype(np.float64)
    _add_throws(throws_left - 1, values, space)
    return keep_values(values, space)


def hands_after_throw(keep_chances: list[Values]) -> Values:
    """The chance of each hand, given that of each keep by size, which is used up."""
    for links, (fewer, more) in zip(_ONE_MORE, pairwise(keep_chances), strict=True):
        fewer /= len(FACES)
        for with_face in links:
            more[with_face] += fewer
    return keep_chances[HAND_SIZE]


def value_of(keep: Dice, by_size: list[Values]) -> Values:
    row: Values = by_size[len(keep)][ROW[keep]]
    return row


def keeps_of(dice: Dice) -> list[Dice]:
    """The different keeps of a hand, the largest first."""
    sizes = range(len(dice), -1, -1)
    by_size = (sorted(set(combinations(dice, size)), reverse=True) for size in sizes)
    return [Dice(keep) for keeps in by_size for keep in keeps]
