"""The geometry of the sheet's chart of running totals."""

import math
from typing import NamedTuple

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.standings import standings

MOST_LINES = 8
_STEPS = (10, 25, 50, 100, 250, 500, 1000, 2000, 5000)
_LABEL_GAP = 6.5  # in hundredths of the chart's height, like every position here


class Series(NamedTuple):
    seat: int
    totals: list[int]
    points: list[tuple[float, float]]
    label_y: float
    """Level with the end of the line, unless another label is in the way."""


class Chart(NamedTuple):
    series: list[Series]
    """The leading players, in order of place."""
    levels: list[tuple[int, float]]
    rounds: list[tuple[int, float]]


def running_totals(game: Game) -> Chart:
    totals = {
        row.seat: [
            total(row.player.after_turns(n), game.rules) for n in range(len(row.player.turns) + 1)
        ]
        for row in standings(game)[:MOST_LINES]
    }
    highest = max(running[-1] for running in totals.values())
    step = next((size for size in _STEPS if highest <= size * 6), _STEPS[-1])
    top = step * max(math.ceil(highest / step), 1)

    def x(round_number: int) -> float:
        return round(100 * round_number / game.rules.rounds, 2)

    def y(points: int) -> float:
        return round(100 - 100 * points / top, 2)

    labels = _spread({seat: y(running[-1]) for seat, running in totals.items()})
    return Chart(
        [
            Series(seat, running, [(x(n), y(t)) for n, t in enumerate(running)], labels[seat])
            for seat, running in totals.items()
        ],
        [(level, y(level)) for level in range(0, top + 1, step)],
        [(number, x(number)) for number in range(1, game.rules.rounds + 1)],
    )


def _spread(wanted: dict[int, float]) -> dict[int, float]:
    """Push labels down until none overlap, then back up until all are on the chart."""
    seats = sorted(wanted, key=lambda seat: wanted[seat])
    placed, limit = {}, 0.0
    for seat in seats:
        placed[seat] = max(wanted[seat], limit)
        limit = placed[seat] + _LABEL_GAP
    limit = 100.0
    for seat in reversed(seats):
        placed[seat] = round(min(placed[seat], limit), 2)
        limit = placed[seat] - _LABEL_GAP
    return placed
