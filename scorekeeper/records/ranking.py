"""How a tally ranks its players: by what, on which scale, and over how many of their games."""

import re
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.errors import MalformedError
from scorekeeper.phrases import quoted


class By(StrEnum):
    WINS = "wins"
    TOTAL = "total"
    AVERAGE = "average"
    POINTS = "points"


class Ranking(NamedTuple):
    by: By = By.WINS
    scale: tuple[float, ...] = ()
    """The place points for first, second and so on. If it is empty, they go by rivals beaten."""
    best: int | None = None
    """How many of each player's games count, if not all."""
    min_games: int = 1
    """How many games a player needs for a place."""


BY_WINS = Ranking()


@lru_cache(maxsize=4096)
def place_points(places: tuple[int, ...], scale: tuple[float, ...]) -> dict[int, float]:
    """What each of a game's places earns. Players who share places share their points.

    A point for playing and one for each rival beaten is the scale 4, 3, 2, 1 for four players.
    """
    by_place = scale or range(len(places), 0, -1)
    return {
        place: sum(by_place[place - 1 : place - 1 + places.count(place)]) / places.count(place)
        for place in places
    }


def points_in_figures(points: float) -> str:
    """Place points with at most two decimals: 12, 12.5 or 6.33."""
    return f"{points:.2f}".rstrip("0").rstrip(".")


def read_ranking(
    by: By | None, scale: str | None, best: int | None, min_games: int | None
) -> Ranking:
    """The ranking that a command's flags ask for."""
    for flag, games in (("--best", best), ("--min-games", min_games)):
        if games is not None and games < 1:
            raise MalformedError(f"{flag} takes a number of games, 1 or more, not {games}.")
    if scale is None:
        return Ranking(by or By.WINS, (), best, min_games or 1)
    if by not in (None, By.POINTS):
        raise MalformedError(f"--points ranks by place points; leave out --by {by}.")
    return Ranking(By.POINTS, _read_scale(scale), best, min_games or 1)


def _read_scale(text: str) -> tuple[float, ...]:
    how = "give each place's points from first down, with commas and no spaces: --points 10,6,3."
    pieces = re.split(r"\s*[,;/]\s*|\s+|(?<=\d)-", text.strip())
    if not any(pieces):
        raise MalformedError(f"The scale is empty; {how}")
    if not all(re.fullmatch(r"\d{1,6}(\.\d\d?)?", piece) for piece in pieces):
        raise MalformedError(f"{quoted(text)} is not a scale of points from 0 up; {how}")
    scale = tuple(map(float, pieces))
    if any(higher < lower for higher, lower in pairwise(scale)):
        raise MalformedError(f"On the scale {quoted(text)}, a lower place earns more; {how}")
    if not scale[0]:
        raise MalformedError(f"On the scale {quoted(text)}, nobody earns a point; {how}")
    return scale
