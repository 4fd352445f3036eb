"""Filling the solver's table, by backward induction from a full card to an empty one.

It works on a whole block of positions at a time, so it has jokers in arrays of its own and does
not ask the engine. A property test in tests/coach/test_advice.py holds them to the engine's.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import ceil, comb
from typing import NamedTuple, TypeVar

import numpy as np

from scorekeeper.coach.solver.arrays import BARRED, CACHE_LINE, BestOf, Values, Workers, Workspace
from scorekeeper.coach.solver.lattice import (
    FIVE_ALIKE_ROWS,
    HANDS,
    MATCHES,
    keep_values,
    turn_values,
)
from scorekeeper.coach.solver.positions import (
    NOWHERE,
    UPPER_POINTS,
    ColumnKind,
    Positions,
    pay_table,
    positions_of,
)
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR
from scorekeeper.engine.turns import may_call
from scorekeeper.session import Progress

T = TypeVar("T")

_LARGEST_BLOCK = 2560
"""With fewer positions, threads wait on Python's lock; with more, arrays fall out of the cache."""
_FEWEST_FOR_THREADS = 20_000
_UPPER = len(UPPER_POINTS)
_UPPER_CHOICES = BestOf(
    [[(face - 1) * (HAND_SIZE + 1) + hand.count(face) for face in set(hand)] for hand in HANDS]
)
"""For each hand, the upper boxes in which it has points, with how many dice match."""
# A called upper box is best played by keeping every matching die, so each die has three tries.
_HIT = 1 - (5 / 6) ** THROWS_PER_TURN
_MATCH_CHANCES = np.array(
    [comb(HAND_SIZE, n) * _HIT**n * (1 - _HIT) ** (HAND_SIZE - n) for n in range(HAND_SIZE + 1)]
)


def solve(rules: Rules, progress: Progress | None = None) -> Values:
    """The average points still to come in each of `positions_of(rules)`."""
    solver, layers = _TurnSolver(rules), _blocks_by_boxes_open(positions_of(rules))
    total = sum(block.size for blocks in layers for block in blocks)

    def solve_block(block: _Block) -> int:
        solver.solve(block, workers.space)
        return block.size

    with Workers(total, progress, _FEWEST_FOR_THREADS, _LARGEST_BLOCK) as workers:
        for blocks in layers:
            workers.run(solve_block, blocks)
    return solver.table


class _Block(NamedTuple):
    """Part of the table, all of whose positions have equally many boxes open."""

    rows: slice
    columns: slice
    kind: ColumnKind
    boxes_open: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.stop - self.rows.start, self.columns.stop - self.columns.start

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def padded_size(self) -> int:
        """Enough single-precision columns to fill whole cache lines."""
        per_line = CACHE_LINE // 4
        return ceil(self.size / per_line) * per_line

    def laid_out(self, values: Values, floor: Values, space: Workspace) -> Values:
        """How far the values stand above the floor, in rows of the workspace."""
        rows = space.rows(len(values))
        np.subtract(values, floor, out=rows[:, : self.size], casting="same_kind")
        rows[:, self.size :] = 0
        return rows


def _blocks_by_boxes_open(positions: Positions) -> list[list[_Block]]:
    """The blocks in layers, from one box open upward. Each needs only the layer before."""
    by_count: dict[int, list[_Block]] = defaultdict(list)
    upper_runs = list(_runs([state.open_boxes.bit_count() for state in positions.upper]))
    for kind, columns in _runs(list(map(positions.kind_of, positions.lower))):
        tallest = _LARGEST_BLOCK // (columns.stop - columns.start)
        for upper_count, rows in upper_runs:
            count = upper_count + kind.open_count
            by_count[count] += [
                _Block(slice(top, min(top + tallest, rows.stop)), columns, kind, count)
                for top in range(rows.start, rows.stop, tallest)
            ]
    return [by_count[count] for count in range(1, len(by_count))]


def _runs(items: list[T]) -> Iterator[tuple[T, slice]]:
    """Each item that is repeated in a row, and where."""
    start = 0
    for item, run in groupby(items):
        stop = start + len(list(run))
        yield item, slice(start, stop)
        start = stop


class _Afterwards(NamedTuple):
    """What is still to come once each box is filled. The last axis is a block's positions."""

    upper: Values
    """By upper box and by how many dice match, with their points and any bonus that they win."""
    zeroed: Values
    """By lower box, without its points."""
    paid: Values
    """The same if the box gets points, which matters only to the Yacht box."""


class _TurnSolver:
    """Fills in a block of the table, from the values of the positions that follow it."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._positions = positions_of(rules)
        rows, columns = self._positions.shape
        self._table = np.zeros((rows + 1, columns + 1))
        self._table[NOWHERE, :] = self._table[:, NOWHERE] = BARRED
        self.table = self._table[:rows, :columns]
        self._lower_boxes = _LowerBoxes(pay_table(rules)[:, _UPPER:])
        self._wild_pays = pay_table(rules, is_wild=True)[:, _UPPER:, None].astype(np.float32)
        self._calls = _Calls(rules) if rules.calls else None

    def solve(self, block: _Block, space: Workspace) -> None:
        after = self._afterwards(block)
        space.clear(block.padded_size)
        # Single precision is twice as fast. Measured from what the best zero leads to, the values
        # are small enough for it to be right to about 0.00001.
        floor = np.maximum(after.upper[:, 0].max(axis=0), after.zeroed.max(axis=0, initial=BARRED))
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

    def _afterwards(self, block: _Block) -> _Afterwards:
        table, positions = self._table, self._positions
        upper = table[positions.next_rows[:, :, block.rows], block.columns]
        upper += positions.bonus_won[:, :, block.rows, None] + UPPER_POINTS[:, :, None, None]
        lower = table[block.rows].take(positions.next_columns[:, :, block.columns], axis=1)
        zeroed, paid = lower.transpose(1, 2, 0, 3).reshape(2, lower.shape[2], block.size)
        return _Afterwards(upper.reshape(*UPPER_POINTS.shape, block.size), zeroed, paid)

    def _jokers(self, as_usual: Values, upper: Values, lower: Values, block: _Block) -> Values:
        """What five of each face is worth, where that is a joker."""
        own_box = upper[HAND_SIZE :: HAND_SIZE + 1]
        own_is_open = own_box > BARRED / 2
        wild = (self._wild_pays + lower).max(axis=1)
        if self._rules.joker == "free":
            return np.where(own_is_open, as_usual, np.maximum(as_usual, wild))
        return np.where(own_is_open, own_box, wild if block.kind.open_count else as_usual)


class _LowerBoxes:
    """Finds each hand's best lower box, once for all the hands that pay alike."""

    def __init__(self, pays: Values) -> None:
        by_hand = [
            tuple((box, paid) for box, paid in enumerate(row) if paid) for row in pays.tolist()
        ]
        scores = sorted({score for each in by_hand for score in each})
        self._boxes = np.array([box for box, _ in scores], dtype=np.intp)
        self._points = np.array([paid for _, paid in scores], dtype=np.float32)[:, None]
        alike = sorted(set(by_hand), key=lambda each: (-len(each), each))
        self._choices = BestOf([list(map(scores.index, each)) for each in alike])
        self._rows_of_hands = np.array(list(map(alike.index, by_hand)))

    def fill(self, hands: Values, afterwards: Values, space: Workspace) -> None:
        """Give each hand the value of its best lower box, or zero if that is more."""
        with space.borrowed():
            scores, best = space.rows(len(self._boxes)), space.rows(self._choices.count)
            np.add(space.gathered(afterwards, self._boxes), self._points, out=scores)
            best.fill(0)
            self._choices.raise_to_best(best, scores, space)
            best.take(self._rows_of_hands, axis=0, out=hands, mode="clip")


class _Calls:
    """What the best call is worth: a turn played for one box alone, and the rest of the card."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._positions = positions_of(rules)
        self._pays = pay_table(rules)[:, _UPPER:]
        self._chances = _turn_averages(np.sign(self._pays))[:, None]
        """The chance of points in each lower box. Only the Yacht's matters; it has one prize."""
        kinds = map(self._positions.kind_of, self._positions.lower)
        self._averages = {
            flags: self._lower_averages(*flags)
            for flags in {(kind.has_joker, kind.has_yacht) for kind in kinds}
        }

    def best(self, after: _Afterwards, block: _Block, space: Workspace) -> Values:
        by_row = self._averages[block.kind.has_joker, block.kind.has_yacht][:, block.rows]
        earned = np.repeat(by_row, block.shape[1], axis=1)
        lower = earned + after.zeroed + self._chances * (after.paid - after.zeroed)
        finals = after.upper + (CALL_FACTOR - 1) * UPPER_POINTS[:, :, None]
        if block.kind.has_yacht:
            upper = self._upper_with_yacht_bonus(finals, block, space)
        else:
            upper = np.einsum("m,bmp->bp", _MATCH_CHANCES, finals)
        best: Values = np.concatenate([upper, lower]).max(axis=0)
        return best

    def _upper_with_yacht_bonus(self, finals: Values, block: _Block, space: Workspace) -> Values:
        """Solve a whole turn for each upper box, since five of any face is worth playing for."""
        values = finals[:, 0].copy()
        is_ever_open = (self._positions.next_rows[:, 0, block.rows] != NOWHERE).any(axis=1)
        for box in np.flatnonzero(is_ever_open):
            space.clear(block.padded_size)
            gains = block.laid_out(finals[box], finals[box, 0], space)
            hands = space.rows(len(HANDS))
            gains.take(MATCHES[box], axis=0, out=hands, mode="clip")
            hands[FIVE_ALIKE_ROWS] += self._rules.extra_yacht
            values[box] += turn_values(hands, space)[: block.size]
        return values

    def _lower_averages(self, has_joker: bool, has_yacht: bool) -> Values:
        """By lower box and row, what a turn earns on average when that box is called."""
        masks = np.array([state.open_boxes for state in self._positions.upper])
        pays = self._pays[:, :, None].copy()
        if has_joker:  # which faces are wild depends on the open upper boxes, so each mask differs
            every_mask = np.arange(1 << _UPPER)
            is_wild = (every_mask >> np.arange(_UPPER)[:, None, None] & 1) == 0
            wild = pay_table(self._rules, is_wild=True)[:, _UPPER:, None]
            pays = np.repeat(pays, len(every_mask), axis=2)
            pays[FIVE_ALIKE_ROWS] = np.where(is_wild, wild, pays[FIVE_ALIKE_ROWS])
        earned = CALL_FACTOR * pays
        if has_yacht:
            earned[FIVE_ALIKE_ROWS] += self._rules.extra_yacht
        return _turn_averages(earned)[:, masks if has_joker else np.zeros_like(masks)]


def _turn_averages(final_values: Values) -> Values:
    """The average value of a turn. The first axis is the hands, and the others are kept."""
    averages = keep_values(THROWS_PER_TURN, final_values.reshape(len(HANDS), -1))[0]
    return averages.reshape(final_values.shape[1:])
