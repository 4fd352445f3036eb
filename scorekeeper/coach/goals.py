"""Best play for a goal, by the same backward induction as for the average.

What a position is worth now depends on the total too, so a state is a position and the points
earned on the way to it. Only the states that can follow from one player's turn are solved.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Flags, Indices, Values
from scorekeeper.coach.endings import Endings
from scorekeeper.coach.play import Play
from scorekeeper.coach.positions import NOWHERE
from scorekeeper.coach.ways import BARRED, Ways
from scorekeeper.coach.workers import Progress, Workers, slices

FEWEST_FOR_THREADS = 10_000
_BLOCK_ALONE = 256  # it stays in the processor's cache
_BLOCK_IN_THREADS = 1024  # the threads seldom wait for each other
_MOST_STEPPED = 1024


class _Layer(NamedTuple):
    """The states with equally many boxes open, in a grid of positions by points earned."""

    numbers: Indices
    """The position in each row. One more row, at the end, is where closed boxes lead."""
    width: int
    cells: Indices
    """Those that can occur, and in which the goal is still in doubt."""

    def cells_of(self, positions: Indices, earned: Indices) -> Indices:
        rows = self.numbers.searchsorted(positions)
        rows[positions == NOWHERE] = len(self.numbers)
        return rows * self.width + earned


class GoalSolver:
    def __init__(self, ways: Ways, goal: Values) -> None:
        """The goal is what each number of further points is worth. Its last figure holds for any
        higher number, and none is lower than the one before.
        """
        self._ways, self._goal, self._enough = ways, goal, len(goal) - 1
        self._layers: list[_Layer] = []
        self._values: Values = np.empty(0)

    def explore(self, endings: Sequence[Endings], most: float) -> bool:
        """Find the states that can follow. False if there are more than the most."""
        positions = np.concatenate([each.positions[each.is_allowed] for each in endings])
        earned = np.concatenate([each.earned[each.is_allowed] for each in endings])
        layer = self._empty_layer(positions, earned_before=0)
        is_reached = np.zeros((len(layer.numbers) + 1) * layer.width, dtype=bool)
        is_reached[layer.cells_of(positions, earned)] = True
        self._layers = [self._with_cells(layer, is_reached)]
        for _ in range(len(self._ways.on_card) - 1):
            if self.size > most:
                return False
            if not len(self._layers[-1].cells):
                break
            self._layers.append(self._one_turn_on(self._layers[-1]))
        return True

    @property
    def size(self) -> int:
        return sum(len(layer.cells) for layer in self._layers)

    def solve(self, progress: Progress | None) -> None:
        *layers, later = self._layers
        values = self._grid(later)
        if layers:
            play, total = Play(self._ways), self.size - len(later.cells)
            block = _BLOCK_ALONE if total < FEWEST_FOR_THREADS else _BLOCK_IN_THREADS
            with Workers(total, progress, FEWEST_FOR_THREADS, block) as workers:
                for layer in reversed(layers):
                    values, later = self._one_turn_back(play, layer, later, values, workers), layer
        self._values = values

    def worth(self, endings: Endings) -> Values:
        """For some of the endings that were explored."""
        cells = self._layers[0].cells_of(endings.positions, endings.earned)
        return endings.where_allowed(self._values.take(cells, mode="clip"))

    def _empty_layer(self, positions: Indices, earned_before: int) -> _Layer:
        is_among = np.zeros(self._ways.positions.count + 1, dtype=bool)
        is_among[positions] = True
        width = earned_before + self._ways.most_earned + 1
        return _Layer(np.flatnonzero(is_among[:NOWHERE]), width, np.empty(0, dtype=np.intp))

    def _with_cells(self, layer: _Layer, is_reached: Flags) -> _Layer:
        grid = is_reached.reshape(-1, layer.width)
        grid[-1] = grid[:, self._enough :] = False
        return layer._replace(cells=np.flatnonzero(grid))

    def _one_turn_on(self, layer: _Layer) -> _Layer:
        steps = self._ways.steps(layer.numbers)
        later = self._empty_layer(steps.positions, int((layer.cells % layer.width).max()))
        from_nothing = later.cells_of(*steps).T.copy()
        is_reached = np.zeros((len(later.numbers) + 1) * later.width, dtype=bool)
        for part in slices(len(layer.cells), _MOST_STEPPED):
            rows, earned = np.divmod(layer.cells[part], layer.width)
            is_reached[from_nothing[rows] + earned[:, None]] = True
        return self._with_cells(later, is_reached)

    def _grid(self, layer: _Layer) -> Values:
        """Filled as if nothing more were earned, which is right for every cell not in doubt."""
        grid = np.empty((len(layer.numbers) + 1, layer.width))
        grid[:-1] = self._goal.take(range(layer.width), mode="clip")
        grid[-1] = BARRED
        return grid.ravel()

    def _one_turn_back(
        self, play: Play, layer: _Layer, later: _Layer, later_values: Values, workers: Workers
    ) -> Values:
        from_nothing = later.cells_of(*self._ways.steps(layer.numbers))
        cards, values = self._ways.cards(layer.numbers), self._grid(layer)

        def solve_block(block: slice) -> int:
            rows, earned = np.divmod(layer.cells[block], layer.width)
            by_way = later_values.take(from_nothing.take(rows, axis=1) + earned)
            values[layer.cells[block]] = play.best_values(by_way, cards.part(rows), workers.space)
            return len(rows)

        workers.run(solve_block, slices(len(layer.cells), workers.most_columns))
        return values
