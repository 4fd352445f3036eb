"""Blocks of the solver's table, which are solved a whole block at a time."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

import numpy as np

from scorekeeper.coach.arrays import CACHE_LINE, Values, Workspace
from scorekeeper.coach.positions import UPPER_POINTS, Kind, Positions

T = TypeVar("T")

LARGEST_BLOCK = 1280
"""With fewer positions, threads wait on Python's lock; with more, arrays fall out of the cache."""


class Block(NamedTuple):
    """Part of the table, all of whose positions have equally many boxes open."""

    rows: slice
    columns: slice
    kind: Kind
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
        return math.ceil(self.size / per_line) * per_line

    def laid_out(self, values: Values, floor: Values, space: Workspace) -> Values:
        """How far the values stand above the floor, in rows of the workspace."""
        rows = space.rows(len(values))
        np.subtract(values, floor, out=rows[:, : self.size], casting="same_kind")
        rows[:, self.size :] = 0
        return rows


class Afterwards(NamedTuple):
    """What is still to come once each box is filled. The last axis is a block's positions."""

    upper: Values
    """By upper box and by how many dice match, with their points and any bonus that they win."""
    zeroed: Values
    """By lower box, without its points."""
    paid: Values
    """The same if the box gets points, which matters only to the Yacht box."""


def afterwards(table: Values, positions: Positions, block: Block) -> Afterwards:
    upper = table[positions.next_rows[:, :, block.rows], block.columns]
    upper += positions.bonus_won[:, :, block.rows, None] + UPPER_POINTS[:, :, None, None]
    lower = table[block.rows].take(positions.next_columns[:, :, block.columns], axis=1)
    zeroed, paid = lower.transpose(1, 2, 0, 3).reshape(2, lower.shape[2], block.size)
    return Afterwards(upper.reshape(*UPPER_POINTS.shape, block.size), zeroed, paid)


def blocks_by_boxes_open(positions: Positions) -> list[list[Block]]:
    """From one box open upward. The blocks of one list depend only on the list before it."""
    by_count: dict[int, list[Block]] = defaultdict(list)
    upper_runs = list(_runs([state.open_boxes.bit_count() for state in positions.upper]))
    for kind, columns in _runs(list(map(positions.kind_of, positions.lower))):
        tallest = LARGEST_BLOCK // (columns.stop - columns.start)
        for upper_count, rows in upper_runs:
            count = upper_count + kind.open_count
            by_count[count] += [
                Block(slice(top, min(top + tallest, rows.stop)), columns, kind, count)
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
