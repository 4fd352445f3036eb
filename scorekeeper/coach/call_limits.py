"""Limits on what a call is worth, whatever the goal, which spare most calls a turn of their own.

More points in a box never hurt. So a call is worth at least what playing for its average points
brings, and at most what it would if every score could be played for at once.
"""

from typing import NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Indices, Values, Workspace
from scorekeeper.coach.keeps import final_hands
from scorekeeper.coach.lattice import keep_values_with
from scorekeeper.coach.pays import pay_table
from scorekeeper.coach.ways import Ways
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice

_ROUNDING = 1e-12


class CallLimits(NamedTuple):
    ways: Indices
    """Those of the called box, from the fewest points upward."""
    chances: Values
    """Of each way: in the first row for the lower limit, and in the second for the upper."""
    are_equal: bool
    """As for an upper box, or one with a single prize."""


def call_limits(ways: Ways) -> dict[int, CallLimits]:
    """By box. A Yacht bonus or a wild joker is a second goal, so there are then none."""
    rules, pays = ways.rules, pay_table(ways.rules)[:, ways.on_card]
    if not rules.calls or rules.has_yacht_bonus:
        return {}
    boxes = [
        box
        for box, place in enumerate(ways.on_card.tolist())
        if rules.joker == "none" or not rules.card[place].takes_wild_dice
    ]
    if not boxes:
        return {}
    ranked = [np.unique(ways.of_hands(box, called=True), return_inverse=True) for box in boxes]
    hands = final_hands(pays, [Dice()], THROWS_PER_TURN, 0, Workspace(pays.shape[1], np.float64))
    is_enough = np.hstack([ranks[:, None] >= np.arange(len(own)) for own, ranks in ranked])
    at_least = keep_values_with(THROWS_PER_TURN, is_enough * 1.0)[0][0]
    by_box = np.split(at_least, np.cumsum([len(own) for own, _ in ranked])[:-1])
    limits = {}
    for box, (own, ranks), own_at_least in zip(boxes, ranked, by_box, strict=True):
        lower, upper = np.bincount(ranks, hands[:, box]), -np.diff(own_at_least, append=0)
        are_equal = bool(np.abs(upper - lower).max() < _ROUNDING)
        limits[box] = CallLimits(own, np.stack([lower, upper]), are_equal)
    return limits
