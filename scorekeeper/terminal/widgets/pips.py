"""Dice drawn with their pips, as large as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from scorekeeper.terminal.widgets.layout import Room, beside, joined
from scorekeeper.terminal.widgets.text import Lines

BLANK = 0
"""The face of a die that has not been thrown."""

_FACES = (
    "... ... ..o ..o o.o o.o o.o",
    "... .o. ... .o. ... .o. o.o",
    "... ... o.. o.. o.o o.o o.o",
)


class DieSize(NamedTuple):
    width: int
    height: int
    gap: int = 1

    def across(self, count: int) -> int:
        return count * (self.width + self.gap) - self.gap


LARGE = DieSize(14, 7)
OUTLINED = DieSize(9, 5)
SMALL = DieSize(7, 3, gap=0)
NARROW = DieSize(5, 3)
_DIGIT = DieSize(3, 1)


def largest_size(count: int, room: Room) -> DieSize:
    for size in (LARGE, OUTLINED, SMALL, NARROW):
        if size.across(count) <= room.width and size.height <= room.height:
            return size
    return _DIGIT


def dice_in_a_row(dice: Sequence[tuple[int, str]], size: DieSize) -> Lines:
    """Draw dice side by side, each given as its face and its colour."""
    return beside([(die(face, colour, size), size.width) for face, colour in dice], size.gap)


def die(face: int, colour: str, size: DieSize) -> Lines:
    solid = f"reverse {colour}"
    if size == _DIGIT:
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
    space, rows = " " * len(pip), [strip.split()[face] for strip in _FACES]
    return [space.join(pip if spot == "o" else space for spot in row) for row in rows]


def _outlined(rows: list[str], colour: str) -> Lines:
    edge = "─" * (len(rows[0]) + 2)
    drawn = [f"╭{edge}╮", *(f"│ {row} │" for row in rows), f"╰{edge}╯"]
    return [Text(row, colour) for row in drawn]
