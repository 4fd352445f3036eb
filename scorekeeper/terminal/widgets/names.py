"""Long names in little room."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

from scorekeeper.phrases import first_of, shared_start
from scorekeeper.terminal.widgets.text import wrapped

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
