"""Putting lines beside one another, in the middle of a space, and in frames.

Rich's own layout needs its console, which is slow to import, and takes several times as long.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Span, Text

from scorekeeper.terminal.widgets.palette import QUIET
from scorekeeper.terminal.widgets.text import Lines

Piece = str | tuple[str, str] | Text
"""Plain text, text and its style, or a line."""

FRAME_WIDTH, FRAME_HEIGHT = 4, 2
TITLE_MARGIN = 6
"""How much narrower than its frame a title must be."""


class Room(NamedTuple):
    width: int
    height: int
    has_half_blocks: bool = True
    """Whether the terminal can show ▀ and ▄, which nothing in ASCII stands in for."""

    def sized(self, width: int | None = None, height: int | None = None) -> "Room":
        return Room(
            self.width if width is None else width,
            self.height if height is None else height,
            self.has_half_blocks,
        )

    def less(self, width: int = 0, height: int = 0) -> "Room":
        return self.sized(self.width - width, self.height - height)

    def inside_a_frame(self) -> "Room":
        return self.less(FRAME_WIDTH, FRAME_HEIGHT)


def joined(*pieces: Piece) -> Text:
    """Join the pieces in one line. Unlike Rich's joining, it never lays one span over another."""
    texts, spans, at = [], [], 0
    for piece in pieces:
        if isinstance(piece, str):
            text = piece
        elif isinstance(piece, tuple):
            text, style = piece
            if text and style:
                spans.append(Span(at, at + len(text), style))
        else:
            text = piece.plain
            if piece.spans:
                spans += [Span(at + start, at + end, style) for start, end, style in piece.spans]
            elif text and piece.style:
                spans.append(Span(at, at + len(text), piece.style))
        texts.append(text)
        at += len(text)
    return Text("".join(texts), spans=spans)


def in_the_middle(text: str, width: int) -> str:
    spare = max(width - cell_len(text), 0)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def width_of(lines: Lines) -> int:
    return max((line.cell_len for line in lines), default=0)


def centred(lines: Lines, width: int) -> Lines:
    """Indent the lines to the middle together, so that a picture or a table keeps its shape."""
    indent = " " * ((width - width_of(lines)) // 2)
    return [joined(indent, line) for line in lines]


def blanks(count: int) -> Lines:
    return [Text() for _ in range(count)]


def spread(parts: Sequence[Lines], height: int, widest_gap: int = 2) -> Lines:
    """The parts one under another, with even gaps, in the middle of exactly that height."""
    parts = [part for part in parts if part]
    spare = height - sum(map(len, parts))
    gap = min(spare // max(len(parts) - 1, 1), 1)
    if spare // (len(parts) + 1) > gap:
        gap = min(spare // (len(parts) + 1), widest_gap)
    lines: Lines = []
    for part in parts:
        lines += [*blanks(gap), *part] if lines else part
    above = (height - len(lines)) // 2
    return [*blanks(above), *lines, *blanks(height - above - len(lines))]


def beside(columns: Sequence[tuple[Lines, int]], gap: int = 1) -> Lines:
    """Set columns side by side. Each is some lines, and the width that they are given."""
    lines = []
    for row in zip_longest(*(column for column, _ in columns), fillvalue=Text()):
        pieces: list[Piece] = []
        for line, (_, width) in zip(row, columns, strict=True):
            pieces += [line, " " * (width + gap - line.cell_len)]
        lines.append(joined(*pieces[:-1]))
    return lines


def framed(
    title: Text, lines: Lines, room: Room, style: str = QUIET, is_heavy: bool = False
) -> Lines:
    top_left, top_right, low_left, low_right, across, down = "┏┓┗┛━┃" if is_heavy else "╭╮╰╯─│"
    inside = room.inside_a_frame()
    label = joined(" ", title, " ") if title else title
    top = joined(
        (top_left + across, style),
        label,
        (across * (room.width - 3 - label.cell_len) + top_right, style),
    )
    middle = [
        joined((down, style), " ", line, " " * (inside.width + 1 - line.cell_len), (down, style))
        for line in [*lines, *blanks(inside.height - len(lines))]
    ]
    return [top, *middle, Text(low_left + across * (room.width - 2) + low_right, style)]
