"""What a player's choices cost over many games, and whether that is falling."""

from datetime import date
from statistics import fmean
from typing import Literal, NamedTuple

_LEAST_CHANGE = 0.5
"""In points a game. Anything less is steady."""


class GameCost(NamedTuple):
    day: date
    number: int
    cost: float
    judged: int
    """How many choices."""


class Habit(NamedTuple):
    name: str
    rules_label: str
    games: list[GameCost]
    """The oldest first. There is at least one."""

    @property
    def cost(self) -> float:
        return fmean(game.cost for game in self.games)

    @property
    def judged(self) -> float:
        return fmean(game.judged for game in self.games)

    @property
    def halves(self) -> tuple[float, float] | None:
        """The cost a game in the earlier half and in the later. A middle game is in neither."""
        half, costs = len(self.games) // 2, [game.cost for game in self.games]
        return (fmean(costs[:half]), fmean(costs[-half:])) if half else None

    @property
    def trend(self) -> Literal["falling", "rising", "steady"] | None:
        if self.halves is None:
            return None
        earlier, later = self.halves
        if abs(later - earlier) < _LEAST_CHANGE:
            return "steady"
        return "falling" if later < earlier else "rising"
