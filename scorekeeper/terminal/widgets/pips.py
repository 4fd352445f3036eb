"""Dice drawn with their pips, as large as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from scorekeeper.terminal.widgets.layout import Room, beside, joined
from scorekeeper.terminal.widgets.text import Lines

BLANK = 0
"""The face of a die that has not been thrown."""

_FACES = {
    BLANK: "... ... ...",
    1: "... .o. ...",
    2: "..o ... o..",
    3: "..o .o. o..",
    4: "o.o ... o.o",
    5: "o.o .o. o.o",
    6: "o.o o.o o.o",
}


class Size(NamedTuple):
    width: int
    height: int
    gap: int = 1

    def across(self, count: int) -> int:
        return count * (self.width + self.gap) - self.gap


LARGE = Size(14, 7)
OUTLINED = Size(9, 5)
SMALL = Size(7, 3, gap=0)
NARROW = Size(5, 3)
DIGIT = Size(3, 1)


def largest_size(count: int, room: Room) -> Size:
    for size in (LARGE, OUTLINED, SMALL, NARROW):
        if size.across(count) <= room.width and size.height <= room.height:
            return size
    return DIGIT


def dice_in_a_row(dice: Sequence[tuple[int, str]], size: Size) -> Lines:
    """Each die is its face and its colour."""
    return beside([(die(face, colour, size), size.width) for face, colour in dice], size.gap)


def die(face: int, colour: str, size: Size) -> Lines:
    solid = f"reverse {colour}"
    if size == DIGIT:
        return [Text(f" {face or ' '} ", f"bold {solid}")]
    if size == LARGE:
        top, middle, bottom = _pips(face, "██")
        return _outlined([top, " " * len(top), middle, " " * len(top), bottom], colour)
    rows = _pips(face, "●")
    if size == OUTLINED:
        return _outlined(rows, colour)
    if size == SMALL:
        return [joined(("▐", colour), (row, solid), ("▌", colour)) for row in rows]
    return [Text(row, solid) for row in rows]


def _pips(face: int, pip: str) -> list[str]:
    space = " " * len(pip)
    return [
        space.join(pip if spot == "o" else space for spot in row) for row in _FACES[face].split()
    ]


def _outlined(rows: list[str], colour: str) -> Lines:
    edge = "─" * (len(rows[0]) + 2)
    drawn = [f"╭{edge}╮", *(f"│ {row} │" for row in rows), f"╰{edge}╯"]
    return [Text(row, colour) for row in drawn]
