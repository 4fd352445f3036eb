"""Where a card will stand once the turn in progress is over, in play for the average."""

from typing import NamedTuple

import numpy as np

from scorekeeper.coach.advice import EQUAL, Coach
from scorekeeper.coach.arrays import Indices, Values, Workspace
from scorekeeper.coach.bounds import placed_at_once
from scorekeeper.coach.keeps import final_hands, first_best
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Player


class Prospect(NamedTuple):
    """For each outcome. Between turns there is one, which earns nothing."""

    positions: Indices
    earned: Indices
    chances: Values

    def average_to_come(self, coach: Coach) -> float:
        return float(self.chances @ (self.earned + coach.to_come[self.positions]))


def prospect_of(coach: Coach, player: Player) -> Prospect:
    if not player.mid_turn:
        position = coach.positions.number_of(player)
        return Prospect(np.array([position]), np.array([0]), np.ones(1))
    endings = coach.endings(player, player.call)
    to_come = endings.where_allowed(endings.earned + coach.to_come[endings.positions])
    columns, finals = first_best(to_come.T, EQUAL)
    kept, throws = Dice(), THROWS_PER_TURN
    if player.out_of_time:  # nothing is known of the dice, so they count as one throw
        columns, throws = placed_at_once(endings, coach.rules), 1
    elif player.throws:  # as if all five were kept for that throw, which then changed nothing
        kept, throws = player.throws[-1].dice, THROWS_PER_TURN - len(player.throws) + 1
    hands = final_hands(finals[:, None], [kept], throws, EQUAL, Workspace(1, np.float64))[:, 0]
    outcomes: dict[tuple[int, int], float] = {}
    rows = np.flatnonzero(hands)
    positions, earned = (each[rows, columns[rows]] for each in (endings.positions, endings.earned))
    for *outcome, chance in zip(
        positions.tolist(), earned.tolist(), hands[rows].tolist(), strict=True
    ):
        key = outcome[0], outcome[1]
        outcomes[key] = outcomes.get(key, 0) + chance
    positions, earned = np.array(list(outcomes)).T
    return Prospect(positions, earned, np.array(list(outcomes.values())))
