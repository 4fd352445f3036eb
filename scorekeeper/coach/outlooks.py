"""Each player's chance to win, if everyone plays for their best average from here on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.bounds import Bounds, bounds_of
from scorekeeper.coach.chance import CERTAINTY, NO_CHANCE, SLIGHT, Chance
from scorekeeper.coach.forecasts import Forecast, Forecaster
from scorekeeper.coach.shares import shares_of
from scorekeeper.coach.workers import Progress
from scorekeeper.engine.dice import FACES
from scorekeeper.engine.game import Game, Player, total
from scorekeeper.engine.standings import cards_are_full, contenders, owing_a_die


class Outlook(NamedTuple):
    player: Player
    total: int
    expected: float
    most: int
    win: Chance
    reach: Chance | None


class Chances(NamedTuple):
    game: Game
    outlooks: list[Outlook]
    """In seat order."""
    target: int | None
    margin: float
    """Zero if they are exact."""


def chances_of(
    forecaster: Forecaster, game: Game, target: int | None = None, progress: Progress | None = None
) -> Chances:
    seated = [game.players[seat] for seat in game.seated]
    forecasts = dict(zip(game.seated, forecaster.forecasts(seated, progress), strict=True))
    bounds = [bounds_of(forecaster.coach, player) for player in game.players]
    if cards_are_full(game):
        wins = _at_the_end(game)
    else:
        in_play = wins_of(list(forecasts.values()), [bounds[seat] for seat in game.seated])
        wins = dict(zip(game.seated, in_play, strict=True))
    outlooks = []
    for seat, player in enumerate(game.players):
        so_far, forecast = total(player, game.rules), forecasts.get(seat)
        outlooks.append(
            Outlook(
                player,
                so_far,
                forecast.expected if forecast else float(so_far),
                bounds[seat].most,
                wins.get(seat, NO_CHANCE),
                None if target is None else _reach(forecast, bounds[seat], target),
            )
        )
    return Chances(game, outlooks, target, max(each.margin for each in forecasts.values()))


def wins_of(forecasts: Sequence[Forecast], bounds: Sequence[Bounds]) -> list[Chance]:
    shares = shares_of([each.chances for each in forecasts])
    is_estimate = any(each.margin for each in forecasts)
    wins = []
    for at, (share, own) in enumerate(zip(shares, bounds, strict=True)):
        rivals = [*bounds[:at], *bounds[at + 1 :]]
        if all(own.least > rival.most for rival in rivals):
            wins.append(CERTAINTY)
        elif any(own.most < rival.least for rival in rivals):
            wins.append(NO_CHANCE)
        else:
            wins.append(_in_doubt(share, sum(shares[:at] + shares[at + 1 :]), is_estimate))
    return wins


def _reach(forecast: Forecast | None, bounds: Bounds, target: int) -> Chance:
    if bounds.least >= target:
        return CERTAINTY
    if bounds.most < target or forecast is None:
        return NO_CHANCE
    short, enough = np.split(forecast.chances, [target])
    return _in_doubt(float(enough.sum()), float(short.sum()), bool(forecast.margin))


def _in_doubt(chance: float, against: float, is_estimate: bool) -> Chance:
    if is_estimate:
        return Chance(min(max(chance, SLIGHT), 1 - SLIGHT))
    return Chance(min(chance, 1 - SLIGHT) if against else 1.0)


def _at_the_end(game: Game) -> dict[int, Chance]:
    """A tie-break is one more contest, in which a die that is still owed may show any face."""
    seats, owing = contenders(game), owing_a_die(game)
    if len(seats) == 1:
        return {seats[0]: CERTAINTY}
    if not owing:
        return dict.fromkeys(seats, Chance(1 / len(seats)))
    thrown = {seat: game.players[seat].tie_break_dice[-1] for seat in seats if seat not in owing}
    faces = np.array(FACES)
    dice: list[Values] = [
        (faces == thrown[seat]) * 1.0 if seat in thrown else np.full(len(FACES), 1 / len(FACES))
        for seat in seats
    ]
    shares = zip(seats, shares_of(dice), strict=True)
    return {seat: Chance(share) if share else NO_CHANCE for seat, share in shares}
