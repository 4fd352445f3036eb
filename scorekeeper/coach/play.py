"""A whole turn in many positions at once, given what each of its ways is worth."""

import numpy as np

from scorekeeper.coach.advice import EQUAL
from scorekeeper.coach.arrays import Values, Workspace
from scorekeeper.coach.call_limits import call_limits
from scorekeeper.coach.keeps import final_hands, first_best
from scorekeeper.coach.lattice import HANDS, turn_values
from scorekeeper.coach.positions import NOWHERE
from scorekeeper.coach.ways import BARRED, Cards, Steps, Ways
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.turns import may_call


class Play:
    """The positions that it is given together have equally many boxes open."""

    def __init__(self, ways: Ways) -> None:
        self._ways, self._rules = ways, ways.rules
        self._call_limits = call_limits(ways)

    def best_values(self, values: Values, cards: Cards, space: Workspace) -> Values:
        """What the turn is worth with the best call, keeps and box."""
        best = self._uncalled(values, cards, space)
        if self._may_call(cards):
            best = np.maximum(best, self._called(values, cards, best, 0, space).max(axis=0))
        return best

    def for_the_average(
        self, steps: Steps, cards: Cards, to_come: Values, space: Workspace
    ) -> Values:
        """The chance of each way, for a player who always makes a hint's first move.

        The workspace is in single precision.
        """
        ways, count = self._ways, steps.earned.shape[1]
        is_open = steps.positions != NOWHERE
        in_full = np.where(is_open, steps.earned + to_come[steps.positions], BARRED)
        # As in the solver, values near zero keep single precision's rounding well below EQUAL.
        values = (in_full - in_full.mean(axis=0, where=is_open)).astype(np.float32)
        by_box = np.empty((len(ways.on_card), len(HANDS), count), dtype=np.float32)
        for box, out in enumerate(by_box):
            ways.in_box(box, False, values, cards, out)
        boxes, finals = first_best(by_box, EQUAL)
        is_called = np.zeros(count, dtype=bool)
        if self._may_call(cards):
            uncalled = self._uncalled(values, cards, space)
            openings = [uncalled, self._called(values, cards, uncalled, 2 * EQUAL, space)]
            calls = first_best(np.vstack(openings), EQUAL)[0] - 1
            is_called = calls >= 0
            for box in set(calls[is_called].tolist()):
                is_this = calls == box
                finals[:, is_this] = ways.in_box(box, True, values, cards, by_box[0])[:, is_this]
                boxes[:, is_this] = box
        hands = final_hands(finals, [Dice()], THROWS_PER_TURN, EQUAL, space)
        cells = ways.taken(boxes, is_called, cards) * count + np.arange(count)
        chances = np.bincount(cells.ravel(), hands.ravel(), values.size)
        return chances.reshape(values.shape).astype(np.float64, copy=False)

    def _may_call(self, cards: Cards) -> bool:
        return may_call(self._rules, self._rules.rounds - int(cards.is_open[:, 0].sum()))

    def _uncalled(self, values: Values, cards: Cards, space: Workspace) -> Values:
        space.clear(values.shape[1])
        hands = space.rows(len(HANDS))
        hands.fill(BARRED)
        with space.borrowed():
            out = space.rows(len(HANDS))
            for box in np.flatnonzero(cards.is_open.any(axis=1)).tolist():
                np.maximum(hands, self._ways.in_box(box, False, values, cards, out), out=hands)
        return turn_values(hands, space)

    def _called(
        self, values: Values, cards: Cards, to_beat: Values, equal: float, space: Workspace
    ) -> Values:
        """By box. A call that falls short of the best by more than `equal` may be put too low."""
        at_least, at_most = np.full((2, *cards.is_open.shape), BARRED)
        at_most[cards.is_open] = np.inf
        for box, limits in self._call_limits.items():
            at_least[box], highest = np.einsum("lw,wp->lp", limits.chances, values[limits.ways])
            at_most[box] = BARRED if limits.are_equal else highest
        to_beat = np.maximum(to_beat, at_least.max(axis=0)) - equal
        for box, may_be_best in enumerate(at_most > to_beat):
            if len(columns := np.flatnonzero(may_be_best)):
                space.clear(len(columns))
                part, hands = values.take(columns, axis=1), space.rows(len(HANDS))
                self._ways.in_box(box, True, part, cards.part(columns), hands)
                at_least[box, columns] = turn_values(hands, space)
        by_box: Values = at_least
        return by_box
