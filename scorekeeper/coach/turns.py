"""Solving one turn in a block of positions, given the values of the positions that follow."""

import numpy as np

from scorekeeper.coach.arrays import Choices, Values, Workspace
from scorekeeper.coach.blocks import Block, afterwards
from scorekeeper.coach.calls import Calls
from scorekeeper.coach.lattice import FIVE_ALIKE_ROWS, HANDS, turn_values
from scorekeeper.coach.pays import pay_table, wild_pay_table
from scorekeeper.coach.positions import NOWHERE, UPPER_POINTS, positions_of
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.turns import may_call

_FILLED = -1e9  # the value of choosing a box that is filled: too low ever to be the best
_UPPER = len(UPPER_POINTS)
_UPPER_CHOICES = Choices(
    [[(face - 1) * (HAND_SIZE + 1) + hand.count(face) for face in set(hand)] for hand in HANDS]
)
"""For each hand, the upper boxes in which it has points, with how many dice match."""


class _LowerBoxes:
    """Finds each hand's best lower box, once for all the hands that pay alike."""

    def __init__(self, pays: Values) -> None:
        by_hand = [
            tuple((box, paid) for box, paid in enumerate(row) if paid) for row in pays.tolist()
        ]
        ways = sorted({way for ways in by_hand for way in ways})
        self._boxes = np.array([box for box, _ in ways], dtype=np.intp)
        self._points = np.array([paid for _, paid in ways], dtype=np.float32)[:, None]
        alike = sorted(set(by_hand), key=lambda each: (-len(each), each))
        self._choices = Choices([list(map(ways.index, each)) for each in alike])
        self._rows_of_hands = np.array(list(map(alike.index, by_hand)))
        self._different = len(alike)

    def fill(self, hands: Values, afterwards: Values, space: Workspace) -> None:
        """No hand is left below zero."""
        with space.borrowed():
            ways, best = space.rows(len(self._boxes)), space.rows(self._different)
            np.add(space.gathered(afterwards, self._boxes), self._points, out=ways)
            best.fill(0)
            self._choices.raise_to_best(best, ways, space)
            best.take(self._rows_of_hands, axis=0, out=hands, mode="clip")


class TurnSolver:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._positions = positions_of(rules)
        rows, columns = self._positions.shape
        self._table = np.zeros((rows + 1, columns + 1))
        self._table[NOWHERE, :] = self._table[:, NOWHERE] = _FILLED
        self.table = self._table[:rows, :columns]
        self._lower_boxes = _LowerBoxes(pay_table(rules)[:, _UPPER:])
        self._wild_pays = wild_pay_table(rules)[:, _UPPER:, None].astype(np.float32)
        self._calls = Calls(rules) if rules.calls else None

    def solve(self, block: Block, space: Workspace) -> None:
        after = afterwards(self._table, self._positions, block)
        space.clear(block.padded_size)
        # Single precision is twice as fast. Measured from what the best zero leads to, the values
        # are small enough for it to be right to about 0.00001.
        floor = np.maximum(after.upper[:, 0].max(axis=0), after.zeroed.max(axis=0, initial=_FILLED))
        upper = block.laid_out(after.upper.reshape(-1, block.size), floor, space)
        lower = block.laid_out(after.paid, floor, space)
        hands = space.rows(len(HANDS))
        self._lower_boxes.fill(hands, lower, space)
        _UPPER_CHOICES.raise_to_best(hands, upper, space)
        if block.kind.has_joker:
            hands[FIVE_ALIKE_ROWS] = self._jokers(hands[FIVE_ALIKE_ROWS], upper, lower, block)
        if block.kind.has_yacht:
            hands[FIVE_ALIKE_ROWS] += self._rules.extra_yacht
        best = floor + turn_values(hands, space)[: block.size]
        if self._calls and may_call(self._rules, self._rules.rounds - block.boxes_open):
            best = np.maximum(best, self._calls.best(after, block, space))
        self._table[block.rows, block.columns] = best.reshape(block.shape)

    def _jokers(self, as_usual: Values, upper: Values, lower: Values, block: Block) -> Values:
        """What five of each face is worth, where that is a joker."""
        own_box = upper[HAND_SIZE :: HAND_SIZE + 1]
        own_is_open = own_box > _FILLED / 2
        wild = (self._wild_pays + lower).max(axis=1)
        if self._rules.joker == "free":
            return np.where(own_is_open, as_usual, np.maximum(as_usual, wild))
        return np.where(own_is_open, own_box, wild if block.kind.open_count else as_usual)
