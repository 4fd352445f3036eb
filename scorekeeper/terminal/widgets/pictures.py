"""Letters and dice large enough to read from across a room, at whatever size there is room for.

A letter is five dots high. At scale 1 a dot is one cell wide and half a cell high. Odd
scales need half blocks, so an ASCII terminal has large letters only in twice the room.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from scorekeeper.terminal.widgets.text import Lines, Room, beside, centred, joined

_Dots = list[str]

_FONT = {
    "ABCDEFGHIJKLMNOP": """
        .##. ###. .### ###. #### #### .### #..# ### ...# #..# #.. #...# #..# .##. ###.
        #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #.. ##.## ##.# #..# #..#
        #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #.. #.#.# #.## #..# ###.
        #..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #.. #...# #..# #..# #...
        #..# ###. .### ###. #### #... .### #..# ### .##. #..# ### #...# #..# .##. #...
    """,
    "QRSTUVWXYZ": """
        .##. ###. .### ### #..# #...# #...# #...# #...# #####
        #..# #..# #... .#. #..# #...# #...# .#.#. .#.#. ...#.
        #..# ###. .##. .#. #..# #...# #.#.# ..#.. ..#.. ..#..
        #.#. #.#. ...# .#. #..# .#.#. ##.## .#.#. ..#.. .#...
        .#.# #..# ###. .#. .##. ..#.. #...# #...# ..#.. #####
    """,
    "0123456789 !:.'-×+": """
        ### .#. ### ### #.# ### ### ### ### ### .. # . . # ... ... ...
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .. # # . # ... #.# .#.
        #.# .#. ### .## ### ### ### ..# ### ### .. # . . . ### .#. ###
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .. . # . . ... #.# .#.
        ### ### ### ### ..# ### ### ..# ### ### .. # . # . ... ... ...
    """,
}
_SHAPES = {
    char: [row.split()[index] for row in strip.strip().splitlines()]
    for chars, strip in _FONT.items()
    for index, char in enumerate(chars)
}
_ACCENTS = {
    "": "....",
    "\N{COMBINING GRAVE ACCENT}": "##..",
    "\N{COMBINING ACUTE ACCENT}": "..##",
    "\N{COMBINING CIRCUMFLEX ACCENT}": ".##.",
    "\N{COMBINING TILDE}": "####",
    "\N{COMBINING DIAERESIS}": "#..#",
}
_HEIGHT = 5
_CELLS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def rows_at(scale: int, text: str = "") -> int:
    """The height of one line, which is greater if the text has accents."""
    return (max(len(_line(text.upper())), _HEIGHT) * scale + 1) // 2


def columns_at(scale: int, text: str) -> int:
    dots = _line(text.upper())
    return len(dots[0]) * scale if dots else 0


def large(text: str, style: str, room: Room, largest_scale: int = 8) -> Lines:
    """Draw text as large as fits, centred. Nothing if it has no room, or no shape for a letter."""
    return centred([Text(row, style) for row in _rows(text, room, largest_scale)], room.width)


def first_in_large(
    wordings: Sequence[str], style: str, room: Room, largest_scale: int = 8
) -> Lines:
    """Draw the first of the wordings that can be drawn, if any can."""
    for words in wordings:
        if lines := large(words, style, room, largest_scale):
            return lines
    return []


@lru_cache(maxsize=128)
def _rows(text: str, room: Room, largest_scale: int) -> list[str]:
    if not _line(text.upper()):
        return []
    for scale in range(largest_scale, 0, -1):
        if scale % 2 and not room.has_half_blocks:
            continue
        dots = _wrapped(text.upper().split(), room.width // scale)
        if len(dots[0]) * scale <= room.width and len(dots) * scale <= room.height * 2:
            return _scaled(dots, scale)
    return []


def _wrapped(words: list[str], width: int) -> _Dots:
    lines = [words[0]]
    for word in words[1:]:
        if len(_line(f"{lines[-1]} {word}")[0]) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    rows = [row for line in lines for row in ["", *_line(line)]][1:]
    widest = max(map(len, rows))
    return [row.center(widest, ".") for row in rows]


@lru_cache(maxsize=256)
def _line(text: str) -> _Dots:
    """The dots of one line; none if there is a character that has no shape."""
    letters = [_letter(char) for char in text]
    if not text.strip() or not all(letters):
        return []
    rows = [".".join(parts) for parts in zip(*letters, strict=True)]
    has_accents = "#" in rows[0]
    return rows if has_accents else rows[-_HEIGHT:]


def _letter(char: str) -> _Dots:
    """The dots of one character, under a row for its accent and a blank row."""
    parts = unicodedata.normalize("NFD", char)
    base, accent = parts[0], parts[1:]
    if base not in _SHAPES or accent not in _ACCENTS:
        return []
    rows = _SHAPES[base]
    width, mark = len(rows[0]), _ACCENTS[accent]
    fitted_mark = "".join(mark[round(at * 3 / max(width - 1, 1))] for at in range(width))
    return [fitted_mark, "." * width, *rows]


def _scaled(dots: _Dots, scale: int) -> list[str]:
    halves = [row for row in dots for _ in range(scale)]
    if len(halves) % 2:
        halves.insert(0, "." * len(dots[0]))
    return [
        "".join(_CELLS[upper + lower] * scale for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(halves[::2], halves[1::2], strict=True)
    ]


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
