from functools import cache

import numpy as np

from scorekeeper.coach.answers import Goal
from scorekeeper.coach.chances.distributions import Predictor, exact_table
from scorekeeper.coach.chances.wins import chances_of
from scorekeeper.coach.hints import hint_for_goal
from scorekeeper.coach.solver.induction import solve
from scorekeeper.coach.solver.moves import Coach
from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import upper_sum
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import play_is_over
from tests.games import enter, table
from tests.naive import BOXES

solved = cache(solve)


def coach_for(log):
    return Coach(log.game.rules, solved(log.game.rules))


def _predictor(game):
    return Predictor(Coach(game.rules, solved(game.rules)))


def _unwatched(done, total):
    pass


def chances_in(game, target=None):
    return chances_of(_predictor(game), game, target, _unwatched)


def chances_by_move(game, seat, target=None, predictor=None):
    return hint_for_goal(
        predictor or _predictor(game), game, seat, Goal(target), _unwatched
    ).chances


def predictor_of(coach, player):
    """It knows one card's distribution alone, and need not work that out again."""
    position = np.array([coach.positions.number_of(player)])
    return Predictor(coach, exact_table(coach, position, np.inf, _unwatched))


def play_out(log, rng, advise):
    """Fills every card with fair dice, making the first move that `advise(game, seat)` lists."""
    while not play_is_over(log.game):
        seat = who_is_up(log.game)
        move = next(iter(advise(log.game, seat)))
        if move.action == "score":
            log.enter(events.Scored(seat, None, move.box))
            continue
        if move.action == "call" and not log.game.players[seat].call:
            log.enter(events.Called(seat, move.box))
        thrown = rng.choices(range(1, 7), k=5 - len(move.keep or ()))
        log.enter(events.Threw(seat, Throw([*(move.keep or ()), *thrown], move.keep)))
    return log.game


def situation(player):
    """All that a player's best move depends on, apart from their total."""
    dice = player.throws[-1].dice if player.throws else None
    card = tuple(player.open_boxes), upper_sum(player), player.has_yacht
    return card, player.call, dice, len(player.throws)


def for_the_average(coach):
    """Advice for `play_out`, which asks the coach once about each situation."""
    advised = {}

    def advise(game, seat):
        key = situation(game.players[seat])
        if key not in advised:
            advised[key] = coach.hint(game.players[seat])
        return advised[key]

    return advise


def late_lines(leaving, card=BOXES):
    """Lines in which everyone throws the same, until only their given boxes are open."""
    filled = [[box for box in card if box not in boxes.split()] for boxes in leaving.values()]
    return [
        f"{name} 12346 {box}"
        for boxes in zip(*filled, strict=True)
        for name, box in zip(leaving, boxes, strict=True)
    ]


def late_game(leaving, rules="calls", **settings):
    log = table(list(leaving), rules, **settings)
    return enter(log, *late_lines(leaving, [box.key for box in log.game.rules.card]))
