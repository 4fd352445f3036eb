"""Best play for the average score, by backward induction over the sets of open boxes.

A position is the set of open boxes, as a bit mask, and the upper points still needed for the
bonus, which is 0 once there is no bonus left to win.
"""

from collections.abc import Callable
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
from scorekeeper.engine.categories import CATEGORIES, ROUNDS, UPPER
from scorekeeper.engine.dice import FACES, HAND, THROWS_PER_TURN
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR, plain_points
from scorekeeper.engine.turns import may_call

Progress = Callable[[int, int], None]
"""Told how many positions are solved, and how many there are."""

MASKS = 1 << ROUNDS
_BLOCK = 512  # positions at a time: few enough for their arrays to stay in the processor's cache
_UPPER = len(UPPER)
_BITS = 1 << np.arange(ROUNDS)
_UPPER_POINTS = np.outer(FACES, range(HAND + 1))
"""By upper box and by how many dice match it."""
_MATCHES = np.array([[hand.count(face) for hand in HANDS] for face in FACES])
# A called upper box is best played by keeping every matching die, so each die has three tries.
_HIT = 1 - (5 / 6) ** THROWS_PER_TURN
_MATCH_CHANCES = np.array([comb(HAND, n) * _HIT**n * (1 - _HIT) ** (HAND - n) for n in range(6)])


def pay_table(rules: Rules) -> Values:
    """What each hand (row) pays in each box (column), uncalled."""
    upper = _MATCHES.T * np.array(FACES)
    lower = [[plain_points(hand, box, rules) for box in CATEGORIES[_UPPER:]] for hand in HANDS]
    return np.hstack([upper, lower]).astype(np.float64)


def table_shape(rules: Rules) -> tuple[int, int]:
    return MASKS, rules.upper_bonus_at + 1 if rules.upper_bonus else 1


def solve(rules: Rules, progress: Progress | None = None) -> Values:
    """The average points still to come, by open boxes (row) and upper points needed (column)."""
    solver = _Solver(rules)
    table = solver.table
    distinct = _distinct_positions(table.shape[1] - 1)
    open_count = (np.arange(MASKS)[:, None] & _BITS).astype(bool).sum(axis=1)
    solved, positions = 0, int(distinct[1:].sum())
    for count in range(1, ROUNDS + 1):
        layer = np.flatnonzero(open_count == count)
        rows, needs = np.nonzero(distinct[layer])
        masks = layer[rows]
        for start in range(0, len(masks), _BLOCK):
            block = masks[start : start + _BLOCK], needs[start : start + _BLOCK]
            table[block] = solver.values(*block, may_call(rules, ROUNDS - count))
            solved += len(block[0])
            if progress:
                progress(solved, positions)
        table[layer] = np.where(distinct[layer], table[layer], table[layer, :1])
    return table


def _distinct_positions(mark: int) -> NDArray[np.bool_]:
    """The positions worth solving: those a game can reach with the bonus still in play.

    Once the bonus is out of reach, a card plays as it does with the bonus already won.
    """
    by_upper_boxes = np.zeros((1 << _UPPER, mark + 1), dtype=bool)
    for mask, row in enumerate(by_upper_boxes):
        sums, room = 1, 0  # bit n of sums is set if the filled boxes can add up to n
        for face in FACES:
            if mask >> (face - 1) & 1:
                room += HAND * face
            else:
                for _ in range(HAND):
                    sums |= sums << face
        row[0] = True
        row[[need for need in range(1, min(mark, room) + 1) if sums >> (mark - need) & 1]] = True
    return np.tile(by_upper_boxes, (MASKS >> _UPPER, 1))


class _Solver:
    def __init__(self, rules: Rules) -> None:
        self.bonus = rules.upper_bonus
        self.table = np.zeros(table_shape(rules))
        pays = pay_table(rules)[:, _UPPER:]
        self.paying = [np.flatnonzero(box) for box in pays.T]
        self.pays = [box[box > 0, None].astype(np.float32) for box in pays.T]
        self.averages = keep_values_with(THROWS_PER_TURN, pays)[0].T
        """What each lower box pays on average when a whole turn is played for it."""

    def values(self, masks: Indices, needs: Indices, calls: bool) -> Values:
        upper, lower = self._afterwards(masks, needs)
        # Single precision is twice as fast. Measured from what a zero leads to, the values are
        # small enough for it to be right to about 0.00001.
        floor = np.maximum(upper[:, 0].max(axis=0), lower.max(axis=0))
        hands = self._best_boxes(upper + _UPPER_POINTS[:, :, None] - floor, lower - floor)
        for _ in range(THROWS_PER_TURN - 1):
            add_a_throw(hands)
        best: Values = floor + keep_values(hands)[0][0]
        if calls:
            called_upper = _MATCH_CHANCES @ (upper + CALL_FACTOR * _UPPER_POINTS[:, :, None])
            called_lower = lower + CALL_FACTOR * self.averages
            best = np.vstack([best, called_upper, called_lower]).max(axis=0)
        return best

    def _afterwards(self, masks: Indices, needs: Indices) -> tuple[Values, Values]:
        """The bonus won and the points to come after filling each box; very low if it is filled.

        For upper boxes this depends on how many dice match, so they have one more axis.
        """
        rest = masks & ~_BITS[:, None]
        filled = np.where(rest == masks, -1e9, 0.0)
        left = needs - _UPPER_POINTS[:, :, None]
        width = self.table.shape[1]
        upper = self.table.take(rest[:_UPPER, None] * width + np.maximum(left, 0))
        upper += filled[:_UPPER, None]
        if self.bonus:
            upper += self.bonus * ((left <= 0) & (needs > 0))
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
