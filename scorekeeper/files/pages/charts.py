"""The printed charts: their geometry, in hundredths of their size, and the chances by round."""

import math
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from scorekeeper.coach.answers import ChanceHistory
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import standings
from scorekeeper.phrases import percent, shortened_apart

MOST_LINES = 8
_MOST_LEVELS = 6
_MOST_ALL_NAMED, _SOME_NAMED = 15, 6  # stages along the bottom
_MOST_POINTS = 60
_LABEL_GAP = 9.0
_LABEL_LENGTH = 22


class Curve(NamedTuple):
    name: str
    figures: Sequence[float | None]
    """One for the start, and one for each stage reached; None where there is none yet."""
    labels: Sequence[str] = ()
    """How each is written, if not as a plain number."""


class Series(NamedTuple):
    name: str
    short_name: str
    figures: list[str]
    """The figure at each marked point, as it is written."""
    points: list[tuple[float, float]]
    marked: list[tuple[float, float]]
    label_y: float
    """Where its label stands: level with the line's end, unless another is in the way."""


class Chart(NamedTuple):
    series: list[Series]
    levels: list[tuple[int, float]]
    stages: list[tuple[int, float]]
    """The rounds or games along the bottom."""


def chart_of(runs: Sequence[Curve], stages: Sequence[int], scale: range | None = None) -> Chart:
    """Lay out a line for each run. Without a scale for the side, the figures decide it."""
    drawn_every = math.ceil(len(stages) / _MOST_POINTS)
    named_every = 1 if len(stages) <= _MOST_ALL_NAMED else math.ceil(len(stages) / _SOME_NAMED)
    marked_every = math.ceil(named_every / drawn_every)
    lines = [_thinned(run, drawn_every) for run in runs]
    levels = scale or _levels([figure for line in lines for _, figure in line])

    def x(stage: int) -> float:
        return round(100 * stage / len(stages), 2)

    def y(figure: float) -> float:
        return round(100 - 100 * (figure - levels[0]) / (levels[-1] - levels[0]), 2)

    label_ys = _spread([y(line[-1][1]) for line in lines])
    series, short_names = [], shortened_apart([run.name for run in runs], _LABEL_LENGTH)
    for run, short_name, line, label_y in zip(runs, short_names, lines, label_ys, strict=True):
        after_the_start = [(at, figure) for at, figure in line if at]
        marked = _every_up_to_the_last(after_the_start, marked_every)
        figures = [_written(run, at, figure) for at, figure in marked or line]
        points = [(x(at), y(figure)) for at, figure in line]
        marks = [(x(at), y(figure)) for at, figure in marked]
        series.append(Series(run.name, short_name, figures, points, marks, label_y))
    along_the_bottom = [(stage, x(at)) for at, stage in enumerate(stages, start=1)]
    named = _every_up_to_the_last(along_the_bottom, named_every)
    return Chart(series, [(level, y(level)) for level in levels], named)


def _thinned(run: Curve, every: int) -> list[tuple[int, float]]:
    """The stages to draw, each with its figure. The last is always among them."""
    last = len(run.figures) - 1
    return [
        (at, figure)
        for at, figure in enumerate(run.figures)
        if figure is not None and (at % every == 0 or at == last)
    ]


def _every_up_to_the_last(items: list[tuple[int, float]], every: int) -> list[tuple[int, float]]:
    """One item in every so many, chosen so that the last is one of them."""
    first = (len(items) - 1) % every
    return items[first::every]


def _written(run: Curve, at: int, figure: float) -> str:
    if run.labels:
        return run.labels[at]
    return str(figure) if isinstance(figure, int) else f"{figure:.1f}"


def _levels(figures: list[float]) -> range:
    """Round numbers that span the figures."""
    low, high = min(figures), max(figures)
    sizes = (digits * 10**power for power in count() for digits in (10, 25, 50))
    step = next(size for size in chain((1, 2, 5), sizes) if high - low <= size * _MOST_LEVELS)
    bottom = step * math.floor(low / step)
    return range(bottom, max(step * math.ceil(high / step), bottom + step) + 1, step)


def _spread(wanted: list[float]) -> list[float]:
    """Push labels down until none overlap, then back up until all are on the chart."""
    from_the_top = sorted(range(len(wanted)), key=lambda line: wanted[line])
    placed, limit = list(wanted), 0.0
    for line in from_the_top:
        placed[line] = max(wanted[line], limit)
        limit = placed[line] + _LABEL_GAP
    limit = 100.0
    for line in reversed(from_the_top):
        placed[line] = round(min(placed[line], limit), 2)
        limit = placed[line] - _LABEL_GAP
    return placed


_LEVELS = range(0, 101, 25)


def chances_chart(game: Game, history: ChanceHistory) -> Chart:
    names = [row.player.name for row in standings(game) if row.player.name in history.by_round]
    runs = [
        Curve(
            name,
            [100 * chance.value for chance in history.by_round[name]],
            [percent(*chance, decimals=0) for chance in history.by_round[name]],
        )
        for name in names[:MOST_LINES]
    ]
    return chart_of(runs, range(1, game.last_round + 1), _LEVELS)
