"""Text whose width terminals disagree about, as they do for Indic scripts, flags and emoji."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from scorekeeper.views.text import Lines, styled_parts

_OUR_MARKS = frozenset("─│╭╮╰╯·…→▁▂▃▄▅▆▇█")
_FIRST_WIDE = "\u1100"


def is_in_doubt(text: str) -> bool:
    return not text.isascii() and any(not _is_plain(char) for char in text)


def sure_width(lines: Lines, width: int) -> int:
    """The width to lay these lines out in, so that no terminal pushes a figure off the edge."""
    extra = max((_most_extra(line.plain) for line in lines), default=0)
    return width - min(extra, width // 3)


def pinned_parts(line: Text, can_pin: bool = True) -> Iterator[tuple[int | None, str, Style]]:
    """A line's parts, each with the column that it must start at if it is a cell beside a name.

    Such a cell is styled, and starts with its padding. Pinning it may cut a name before it short,
    so nothing is pinned in a line with unstyled text, which could hold a figure.
    """
    parts = styled_parts(line)
    needs_pins = can_pin and is_in_doubt(line.plain)
    is_pinned = needs_pins and all(style or not part.strip() for part, style in parts)
    column = 0
    for part, style in parts:
        text = part.lstrip(" ")
        padding = len(part) - len(text)
        if is_pinned and padding and text:
            yield None, " " * (padding - 1), style
            yield column + padding - 1, f" {text}", style
        else:
            yield None, part, style
        column += cell_len(part)


def _is_plain(char: str) -> bool:
    return char.isascii() or char in _OUR_MARKS


def _most_extra(text: str) -> int:
    if not is_in_doubt(text):
        return 0
    widest = sum(1 if char < _FIRST_WIDE or _is_plain(char) else 2 for char in text)
    return max(widest - cell_len(text), 0)
