"""Columns of text that never cut a number.

A grid too wide for the window wraps its long text, and then splits into blocks. Rich's own table
would cut numbers short, and is about twenty times slower.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.terminal.widgets.palette import QUIET
from scorekeeper.terminal.widgets.text import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Lines,
    Room,
    framed,
    packed,
    stacked,
    width_of,
    wrapped,
)

Cell = str | tuple[str, str]
"""Plain text, or text and its style. Neither is ever read as markup."""

_Block = dict[int, int]
"""Columns that stand side by side: the width of each, by its index in the grid."""

_NARROWEST_TEXT = 12
_NARROWEST_FRAMED = 60


class Grid(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: Sequence[int] = (0,)
    """These hold words, which stand to the left and may wrap; the rest hold figures.

    Each block repeats the columns up to the first of them.
    """


def draw(table: Grid, width: int) -> Lines:
    blocks, gap = _lay_out(table, width)
    return stacked([_draw_block(table, block, gap) for block in blocks])


def draw_framed(table: Grid, width: int) -> Lines:
    """Draw a report in a frame, unless that would split it or squeeze it in a narrow window."""
    blocks, gap = _lay_out(table, width - FRAME_WIDTH)
    if len(blocks) > 1 or (width < _NARROWEST_FRAMED and (blocks, gap) != _lay_out(table, width)):
        return draw(table, width)
    lines = _draw_block(table, blocks[0], gap)
    return framed(Text(), lines, Room(width_of(lines) + FRAME_WIDTH, len(lines) + FRAME_HEIGHT))


def fits_in_a_frame(table: Grid, width: int) -> bool:
    blocks, _ = _lay_out(table, width - FRAME_WIDTH)
    return len(blocks) == 1


def _lay_out(table: Grid, width: int) -> tuple[list[_Block], int]:
    """The blocks, and the gap between columns. Text narrows first, then the gap, never a figure."""
    columns = zip(table.heads, *table.rows, strict=True)
    widths, gap = [max(cell_len(_plain(cell)) for cell in column) for column in columns], 2
    while sum(widths) + gap * (len(widths) - 1) > width:
        widest = max(table.text_columns, key=lambda index: widths[index])
        if widths[widest] > _NARROWEST_TEXT:
            widths[widest] -= 1
        elif gap > 1:
            gap = 1
        else:
            break
    repeated = table.text_columns[0] + 1
    room = width - sum(each + gap for each in widths[:repeated])
    blocks = []
    for others in packed(widths[repeated:], gap, room) or [[]]:
        indexes = [*range(repeated), *(repeated + index for index in others)]
        blocks.append({index: widths[index] for index in indexes})
    return blocks, gap


def _draw_block(table: Grid, block: _Block, gap: int) -> Lines:
    heads = _draw_row(table, [(head, "bold") for head in table.heads], block, gap)
    rule = Text("─" * (sum(block.values()) + gap * (len(block) - 1)), QUIET)
    rows = [line for row in table.rows for line in _draw_row(table, row, block, gap)]
    return [*heads, rule, *rows]


def _draw_row(table: Grid, row: Sequence[Cell], block: _Block, gap: int) -> Lines:
    """As many lines as the row's tallest cell needs, with no spaces at their ends."""
    parts = [wrapped(_plain(row[index]), width) for index, width in block.items()]
    lines = []
    for texts in zip_longest(*parts, fillvalue=""):
        line, spaces_owed = Text(), 0
        for text, (index, width) in zip(texts, block.items(), strict=True):
            spare = width - cell_len(text)
            before = 0 if index in table.text_columns else spare
            if text:
                line.append(" " * (spaces_owed + before) + text, _style(row[index]))
                spaces_owed = spare - before + gap
            else:
                spaces_owed += width + gap
        lines.append(line)
    return lines


def _plain(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell[0]


def _style(cell: Cell) -> str:
    return "" if isinstance(cell, str) else cell[1]
