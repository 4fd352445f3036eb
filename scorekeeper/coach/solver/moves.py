"""One player's turn: how it can end, and what each move that is open to them is worth."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.answers import Move, Options
from scorekeeper.coach.solver.arrays import Flags, Indices, Values
from scorekeeper.coach.solver.lattice import ROW, keep_values, keeps_of, value_of
from scorekeeper.coach.solver.positions import pay_table, positions_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import FIVE_ALIKE, THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Player, pays_for, total, yacht_bonus_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR, best_paying
from scorekeeper.engine.turns import may_call

EQUAL = 1e-4
"""Averages this close are the same: the solver's rounding is well below it."""

Worth = Callable[[Box | None], Values]
"""Given the call, what each hand (row) is worth in each box (column): the called one, or else
those that are open. It is minus infinity where a joker may not go.
"""


class Endings(NamedTuple):
    """How a turn can end. Each array has a row for each hand, and a column for each box."""

    boxes: list[Box]
    paid: Indices
    """What the box would show."""
    earned: Indices
    """The same with any bonus."""
    positions: Indices
    """Where the card then stands."""
    is_allowed: Flags
    """False where a joker may not go."""

    def where_allowed(self, values: Values) -> Values:
        return np.where(self.is_allowed, values, -np.inf)

    def placed_at_once(self, rules: Rules) -> Indices:
        """The column that each hand goes in once time is up."""
        columns = []
        for paid, is_allowed in zip(self.paid.tolist(), self.is_allowed.tolist(), strict=True):
            pays = {box: paid[at] for at, box in enumerate(self.boxes) if is_allowed[at]}
            columns.append(self.boxes.index(best_paying(pays, rules)))
        return np.array(columns)


def endings_of(player: Player, call: Box | None, rules: Rules) -> Endings:
    """The endings in the called box, or else in those that are open, as the engine scores them."""
    return _endings(player.between_turns(player.turns)._replace(call=call), rules)


@lru_cache(maxsize=128)  # a hint asks for the same ones several times, and so does a review
def _endings(player: Player, rules: Rules) -> Endings:
    boxes = [player.call] if player.call else player.open_boxes
    columns = [rules.card.index(box) for box in boxes]
    in_every_box = _in_every_box(positions_of(rules).number_of(player), rules)
    undoubled, after, earned = (each.take(columns, axis=1) for each in in_every_box)
    paid = undoubled * CALL_FACTOR if player.call else undoubled
    is_allowed = np.ones(paid.shape, dtype=bool)
    if rules.joker != "none" or rules.has_yacht_bonus:
        for hand in FIVE_ALIKE:
            allowed = pays_for(player, hand, rules)
            is_allowed[ROW[hand]] = [box in allowed for box in boxes]
            paid[ROW[hand]] = [allowed.get(box, 0) for box in boxes]
            earned[ROW[hand]] += yacht_bonus_for(player, hand, rules)
    return Endings(boxes, paid, earned + paid, after, is_allowed)


@lru_cache(maxsize=1)  # each call that is open asks in turn
def _in_every_box(position: int, rules: Rules) -> tuple[Indices, Indices, Indices]:
    """By hand and box: its points, where that leads, and the upper bonus that it wins."""
    undoubled = pay_table(rules).astype(np.intp)
    boxes = np.arange(rules.rounds)
    return undoubled, *positions_of(rules).after(np.array(position), boxes, undoubled)


def calls_open_to(player: Player, rules: Rules) -> list[Box | None]:
    """The calls that the player's turn can still end under. None is no call."""
    if player.mid_turn or not may_call(rules, len(player.turns)):
        return [player.call]
    return [None, *player.open_boxes]


def options_now(player: Player, rules: Rules, worth: Worth) -> Options:
    """The moves that are open to the player, unranked."""
    if player.throws:
        throws_left = THROWS_PER_TURN - len(player.throws)
        return _after_throw(player, player.call, player.throws[-1].dice, throws_left, worth)
    calls = calls_open_to(player, rules)
    finals = np.column_stack([worth(call).max(axis=1) for call in calls])
    averages = value_of(Dice(), keep_values(THROWS_PER_TURN, finals))
    return dict(zip(map(call_move, calls), averages.tolist(), strict=True))


def call_move(call: Box | None) -> Move:
    return Move("call", call) if call else Move("no_call")


def _after_throw(
    player: Player, call: Box | None, dice: Dice, throws_left: int, worth: Worth
) -> Options:
    finals = worth(call)
    scores = [Move("score", box) for box in ([call] if call else player.open_boxes)]
    values = zip(scores, finals[ROW[dice]].tolist(), strict=True)
    options = {move: value for move, value in values if value > -np.inf}
    if throws_left:
        by_size = keep_values(throws_left, finals.max(axis=1, keepdims=True))
        for keep in keeps_of(dice)[1:]:  # keeping all five is stopping to score
            options[Move("keep", keep=keep)] = float(value_of(keep, by_size)[0])
    return options


def best_first(options: Options, lowest_equal: Callable[[float], float]) -> Options:
    """Rank the options. Equal ones get the very same figure, and keep the order they came in."""
    level, levelled = None, {}
    for move in sorted(options, key=lambda move: -options[move]):
        if level is None or options[move] < lowest_equal(level):
            level = options[move]
        levelled[move] = level
    return {move: levelled[move] for move in sorted(options, key=lambda move: -levelled[move])}


class Coach:
    """Best play for the average. Its options are expected final totals, the best first."""

    def __init__(self, rules: Rules, table: Values) -> None:
        """Take the solver's table for those rules."""
        self.rules = rules
        self.positions = positions_of(rules)
        self.to_come = table.ravel()
        """The average points still to come, by the position's number."""

    def expected(self, player: Player) -> float:
        """The final total under best play, from the start of the player's next turn."""
        return total(player, self.rules) + float(self.to_come[self.positions.number_of(player)])

    def hint(self, player: Player) -> Options:
        return _ranked(options_now(player, self.rules, self.worth(player)))

    def before_throw(self, player: Player) -> Options:
        return self.hint(player.between_turns(player.turns))

    def after_throw(
        self, player: Player, call: Box | None, dice: Dice, throws_left: int
    ) -> Options:
        return _ranked(_after_throw(player, call, dice, throws_left, self.worth(player)))

    def worth(self, player: Player) -> Worth:
        return partial(self._final_totals, player)

    def _final_totals(self, player: Player, call: Box | None) -> Values:
        endings = endings_of(player, call, self.rules)
        so_far = total(player, self.rules) + endings.earned
        return endings.where_allowed(so_far + self.to_come[endings.positions])


def _ranked(options: Options) -> Options:
    return best_first(options, lambda best: best - EQUAL)
