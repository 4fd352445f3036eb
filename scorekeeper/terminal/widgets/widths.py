"""Text whose width terminals disagree about, as they do for Indic scripts, flags and emoji."""

import re
from collections.abc import Iterator

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from scorekeeper.terminal.widgets.text import Lines, styled_parts

_IN_DOUBT = re.compile("[^\x00-\x7f─-▟·…→×●★]")  # all but ASCII, lines, blocks and our own marks
_FIRST_WIDE = "\u1100"


def is_in_doubt(text: str) -> bool:
    return _IN_DOUBT.search(text) is not None


def sure_width(lines: Lines, width: int) -> int:
    """The width to lay these lines out in, so that no terminal pushes a figure off the edge."""
    extra = max((_most_extra(line.plain) for line in lines), default=0)
    return width - min(extra, width // 3)


def widest(text: str) -> int:
    """The most cells that a terminal might give the text; `cell_len` is only one opinion."""
    return cell_len(text) + _most_extra(text)


def with_leeway(name: str) -> str:
    """Add spaces for a name to spread into, so that pinning what follows does not cut it."""
    return name + " " * _most_extra(name)


def pinned_parts(line: Text, can_pin: bool = True) -> Iterator[tuple[int | None, str, Style]]:
    """A line's parts, each with the column that it must start at if it comes after a name.

    Pinning a part may cut the one before it short, so it stops at one that could hold a figure.
    """
    can_pin = can_pin and is_in_doubt(line.plain)
    column, is_adrift = 0, False
    for part, style in styled_parts(line):
        text = part.lstrip(" ")
        if can_pin and is_adrift and text:
            padding = max(len(part) - len(text) - 1, 0)  # one space stays between the two
            yield None, part[:padding], style
            yield column + padding, part[padding:], style
            is_adrift = False
        else:
            yield None, part, style
        if can_pin:
            column += cell_len(part)
            if is_in_doubt(part):
                is_adrift, can_pin = True, not re.search("[0-9]", part)


def _most_extra(text: str) -> int:
    if not is_in_doubt(text):
        return 0
    widest = sum(1 if char < _FIRST_WIDE or not is_in_doubt(char) else 2 for char in text)
    return max(widest - cell_len(text), 0)
