"""Names in little room, and those whose width terminals disagree about, as in Indic scripts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style
from rich.text import Text

from scorekeeper.phrases import first_of, shared_start
from scorekeeper.terminal.widgets.text import Lines, styled_parts, wrapped

_TELLING_LENGTH = 3


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(width - 1, 1)).rstrip() + "…"


def told_apart(name: str, names: Sequence[str], width: int) -> str:
    """Cut a name to the width, keeping the part in which it differs from the others."""
    short = clipped(name, width)
    if all(other == name or clipped(other, width) != short for other in names):
        return short
    tail = _telling_part(name, names)[:_TELLING_LENGTH]
    room = width - cell_len(tail)
    return clipped(name, room) + tail if room >= 2 else short


def headings(names: Sequence[str], widths: Sequence[int]) -> list[list[str]]:
    """Each name in one or two short lines, cut if it must be, but never like another."""
    heads = [_heading(name, width) for name, width in zip(names, widths, strict=True)]
    alike = Counter(map(tuple, heads))
    for seat, (name, width) in enumerate(zip(names, widths, strict=True)):
        if alike[tuple(heads[seat])] > 1:
            heads[seat] = [heads[seat][0], clipped(f"…{_telling_part(name, names)}", width)]
    alike = Counter(map(tuple, heads))
    return [
        head if alike[tuple(head)] == 1 else [head[0], f"#{seat + 1}"]
        for seat, head in enumerate(heads)
    ]


def _heading(name: str, width: int) -> list[str]:
    if cell_len(name) <= width:
        return [name]
    first, _, rest = name.partition(" ")
    if not rest:
        return _broken(name, width)
    lines = wrapped(name, width)
    if len(lines) == 2 and " ".join(lines) == name:
        return lines
    return [clipped(first, width), clipped(rest, width)]


def _broken(word: str, width: int) -> list[str]:
    """Break a word in two: at its own hyphen if that will do, and otherwise near the middle."""
    first, hyphen, rest = word.partition("-")
    if not (hyphen and rest and max(cell_len(first) + 1, cell_len(rest)) <= width):
        first = chop_cells(word, max(min((cell_len(word) + 1) // 2, width - 1), 2))[0]
        rest = word[len(first) :]
    return [f"{first.removesuffix('-')}-", clipped(rest, width)]


def _telling_part(name: str, names: Sequence[str]) -> str:
    """The name from just before it parts from the one most like it."""
    shared = max(len(shared_start([name, other])) for other in names if other != name)
    return name[max(min(shared, len(name)) - 2, 0) :].strip()


def some_of(names: Sequence[str], room: int = 56) -> str:
    """As many names as fit, and a count of the rest."""
    for shown in range(len(names), 1, -1):
        if cell_len(text := first_of(names, shown)) <= room:
            return text
    return first_of(names, 1)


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
