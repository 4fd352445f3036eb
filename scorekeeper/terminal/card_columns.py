"""Sharing a window's width among the card's columns."""

from typing import NamedTuple

from rich.cells import cell_len

from scorekeeper.terminal.card_cells import Sections
from scorekeeper.terminal.names import headings
from scorekeeper.terminal.text import packed
from scorekeeper.terminal.widths import widest

_NARROWEST = 6
_WIDEST_IN_BLOCKS = 8
_WIDEST_FOR_COMFORT = 10
_WIDEST_STRETCHED = 24
_GAP_BEFORE_ASIDE = 2


class Columns(NamedTuple):
    """Each seat's column has one cell before it, for a space or a divider."""

    label_width: int
    widths: list[int]
    heads: list[list[str]]
    groups: list[list[int]]
    """The seats of each block. There are several only where one would be too wide."""
    asides_at: int | None = None
    """Where the labels' asides start, if there is room for them."""


def narrowest(card: Sections) -> int:
    """The least width of a card in one block."""
    return _label_width(card) + sum(width + 1 for width in _least_widths(card))


def comfortable(card: Sections, names: list[str]) -> int:
    """The width at which ordinary names stay whole, and nothing touches a divider."""
    longest = min(max(map(widest, names)), _WIDEST_FOR_COMFORT)
    column = max(longest, *_least_widths(card), _NARROWEST + 1)
    return _label_width(card) + 1 + len(names) * (column + 1)


def snug(card: Sections, names: list[str], width: int) -> Columns:
    """Whole names with room to spare if possible; otherwise the longest give way first."""
    label_width, least = _label_width(card), _least_widths(card)
    room = width - label_width - len(names)
    widths = [max(cell_len(name), each) for name, each in zip(names, least, strict=True)]
    if sum(widths) + len(names) <= room:
        widths = [each + 1 for each in widths]
    elif sum(least) > room:  # the card splits whatever the names do
        widths = [max(min(a, _WIDEST_IN_BLOCKS), b) for a, b in zip(widths, least, strict=True)]
    else:
        while sum(widths) > room:
            may_shrink = (seat for seat, each in enumerate(widths) if each > least[seat])
            widths[max(may_shrink, key=lambda seat: widths[seat])] -= 1
    groups = packed(widths, gap=1, room=width - label_width - 1)
    return Columns(label_width, widths, headings(names, widths), groups)


def stretched(card: Sections, names: list[str], width: int) -> Columns:
    """Equal columns that fill the width, if every name fits one."""
    label_width, count = _label_width(card), len(names)
    needed = max(*map(cell_len, names), *_least_widths(card))
    with_margin = (width - label_width - 1) // count - 1
    each = with_margin if with_margin >= needed else (width - label_width) // count - 1
    if each < needed:
        return _filling(snug(card, names, width), width)
    each = min(each, max(needed + 2, _WIDEST_STRETCHED))
    spare = width - count * (each + 1)
    asides_at = label_width + _GAP_BEFORE_ASIDE
    with_asides = asides_at + max(len(row.label.aside) for row in card.rows) + 1
    heads, groups = [[name] for name in names], [list(range(count))]
    if with_asides <= spare:
        return Columns(with_asides, [each] * count, heads, groups, asides_at)
    return Columns(min(spare, label_width + count + 1), [each] * count, heads, groups)


def _filling(columns: Columns, width: int) -> Columns:
    """What is left over goes to the labels' margin, and then to the narrowest columns."""
    widths = list(columns.widths)
    spare = width - columns.label_width - sum(widths) - len(widths)
    if spare <= 0:
        return columns
    for _ in range(spare - 1):
        widths[widths.index(min(widths))] += 1
    return columns._replace(label_width=columns.label_width + 1, widths=widths)


def _label_width(card: Sections) -> int:
    return max(len(row.label.text) for row in card.rows)


def _least_widths(card: Sections) -> list[int]:
    by_seat = zip(*(row.cells for row in card.rows), strict=True)
    return [max(_NARROWEST, *(len(cell.text) for cell in cells)) for cells in by_seat]
