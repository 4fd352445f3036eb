"""Each player's chance to win, now or through a game, if everyone plays for their best average.

A tie among k players for first place counts as 1/k of a win for each.
"""

from collections.abc import Sequence

import numpy as np

from scorekeeper.coach.answers import (
    CERTAINTY,
    NO_CHANCE,
    Chance,
    ChanceHistory,
    Chances,
    PlayerChances,
    TurningPoint,
)
from scorekeeper.coach.chances.bounds import Bounds, bounds_of
from scorekeeper.coach.chances.distributions import GAMES, Distribution, Predictor
from scorekeeper.coach.solver.arrays import Values
from scorekeeper.engine.dice import FACES
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.log import Log
from scorekeeper.engine.standings import contenders, owing_a_die, play_is_over
from scorekeeper.session import Progress

SLIGHT = 1e-12
"""How near to 0 or 1 a chance is put that is known to be neither, but would round to it."""
_GAMES_FOR_HISTORY = 4 * GAMES  # they are shared among every stage of every card


def chances_of(predictor: Predictor, game: Game, target: int | None, progress: Progress) -> Chances:
    """Everyone's chance to win, and to reach the target if there is one."""
    found = predictor.distributions([game.players[seat] for seat in game.seated], progress)
    distributions = dict(zip(game.seated, found, strict=True))
    bounds = [bounds_of(player, game.rules) for player in game.players]
    if play_is_over(game):
        wins = _at_the_end(game)
    else:
        in_play = _wins(found, [bounds[seat] for seat in game.seated])
        wins = dict(zip(game.seated, in_play, strict=True))
    players = []
    for seat, player in enumerate(game.players):
        so_far, distribution = total(player, game.rules), distributions.get(seat)
        expected = distribution.expected if distribution else float(so_far)
        win = wins.get(seat, NO_CHANCE)
        reach = None if target is None else _reach(distribution, bounds[seat], target)
        players.append(PlayerChances(player, so_far, expected, bounds[seat].most, win, reach))
    return Chances(game, players, target, max(each.margin for each in found))


def history_of(predictor: Predictor, log: Log, progress: Progress) -> ChanceHistory:
    """How the chances moved. Everyone who is at the table now counts as there from the start."""
    players = {seat: log.game.players[seat] for seat in log.game.seated}
    cards = {
        (seat, played): player.after_turns(played)
        for seat, player in players.items()
        for played in range(len(player.turns) + 1)
    }
    found = predictor.distributions(list(cards.values()), progress, _GAMES_FOR_HISTORY)
    distributions = dict(zip(cards, found, strict=True))
    bounds = {stage: bounds_of(card, log.game.rules) for stage, card in cards.items()}

    def wins_after(played: dict[int, int]) -> dict[int, Chance]:
        stages = played.items()
        wins = _wins([distributions[each] for each in stages], [bounds[each] for each in stages])
        return dict(zip(played, wins, strict=True))

    rounds = min(len(player.turns) for player in players.values())
    by_round = [wins_after(dict.fromkeys(players, played)) for played in range(rounds + 1)]
    played, before, turns = dict.fromkeys(players, 0), by_round[0], []
    for seat, index in log.scoring_order():
        if seat in players:
            played[seat] += 1
            turn, after = players[seat].turns[index], wins_after(played)
            turns.append(TurningPoint(players[seat], index + 1, turn, before[seat], after[seat]))
            before = after
    return ChanceHistory(
        {player.name: [wins[seat] for wins in by_round] for seat, player in players.items()},
        max(turns, key=lambda turn: abs(turn.after.value - turn.before.value), default=None),
        max(each.margin for each in found),
    )


def _wins(distributions: Sequence[Distribution], bounds: Sequence[Bounds]) -> list[Chance]:
    chances = _win_chances([each.chances for each in distributions])
    is_estimate = any(each.margin for each in distributions)
    wins = []
    for at, (chance, own) in enumerate(zip(chances, bounds, strict=True)):
        rivals = [*bounds[:at], *bounds[at + 1 :]]
        if all(own.least > rival.most for rival in rivals):
            wins.append(CERTAINTY)
        elif any(own.most < rival.least for rival in rivals):
            wins.append(NO_CHANCE)
        else:
            wins.append(_in_doubt(chance, sum(chances[:at] + chances[at + 1 :]), is_estimate))
    return wins


def _reach(distribution: Distribution | None, bounds: Bounds, target: int) -> Chance:
    if bounds.least >= target:
        return CERTAINTY
    if bounds.most < target or distribution is None:
        return NO_CHANCE
    short, enough = np.split(distribution.chances, [target])
    return _in_doubt(float(enough.sum()), float(short.sum()), bool(distribution.margin))


def _in_doubt(chance: float, against: float, is_estimate: bool) -> Chance:
    """A chance that the bounds do not settle, kept from rounding to a certainty."""
    if is_estimate:
        return Chance(min(max(chance, SLIGHT), 1 - SLIGHT))
    return Chance(min(chance, 1 - SLIGHT) if against else 1.0)


def _at_the_end(game: Game) -> dict[int, Chance]:
    """The chances once every card is full. A tie-break die that is owed may show any face."""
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
    chances = zip(seats, _win_chances(dice), strict=True)
    return {seat: Chance(chance) if chance else NO_CHANCE for seat, chance in chances}


def win_chance_by_total(rivals: Sequence[Values], width: int) -> Values:
    """The chance to win against those distributions, by ending on each total below the width."""
    weights, beaten = _chances_of_beating(rivals, width)
    by_total: Values = weights @ beaten.prod(axis=0)
    return by_total


def _win_chances(distributions: Sequence[Values]) -> list[float]:
    """The chance that each wins against all the others. They add up to 1."""
    weights, beaten = _chances_of_beating(distributions, max(map(len, distributions)))
    all_before, all_after = np.ones_like(beaten), np.ones_like(beaten)
    all_before[1:] = beaten[:-1].cumprod(axis=0)
    all_after[:-1] = beaten[:0:-1].cumprod(axis=0)[::-1]
    by_total = weights @ (all_before * all_after)
    return [float(by_total[at, : len(own)] @ own) for at, own in enumerate(distributions)]


def _chances_of_beating(rivals: Sequence[Values], width: int) -> tuple[Values, Values]:
    """The weight of each lot and, by rival, lot and total, the chance of beating that rival.

    Sharing a tie is the same as settling it by lots drawn between 0 and 1. Given one's own lot,
    each rival is beaten independently, so the chance is a polynomial in the lot, and these few
    lots give its average exactly (Gauss-Legendre quadrature).
    """
    lots, weights = np.polynomial.legendre.leggauss(len(rivals) // 2 + 1)
    level = np.zeros((len(rivals), width))
    for row, chances in zip(level, rivals, strict=True):
        row[: len(chances)] = chances[:width]
    below = np.zeros_like(level)
    below[:, 1:] = level[:, :-1].cumsum(axis=1)
    return weights / 2, below[:, None] + (lots[:, None] + 1) / 2 * level[:, None]
