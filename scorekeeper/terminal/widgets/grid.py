"""Columns of text that never cut a number.

A grid too wide for the window wraps its long text, and then splits into blocks. Rich's own table
would cut numbers short, and is about ten times slower.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.terminal.widgets.layout import FRAME_HEIGHT, FRAME_WIDTH, Room, framed, width_of
from scorekeeper.terminal.widgets.palette import QUIET
from scorekeeper.terminal.widgets.text import Lines, packed, stacked, wrapped

Cell = str | tuple[str, str]
"""Plain text, or text and its style. Neither is ever read as markup."""

_NARROWEST_TEXT = 12
_NARROWEST_FRAMED = 60


class Grid(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: Sequence[int] = (0,)
    """These hold words, and the rest figures. Each block repeats all up to the first of them."""


class Layout(NamedTuple):
    widths: list[int]
    gap: int
    groups: list[list[int]]
    """The columns of each block."""


class _Column(NamedTuple):
    head: Cell
    cells: Sequence[Cell]
    is_text: bool
    """Text stands to the left and may wrap; figures stand to the right and stay whole."""


def plain(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell[0]


def style_of(cell: Cell) -> str:
    return "" if isinstance(cell, str) else cell[1]


def draw(table: Grid, width: int) -> Lines:
    columns, (widths, gap, groups) = _columns(table), lay_out(table, width)
    return stacked([_block([(columns[i], widths[i]) for i in group], gap) for group in groups])


def draw_framed(table: Grid, width: int) -> Lines:
    """Draw a report in a frame, unless that would split it or squeeze it in a narrow window."""
    inside = lay_out(table, width - FRAME_WIDTH)
    if len(inside.groups) > 1 or (width < _NARROWEST_FRAMED and inside != lay_out(table, width)):
        return draw(table, width)
    lines = _block(list(zip(_columns(table), inside.widths, strict=True)), inside.gap)
    return framed(Text(), lines, Room(width_of(lines) + FRAME_WIDTH, len(lines) + FRAME_HEIGHT))


def lay_out(table: Grid, width: int) -> Layout:
    """Text gives way first, then the gaps. Figures keep their width whatever happens."""
    widths, gap = [_natural_width(column) for column in _columns(table)], 2
    while sum(widths) + gap * (len(widths) - 1) > width:
        widest = max(table.text_columns, key=lambda index: widths[index])
        if widths[widest] > _NARROWEST_TEXT:
            widths[widest] -= 1
        elif gap > 1:
            gap = 1
        else:
            break
    return Layout(widths, gap, _groups(widths, gap, width, repeated=table.text_columns[0] + 1))


def _columns(table: Grid) -> list[_Column]:
    return [
        _Column((head, "bold"), [row[index] for row in table.rows], index in table.text_columns)
        for index, head in enumerate(table.heads)
    ]


def _natural_width(column: _Column) -> int:
    return max(cell_len(plain(cell)) for cell in (column.head, *column.cells))


def _groups(widths: list[int], gap: int, width: int, repeated: int) -> list[list[int]]:
    room = width - sum(each + gap for each in widths[:repeated])
    rows = packed(widths[repeated:], gap, room) or [[]]
    return [[*range(repeated), *(repeated + index for index in row)] for row in rows]


def _block(sized: list[tuple[_Column, int]], gap: int) -> Lines:
    rule = Text("─" * (sum(width + gap for _, width in sized) - gap), QUIET)
    rows = zip(*(column.cells for column, _ in sized), strict=True)
    return [
        *_row([column.head for column, _ in sized], sized, gap),
        rule,
        *(line for row in rows for line in _row(row, sized, gap)),
    ]


def _row(cells: Sequence[Cell], sized: list[tuple[_Column, int]], gap: int) -> Lines:
    pieces = [wrapped(plain(cell), width) for cell, (_, width) in zip(cells, sized, strict=True)]
    lines = []
    for depth in range(max(map(len, pieces))):
        line, owed = Text(), 0
        for cell, parts, (column, width) in zip(cells, pieces, sized, strict=True):
            part = parts[depth] if depth < len(parts) else ""
            spare = width - cell_len(part)
            before = 0 if column.is_text else spare
            if part:
                line.append(" " * (owed + before) + part, style_of(cell) or None)
                owed = spare - before + gap
            else:
                owed += width + gap
        lines.append(line)
    return lines
