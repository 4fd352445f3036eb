"""The positions that a card can be in between turns, and what each hand pays in each box.

A position is all that decides the points still to come: a state of the upper section, which is a
row of the solver's table, and a state of the lower section, which is a column. Open boxes are bit
masks. Both lists of states run from no box open to every box open. A position's number is its
place in the table, row by row.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.solver.arrays import Flags, Indices, Values
from scorekeeper.coach.solver.lattice import HANDS
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.dice import FACES, FIVE_ALIKE, HAND_SIZE
from scorekeeper.engine.game import Player, upper_sum
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points

NOWHERE = -1
"""Where filling a box leads if it is not open."""
UPPER_POINTS = np.outer(FACES, range(HAND_SIZE + 1))
"""What each upper box (row) pays for each number of matching dice (column)."""
_ALL_UPPER = (1 << len(UPPER_BOXES)) - 1


class _Upper(NamedTuple):
    open_boxes: int
    need: int
    """The points still needed for the bonus; 0 once it is won, or out of reach."""


class _Lower(NamedTuple):
    open_boxes: int
    has_yacht: bool
    """Whether a further five alike earns the Yacht bonus."""


class ColumnKind(NamedTuple):
    """What the columns that are solved together have in common."""

    open_count: int
    has_joker: bool
    has_yacht: bool


def _sums_by_mask() -> list[int]:
    """For each set of upper boxes, the sums that they can come to, each as one bit."""
    sums = [1]
    for pays in UPPER_POINTS.tolist():
        with_box = [0] * len(sums)
        for mask, without in enumerate(sums):
            for paid in pays:
                with_box[mask] |= without << paid
        sums += with_box
    return sums


_SUMS = _sums_by_mask()


def _need_as_played(open_boxes: int, need: int) -> int:
    """Round a need up to what the open boxes can pay: with only Sixes, 7 to 12, and 31 to none."""
    enough = _SUMS[open_boxes] >> need if need > 0 else 0
    if not enough:
        return 0
    lowest_bit = enough & -enough
    return need + lowest_bit.bit_length() - 1


class Positions:
    """The positions that can occur under some rules, with only one of any that play alike."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._mark = rules.upper_bonus_at if rules.upper_bonus else 0
        self._lower_boxes = rules.card[len(UPPER_BOXES) :]
        self._yacht_bit = sum(1 << at for at, box in enumerate(self._lower_boxes) if box.is_yacht)
        self.upper = sorted(self._upper_states(), key=lambda it: (it.open_boxes.bit_count(), it))
        self.lower = sorted(self._lower_states(), key=self.kind_of)
        self.shape = len(self.upper), len(self.lower)
        self.count = len(self.upper) * len(self.lower)
        self._rows = {state: row for row, state in enumerate(self.upper)}
        self._columns = {state: column for column, state in enumerate(self.lower)}
        self._upper_masks = np.array([state.open_boxes for state in self.upper])
        self._lower_masks = np.array([state.open_boxes for state in self.lower])
        self._has_yacht: Flags = np.array([state.has_yacht for state in self.lower])
        self.next_rows, self.bonus_won = self._after_upper_boxes()
        """By upper box, matching dice and row: where filling it leads, and the bonus it wins."""
        self.next_columns = self._after_lower_boxes()
        """By whether it gets points, lower box and column: where filling it leads."""

    def number_of(self, player: Player) -> int:
        filled = player.filled
        mask = sum(1 << at for at, box in enumerate(player.card) if box not in filled)
        row, column = self.at(mask, self._mark - upper_sum(player), player.has_yacht)
        return row * len(self.lower) + column

    def open_boxes(self, numbers: Indices) -> Flags:
        """Whether each box on the card (row) is open in each position (column)."""
        rows, columns = np.divmod(numbers, len(self.lower))
        masks = self._upper_masks[rows] | self._lower_masks[columns] << len(UPPER_BOXES)
        is_open: Flags = (masks >> np.arange(self._rules.rounds)[:, None] & 1) == 1
        return is_open

    def has_yacht(self, numbers: Indices) -> Flags:
        return self._has_yacht[numbers % len(self.lower)]

    def after(self, numbers: Indices, boxes: Indices, paid: Indices) -> tuple[Indices, Indices]:
        """Where filling a box leads, or NOWHERE, and the upper bonus that it wins.

        The boxes are places on the card, and the points are before doubling.
        """
        rows, columns = np.divmod(numbers, len(self.lower))
        is_upper = boxes < len(UPPER_BOXES)
        upper = np.where(is_upper, boxes, 0)
        cell = upper, np.where(is_upper, paid // (upper + 1), 0), rows
        new_rows = np.where(is_upper, self.next_rows[cell], rows)
        if self._lower_boxes:
            lower = np.where(is_upper, 0, boxes - len(UPPER_BOXES))
            columns = np.where(is_upper, columns, self.next_columns[np.sign(paid), lower, columns])
        is_open = (new_rows != NOWHERE) & (columns != NOWHERE)
        won = np.where(is_upper, self.bonus_won[cell], 0).astype(np.intp)
        return np.where(is_open, new_rows * len(self.lower) + columns, NOWHERE), won

    def at(self, open_boxes: int, need: int, has_yacht: bool) -> tuple[int, int]:
        """The row and the column of a position. Raises KeyError for one that cannot occur."""
        upper, lower = open_boxes & _ALL_UPPER, open_boxes >> len(UPPER_BOXES)
        return (
            self._rows[_Upper(upper, _need_as_played(upper, need))],
            self._columns[_Lower(lower, has_yacht and self._rules.has_yacht_bonus)],
        )

    def kind_of(self, state: _Lower) -> ColumnKind:
        has_joker = self._rules.joker != "none" and not state.open_boxes & self._yacht_bit
        return ColumnKind(state.open_boxes.bit_count(), has_joker, state.has_yacht)

    def _upper_states(self) -> set[_Upper]:
        states = set()
        for mask in range(_ALL_UPPER + 1):
            filled = _SUMS[_ALL_UPPER ^ mask]
            needs = [self._mark - each for each in range(self._mark) if filled >> each & 1]
            if filled >> self._mark:
                needs.append(0)
            states |= {_Upper(mask, _need_as_played(mask, need)) for need in needs}
        return states

    def _lower_states(self) -> list[_Lower]:
        masks = range(1 << len(self._lower_boxes))
        states = [_Lower(mask, False) for mask in masks]
        if self._rules.has_yacht_bonus:
            states += [_Lower(mask, True) for mask in masks if not mask & self._yacht_bit]
        return states

    def _after_upper_boxes(self) -> tuple[Indices, Values]:
        masks, needs = np.array(self.upper).T
        bits = 1 << np.arange(len(UPPER_BOXES))[:, None, None]
        left = np.maximum(needs - UPPER_POINTS[:, :, None], 0)
        row_of = np.empty((_ALL_UPPER + 1, needs.max() + 1), dtype=np.intp)
        for mask in range(len(row_of)):
            # A need plays as the next one up that has a row. Past the last, it is out of reach.
            rows = np.flatnonzero(masks == mask)
            row_of[mask] = rows[needs[rows].searchsorted(np.arange(row_of.shape[1])) % len(rows)]
        won = np.where((needs > 0) & (left == 0), float(self._rules.upper_bonus), 0.0)
        return np.where(masks & bits, row_of[masks ^ bits, left], NOWHERE), won

    def _after_lower_boxes(self) -> Indices:
        masks, has_yacht = np.array(self.lower, dtype=np.intp).T
        column_of = np.full((2, 1 << len(self._lower_boxes)), NOWHERE)
        column_of[has_yacht, masks] = range(len(masks))
        bits = 1 << np.arange(len(self._lower_boxes))[:, None]
        gains_yacht = (bits == self._yacht_bit) & self._rules.has_yacht_bonus
        zeroed = column_of[has_yacht, masks ^ bits]
        paid = column_of[has_yacht | gains_yacht, masks ^ bits]
        return np.where(masks & bits, [zeroed, paid], NOWHERE)


positions_of = lru_cache(maxsize=1)(Positions)


@lru_cache(maxsize=2)
def pay_table(rules: Rules, is_wild: bool = False) -> Values:
    """What each hand (row) pays uncalled in each box (column), or each of the six wild jokers."""
    hands = FIVE_ALIKE if is_wild else HANDS
    pays = [[points(hand, box, rules, is_wild=is_wild) for box in rules.card] for hand in hands]
    table = np.array(pays, dtype=np.float64)
    table.flags.writeable = False  # it is shared
    return table
