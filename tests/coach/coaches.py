from functools import cache

from scorekeeper.coach.advice import Coach
from scorekeeper.coach.solver import solve

solved = cache(solve)


def coach_for(log):
    return Coach(log.game.rules, solved(log.game.rules))
