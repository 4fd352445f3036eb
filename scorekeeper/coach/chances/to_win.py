"""Best play to win, or to reach a target, by the same backward induction as for the average.

Each final total is given a reward. What a position is worth now depends on the total too, so a
state is a position and the points earned on the way to it. Only the states that can follow from
one player's turn are solved.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.answers import CERTAINTY, NO_CHANCE, Chance, Move
from scorekeeper.coach.chances.bounds import bounds_of
from scorekeeper.coach.chances.distributions import Predictor
from scorekeeper.coach.chances.turns import MOST_STEPPED, Play
from scorekeeper.coach.chances.wins import SLIGHT, win_chance_by_total
from scorekeeper.coach.solver.arrays import BARRED, Flags, Indices, Values, Workers, slices
from scorekeeper.coach.solver.moves import Worth, best_first, calls_open_to, endings_of, options_now
from scorekeeper.coach.solver.positions import NOWHERE, positions_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.game import Game, Player, total
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import IllegalError
from scorekeeper.session import Progress

_MOST_STATES = 400_000
"""With an upper bonus, about two seconds' work. A count, so that every machine answers alike."""
_EQUAL = 1e-9
"""Chances that differ by less than this part of themselves are the same."""
_IF_RIVALS_BLUNDER = 1e-150
"""What a total is worth that can win, but never against rivals who play for their average."""
_FEWEST_FOR_THREADS = 10_000
_BLOCK_ALONE = 256  # it stays in the processor's cache
_BLOCK_IN_THREADS = 1536  # the threads seldom wait for each other


class TooEarlyError(IllegalError):
    """An exact answer would take too long."""


def chances_by_move(
    predictor: Predictor,
    game: Game,
    seat: int,
    moves: list[Move],
    target: int | None,
    progress: Progress,
) -> tuple[dict[Move, Chance], Worth | None]:
    """The chance that each move leaves of the target, or without one of the win, the best first.

    Equal chances keep the moves' order. With them comes what each hand is worth, or None if no
    move can make any difference.
    """
    rules, player = game.rules, game.players[seat]
    others = [game.players[each] for each in game.seated if each != seat]
    rivals = others if target is None else []
    own, theirs = bounds_of(player, rules), [bounds_of(rival, rules) for rival in rivals]
    needed = max((each.least for each in theirs), default=target or 0)
    sure_total = max((each.most + 1 for each in theirs), default=target or 0)
    if own.most < needed or own.least >= sure_total:
        return dict.fromkeys(moves, NO_CHANCE if own.most < needed else CERTAINTY), None
    at_any_cost = all(len(each.open_boxes) <= _most_open(rules) for each in [player, *rivals])
    rewards: Values = np.ones(own.most + 1)
    if rivals:
        found = predictor.exact(rivals, at_any_cost, progress)
        if found is None:
            raise _too_early(rules, target)
        rewards = win_chance_by_total([each.chances for each in found], len(rewards))
        beats_all = max(len(each.chances) for each in found)
        rewards[beats_all:] = 1  # exactly, so that the solver need not tell those totals apart
    rewards[:needed] = 0
    np.maximum(rewards[needed:], _IF_RIVALS_BLUNDER, out=rewards[needed:])
    solver = _RewardSolver(player, rules, rewards)
    if not solver.explore(math.inf if at_any_cost else _MOST_STATES, progress):
        raise _too_early(rules, target)
    worth = solver.solve(progress)
    values = options_now(player, rules, worth)
    ranked = best_first({move: values[move] for move in moves}, _lowest_equal)
    is_near_sure = max(ranked.values()) > _lowest_equal(1) and own.most >= sure_total
    sure = _sure_moves(player, rules, sure_total, progress) if is_near_sure else set()
    chances = {move: CERTAINTY for move in moves if move in sure}
    chances |= {move: _in_doubt(value) for move, value in ranked.items() if move not in sure}
    return chances, worth


def _most_open(rules: Rules) -> int:
    """The most boxes that may be open for an answer to be given whatever it costs."""
    if not rules.upper_bonus:
        return rules.rounds
    return 8 - rules.has_yacht_bonus - rules.calls


def _too_early(rules: Rules, target: int | None) -> TooEarlyError:
    first_round = rules.rounds - _most_open(rules) + 1
    flag, whose = ("--win", "everyone is") if target is None else ("--target", "this player is")
    return TooEarlyError(
        f"With an upper bonus, hint {flag} would take too long this early. It can answer from "
        f"round {first_round}, once {whose} there, and often sooner; until then, plain hint "
        "plays for the average."
    )


def _sure_moves(player: Player, rules: Rules, sure_total: int, progress: Progress) -> set[Move]:
    """The moves with no risk. A small one is lost in a chance near 1, so it is counted from 0."""
    solver = _RewardSolver(player, rules, np.append(np.full(sure_total, -1.0), 0))
    solver.explore(math.inf, progress)
    risks = options_now(player, rules, solver.solve(progress))
    return {move for move, risk in risks.items() if risk == 0}


def _lowest_equal(best: float) -> float:
    return best * (1 - _EQUAL)


def _in_doubt(value: float) -> Chance:
    if value <= 0:
        return NO_CHANCE
    return Chance(0.0 if value <= 2 * _IF_RIVALS_BLUNDER else min(value, 1 - SLIGHT))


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


class _RewardSolver:
    """Best play from one player's turn on, given a reward for each final total."""

    def __init__(self, player: Player, rules: Rules, rewards: Values) -> None:
        """Take the rewards by final total. They never fall, and the last holds from there up."""
        to_come = rewards[total(player, rules) :]
        self._enough = int(np.flatnonzero(to_come == to_come[-1])[0])
        self._rewards = to_come[: self._enough + 1]
        self._play = Play(rules, np.array([positions_of(rules).number_of(player)]))
        self._outcomes = self._play.outcomes
        calls = calls_open_to(player, rules)
        self._endings = {call: endings_of(player, call, rules) for call in calls}
        self._layers: list[_Layer] = []

    def explore(self, most: float, progress: Progress) -> bool:
        """Find the states that can follow. False if there are more than the most."""
        endings = self._endings.values()
        positions = np.concatenate([each.positions[each.is_allowed] for each in endings])
        earned = np.concatenate([each.earned[each.is_allowed] for each in endings])
        layer = self._empty_layer(positions, earned_before=0)
        is_reached = np.zeros((len(layer.numbers) + 1) * layer.width, dtype=bool)
        is_reached[layer.cells_of(positions, earned)] = True
        self._layers = [self._with_cells(layer, is_reached)]
        for _ in range(len(self._outcomes.on_card) - 1):
            progress(0, self.size)  # how much there is to solve is not yet known
            if self.size > most:
                return False
            if not len(self._layers[-1].cells):
                break
            self._layers.append(self._one_turn_on(self._layers[-1]))
        return True

    @property
    def size(self) -> int:
        return sum(len(layer.cells) for layer in self._layers)

    def solve(self, progress: Progress) -> Worth:
        """Solve the states that were explored, and so find what each hand is worth now."""
        last = self._layers[-1]
        values, count = self._grid(last), self.size - len(last.cells)
        block = _BLOCK_ALONE if count < _FEWEST_FOR_THREADS else _BLOCK_IN_THREADS
        with Workers(count, progress, _FEWEST_FOR_THREADS, block, np.float64) as workers:
            for later, layer in pairwise(reversed(self._layers)):
                values = self._one_turn_back(layer, later, values, workers)

        def worth(call: Box | None) -> Values:
            endings = self._endings[call]
            cells = self._layers[0].cells_of(endings.positions, endings.earned)
            return endings.where_allowed(values.take(cells, mode="clip"))

        return worth

    def _empty_layer(self, positions: Indices, earned_before: int) -> _Layer:
        is_among = np.zeros(self._outcomes.positions.count + 1, dtype=bool)
        is_among[positions] = True
        width = earned_before + self._outcomes.most_earned + 1
        return _Layer(np.flatnonzero(is_among[:NOWHERE]), width, np.empty(0, dtype=np.intp))

    def _with_cells(self, layer: _Layer, is_reached: Flags) -> _Layer:
        grid = is_reached.reshape(-1, layer.width)
        grid[-1] = grid[:, self._enough :] = False
        return layer._replace(cells=np.flatnonzero(grid))

    def _one_turn_on(self, layer: _Layer) -> _Layer:
        steps = self._outcomes.steps(layer.numbers)
        later = self._empty_layer(steps.positions, int((layer.cells % layer.width).max()))
        from_nothing = later.cells_of(*steps).T.copy()
        is_reached = np.zeros((len(later.numbers) + 1) * later.width, dtype=bool)
        for part in slices(len(layer.cells), MOST_STEPPED):
            rows, earned = np.divmod(layer.cells[part], layer.width)
            is_reached[from_nothing[rows] + earned[:, None]] = True
        return self._with_cells(later, is_reached)

    def _grid(self, layer: _Layer) -> Values:
        """The layer's values if nothing more were earned: right for every cell not in doubt."""
        grid = np.empty((len(layer.numbers) + 1, layer.width))
        grid[:-1] = self._rewards.take(range(layer.width), mode="clip")
        grid[-1] = BARRED
        return grid.ravel()

    def _one_turn_back(
        self, layer: _Layer, later: _Layer, later_values: Values, workers: Workers
    ) -> Values:
        from_nothing = later.cells_of(*self._outcomes.steps(layer.numbers))
        cards, values = self._outcomes.cards(layer.numbers), self._grid(layer)

        def solve_block(block: slice) -> int:
            rows, earned = np.divmod(layer.cells[block], layer.width)
            by_outcome = later_values.take(from_nothing.take(rows, axis=1) + earned)
            best = self._play.best_values(by_outcome, cards.part(rows), workers.space)
            values[layer.cells[block]] = best
            return len(rows)

        workers.run(solve_block, slices(len(layer.cells), workers.most_columns))
        return values
