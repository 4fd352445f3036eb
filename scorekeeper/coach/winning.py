"""Best play to win, or to reach a target: the chance that each move leaves."""

import math
from typing import NamedTuple

import numpy as np

from scorekeeper.coach import moves
from scorekeeper.coach.advice import Coach
from scorekeeper.coach.arrays import Values
from scorekeeper.coach.bounds import Bounds, bounds_of
from scorekeeper.coach.chance import CERTAINTY, NO_CHANCE, SLIGHT, Chance
from scorekeeper.coach.forecasts import Forecaster
from scorekeeper.coach.goals import GoalSolver
from scorekeeper.coach.moves import Move, Options, Worth
from scorekeeper.coach.shares import share_by_total
from scorekeeper.coach.ways import Ways
from scorekeeper.coach.workers import Progress
from scorekeeper.engine.game import Game, Player, total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.turns import may_call
from scorekeeper.errors import IllegalError

_MOST_STATES = 400_000
"""With an upper bonus, about two seconds' work. A count, so that every machine answers alike."""
_EQUAL = 1e-9
"""Chances that differ by less than this part of themselves are the same."""
_IF_RIVALS_BLUNDER = 1e-150
"""What a total is worth that can win, but never against rivals who play for their average."""


class TooEarlyError(IllegalError):
    """An exact answer would take too long."""


class ForGoal(NamedTuple):
    chances: dict[Move, Chance]
    """The best first. Equal chances stand in the order of their averages."""
    worth: Worth | None
    """None if no move can make any difference."""


def play_for_goal(
    forecaster: Forecaster,
    game: Game,
    seat: int,
    target: int | None,
    progress: Progress | None = None,
) -> ForGoal:
    """Without a target, the goal is to win."""
    coach, player = forecaster.coach, game.players[seat]
    others = [game.players[each] for each in game.seated if each != seat]
    rivals = others if target is None else []
    own, theirs = bounds_of(coach, player), [bounds_of(coach, rival) for rival in rivals]
    needed = max((each.least for each in theirs), default=target or 0)
    sure_total = max((each.most + 1 for each in theirs), default=target or 0)
    by_average = coach.hint(player)
    if own.most < needed or own.least >= sure_total:
        settled = NO_CHANCE if own.most < needed else CERTAINTY
        return ForGoal(dict.fromkeys(by_average, settled), None)
    at_any_cost = all(len(each.open_boxes) <= _most_open(game.rules) for each in [player, *rivals])
    shares = _shares_against(forecaster, rivals, own, at_any_cost, progress)
    if shares is None:
        raise _too_early(game.rules, target)
    shares[:needed] = 0
    np.maximum(shares[needed:], _IF_RIVALS_BLUNDER, out=shares[needed:])
    worth = _solved(coach, player, shares, at_any_cost, progress)
    if worth is None:
        raise _too_early(game.rules, target)
    values = moves.open_now(player, game.rules, worth)
    ranked = moves.best_first({move: values[move] for move in by_average}, _lowest_equal)
    is_near_sure = max(ranked.values()) > _lowest_equal(1) and own.most >= sure_total
    sure = _sure_moves(coach, player, sure_total, progress) if is_near_sure else set()
    chances = {move: CERTAINTY for move in by_average if move in sure}
    chances |= {move: _in_doubt(value) for move, value in ranked.items() if move not in sure}
    return ForGoal(chances, worth)


def _most_open(rules: Rules) -> int:
    """With this many boxes open, an answer is always given."""
    if not rules.upper_bonus:
        return rules.rounds
    return 8 - rules.has_yacht_bonus - rules.calls


def _too_early(rules: Rules, target: int | None) -> TooEarlyError:
    first_round = rules.rounds - _most_open(rules) + 1
    flag, whose = ("--win", "everyone is") if target is None else ("--target", "this player is")
    return TooEarlyError(
        f"With an upper bonus, hint {flag} would take too long this early. It can answer from "
        f"round {first_round}, once {whose} there, and often sooner; until then, plain hint "
        "plays for the average."
    )


def _shares_against(
    forecaster: Forecaster,
    rivals: list[Player],
    own: Bounds,
    at_any_cost: bool,
    progress: Progress | None,
) -> Values | None:
    """For each total that the player can reach; None if the rivals' spreads cost too much."""
    if not rivals:
        return np.ones(own.most + 1)
    forecasts = forecaster.exact_forecasts(rivals, at_any_cost, progress)
    if forecasts is None:
        return None
    spreads = [each.chances for each in forecasts]
    shares = share_by_total(spreads, own.most + 1)
    shares[max(map(len, spreads)) :] = 1  # exactly, so that the solver need not tell them apart
    return shares


def _solved(
    coach: Coach, player: Player, by_total: Values, at_any_cost: bool, progress: Progress | None
) -> Worth | None:
    """What the player's hands are worth, given what each final total is; None if too costly."""
    rules, to_come = coach.rules, by_total[total(player, coach.rules) :]
    enough = int(np.flatnonzero(to_come == to_come[-1])[0])
    solver = GoalSolver(
        Ways(rules, [rules.card.index(box) for box in player.open_boxes]), to_come[: enough + 1]
    )
    calls = [player.call]
    if not player.mid_turn and may_call(rules, len(player.turns)):
        calls += player.open_boxes
    endings = {call: coach.endings(player, call) for call in calls}
    if not solver.explore(list(endings.values()), math.inf if at_any_cost else _MOST_STATES):
        return None
    solver.solve(progress)
    return lambda call: solver.worth(endings[call])


def _sure_moves(
    coach: Coach, player: Player, sure_total: int, progress: Progress | None
) -> set[Move]:
    """A small risk is lost in a chance near 1, but not when it is counted from zero."""
    risks = np.append(np.full(sure_total, -1.0), 0)
    worth = _solved(coach, player, risks, True, progress)
    assert worth
    values: Options = moves.open_now(player, coach.rules, worth)
    return {move for move, risk in values.items() if risk == 0}


def _lowest_equal(best: float) -> float:
    return best * (1 - _EQUAL)


def _in_doubt(value: float) -> Chance:
    if value <= 0:
        return NO_CHANCE
    return Chance(0.0 if value <= 2 * _IF_RIVALS_BLUNDER else min(value, 1 - SLIGHT))
