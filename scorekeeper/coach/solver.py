"""Best play for the average score, by backward induction over the sets of open boxes.

A position is the set of open boxes, as a bit mask, and the upper points still needed for the
bonus, which is 0 once there is no bonus left to win.
"""

from collections.abc import Callable
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.lattice import (
    HANDS,
    Indices,
    Values,
    add_a_throw,
    keep_values,
    keep_values_with,
)
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.dice import FACES, HAND_SIZE, THROWS_PER_TURN
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR, points
from scorekeeper.engine.turns import may_call

Progress = Callable[[int, int], None]
"""Told how many positions are solved, and how many there are."""

_BLOCK = 512  # positions at a time: few enough for their arrays to stay in the processor's cache
_FILLED = -1e9  # the value of choosing a box that is filled: too low ever to be the best
_UPPER = len(UPPER_BOXES)
_MATCHES = np.array([[hand.count(face) for hand in HANDS] for face in FACES])
"""How many dice of each hand (column) match each upper box (row)."""
# A called upper box is best played by keeping every matching die, so each die has three tries.
_HIT = 1 - (5 / 6) ** THROWS_PER_TURN
_MATCH_CHANCES = np.array(
    [comb(HAND_SIZE, n) * _HIT**n * (1 - _HIT) ** (HAND_SIZE - n) for n in range(6)]
)


@lru_cache(maxsize=1)
def pay_table(rules: Rules) -> Values:
    """What each hand (row) pays in each box (column), uncalled. It is shared, so read-only."""
    pays = [[points(hand, box, rules) for box in rules.card] for hand in HANDS]
    table = np.array(pays, dtype=np.float64)
    table.flags.writeable = False
    return table


def bonus_won(rules: Rules, needed_before: int | Indices, needed_after: Indices) -> Values:
    """The bonus wherever a turn brings the upper points still needed down to none."""
    return np.where((needed_before > 0) & (needed_after == 0), float(rules.upper_bonus), 0.0)


def table_shape(rules: Rules) -> tuple[int, int]:
    needs = rules.upper_bonus_at + 1 if rules.upper_bonus else 1
    return 1 << len(rules.card), needs


def solve(rules: Rules, progress: Progress | None = None) -> Values:
    """The average points still to come, by open boxes (row) and upper points needed (column)."""
    solver = _Solver(rules)
    table = solver.table
    distinct = solver.distinct_positions()
    open_count = (np.arange(len(table))[:, None] & solver.bits).astype(bool).sum(axis=1)
    solved, positions = 0, int(distinct[1:].sum())
    for count in range(1, rules.rounds + 1):
        layer = np.flatnonzero(open_count == count)
        rows, needs = np.nonzero(distinct[layer])
        masks = layer[rows]
        for start in range(0, len(masks), _BLOCK):
            block = masks[start : start + _BLOCK], needs[start : start + _BLOCK]
            table[block] = solver.values(*block, may_call(rules, rules.rounds - count))
            solved += len(block[0])
            if progress:
                progress(solved, positions)
        table[layer] = np.where(distinct[layer], table[layer], table[layer, :1])
    return table


class _Solver:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.table = np.zeros(table_shape(rules))
        self.bits = 1 << np.arange(len(rules.card))
        upper, lower = np.hsplit(pay_table(rules), [_UPPER])
        self.upper_points = np.zeros((_UPPER, HAND_SIZE + 1), dtype=np.intp)
        """What each upper box (row) pays for each number of matching dice (column)."""
        np.put_along_axis(self.upper_points, _MATCHES, upper.T, axis=1)
        self.paying = [np.flatnonzero(box) for box in lower.T]
        self.pays = [box[box > 0, None].astype(np.float32) for box in lower.T]
        self.averages = keep_values_with(THROWS_PER_TURN, lower)[0].T
        """What each lower box pays on average when a whole turn is played for it."""

    def distinct_positions(self) -> NDArray[np.bool_]:
        """The positions worth solving: those a game can reach with the bonus still in play.

        Once the bonus is out of reach, a card plays as it does with the bonus already won.
        """
        masks, needs = self.table.shape
        mark = needs - 1
        by_upper_boxes = np.zeros((1 << _UPPER, needs), dtype=bool)
        for mask, row in enumerate(by_upper_boxes):
            sums_so_far, room = {0}, 0
            for index, pays in enumerate(self.upper_points.tolist()):
                is_open = mask >> index & 1
                if is_open:
                    room += max(pays)
                else:
                    sums_so_far = {each + paid for each in sums_so_far for paid in pays}
            row[0] = True
            row[[mark - each for each in sums_so_far if 0 < mark - each <= room]] = True
        return np.tile(by_upper_boxes, (masks >> _UPPER, 1))

    def values(self, masks: Indices, needs: Indices, calls: bool) -> Values:
        upper, lower = self._afterwards(masks, needs)
        # Single precision is twice as fast. Measured from what a zero leads to, the values are
        # small enough for it to be right to about 0.00001.
        floor = np.maximum(upper[:, 0].max(axis=0), lower.max(axis=0, initial=_FILLED))
        upper_points = self.upper_points[:, :, None]
        hands = self._best_boxes(upper + upper_points - floor, lower - floor)
        for _ in range(THROWS_PER_TURN - 1):
            add_a_throw(hands)
        best: Values = floor + keep_values(hands)[0][0]
        if calls:
            called_upper = _MATCH_CHANCES @ (upper + CALL_FACTOR * upper_points)
            called_lower = lower + CALL_FACTOR * self.averages
            best = np.vstack([best, called_upper, called_lower]).max(axis=0)
        return best

    def _afterwards(self, masks: Indices, needs: Indices) -> tuple[Values, Values]:
        """The bonus won and the points to come after filling each box; very low if it is filled.

        For upper boxes this depends on how many dice match, so they have one more axis.
        """
        rest = masks & ~self.bits[:, None]
        filled = np.where(rest == masks, _FILLED, 0.0)
        left = np.maximum(needs - self.upper_points[:, :, None], 0)
        width = self.table.shape[1]
        upper = self.table.take(rest[:_UPPER, None] * width + left)
        upper += filled[:_UPPER, None]
        if self.rules.upper_bonus:
            upper += bonus_won(self.rules, needs, left)
        return upper, self.table.take(rest[_UPPER:] * width + needs) + filled[_UPPER:]

    def _best_boxes(self, upper: Values, lower: Values) -> Values:
        """The value of each hand in its best box, where the best box for a zero is worth 0."""
        upper, lower = upper.astype(np.float32), lower.astype(np.float32)
        hands = np.zeros((len(HANDS), lower.shape[1]), dtype=np.float32)
        for box, matches in zip(upper, _MATCHES, strict=True):
            np.maximum(hands, box.take(matches, axis=0), out=hands)
        for box, rows, pays in zip(lower, self.paying, self.pays, strict=True):
            hands[rows] = np.maximum(hands[rows], pays + box)
        return hands
