"""One player's card and turn in the model. Dice are sorted strings, such as "14444"."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tests.naive import BOXES, naive_score, naive_total

HANDS = ["".join(faces) for faces in combinations_with_replacement("123456", 5)]


class RefusedError(Exception):
    pass


class UnknownError(Exception):
    """The model does not say what the entry does, so it is not made."""


def require(condition):
    if not condition:
        raise RefusedError


def know(condition):
    if not condition:
        raise UnknownError


def digits(dice):
    return [int(die) for die in dice]


def is_five_alike(dice):
    return len(set(dice)) == 1


def holds(dice, kept):
    return Counter(kept) <= Counter(dice)


@cache
def _hands_by_points(box, rules_in_json):
    rules, found = json.loads(rules_in_json), {}
    for hand in HANDS:
        found.setdefault(naive_score(digits(hand), box, rules), []).append(hand)
    return found


class Turn(NamedTuple):
    box: str
    throws: tuple = ()
    points: int | None = None
    """Before doubling. None if the last throw is what was scored."""
    called: bool = False
    said_five_alike: bool = False
    is_copied: bool = False
    before: tuple = (False, 0, (), False)
    """Before its last entry: whether it was called, how many throws, the keeps, and if late."""

    @property
    def dice(self):
        return self.throws[-1] if self.points is None else ""


@dataclass
class Player:
    name: str
    arrival: int
    rules: dict
    turns: tuple = ()
    copied_bonus: int = 0
    call: str | None = None
    throws: tuple = ()
    keeps: tuple = ()
    """Each is how many throws came before it, and its dice."""
    late: bool = False
    left: bool = False
    tiebreak: tuple = ()

    def pays(self, dice, box):
        return naive_score(digits(dice), box, self.rules)

    def hands_by_points(self, box):
        return _hands_by_points(box, json.dumps(self.rules))

    def paid_for(self, turn):
        return self.pays(turn.dice, turn.box) if turn.dice else turn.points

    def card(self):
        return {
            turn.box: {
                "dice": digits(turn.dice),
                "called": turn.called,
                "points": self.paid_for(turn) * (1 + turn.called),
            }
            for turn in self.turns
        }

    def total_and_yacht_bonus(self):
        said = [turn.box for turn in self.turns if turn.said_five_alike]
        return [it + self.copied_bonus for it in naive_total(self.card(), self.rules, said)]

    @property
    def total(self):
        return self.total_and_yacht_bonus()[0]

    @property
    def open_boxes(self):
        filled = [turn.box for turn in self.turns]
        return [box for box in BOXES if box not in filled]

    @property
    def mid_turn(self):
        return bool(self.call or self.throws or self.late)

    @property
    def kept(self):
        return next((dice for at, dice in reversed(self.keeps) if at == len(self.throws)), None)

    def has_yacht(self, before=None):
        return any(turn.box == "yacht" and self.paid_for(turn) for turn in self.turns[:before])

    def may_call(self, box):
        return self.rules["calls"] and box in self.open_boxes and len(self.turns) < 11

    def set_throws(self, throws):
        self.throws = throws
        self.keeps = tuple(
            (at, dice)
            for at, dice in self.keeps
            if throws[at - 1 :] and holds(throws[at - 1], dice)
        )

    def ending_in(self, dice):
        """The same dice again are the same throw, unless some were kept in between."""
        if self.throws[-1:] == (dice,) and self.kept is None:
            return self.throws
        require(len(self.throws) < 3)
        return (*self.throws, dice)

    def by_points(self, box, throws, points, said_five_alike=False, as_written=False):
        """Points are the last throw's if it pays them, and otherwise a further throw's."""
        hands = self.hands_by_points(box).get(points, [])
        possible = [hand for hand in hands if is_five_alike(hand) or not said_five_alike]
        if throws and throws[-1] in possible:
            return Turn(box, throws)
        require(possible and len(throws) < 3)
        if len(hands) == 1 and is_five_alike(hands[0]) and not as_written:
            return Turn(box, (*throws, hands[0]))
        return Turn(box, throws, points, said_five_alike=said_five_alike)

    def fill(self, turn):
        require(turn.box in self.open_boxes and self.call in (None, turn.box))
        before = bool(self.call), len(self.throws), self.keeps, self.late
        self.turns += (turn._replace(called=turn.called or bool(self.call), before=before),)
        self.call, self.throws, self.keeps, self.late = None, (), (), False

    def place(self, throws):
        most = max(self.pays(throws[-1], box) for box in self.open_boxes)
        level = [box for box in self.open_boxes if self.pays(throws[-1], box) == most]
        best = min(level, key=lambda box: max(self.hands_by_points(box)))
        self.fill(Turn(self.call or best, throws))

    def take_back(self):
        if self.kept is not None:
            self.keeps = self.keeps[:-1]
        elif self.throws:
            self.throws = self.throws[:-1]
        elif self.late:
            self.late = False
        elif self.call:
            self.call = None
        else:
            require(self.turns)
            know(not self.turns[-1].is_copied)
            self.turns, turn = self.turns[:-1], self.turns[-1]
            was_called, thrown, self.keeps, self.late = turn.before
            self.call = turn.box if turn.called and (was_called or thrown) else None
            self.set_throws(turn.throws[:thrown])

    def round_of(self, box):
        require(box not in self.open_boxes)
        return [turn.box for turn in self.turns].index(box)

    def set_round(self, at, *turns):
        """Put a turn, or none, in the place of that round's."""
        self.turns = (*self.turns[:at], *turns, *self.turns[at + 1 :])

    def corrected(self, turn, box, dice=None, points=None, bonus=None):
        """The turn in that box, with whichever of the others is given."""
        earlier = turn.throws[:-1] if turn.dice else turn.throws
        if dice:
            is_restated = not turn.dice and earlier[-1:] == (dice,)
            require(is_restated or len(earlier) < 3)
            new = Turn(box, earlier if is_restated else (*earlier, dice))
        elif turn.dice and points in (None, self.pays(turn.dice, box)):
            new = Turn(box, turn.throws)
        else:
            points = turn.points if points is None else points
            if bonus is None:
                five_alike_pays = [self.pays(face * 5, box) for face in "123456"]
                bonus = turn.said_five_alike and points in five_alike_pays
            new = self.by_points(box, earlier, points, bonus, as_written=turn.is_copied)
        was_called, thrown, *rest = turn.before
        before = was_called, min(thrown, len(new.throws)), *rest
        return new._replace(called=turn.called, is_copied=turn.is_copied, before=before)
