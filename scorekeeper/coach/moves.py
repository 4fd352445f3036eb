"""The moves open to a player, each with what it is worth: an average total, or a chance."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.lattice import ROW, keep_values_with, keeps_of, value_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Player
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.turns import may_call


class Move(NamedTuple):
    action: Literal["call", "no_call", "keep", "score"]
    box: Box | None = None
    keep: Dice | None = None


Options = dict[Move, float]

Worth = Callable[[Box | None], Values]
"""Given the call, what each hand (row) is worth in each box (column): the called one, or else
those that are open. It is minus infinity where a joker may not go.
"""


def open_now(player: Player, rules: Rules, worth: Worth) -> Options:
    if player.throws:
        throws_left = THROWS_PER_TURN - len(player.throws)
        return after_throw(player, player.call, player.throws[-1].dice, throws_left, worth)
    if player.call:
        return _from_the_start([Move("call", player.call)], worth)
    return before_throw(player, rules, worth)


def before_throw(player: Player, rules: Rules, worth: Worth) -> Options:
    moves = [Move("no_call")]
    if may_call(rules, len(player.turns)):
        moves += [Move("call", box) for box in player.open_boxes]
    return _from_the_start(moves, worth)


def _from_the_start(moves: list[Move], worth: Worth) -> Options:
    finals = np.column_stack([worth(move.box).max(axis=1) for move in moves])
    averages = value_of(Dice(), keep_values_with(THROWS_PER_TURN, finals))
    return dict(zip(moves, averages.tolist(), strict=True))


def after_throw(
    player: Player, call: Box | None, dice: Dice, throws_left: int, worth: Worth
) -> Options:
    finals = worth(call)
    scores = [Move("score", box) for box in ([call] if call else player.open_boxes)]
    values = zip(scores, finals[ROW[dice]].tolist(), strict=True)
    options = {move: value for move, value in values if value > -np.inf}
    if throws_left:
        by_size = keep_values_with(throws_left, finals.max(axis=1, keepdims=True))
        for keep in keeps_of(dice)[1:]:  # keeping all five is stopping to score
            options[Move("keep", keep=keep)] = float(value_of(keep, by_size)[0])
    return options


def best_first(options: Options, lowest_equal: Callable[[float], float]) -> Options:
    """Equal moves get the very same figure, and keep the order they came in."""
    level, levelled = None, {}
    for move in sorted(options, key=lambda move: -options[move]):
        if level is None or options[move] < lowest_equal(level):
            level = options[move]
        levelled[move] = level
    return {move: levelled[move] for move in sorted(options, key=lambda move: -levelled[move])}
