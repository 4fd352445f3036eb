"""Long names in little room."""

from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix

from rich.cells import cell_len, chop_cells

from scorekeeper.phrases import listed
from scorekeeper.views.grid import wrapped


def clipped(text: str, width: int) -> str:
    return text if cell_len(text) <= width else chop_cells(text, width - 1)[0].rstrip() + "…"


def headings(names: Sequence[str], width: int, depth: int) -> list[list[str]]:
    """Each name in a few short lines, cut if it must be, but never like another."""
    heads = [_heading(name, width, depth) for name in names]
    alike = Counter(map(tuple, heads))
    for seat, name in enumerate(names):
        if alike[tuple(heads[seat])] > 1:
            shared = max(len(commonprefix([name, other])) for other in names if other != name)
            telling = name[min(shared, len(name) - 1) :]
            start = name.rfind(" ", 0, shared + 1) + 1
            if start and cell_len(name[start : shared + 1]) < width - 1:
                telling = name[start:]
            heads[seat] = [*heads[seat][:-1], clipped(f"…{telling}", width)]
    alike = Counter(map(tuple, heads))
    return [
        head if alike[tuple(head)] == 1 else [*head[:-1], f"seat {seat + 1}"]
        for seat, head in enumerate(heads)
    ]


def _heading(name: str, width: int, depth: int) -> list[str]:
    lines = wrapped(name, width)
    if len(lines) <= depth:
        return lines
    return [*lines[: depth - 1], clipped(" ".join(lines[depth - 1 :]), width)]


def some_of(names: Sequence[str], room: int = 56) -> str:
    """As many names as fit, and a count of the rest."""
    for shown in range(len(names), 1, -1):
        rest = [f"{len(names) - shown} more"] if shown < len(names) else []
        if cell_len(text := listed([*names[:shown], *rest])) <= room:
            return text
    return listed([names[0], f"{len(names) - 1} more"] if names[1:] else names)
