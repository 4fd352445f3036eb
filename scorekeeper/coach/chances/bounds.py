"""The lowest and highest totals that a card can still reach, by any dice and any legal play."""

from typing import NamedTuple

import numpy as np

from scorekeeper.coach.solver.lattice import ROW
from scorekeeper.coach.solver.moves import endings_of
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import Player, Turn, total
from scorekeeper.engine.limits import least_to_come, most_to_come
from scorekeeper.engine.rules import Rules


class Bounds(NamedTuple):
    least: int
    most: int


def bounds_of(player: Player, rules: Rules) -> Bounds:
    so_far = total(player, rules)
    if player.left:
        return Bounds(so_far, so_far)
    afterwards = _after_turn(player, rules) if player.mid_turn else [(0, player)]
    return Bounds(
        so_far + min(earned + least_to_come(after, rules) for earned, after in afterwards),
        so_far + max(earned + most_to_come(after, rules) for earned, after in afterwards),
    )


def _after_turn(player: Player, rules: Rules) -> list[tuple[int, Player]]:
    """What the turn in progress can still earn, each with the card that it would leave."""
    endings = endings_of(player, player.call, rules)
    rows, columns = np.nonzero(endings.is_allowed)
    if player.out_of_time:
        rows, columns = np.arange(len(endings.paid)), endings.placed_at_once(rules)
    elif len(player.throws) == THROWS_PER_TURN:
        is_on_the_table = rows == ROW[player.throws[-1].dice]
        rows, columns = rows[is_on_the_table], columns[is_on_the_table]
    scores = np.column_stack([columns, endings.paid[rows, columns], endings.earned[rows, columns]])
    afterwards = []
    for column, paid, earned in set(map(tuple, scores.tolist())):
        turn = Turn(endings.boxes[column], (), bool(player.call), paid)
        afterwards.append((earned, player.between_turns((*player.turns, turn))))
    return afterwards
