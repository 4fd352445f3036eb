"""How the chances moved through a game: round by round, and in the turn that moved them most."""

from typing import NamedTuple

from scorekeeper.coach.bounds import bounds_of
from scorekeeper.coach.chance import Chance
from scorekeeper.coach.forecasts import GAMES, Forecaster
from scorekeeper.coach.outlooks import wins_of
from scorekeeper.coach.workers import Progress
from scorekeeper.engine.game import Player, Turn
from scorekeeper.engine.log import Log

_GAMES = 4 * GAMES  # they are shared among every stage of every card


class Swing(NamedTuple):
    player: Player
    round: int
    turn: Turn
    before: Chance
    after: Chance
    """The player's own chances."""


class Swings(NamedTuple):
    by_round: dict[str, list[Chance]]
    """For each player who has not left: at the start, and after each round that all have played."""
    largest: Swing | None
    """None before the first turn."""
    margin: float
    """Zero if they are exact."""


def swings_of(forecaster: Forecaster, log: Log, progress: Progress | None = None) -> Swings:
    """Everyone who is at the table now counts as there from the start."""
    players = {seat: log.game.players[seat] for seat in log.game.seated}
    cards = {
        (seat, played): player.after_turns(played)
        for seat, player in players.items()
        for played in range(len(player.turns) + 1)
    }
    found = forecaster.forecasts(list(cards.values()), progress, _GAMES)
    forecasts = dict(zip(cards, found, strict=True))
    bounds = {stage: bounds_of(forecaster.coach, card) for stage, card in cards.items()}

    def wins_after(played: dict[int, int]) -> dict[int, Chance]:
        stages = list(played.items())
        wins = wins_of([forecasts[each] for each in stages], [bounds[each] for each in stages])
        return dict(zip(played, wins, strict=True))

    rounds = min(len(player.turns) for player in players.values())
    by_round = [wins_after(dict.fromkeys(players, played)) for played in range(rounds + 1)]
    played, before, swings = dict.fromkeys(players, 0), by_round[0], []
    for seat, index in log.scoring_order():
        if seat in players:
            played[seat] += 1
            player, after = players[seat], wins_after(played)
            swings.append(Swing(player, index + 1, player.turns[index], before[seat], after[seat]))
            before = after
    return Swings(
        {player.name: [wins[seat] for wins in by_round] for seat, player in players.items()},
        max(swings, key=lambda swing: abs(swing.after.value - swing.before.value), default=None),
        max(each.margin for each in found),
    )
