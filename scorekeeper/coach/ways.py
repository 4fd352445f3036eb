"""The ways in which a turn can fill a box, and where each leads from many positions at once.

The average needs only the mean of the points to come. A chance needs them told apart, so here a
way is a box, what the dice pay there, whether they could earn the Yacht bonus, and the call.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Flags, Indices, Values
from scorekeeper.coach.lattice import FIVE_ALIKE_ROWS
from scorekeeper.coach.pays import pay_table, wild_pay_table
from scorekeeper.coach.positions import positions_of
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.dice import FACES
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR

BARRED = -1e9
"""The value of a way that cannot be taken: too low ever to be the best."""


class Steps(NamedTuple):
    """By way and position."""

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

    def part(self, columns: Indices | slice) -> "Cards":
        return Cards(*(each[..., columns] for each in self))


class Ways:
    def __init__(self, rules: Rules, on_card: Sequence[int]) -> None:
        """Only for the boxes at those places on the card. Here a box is its index among them."""
        self.rules, self.positions = rules, positions_of(rules)
        self.on_card = np.array(on_card, dtype=np.intp)
        wild = pay_table(rules)[FIVE_ALIKE_ROWS] if rules.joker == "none" else wild_pay_table(rules)
        pays = np.vstack([pay_table(rules), wild]).astype(np.intp).T[self.on_card]
        earns_extra = np.zeros_like(pays)
        earns_extra[:, -2 * len(FACES) :] = rules.has_yacht_bonus  # five alike, plain and wild
        shape = rules.rounds, pays.max(initial=0) + 1, 2
        keys = np.ravel_multi_index((self.on_card[:, None], pays, earns_extra), shape)
        different, ways = np.unique(keys.ravel(), return_inverse=True)
        self._box, self._paid, self._earns_extra = np.unravel_index(different[:, None], shape)
        self._of_hands, self._of_wild = np.split(ways.reshape(keys.shape), [-len(FACES)], axis=1)
        self.uncalled = len(different)
        """How many there are without a call. The same with a call follow, if the rules allow."""

    @property
    def most_earned(self) -> int:
        """No turn earns more."""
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
        """The way that each hand takes into the box, unless it is wild."""
        ways: Indices = self._of_hands[box] + (self.uncalled if called else 0)
        return ways

    def taken(self, boxes: Indices, called: Flags, cards: Cards) -> Indices:
        """The way of each hand (row) in each position, given the box that it goes in."""
        hands = np.arange(len(boxes))[:, None]
        ways: Indices = self._of_hands.take(boxes * len(boxes) + hands)
        as_wild = self._of_wild[boxes[FIVE_ALIKE_ROWS], np.arange(len(FACES))[:, None]]
        ways[FIVE_ALIKE_ROWS] = np.where(cards.is_wild, as_wild, ways[FIVE_ALIKE_ROWS])
        ways += np.where(called, self.uncalled, 0)
        return ways

    def in_box(self, box: int, called: bool, values: Values, cards: Cards, out: Values) -> Values:
        """What each hand is worth in the box, given what each way is worth."""
        values.take(self.of_hands(box, called), axis=0, out=out, mode="clip")
        if self.rules.joker != "none":
            as_wild = values[self._of_wild[box] + (self.uncalled if called else 0)]
            five_alike = np.where(cards.is_wild, as_wild, out[FIVE_ALIKE_ROWS])
            out[FIVE_ALIKE_ROWS] = np.where(called | cards.may_go[box], five_alike, BARRED)
        return out


def ways_from(rules: Rules, numbers: Indices) -> Ways:
    """For the boxes that are open in any of those positions."""
    is_open = positions_of(rules).open_boxes(numbers).any(axis=1)
    return Ways(rules, np.flatnonzero(is_open).tolist())
