"""The geometry of a printed chart of running figures. Positions are in hundredths of its size."""

import math
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

MOST_LINES = 8
_MOST_LEVELS = 6
_MOST_ALL_NAMED, _SOME_NAMED = 15, 6  # stages along the bottom
_MOST_POINTS = 60
_LABEL_GAP = 6.5


class Run(NamedTuple):
    name: str
    figures: Sequence[float | None]
    """One for the start, and one for each stage reached; None where there is none yet."""
    labels: Sequence[str] = ()
    """How each is written, if not as a plain number."""


class Series(NamedTuple):
    name: str
    figures: list[str]
    """At each marked point."""
    points: list[tuple[float, float]]
    marked: list[tuple[float, float]]
    label_y: float
    """Level with the end of the line, unless another label is in the way."""


class Chart(NamedTuple):
    series: list[Series]
    levels: list[tuple[int, float]]
    stages: list[tuple[int, float]]
    """The rounds or games along the bottom."""


def chart_of(runs: Sequence[Run], stages: Sequence[int], scale: range | None = None) -> Chart:
    """Without a scale, the figures decide it."""
    every = math.ceil(len(stages) / _MOST_POINTS)
    drawn = [
        [
            (at, figure)
            for at, figure in enumerate(run.figures)
            if figure is not None and (at % every == 0 or at == len(run.figures) - 1)
        ]
        for run in runs
    ]
    levels = scale or _levels([figure for pairs in drawn for _, figure in pairs])

    def x(stage: int) -> float:
        return round(100 * stage / len(stages), 2)

    def y(figure: float) -> float:
        return round(100 - 100 * (figure - levels[0]) / (levels[-1] - levels[0]), 2)

    labels = _spread({index: y(pairs[-1][1]) for index, pairs in enumerate(drawn)})
    named_every = 1 if len(stages) <= _MOST_ALL_NAMED else math.ceil(len(stages) / _SOME_NAMED)
    series = []
    for index, (run, pairs) in enumerate(zip(runs, drawn, strict=True)):
        marked = [pair for pair in pairs if pair[0]][::-1][:: math.ceil(named_every / every)][::-1]
        series.append(
            Series(
                run.name,
                [run.labels[at] if run.labels else _in_figures(it) for at, it in marked or pairs],
                [(x(at), y(figure)) for at, figure in pairs],
                [(x(at), y(figure)) for at, figure in marked],
                labels[index],
            )
        )
    named = [(stage, x(at)) for at, stage in enumerate(stages, start=1)][::-1][::named_every][::-1]
    return Chart(series, [(level, y(level)) for level in levels], named)


def _in_figures(figure: float) -> str:
    return str(figure) if isinstance(figure, int) else f"{figure:.1f}"


def _levels(figures: list[float]) -> range:
    """Round numbers that span the figures."""
    low, high = min(figures), max(figures)
    sizes = (digits * 10**power for power in count() for digits in (10, 25, 50))
    step = next(size for size in chain((1, 2, 5), sizes) if high - low <= size * _MOST_LEVELS)
    bottom = step * math.floor(low / step)
    return range(bottom, max(step * math.ceil(high / step), bottom + step) + 1, step)


def _spread(wanted: dict[int, float]) -> dict[int, float]:
    """Push labels down until none overlap, then back up until all are on the chart."""
    lines = sorted(wanted, key=lambda line: wanted[line])
    placed, limit = {}, 0.0
    for line in lines:
        placed[line] = max(wanted[line], limit)
        limit = placed[line] + _LABEL_GAP
    limit = 100.0
    for line in reversed(lines):
        placed[line] = round(min(placed[line], limit), 2)
        limit = placed[line] - _LABEL_GAP
    return placed
