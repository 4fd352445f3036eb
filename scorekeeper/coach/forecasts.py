"""Each player's spread of final totals: exact if that is affordable, and otherwise estimated."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.advice import Coach
from scorekeeper.coach.arrays import Values
from scorekeeper.coach.prospects import Prospect, prospect_of
from scorekeeper.coach.spread_table import SpreadTable
from scorekeeper.coach.workers import Progress
from scorekeeper.engine.game import Player, total

MOST_POSITIONS = 45_000
"""With an upper bonus, about two seconds' work. A count, so that every machine answers alike."""
GAMES = 24_000
"""Shared among the players of an estimate, which then takes about as long."""
_FEWEST_GAMES_EACH = 1000
_STANDARD_ERRORS = 2.58  # the truth is within the margin 99 times in 100


class Forecast(NamedTuple):
    chances: Values
    """By final total, from zero."""
    expected: float
    """Always exact."""
    margin: float = 0
    """How far out a chance that rests on this may be. It is zero if the spread is exact."""


class Forecaster:
    def __init__(self, coach: Coach, every_spread: SpreadTable | None = None) -> None:
        """Without the spread of every position, it works out those that it needs."""
        self.coach, self._every_spread = coach, every_spread

    def forecasts(
        self, players: Sequence[Player], progress: Progress | None = None, games: int = GAMES
    ) -> list[Forecast]:
        """If they cannot all be exact, the fullest cards are."""
        prospects = [prospect_of(self.coach, player) for player in players]
        found: dict[int, tuple[Values, float]] = {}
        for filled in sorted({len(player.turns) for player in players}):
            seats = [at for at, player in enumerate(players) if len(player.turns) >= filled]
            if exact := self._exact([prospects[at] for at in seats], False, progress):
                found = {at: (spread, 0) for at, spread in zip(seats, exact, strict=True)}
                break
        if rest := [at for at in range(len(players)) if at not in found]:
            estimates = self._estimated([prospects[at] for at in rest], games, progress)
            found |= zip(rest, estimates, strict=True)
        return [self._forecast(players[at], prospects[at], *found[at]) for at in sorted(found)]

    def exact_forecasts(
        self, players: Sequence[Player], at_any_cost: bool, progress: Progress | None = None
    ) -> list[Forecast] | None:
        prospects = [prospect_of(self.coach, player) for player in players]
        spreads = self._exact(prospects, at_any_cost, progress)
        if spreads is None:
            return None
        return [self._forecast(*each) for each in zip(players, prospects, spreads, strict=True)]

    def _forecast(
        self, player: Player, prospect: Prospect, to_come: Values, margin: float = 0
    ) -> Forecast:
        so_far = total(player, self.coach.rules)
        chances = np.concatenate([np.zeros(so_far), to_come / to_come.sum()])
        return Forecast(chances, so_far + prospect.average_to_come(self.coach), margin)

    def _exact(
        self, prospects: list[Prospect], at_any_cost: bool, progress: Progress | None
    ) -> list[Values] | None:
        table = self._every_spread
        if table is None:
            from scorekeeper.coach.spreads import ahead_of, exact_spreads  # not needed if cached

            is_limited = self.coach.rules.upper_bonus and not at_any_cost
            wanted = np.concatenate([each.positions for each in prospects])
            ahead = ahead_of(self.coach, wanted, MOST_POSITIONS if is_limited else math.inf)
            if ahead is None:
                return None
            table = exact_spreads(self.coach, ahead, progress)
        return [_mixed(prospect, table) for prospect in prospects]

    def _estimated(
        self, prospects: list[Prospect], games: int, progress: Progress | None
    ) -> list[tuple[Values, float]]:
        """Cards that stand alike pool their games, so that neither is favoured by luck."""
        from scorekeeper.coach.sampling import sampled_spreads  # NumPy's generators load slowly

        each = max(games // len(prospects), _FEWEST_GAMES_EACH)
        keys = [tuple(array.tobytes() for array in prospect) for prospect in prospects]
        different, alike = dict(zip(keys, prospects, strict=True)), Counter(keys)
        counts = [each * alike[key] for key in different]
        spreads = sampled_spreads(self.coach, list(different.values()), counts, progress)
        by_key = dict(zip(different, spreads, strict=True))
        margin = _STANDARD_ERRORS * 0.5 / math.sqrt(each)  # an even chance is the least sure
        return [(by_key[key], margin) for key in keys]


def _mixed(prospect: Prospect, table: SpreadTable) -> Values:
    lengths = table.ends[prospect.positions] - table.starts[prospect.positions]
    spread = np.zeros((prospect.earned + lengths).max())
    for position, earned, chance in zip(*(each.tolist() for each in prospect), strict=True):
        later = table.of(position)
        spread[earned : earned + len(later)] += chance * later
    return spread
