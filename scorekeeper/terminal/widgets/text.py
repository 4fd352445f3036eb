"""Lines of text: wrapped to a window, set beside one another, centred and framed.

Rich's own layout needs its console, which is slow to import, and takes several times as long.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.style import Style, StyleType
from rich.text import Span, Text

from scorekeeper.terminal.widgets.palette import QUIET

Lines = list[Text]


class Ornament(Text):
    """A line of a picture. Pipes and plain terminals leave it out, so words must say it too."""


class Unbroken(Text):
    """A line to be copied, such as a path. A command leaves its wrapping to the terminal."""


def without_ornaments(lines: Lines) -> Lines:
    return [line for line in lines if not isinstance(line, Ornament)]


def wrapped(text: str, width: int) -> list[str]:
    """Lines no wider than the width, broken between words where that is possible."""
    if cell_len(text) <= width:
        return [text]
    return flowed(text.split(), width)


def flowed(words: Sequence[str], width: int) -> list[str]:
    """As many words on each line as fit. Only a word wider than a line is broken."""
    lines = [""]
    for word in words:
        if lines[-1] and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    return lines[1:]


def packed(widths: Sequence[int], gap: int, room: int) -> list[list[int]]:
    """The indexes of things that stand side by side, as many to a row as fit, and at least one."""
    rows: list[list[int]] = []
    for index, width in enumerate(widths):
        if not rows or sum(widths[each] + gap for each in rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(index)
    return rows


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


def stacked(parts: Sequence[Lines]) -> Lines:
    """One part under another, with blank lines between."""
    lines: Lines = []
    for part in parts:
        if lines and part:
            lines.append(Text())
        lines += part
    return lines


def styled_parts(line: Text) -> list[tuple[str, Style]]:
    """The line in pieces of one style each. Our spans are in order, and never overlap."""
    text, base = line.plain, _as_style(line.style)
    parts, at = [], 0
    for start, end, style in line.spans:
        parts += [(text[at:start], base), (text[start:end], base + _as_style(style))]
        at = end
    parts.append((text[at:], base))
    return [(part, style) for part, style in parts if part]


def _as_style(style: StyleType) -> Style:
    return Style.parse(style) if isinstance(style, str) else style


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
