"""Letters large enough to read from across a room, at whatever scale there is room for.

A letter is five dots high. At scale 1 a dot is one cell wide and half a cell high. Odd
scales need half blocks, so an ASCII terminal has large letters only in twice the room.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rich.text import Text

from scorekeeper.terminal.widgets.layout import Room, centred
from scorekeeper.terminal.widgets.text import Lines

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
