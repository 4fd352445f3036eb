"""Hints: a player's moves, ranked for the average or for a goal, and what each keep is for."""

from contextlib import suppress

import numpy as np

from scorekeeper.coach.answers import Goal, Hint, Move
from scorekeeper.coach.chances.distributions import Predictor
from scorekeeper.coach.chances.to_win import TooEarlyError, chances_by_move
from scorekeeper.coach.solver.arrays import Values, Workspace, first_best
from scorekeeper.coach.solver.lattice import final_hands
from scorekeeper.coach.solver.moves import Coach, Worth, endings_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.order import require_present, who_is_up
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import play_is_over
from scorekeeper.errors import IllegalError, YachtError, illegal
from scorekeeper.session import Progress

_MOST_BOXES = 2
_BEST_PART = 1 / 3
_LEAST_PART_OF_GAIN = 0.2
_NOISE = 1e-9
"""Differences below this part of the best hand's worth are rounding."""


def seat_to_advise(game: Game, seat: int | None) -> int:
    """The seat asked about, or whoever is up, provided that they have a choice to make."""
    if game.is_result:
        raise illegal("only_totals")
    if seat is None:
        if play_is_over(game):
            raise IllegalError("Every card is finished; review shows how they were played.")
        seat = who_is_up(game)
    require_present(game, seat)
    player = game.players[seat]
    if game.has_played_out(player):
        raise IllegalError(f"{player.name}'s card is finished; review shows how it was played.")
    if player.out_of_time:
        raise IllegalError(
            f"Time is up, so {player.name} has nothing to choose; enter the dice as they lie."
        )
    return seat


def hint_for_average(coach: Coach, game: Game, seat: int) -> Hint:
    player = game.players[seat]
    options = coach.hint(player)
    boxes = likely_boxes(
        player, game.rules, list(options), coach.worth(player), _throws_left(player)
    )
    return Hint(game, player, options, boxes)


def hint_for_goal(
    predictor: Predictor, game: Game, seat: int, goal: Goal, progress: Progress
) -> Hint:
    coach, player = predictor.coach, game.players[seat]
    options = coach.hint(player)
    chances, worth = chances_by_move(predictor, game, seat, list(options), goal.target, progress)
    worth = worth or coach.worth(player)
    boxes = likely_boxes(player, game.rules, list(chances), worth, _throws_left(player))
    return Hint(game, player, options, boxes, goal, chances)


def next_hint(
    predictor: Predictor, game: Game, goal: Goal | None, progress: Progress
) -> Hint | str:
    """A hint for whoever is up, or why there is none.

    While it is too early to play for the goal, the hint is for the average.
    """
    try:
        seat = seat_to_advise(game, None)
    except YachtError as refusal:
        return str(refusal)
    if goal:
        with suppress(TooEarlyError):
            return hint_for_goal(predictor, game, seat, goal, progress)
    return hint_for_average(predictor.coach, game, seat)


def _throws_left(player: Player) -> int:
    return THROWS_PER_TURN - len(player.throws)


def likely_boxes(
    player: Player, rules: Rules, moves: list[Move], worth: Worth, throws: int
) -> dict[Move, list[Box]]:
    """For each keep, the likeliest box of its best outcomes, then those that add most to it."""
    keeps = {move: move.keep for move in moves if move.keep is not None}
    if not keeps:
        return {}
    endings, values = endings_of(player, player.call, rules), worth(player.call)
    noise = _NOISE * float(values.max())
    columns, finals = first_best(values.T, noise)
    by_keep = np.repeat(finals[:, None], len(keeps), axis=1)
    space = Workspace(len(keeps), np.float64)
    hands = final_hands(by_keep, list(keeps.values()), throws, noise, space)
    pays = endings.paid[np.arange(len(columns)), columns] > 0
    boxes = {}
    for move, chances in zip(keeps, hands.T, strict=True):
        likeliest = np.bincount(columns, _best_outcomes(chances, finals) * pays)
        gains = np.bincount(columns, chances * pays * (finals - chances @ finals - noise).clip(0))
        richest = np.argsort(-gains, kind="stable")
        found = richest[gains[richest] > _LEAST_PART_OF_GAIN * gains.sum()].tolist()
        if likeliest.any():
            found.insert(0, int(likeliest.argmax()))
        boxes[move] = [endings.boxes[at] for at in dict.fromkeys(found)][:_MOST_BOXES]
    return boxes


def _best_outcomes(chances: Values, finals: Values) -> Values:
    """The chances of the best hands, as far as they add up to the best part of all outcomes."""
    order = np.argsort(-finals, kind="stable")
    kept = np.empty_like(chances)
    kept[order] = np.diff(chances[order].cumsum().clip(max=_BEST_PART), prepend=0)
    return kept
