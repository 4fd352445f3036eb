"""Columns of text that never cut a number.

Rich's own table squeezes cells to fit, and is too slow to redraw a card between keystrokes. Here a
table too wide for the window wraps its long text, and then splits into blocks.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.text import Text

Cell = str | tuple[str, str]
"""Plain text, or text and its style. Neither is ever read as markup."""
Lines = list[Text]

_NARROWEST_TEXT = 12


class Column(NamedTuple):
    head: Sequence[Cell]
    cells: Sequence[Cell]
    is_text: bool = False
    """Text stands to the left and may wrap; figures stand to the right and stay whole."""
    least_width: int = 0


class Block(NamedTuple):
    columns: list[int]
    lines: Lines


def plain(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell[0]


def style_of(cell: Cell) -> str:
    return "" if isinstance(cell, str) else cell[1]


def wrapped(text: str, width: int) -> list[str]:
    """Lines no wider than the width, broken between words where that is possible."""
    if cell_len(text) <= width:
        return [text]
    lines = [""]
    for word in re.findall(r"\S+", text):
        if lines[-1] and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    return lines[1:]


def fitted(lines: Lines, width: int) -> Lines:
    """The lines, with any that are too wide wrapped under their own indent."""
    result = []
    for line in lines:
        if line.cell_len <= width:
            result.append(line)
        else:
            indent = line.plain[: len(line.plain) - len(line.plain.lstrip())]
            parts = wrapped(line.plain.lstrip(), width - len(indent))
            result += [Text(indent + part, line.style) for part in parts]
    return result


def table(
    heads: Sequence[str], rows: Sequence[Sequence[Cell]], width: int, text: Sequence[int] = (0,)
) -> Lines:
    """A table in which the columns numbered in `text` hold words, and the rest figures."""
    columns = [
        Column([(head, "bold")], [row[index] for row in rows], index in text)
        for index, head in enumerate(heads)
    ]
    widths = [_natural_width(column) for column in columns]
    gap = 2
    while sum(widths) + gap * (len(widths) - 1) > width:
        widest = max(text, key=lambda index: widths[index])
        if widths[widest] > _NARROWEST_TEXT:
            widths[widest] -= 1
        elif gap > 1:
            gap = 1
        else:
            break
    parts = _blocks(columns, widths, width, gap, repeated=text[0] + 1)
    return stacked([part.lines for part in parts])


def blocks(columns: Sequence[Column], width: int) -> list[Block]:
    """As many columns as fit side by side in each block, after a repeat of the first."""
    return _blocks(columns, [_natural_width(column) for column in columns], width, 1, repeated=1)


def stacked(parts: Sequence[Lines]) -> Lines:
    """One part under another, with blank lines between."""
    return [line for part in parts if part for line in [Text(), *part]][1:]


def _natural_width(column: Column) -> int:
    widths = (cell_len(plain(cell)) for cell in (*column.head, *column.cells))
    return max([column.least_width, *widths])


def _blocks(
    columns: Sequence[Column], widths: list[int], width: int, gap: int, repeated: int
) -> list[Block]:
    lead = list(range(repeated))
    groups = [lead.copy()]
    for index in range(repeated, len(columns)):
        taken = sum(widths[each] + gap for each in groups[-1])
        if len(groups[-1]) > repeated and taken + widths[index] > width:
            groups.append(lead.copy())
        groups[-1].append(index)
    return [Block(group, _block([(columns[i], widths[i]) for i in group], gap)) for group in groups]


def _block(sized: list[tuple[Column, int]], gap: int) -> Lines:
    depth = max(len(column.head) for column, _ in sized)
    heads = zip(*([*[""] * (depth - len(c.head)), *c.head] for c, _ in sized), strict=True)
    rule = Text("─" * (sum(width + gap for _, width in sized) - gap), "dim")
    rows = zip(*(column.cells for column, _ in sized), strict=True)
    return [
        *(line for row in heads for line in _row(row, sized, gap)),
        rule,
        *(line for row in rows for line in _row(row, sized, gap)),
    ]


def _row(cells: Sequence[Cell], sized: list[tuple[Column, int]], gap: int) -> Lines:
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
