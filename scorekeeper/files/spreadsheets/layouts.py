"""Telling which layout a grid has."""

from collections import defaultdict
from typing import Literal, NamedTuple

from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.labels import Kind, label_of
from scorekeeper.files.spreadsheets.tables import FEWEST_BOXES, box_count, fields_of

_TURN_HEADINGS = {Kind.PLAYER, Kind.BOX_HEADING, Kind.SUM}


class Layout(NamedTuple):
    kind: Literal["card", "list", "turns"]
    lines: list[int]
    """Where the labels are: a card's columns of boxes, or the others' rows of headings."""


def layout_of(grid: Grid) -> Layout | None:
    """None if it has no boxes."""
    across: dict[int, int] = {}
    turn_headings, with_a_box = [], set()
    for row, texts in grid.rows.items():
        kinds = {column: label_of(text).kind for column, text in texts.items()}
        boxes = [column for column, kind in kinds.items() if kind is Kind.BOX]
        with_a_box.update(boxes)
        if len(boxes) > 1:
            across[row] = box_count(fields_of(grid.cells_in(row)))
        if len(boxes) < FEWEST_BOXES and set(kinds.values()) >= _TURN_HEADINGS:
            turn_headings.append(row)
    if turn_headings and _has_a_name_under(grid, turn_headings[0]):
        return Layout("turns", turn_headings)
    columns: defaultdict[int, list[Cell]] = defaultdict(list)
    for row, texts in grid.rows.items():
        for column in with_a_box.intersection(texts):
            columns[column].append(Cell(row, column, texts[column]))
    down = {column: box_count(fields_of(cells)) for column, cells in sorted(columns.items())}
    most_across, most_down = max(across.values(), default=0), max(down.values(), default=0)
    if max(most_across, most_down) < FEWEST_BOXES:
        return None
    if most_across >= most_down:
        return Layout("list", [row for row, count in across.items() if count >= FEWEST_BOXES])
    return Layout("card", [column for column, count in down.items() if count >= FEWEST_BOXES])


def _has_a_name_under(grid: Grid, headings: int) -> bool:
    """In a card, somebody called Player would have points there, and its corner the boxes."""
    at = next(it for it in fields_of(grid.cells_in(headings)) if it.kind is Kind.PLAYER).cell.column
    under = [texts[at] for row, texts in grid.rows.items() if row > headings and at in texts]
    not_names = sum(map(str.isdecimal, under))
    boxes = {label for text in set(under) if (label := label_of(text)).kind is Kind.BOX}
    return not under or (not_names * 2 < len(under) and len(boxes) < 2 * FEWEST_BOXES)


def has_totals_alone(grid: Grid) -> bool:
    """For a grid with no layout: whether it has figures that could be games' totals."""
    texts = (text for texts in grid.rows.values() for text in texts.values())
    return any(text.isdecimal() and len(text) in (2, 3) for text in texts)
