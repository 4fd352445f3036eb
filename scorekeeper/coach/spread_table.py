"""A spread is the chance of each number of points still to come. A table holds many."""

from typing import NamedTuple

from scorekeeper.coach.arrays import Indices, Values


class SpreadTable(NamedTuple):
    """The spreads of some positions, end to end. Each starts at no points."""

    starts: Indices
    ends: Indices
    """Both by the position's number."""
    chances: Values

    def of(self, position: int) -> Values:
        return self.chances[self.starts[position] : self.ends[position]]
