"""The true table: who sits there, what they throw and what it scores."""

from collections import Counter
from typing import NamedTuple

from tests.naive import SETS, naive_total, naive_turn

NAMES = (
    *("Ann", "Bob", "Cy", "Dad", "Mum", "Charlie", "Emma", "Fred", "Gran", "Harry", "Isla", "Joe"),
    *("Kate", "Lee", "Nina", "Olivia", "Priya", "Rosa", "Sam", "Tom", "Will", "Yusuf", "Zoe"),
)


class Turn(NamedTuple):
    """Dice are strings of digits. A throw starts with the dice that were kept for it."""

    throws: tuple[str, ...]
    keeps: tuple[str, ...]
    box: str
    called: bool
    points: int
    """Before doubling."""
    bonus: int

    @property
    def on_the_card(self):
        return self.points * (2 if self.called else 1)


class Table(NamedTuple):
    rule_set: str
    names: list[str]
    turns: list[list[Turn]]
    """By seat, and then by round."""
    tie_break: list[dict[int, int]]
    """For each throw, the die of every seat that is still in it."""

    def cards(self):
        """For each seat, the points and Yacht bonus of every box, and the tie-break dice."""
        return [
            {turn.box: [turn.on_the_card, turn.bonus] for turn in turns}
            | {f"die {n}": [dice[seat], 0] for n, dice in enumerate(self.tie_break) if seat in dice}
            for seat, turns in enumerate(self.turns)
        ]


class Seat(NamedTuple):
    """What has been typed for one player."""

    filled: dict[str, int]
    call: str | None = None
    throws: tuple[str, ...] = ()
    kept: str | None = None


class Moment(NamedTuple):
    """The game between two true lines."""

    rule_set: str
    names: list[str]
    seats: tuple[Seat, ...]
    waiting: tuple[int, ...]
    """The seats that may enter something. The first takes a line without a name."""
    is_tie_break: bool = False


def pays(dice, box, filled, rule_set, called):
    """The undoubled points and the bonus, or None if the dice may not go in that box."""
    return naive_turn([int(die) for die in dice], box, filled, SETS[rule_set], called)


def true_table(rng):
    rule_set = rng.choice(["calls", "calls", *SETS])
    names = rng.sample(NAMES, rng.randint(1, 8))
    turns = [_card(rng, rule_set) for _ in names]
    if rule_set != "calls":
        return Table(rule_set, names, turns, [])
    if rng.random() < 0.5:
        *shuffled, last = max(turns, key=_total)
        for seat in rng.sample(range(len(names)), min(len(names), rng.randint(2, 3))):
            turns[seat] = [*rng.sample(shuffled, len(shuffled)), last]
    return Table(rule_set, names, turns, _tie_break(rng, [_total(card) for card in turns]))


def _total(turns):
    boxes = {it.box: {"dice": [*map(int, it.throws[-1])], "called": it.called} for it in turns}
    return naive_total(boxes, SETS["calls"])[0]


def _tie_break(rng, totals):
    level, throws = [seat for seat, total in enumerate(totals) if total == max(totals)], []
    while len(level) > 1:
        throws.append(dice := {seat: rng.randint(1, 6) for seat in level})
        level = [seat for seat in level if dice[seat] == max(dice.values())]
    return throws


def _card(rng, rule_set):
    filled, turns = {}, []
    while boxes := [box for box in SETS[rule_set]["boxes"] if box not in filled]:
        called = SETS[rule_set]["calls"] and len(boxes) > 1 and rng.random() < 0.25
        throws, keeps = _throws(rng)
        choices = [rng.choice(boxes)] if called else boxes
        paid = {
            box: it for box in choices if (it := pays(throws[-1], box, filled, rule_set, called))
        }
        box = max(paid, key=lambda box: paid[box][0] + 15 * rng.random())
        filled[box] = paid[box][0]
        turns.append(Turn(throws, keeps, box, called, *paid[box]))
    return turns


def _throws(rng):
    def roll(count):
        return "".join(rng.choices("123456", k=count))

    throws, keeps = [roll(5)], []
    while len(throws) < 3 and len(set(throws[-1])) > 1 and rng.random() < 0.8:
        face, count = Counter(throws[-1]).most_common(1)[0]
        any_dice = "".join(rng.sample(throws[-1], rng.randint(0, 4)))
        keeps.append(kept := face * count if rng.random() < 0.7 else any_dice)
        throws.append(kept + roll(5 - len(kept)))
    return tuple(throws), tuple(keeps)
