"""A second way to chances, which shares nothing with the coach: dictionaries and recursion."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from tests.naive import UPPER, naive_turn

EQUAL = 1e-4


@cache
def outcomes(kept):
    """The chance of each hand after throwing the other dice."""
    falls = list(product(range(1, 7), repeat=5 - len(kept)))
    hands = Counter(tuple(sorted(kept + fall)) for fall in falls)
    return [(hand, count / len(falls)) for hand, count in hands.items()]


HANDS = [hand for hand, _ in outcomes(())]


@cache
def keeps(hand):
    """In a hint's order: more dice first, and then higher ones."""
    parts = {part for size in range(5) for part in combinations(hand, size)}
    return sorted(parts, key=lambda part: (len(part), part), reverse=True)


def first_best(options):
    best = max(options.values())
    return next(move for move, value in options.items() if value >= best - EQUAL)


class Card(NamedTuple):
    open: tuple
    upper: int
    has_yacht: bool


class Seat(NamedTuple):
    card: Card
    total: int
    call: str | None = None
    dice: tuple = ()
    throws_left: int = 3


class Turn:
    """A move is a box's name or the dice to keep. `later` values what it gains and leaves."""

    def __init__(self, play, card, call, later):
        self.endings = cache(lambda hand: play.endings(card, call, hand))
        self.later = cache(later)
        self.best, self.kept = cache(self._best), cache(self._kept)

    def options(self, hand, throws_left):
        options = {box: self.later(*ending) for box, ending in self.endings(hand).items()}
        if throws_left:
            options |= {keep: self.kept(keep, throws_left) for keep in keeps(hand)}
        return options

    def _best(self, hand, throws_left):
        return max(self.options(hand, throws_left).values())

    def _kept(self, keep, throws_left):
        return sum(chance * self.best(hand, throws_left - 1) for hand, chance in outcomes(keep))

    def follow(self, dice, throws_left):
        """The chance of each ending."""
        hands = {dice: 1} if dice else dict(outcomes(()))
        ended = defaultdict(float)
        for left in range(min(throws_left, 2), -1, -1):
            thrown = defaultdict(float)
            for hand, chance in hands.items():
                move = first_best(self.options(hand, left))
                if isinstance(move, str):
                    ended[self.endings(hand)[move]] += chance
                else:
                    for later, part in outcomes(move):
                        thrown[later] += chance * part
            hands = thrown
        return ended


class Play:
    def __init__(self, rules):
        self.rules = rules
        self.for_average, self.average = cache(self._for_average), cache(self._average)
        self.to_come, self.endings = cache(self._to_come), cache(self._endings)

    def calls(self, card):
        return [None, *card.open] if self.rules["calls"] and len(card.open) > 1 else [None]

    def _endings(self, card, call, hand):
        """For each box that the hand may go in, the points gained and the card that is left."""
        rules, endings = self.rules, {}
        filled = {box: card.has_yacht for box in rules["boxes"] if box not in card.open}
        for box in [call] if call else card.open:
            if scored := naive_turn(hand, box, filled, rules, called=bool(call)):
                points, extra = scored
                upper = card.upper + (points if box in UPPER and rules["upper_bonus"] else 0)
                bonus = rules["upper_bonus"] * (card.upper < rules["upper_bonus_at"] <= upper)
                after = Card(
                    tuple(each for each in card.open if each != box),
                    min(upper, rules["upper_bonus_at"]),
                    card.has_yacht or (box == "yacht" and points > 0),
                )
                endings[box] = (points * (2 if call else 1) + extra + bonus, after)
        return endings

    def _for_average(self, card, call):
        return Turn(self, card, call, lambda gain, after: gain + self.average(after))

    def _by_call(self, card):
        return {call: self.for_average(card, call).kept((), 3) for call in self.calls(card)}

    def _average(self, card):
        return max(self._by_call(card).values()) if card.open else 0

    def _to_come(self, card):
        return self.spread(Seat(card, 0))

    def spread(self, seat):
        """The chance of each final total, in play for the average."""
        if not seat.card.open:
            return {seat.total: 1}
        call = seat.call if seat.call or seat.dice else first_best(self._by_call(seat.card))
        endings = self.for_average(seat.card, call).follow(seat.dice, seat.throws_left)
        spread = defaultdict(float)
        for (gain, after), chance in endings.items():
            for points, part in self.to_come(after).items():
                spread[seat.total + gain + points] += chance * part
        return spread

    def for_goal(self, seat, reward):
        """What each move is worth, given the reward for each final total. A call is its box."""

        def turn(card, total, call):
            return Turn(self, card, call, lambda gain, after: worth(after, total + gain))

        @cache
        def worth(card, total):
            if not card.open:
                return reward(total)
            return max(turn(card, total, call).kept((), 3) for call in self.calls(card))

        if seat.dice:
            return turn(seat.card, seat.total, seat.call).options(seat.dice, seat.throws_left)
        calls = [seat.call] if seat.call else self.calls(seat.card)
        return {call: turn(seat.card, seat.total, call).kept((), 3) for call in calls}

    def bounds(self, seat):
        """The lowest and highest final totals, by trying everything."""

        @cache
        def to_come(card, call=None, hands=tuple(HANDS), is_free=True):
            if not card.open:
                return 0, 0
            calls = self.calls(card) if is_free else [call]
            endings = {
                ending
                for made in calls
                for hand in hands
                for ending in self.endings(card, made, hand).values()
            }
            totals = [gain + points for gain, after in endings for points in to_come(after)]
            return min(totals), max(totals)

        hands = tuple(HANDS) if seat.throws_left else (seat.dice,)
        ends = to_come(seat.card, seat.call, hands, not (seat.call or seat.dice))
        return tuple(seat.total + points for points in ends)


def share(total, rivals):
    """That total's expected share of the win, against those spreads."""
    by_sharers = {1: 1.0}
    for spread in rivals:
        below = sum(chance for points, chance in spread.items() if points < total)
        grown = defaultdict(float)
        for sharers, chance in by_sharers.items():
            grown[sharers] += chance * below
            grown[sharers + 1] += chance * spread.get(total, 0)
        by_sharers = grown
    return sum(chance / sharers for sharers, chance in by_sharers.items())
