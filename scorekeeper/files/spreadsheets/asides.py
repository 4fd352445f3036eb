"""Telling a player's card from what else stands beside the boxes: advice, averages and sums."""

from collections.abc import Callable, Sequence
from functools import cache
from statistics import mean, median

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.scoring import possible_points, with_call
from scorekeeper.files.spreadsheets.grids import Cell
from scorekeeper.files.spreadsheets.labels import SUMS, Kind, label_of
from scorekeeper.files.spreadsheets.points import written_in
from scorekeeper.files.spreadsheets.tables import Table, is_wordy

_MOST_SLIPS = 2

Figures = list[int | None]
"""A line's points, box by box."""


def is_an_aside(table: Table, line: int, name: Cell | None, scores: list[Cell]) -> bool:
    """Whether a line is surely no card. One with a doubtful name and a card's points may be."""
    if table.text_under(Kind.PLACE, line) and name and name.text:
        return False
    if sum(is_wordy(cell.text) for cell in scores) * 2 > len(scores):
        return True
    if table.is_card and _counts_the_rows(scores):
        return True
    if name and name.text:
        if name.text.casefold() == "max" or is_doubtful(name.text):
            if _is_the_most_possible(table, line):
                return True
            return is_doubtful(name.text) and not _looks_like_a_card(table, line)
        return False
    if not table.is_card and is_doubtful(table.grid.cells_in(line)[0].text):
        return True
    if not scores:
        return not (table.text_under(Kind.GAME, line) or table.text_under(Kind.DATE, line))
    points = [written.points for cell in scores if (written := written_in(cell.text))]
    return len(points) * 2 < len(table.boxes) or not any(points)  # dashes may only rule a line


def is_doubtful(name: str) -> bool:
    """Whether it may be a heading, such as Best or Total."""
    return label_of(name).kind in (*SUMS, Kind.ASIDE)


def summaries_of(table: Table, lines: list[int]) -> list[list[float]]:
    """What a line that sums up those cards could hold, box by box."""
    columns = zip(*(_figures(table, line) for line in lines), strict=True)
    by_box = [[figure or 0 for figure in column] for column in columns]
    ways: list[Callable[[list[int]], float]] = [max, min, sum, mean, median, _spread]
    return [[way(figures) for figures in by_box] for way in ways] if lines else []


def _spread(figures: list[int]) -> int:
    return max(figures) - min(figures)


def is_among(summaries: list[list[float]], table: Table, line: int) -> bool:
    """An average may be rounded either way."""
    figures = [figure or 0 for figure in _figures(table, line)]
    return any(
        all(abs(figure - due) < 1 for figure, due in zip(figures, summary, strict=True))
        for summary in summaries
    )


def _figures(table: Table, line: int) -> Figures:
    written = (written_in(table.cell(box, line).text) for box in table.boxes)
    return [each.points if each else None for each in written]


def _looks_like_a_card(table: Table, line: int) -> bool:
    """Whether nearly every box holds what some rules can pay there. A zero may be left empty."""
    figures = _figures(table, line)
    slips = 0
    for box, figure in zip(table.boxes, figures, strict=True):
        paid = {points for by_rules in _possible(box.label.boxes[0]) for points in by_rules}
        paid |= {with_call(points, called=True) for points in paid}
        slips += bool(table.cell(box, line).text) and figure not in paid
    return slips <= _MOST_SLIPS and sum(map(bool, figures)) > len(UPPER_BOXES)


def _is_the_most_possible(table: Table, line: int) -> bool:
    return all(
        figure in [max(points) for points in _possible(box.label.boxes[0])]
        for box, figure in zip(table.boxes, _figures(table, line), strict=True)
    )


@cache
def _possible(key: str) -> list[Sequence[int]]:
    """What the box can pay under each built-in set that has it."""
    return [
        possible_points(box, rules)
        for rules in RULE_SETS.values()
        for box in rules.card
        if box.key == key
    ]


def _counts_the_rows(scores: list[Cell]) -> bool:
    """As a column of 1, 2, 3 and so on does, past the upper boxes."""
    figures = [cell.text for cell in scores]
    return len(figures) > len(UPPER_BOXES) and figures == [str(n + 1) for n in range(len(figures))]
