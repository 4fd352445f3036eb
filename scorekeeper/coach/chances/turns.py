"""One turn in many positions at once, with its outcomes told apart.

The average needs only the mean of the points to come. A chance needs each of them, so an outcome
is a box, what the dice pay there, whether they could earn the Yacht bonus, and the call.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.solver.arrays import (
    BARRED,
    BestOf,
    Flags,
    Indices,
    Values,
    Workspace,
    first_best,
)
from scorekeeper.coach.solver.lattice import (
    FIVE_ALIKE_ROWS,
    HANDS,
    final_hands,
    keep_values,
    turn_values,
)
from scorekeeper.coach.solver.moves import EQUAL
from scorekeeper.coach.solver.positions import NOWHERE, pay_table, positions_of
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.dice import FACES, THROWS_PER_TURN, Dice
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR
from scorekeeper.engine.turns import may_call

MOST_STEPPED = 1024
"""How many positions to follow one turn on at once."""
_ROUNDING = 1e-12


class Steps(NamedTuple):
    """What each outcome (row) does in each position (column)."""

    positions: Indices
    """Where it leads, or NOWHERE."""
    earned: Indices


class Cards(NamedTuple):
    """What decides where a hand may go. The last axis is the positions."""

    is_open: Flags
    """By box."""
    is_wild: Flags
    """By the face of five alike."""
    may_go: Flags
    """By box and face: whether five alike may go there in a turn with no call."""

    def part(self, columns: Indices) -> "Cards":
        return Cards(*(each[..., columns] for each in self))


class Outcomes:
    """Every outcome of a turn, in the boxes that are open in any of some positions."""

    def __init__(self, rules: Rules, numbers: Indices) -> None:
        self.rules, self.positions = rules, positions_of(rules)
        self.on_card = np.flatnonzero(self.positions.open_boxes(numbers).any(axis=1))
        """The places of those boxes on the card. Here a box is its index among them."""
        wild = pay_table(rules)[FIVE_ALIKE_ROWS]
        if rules.joker != "none":
            wild = pay_table(rules, is_wild=True)
        pays = np.vstack([pay_table(rules), wild]).astype(np.intp).T[self.on_card]
        earns_extra = np.zeros_like(pays)
        earns_extra[:, -2 * len(FACES) :] = rules.has_yacht_bonus  # five alike, plain and wild
        shape = rules.rounds, pays.max(initial=0) + 1, 2
        keys = np.ravel_multi_index((self.on_card[:, None], pays, earns_extra), shape)
        different, outcomes = np.unique(keys.ravel(), return_inverse=True)
        self._box, self._paid, self._earns_extra = np.unravel_index(different[:, None], shape)
        self._of_hands, self._of_wild = np.hsplit(outcomes.reshape(keys.shape), [len(HANDS)])
        self.uncalled = len(different)
        """How many there are without a call. The same with a call follow, if the rules allow."""

    @property
    def most_earned(self) -> int:
        """The most that a turn can earn, with its bonuses."""
        rules = self.rules
        paid = self._paid * (CALL_FACTOR if rules.calls else 1)
        bonus = np.where(self._box < len(UPPER_BOXES), rules.upper_bonus, 0)
        return int((paid + bonus + self._earns_extra * rules.extra_yacht).max(initial=0))

    def leads_to(self, numbers: Indices) -> Indices:
        """Each position one turn on, and NOWHERE, in no order and perhaps several times."""
        is_upper = self._box < len(UPPER_BOXES)
        matters = np.where(is_upper, self._paid, np.sign(self._paid))
        pairs = set(zip(self._box.ravel().tolist(), matters.ravel().tolist(), strict=True))
        boxes, paid = np.array(list(pairs)).T[:, :, None]
        return self.positions.after(numbers, boxes, paid)[0]

    def steps(self, numbers: Indices) -> Steps:
        after, earned = self.positions.after(numbers, self._box, self._paid)
        earned += self._paid
        if self.rules.has_yacht_bonus:
            earned += self.rules.extra_yacht * self._earns_extra * self.positions.has_yacht(numbers)
        if not self.rules.calls:
            return Steps(after, earned)
        called = earned + (CALL_FACTOR - 1) * self._paid
        return Steps(np.vstack([after, after]), np.vstack([earned, called]))

    def cards(self, numbers: Indices) -> Cards:
        is_open = self.positions.open_boxes(numbers)
        own_is_open, lower_is_open = is_open[: len(UPPER_BOXES)], is_open[len(UPPER_BOXES) :]
        is_joker = np.zeros(len(numbers), dtype=bool)
        if self.rules.joker != "none":
            is_joker = ~is_open[self.rules.boxes.index("yacht")]
        may_go = np.repeat(is_open[:, None], len(FACES), axis=1)
        if self.rules.joker == "forced":
            places = np.arange(self.rules.rounds)[:, None, None]
            is_own = places == np.arange(len(FACES))[:, None]
            as_second_choice = (places >= len(UPPER_BOXES)) | ~lower_is_open.any(axis=0)
            may_go &= ~is_joker | np.where(own_is_open, is_own, as_second_choice)
        return Cards(is_open[self.on_card], is_joker & ~own_is_open, may_go[self.on_card])

    def of_hands(self, box: int, called: bool) -> Indices:
        """The outcome of each hand in the box, unless it is wild."""
        outcomes: Indices = self._of_hands[box] + (self.uncalled if called else 0)
        return outcomes

    def taken(self, boxes: Indices, called: Flags, cards: Cards) -> Indices:
        """The outcome of each hand (row) in each position, given the box that it goes in."""
        hands = np.arange(len(boxes))[:, None]
        outcomes: Indices = self._of_hands.take(boxes * len(boxes) + hands)
        as_wild = self._of_wild[boxes[FIVE_ALIKE_ROWS], np.arange(len(FACES))[:, None]]
        outcomes[FIVE_ALIKE_ROWS] = np.where(cards.is_wild, as_wild, outcomes[FIVE_ALIKE_ROWS])
        outcomes += np.where(called, self.uncalled, 0)
        return outcomes

    def in_box(self, box: int, called: bool, values: Values, cards: Cards, out: Values) -> Values:
        """What each hand is worth in the box, given what each outcome is worth."""
        values.take(self.of_hands(box, called), axis=0, out=out, mode="clip")
        if self.rules.joker != "none":
            out[FIVE_ALIKE_ROWS] = self._five_alike_in_box(box, called, values, cards)
        return out

    def in_best_box(self, values: Values, cards: Cards, space: Workspace) -> Values:
        """What each hand is worth in a turn with no call, in new rows of the workspace.

        More points in a box never hurt. So every hand is worth at least the best of the boxes'
        lowest scores, and only the few boxes in which it pays more need be looked at.
        """
        choices, rows_of_hands = self._scores_above_the_lowest
        hands = space.rows(len(HANDS))
        with space.borrowed():
            best = space.rows(len(HANDS))
            best[:] = values[self._of_hands.min(axis=1)].max(axis=0)
            choices.raise_to_best(best, values, space)
            best.take(rows_of_hands, axis=0, out=hands, mode="clip")
        if self.rules.joker != "none":
            boxes = range(len(self.on_card))
            by_box = [self._five_alike_in_box(box, False, values, cards) for box in boxes]
            hands[FIVE_ALIKE_ROWS] = np.max(by_box, axis=0)
        return hands

    @cached_property
    def _scores_above_the_lowest(self) -> tuple[BestOf, Indices]:
        """Those outcomes of each hand, and where each hand stands among them."""
        lowest = self._of_hands.min(axis=1)
        by_hand = [outcomes[outcomes != lowest].tolist() for outcomes in self._of_hands.T]
        order = sorted(range(len(HANDS)), key=lambda hand: -len(by_hand[hand]))
        return BestOf([by_hand[hand] for hand in order]), np.argsort(order)

    def _five_alike_in_box(self, box: int, called: bool, values: Values, cards: Cards) -> Values:
        plain = values[self.of_hands(box, called)[FIVE_ALIKE_ROWS]]
        as_wild = values[self._of_wild[box] + (self.uncalled if called else 0)]
        return np.where(called | cards.may_go[box], np.where(cards.is_wild, as_wild, plain), BARRED)


class _CallLimits(NamedTuple):
    """Limits on what a call is worth, whatever the goal, which spare most calls their own solve.

    More points in a box never hurt. So a call is worth at least what playing for its average points
    brings, and at most what it would if every score could be played for at once.
    """

    outcomes: Indices
    """Those of the called box, from the fewest points upward."""
    chances: Values
    """Of each outcome: in the first row for the lower limit, and in the second for the upper."""
    are_equal: bool
    """As for an upper box, or one with a single prize."""


class Play:
    """Plays a turn in many positions at once, all of which have equally many boxes open."""

    def __init__(self, rules: Rules, numbers: Indices) -> None:
        """Get ready for those positions, and all that can follow from them."""
        self._rules, self.outcomes = rules, Outcomes(rules, numbers)

    def best_values(self, values: Values, cards: Cards, space: Workspace) -> Values:
        """What the turn is worth with the best call, keeps and box."""
        best = self._uncalled(values, cards, space)
        if self._may_call(cards):
            best = np.maximum(best, self._called(values, cards, best, 0, space).max(axis=0))
        return best

    def for_the_average(
        self, numbers: Indices, to_come: Values, space: Workspace
    ) -> tuple[Steps, Values]:
        """Each outcome's step, and its chance for a player who always makes a hint's first move.

        The workspace is in single precision.
        """
        outcomes, count = self.outcomes, len(numbers)
        steps, cards = outcomes.steps(numbers), outcomes.cards(numbers)
        is_open = steps.positions != NOWHERE
        in_full = np.where(is_open, steps.earned + to_come[steps.positions], BARRED)
        # As in the solver, values near zero keep single precision's rounding well below EQUAL.
        values = (in_full - in_full.mean(axis=0, where=is_open)).astype(np.float32)
        by_box = np.empty((len(outcomes.on_card), len(HANDS), count), dtype=np.float32)
        for box, out in enumerate(by_box):
            outcomes.in_box(box, False, values, cards, out)
        boxes, finals = first_best(by_box, EQUAL)
        is_called = np.zeros(count, dtype=bool)
        if self._may_call(cards):
            uncalled = self._uncalled(values, cards, space)
            openings = [uncalled, self._called(values, cards, uncalled, 2 * EQUAL, space)]
            calls = first_best(np.vstack(openings), EQUAL)[0] - 1  # the box, or -1 for no call
            is_called = calls >= 0
            for box in set(calls[is_called].tolist()):
                called = outcomes.in_box(box, True, values, cards, by_box[0])
                is_this = calls == box
                finals[:, is_this] = called[:, is_this]
                boxes[:, is_this] = box
        hands = final_hands(finals, [Dice()], THROWS_PER_TURN, EQUAL, space)
        cells = outcomes.taken(boxes, is_called, cards) * count + np.arange(count)
        chances = np.bincount(cells.ravel(), hands.ravel(), values.size)
        return steps, chances.reshape(values.shape).astype(np.float64, copy=False)

    def _may_call(self, cards: Cards) -> bool:
        return may_call(self._rules, self._rules.rounds - int(cards.is_open[:, 0].sum()))

    def _uncalled(self, values: Values, cards: Cards, space: Workspace) -> Values:
        space.clear(values.shape[1])
        return turn_values(self.outcomes.in_best_box(values, cards, space), space)

    def _called(
        self, values: Values, cards: Cards, to_beat: Values, equal: float, space: Workspace
    ) -> Values:
        """What calling each box is worth; perhaps too low, if over `equal` short of the best."""
        at_least, at_most = np.full((2, *cards.is_open.shape), BARRED)
        at_most[cards.is_open] = np.inf
        for box, limits in self._call_limits.items():
            at_least[box], highest = np.einsum("lo,op->lp", limits.chances, values[limits.outcomes])
            at_most[box] = BARRED if limits.are_equal else highest
        to_beat = np.maximum(to_beat, at_least.max(axis=0)) - equal
        for box, may_be_best in enumerate(at_most > to_beat):
            if len(columns := np.flatnonzero(may_be_best)):
                space.clear(len(columns))
                part, hands = values.take(columns, axis=1), space.rows(len(HANDS))
                self.outcomes.in_box(box, True, part, cards.part(columns), hands)
                at_least[box, columns] = turn_values(hands, space)
        by_box: Values = at_least
        return by_box

    @cached_property
    def _call_limits(self) -> dict[int, _CallLimits]:
        """The limits for each box. A Yacht bonus or a wild joker is a second prize, so has none."""
        rules, outcomes = self._rules, self.outcomes
        boxes = [
            box
            for box, place in enumerate(outcomes.on_card.tolist())
            if rules.joker == "none" or not rules.card[place].takes_wild_dice
        ]
        if rules.has_yacht_bonus or not boxes:
            return {}
        ranked = [np.unique(outcomes.of_hands(box, True), return_inverse=True) for box in boxes]
        pays = pay_table(rules)[:, outcomes.on_card]
        hands = final_hands(pays, [Dice()], THROWS_PER_TURN, 0, Workspace(len(pays.T), np.float64))
        is_enough = np.hstack([ranks[:, None] >= np.arange(len(own)) for own, ranks in ranked])
        at_least = keep_values(THROWS_PER_TURN, is_enough * 1.0)[0][0]
        by_box = np.split(at_least, np.cumsum([len(own) for own, _ in ranked])[:-1])
        limits = {}
        for box, (own, ranks), own_at_least in zip(boxes, ranked, by_box, strict=True):
            lower, upper = np.bincount(ranks, hands[:, box]), -np.diff(own_at_least, append=0)
            are_equal = bool(np.abs(upper - lower).max() < _ROUNDING)
            limits[box] = _CallLimits(own, np.stack([lower, upper]), are_equal)
        return limits
