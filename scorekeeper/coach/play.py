"""A whole turn in many positions at once, given what each of its ways is worth."""

import numpy as np

from scorekeeper.coach.advice import EQUAL
from scorekeeper.coach.arrays import Values, Workspace
from scorekeeper.coach.keeps import final_hands, first_best
from scorekeeper.coach.lattice import HANDS, turn_values
from scorekeeper.coach.pays import pay_table
from scorekeeper.coach.positions import NOWHERE
from scorekeeper.coach.ways import BARRED, Cards, Steps, Ways
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.turns import may_call


class Play:
    """The positions that it is given together have equally many boxes open."""

    def __init__(self, ways: Ways) -> None:
        self._ways, self._rules = ways, ways.rules
        self._plain_calls = self._find_plain_calls() if ways.rules.calls else {}

    def best_values(self, values: Values, cards: Cards, space: Workspace) -> Values:
        """What the turn is worth with the best call, keeps and box."""
        best = self._uncalled(values, cards, space)
        if self._may_call(cards):
            best = np.maximum(best, self._called(values, cards, space).max(axis=0))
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
            openings = [self._uncalled(values, cards, space), self._called(values, cards, space)]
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

    def _called(self, values: Values, cards: Cards, space: Workspace) -> Values:
        """By box."""
        by_box = np.full(cards.is_open.shape, BARRED)
        for box in np.flatnonzero(cards.is_open.any(axis=1)).tolist():
            if box in self._plain_calls:
                chances = self._plain_calls[box]
                taken = np.flatnonzero(chances)
                by_box[box] = np.einsum("w,wp->p", chances[taken], values[taken])
                continue
            columns = np.flatnonzero(cards.is_open[box])
            space.clear(len(columns))
            part, hands = values.take(columns, axis=1), space.rows(len(HANDS))
            self._ways.in_box(box, True, part, cards.part(columns), hands)
            by_box[box, columns] = turn_values(hands, space)
        return by_box

    def _find_plain_calls(self) -> dict[int, Values]:
        """The chance of each way, for the called boxes that are played alike whatever the goal.

        More points never hurt, so in an upper box every matching die is kept, and a box with one
        prize is played for that prize. A Yacht bonus or a wild joker would be a second goal.
        """
        rules, ways = self._rules, self._ways
        pays = pay_table(rules)[:, ways.on_card]
        hands = final_hands(
            pays, [Dice()], THROWS_PER_TURN, 0, Workspace(pays.shape[1], np.float64)
        )
        plain: dict[int, Values] = {}
        for box, place in enumerate(ways.on_card.tolist()):
            can_be_wild = rules.joker != "none" and rules.card[place].takes_wild_dice
            has_one_goal = place < len(UPPER_BOXES) or len(set(pays[:, box].tolist())) <= 2
            if has_one_goal and not can_be_wild and not rules.has_yacht_bonus:
                chances = np.bincount(ways.of_hands(box, called=True), hands[:, box])
                plain[box] = chances.astype(np.float64)
        return plain
