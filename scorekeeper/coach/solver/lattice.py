"""Every set of up to five dice, each linked to the sets with one die more and one die fewer.

Both halves of a throw walk these links one die at a time: the average over the dice still to be
thrown, and the best of a hand's keeps. That is far less work than pairing every keep with every
hand. Arrays have a row for each set of dice and a column for each position being solved.
"""

from functools import cache
from itertools import accumulate, combinations, combinations_with_replacement, groupby, pairwise
from math import factorial, prod

import numpy as np

from scorekeeper.coach.solver.arrays import BestOf, Indices, Values, Workspace, first_best
from scorekeeper.engine.dice import FACES, HAND_SIZE, THROWS_PER_TURN, Dice, Hand


def _by_variety(size: int) -> list[tuple[int, ...]]:
    return sorted(combinations_with_replacement(FACES, size), key=lambda dice: -len(set(dice)))


_SETS = [_by_variety(size) for size in range(HAND_SIZE + 1)]
"""Every set of dice, by size. Those with the most different faces come first."""
HANDS = [Hand(faces) for faces in _SETS[HAND_SIZE]]
ROW = {dice: row for sets in _SETS for row, dice in enumerate(sets)}
"""Where each set of dice stands among the sets of its size."""
FIVE_ALIKE_ROWS = slice(-len(FACES), None)
"""Among the hands, from five 1s to five 6s."""
MATCHES = np.array([[hand.count(face) for hand in HANDS] for face in FACES])
"""How many dice of each hand (column) show each face (row)."""

_KEEP_ROW = {dice: row for row, dice in enumerate(dice for sets in _SETS for dice in sets)}
"""Where each set of dice stands among the sets of every size."""
_SIZE_STARTS = list(accumulate(map(len, _SETS[:-1])))
_ONE_MORE = [
    np.array([[ROW[tuple(sorted((*dice, face)))] for dice in sets] for face in FACES])
    for sets in _SETS[:HAND_SIZE]
]
"""By size, face and set: the row of that set with that die added."""
_ONE_FEWER = [
    BestOf([[ROW[fewer] for fewer in set(combinations(dice, size - 1))] for dice in sets])
    for size, sets in enumerate(_SETS[1:], start=1)
]
_ORDERS = np.array(
    [factorial(HAND_SIZE) // prod(map(factorial, map(hand.count, FACES))) for hand in HANDS],
    dtype=np.float32,
)
"""In how many orders five dice can fall to make each hand."""
_SUMMED_TOGETHER = 6  # in single precision, a longer sum would add to the rounding


def _keep_values(hand_values: Values, space: Workspace) -> list[Values]:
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
            by_size = _keep_values(hand_values, space)
            for (fewer, more), choices in zip(pairwise(by_size), _ONE_FEWER, strict=True):
                choices.raise_to_best(more, fewer, space)


def turn_values(final_values: Values, space: Workspace) -> Values:
    """The average value of a turn, given what each hand is worth at its end, which is used up."""
    _add_throws(THROWS_PER_TURN - 1, final_values, space)
    orders = _ORDERS.reshape(-1, _SUMMED_TOGETHER)
    # A matrix product would start threads of its own, which get in the way of the solver's.
    sums = np.einsum("gh,ghc->gc", orders, final_values.reshape(*orders.shape, -1))
    values: Values = sums.sum(axis=0, dtype=np.float64) / len(FACES) ** HAND_SIZE
    return values


def keep_values(throws_left: int, final_values: Values) -> list[Values]:
    """By size of keep, the average value of keeping those dice and throwing the rest."""
    space = Workspace(final_values.shape[1], np.float64)
    values = final_values.astype(np.float64)
    _add_throws(throws_left - 1, values, space)
    return _keep_values(values, space)


def value_of(keep: Dice, by_size: list[Values]) -> Values:
    row: Values = by_size[len(keep)][ROW[keep]]
    return row


@cache
def keeps_of(dice: Dice) -> list[Dice]:
    """The different keeps of a hand, the largest first."""
    sizes = range(len(dice), -1, -1)
    by_size = (sorted(set(combinations(dice, size)), reverse=True) for size in sizes)
    return [Dice(keep) for keeps in by_size for keep in keeps]


def final_hands(
    final_values: Values, kept: list[Dice], throws: int, equal: float, space: Workspace
) -> Values:
    """The chance that each column's turn ends on each hand, following best play forward.

    It starts by throwing to what is `kept`, which is one keep for all, or one for each column.
    Of later moves that are no more than `equal` apart, it makes the one that a hint lists first.
    """
    count = final_values.shape[1]
    columns, values, choices = np.arange(count), final_values, []
    for _ in range(throws - 1):
        space.clear(count)
        *fewer, _all_five = _keep_values(values, space)
        chosen, values = _best_keeps(np.concatenate([*fewer, final_values]), equal)
        choices.append(chosen)
    by_keep = np.zeros((len(_KEEP_ROW), count))
    by_keep[[_KEEP_ROW[keep] for keep in kept], columns] = 1
    hands = _hands_after_throw(by_keep)
    for chosen in reversed(choices):
        summed = np.bincount((chosen * count + columns).ravel(), hands.ravel(), by_keep.size)
        hands = _hands_after_throw(summed.reshape(by_keep.shape).astype(np.float64, copy=False))
    return hands


def _hands_after_throw(keep_chances: Values) -> Values:
    """The chance of each hand, given that of each keep, which is used up."""
    by_size = np.split(keep_chances, _SIZE_STARTS)
    for links, (fewer, more) in zip(_ONE_MORE, pairwise(by_size), strict=True):
        fewer /= len(FACES)
        for with_face in links:
            more[with_face] += fewer
    return by_size[HAND_SIZE]


def _best_keeps(by_keep: Values, equal: float) -> tuple[Indices, Values]:
    """For each hand, the row of its keep, and what that is worth."""
    chosen, values = [], []
    for keeps in _keeps_by_variety():
        first, best = first_best(by_keep.take(keeps, axis=0), equal)
        hands = keeps.shape[1]
        chosen.append(keeps.take(first * hands + np.arange(hands)[:, None]))
        values.append(best)
    return np.concatenate(chosen), np.concatenate(values)


@cache
def _keeps_by_variety() -> list[Indices]:
    """For each run of hands with equally many faces, each hand's keeps, in a hint's order."""
    in_order = sorted(_KEEP_ROW, key=lambda keep: (len(keep), keep), reverse=True)
    rows = np.array([_KEEP_ROW[keep] for keep in in_order])
    is_part = np.ones((len(HANDS), len(in_order)), dtype=bool)
    for face in FACES:
        is_part &= MATCHES[face - 1, :, None] >= [keep.count(face) for keep in in_order]
    keeps = np.argsort(~is_part, axis=1, kind="stable")
    counts, runs = is_part.sum(axis=1), []
    for _, run in groupby(range(len(HANDS)), key=lambda row: len(set(HANDS[row]))):
        hands = np.array(list(run))
        # A hand with fewer keeps than the others repeats its last.
        nth = np.minimum(np.arange(counts[hands].max())[:, None], counts[hands] - 1)
        runs.append(rows[keeps[hands, nth]])
    return runs
