"""Following best play through the throws of a turn, to the hands that it ends on."""

from functools import cache
from itertools import accumulate, groupby

import numpy as np

from scorekeeper.coach.arrays import Indices, Values, Workspace
from scorekeeper.coach.lattice import HANDS, SETS, hands_after_throw, keep_values
from scorekeeper.coach.positions import MATCHES
from scorekeeper.engine.dice import FACES, Dice

KEEP_ROW = {dice: row for row, dice in enumerate(dice for sets in SETS for dice in sets)}
"""Where each set of dice stands among the sets of every size."""
_SIZE_STARTS = list(accumulate(map(len, SETS[:-1])))


@cache
def _keeps_by_variety() -> list[Indices]:
    """For each run of hands with equally many faces, each hand's keeps, in a hint's order."""
    in_order = sorted(KEEP_ROW, key=lambda keep: (len(keep), keep), reverse=True)
    rows = np.array([KEEP_ROW[keep] for keep in in_order])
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


def first_best(values: Values, equal: float) -> tuple[Indices, Values]:
    """Along the first axis, the first value that is as good as any, and the very best."""
    best = values.max(axis=0)
    # Counting down and taking the maximum is several times quicker than argmax on this axis.
    countdown = np.arange(len(values), 0, -1, dtype=np.uint8).reshape(-1, *[1] * best.ndim)
    from_the_end = ((values >= best - equal) * countdown).max(axis=0)
    return len(values) - from_the_end.astype(np.intp), best


def final_hands(
    final_values: Values, kept: list[Dice], throws: int, equal: float, space: Workspace
) -> Values:
    """The chance that each column's turn ends on each hand.

    It starts by throwing to what is `kept`, which is one keep for all, or one for each column.
    Of later moves that are no more than `equal` apart, it makes the one that a hint lists first.
    """
    count = final_values.shape[1]
    columns, values, choices = np.arange(count), final_values, []
    for _ in range(throws - 1):
        space.clear(count)
        *fewer, _all_five = keep_values(values, space)
        chosen, values = _best_keeps(np.concatenate([*fewer, final_values]), equal)
        choices.append(chosen)
    by_keep = np.zeros((len(KEEP_ROW), count))
    by_keep[[KEEP_ROW[keep] for keep in kept], columns] = 1
    hands = hands_after_throw(np.split(by_keep, _SIZE_STARTS))
    for chosen in reversed(choices):
        summed = np.bincount((chosen * count + columns).ravel(), hands.ravel(), by_keep.size)
        by_keep = summed.reshape(by_keep.shape).astype(np.float64, copy=False)
        hands = hands_after_throw(np.split(by_keep, _SIZE_STARTS))
    return hands


def _best_keeps(by_keep: Values, equal: float) -> tuple[Indices, Values]:
    """For each hand, the row of its keep, and what that is worth."""
    chosen, values = [], []
    for keeps in _keeps_by_variety():
        first, best = first_best(by_keep.take(keeps, axis=0), equal)
        hands = keeps.shape[1]
        chosen.append(keeps.take(first * hands + np.arange(hands)[:, None]))
        values.append(best)
    return np.concatenate(chosen), np.concatenate(values)
