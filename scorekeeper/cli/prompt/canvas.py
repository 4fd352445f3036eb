"""Rich text on prompt_toolkit's screen, so that a view looks the same at the prompt.

Its own window handles one character at a time, which takes longer than a key may on a large screen.
Here a run of one style is a single wide cell, and a line that was drawn before is not looked at.
"""

import os
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Container, Dimension
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.style import Style
from rich.text import Text

from scorekeeper.cli import output
from scorekeeper.terminal.widgets.names import is_in_doubt, pinned_parts
from scorekeeper.terminal.widgets.palette import CODE_DARK, CODE_LIGHT
from scorekeeper.terminal.widgets.text import Lines

# prompt_toolkit clears a line from where its last cell starts, and takes a coloured space for one.
_END_OF_LINE = Char(" ", "ansidefault")


class _Row(NamedTuple):
    line: Text
    """Kept, so that no other line can come to have its identity."""
    cells: dict[int, Char]
    escapes: dict[int, str]


class Canvas(Container):
    def __init__(self, draw: Callable[[int, int], Lines]) -> None:
        self._draw = draw
        self._rows: dict[int, _Row] = {}
        self._has_colour = not os.environ.get("NO_COLOR")
        self.colour_depth = None if self._has_colour else ColorDepth.DEPTH_8_BIT
        """For the application. Under NO_COLOR it would drop the colours of a QR code too."""
        self.is_in_doubt = False
        """Whether the screen has ever had text whose width terminals disagree about."""

    def reset(self) -> None:
        self._rows = {}

    def get_children(self) -> list[Container]:
        return []

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension()

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        if write_position.height < 1:
            return
        lines = self._draw(write_position.width, write_position.height)
        rows = [self._rows.get(id(line)) or self._row(line) for line in lines]
        self._rows = {id(row.line): row for row in rows}
        for y, row in enumerate(rows, start=write_position.ypos):
            screen.data_buffer[y].update(row.cells)
            screen.zero_width_escapes[y].update(row.escapes)

    def _row(self, line: Text) -> _Row:
        """A line as cells. Those after a name are pinned to their columns, or they would drift."""
        self.is_in_doubt |= is_in_doubt(line.plain)
        row, x = _Row(line, {}, {}), 0
        for column, part, style in pinned_parts(line, _takes_escapes()):
            if column is not None:
                row.escapes[x] = f"\x1b[{column + 1}G\x1b[K"  # go there, and clear
            if part:
                cell = row.cells[x] = _cell(part, style if self._has_colour else _plain(style))
                x += cell.width or 1
        row.cells[x] = _END_OF_LINE
        return row


def _takes_escapes() -> bool:
    """Whether the output is a VT100 or, as on Windows 10 and later, holds one."""
    screen = get_app().output
    return isinstance(getattr(screen, "vt100_output", screen), Vt100_Output)


def _plain(style: Style) -> Style:
    """The style without its colours, unless they are those of a QR code."""
    is_code = style.bgcolor is not None and style.bgcolor.name in (CODE_DARK, CODE_LIGHT)
    return style if is_code else style.without_color


@lru_cache(maxsize=4096)
def _cell(text: str, style: Style) -> Char:
    words = ["bold" if style.bold else "", "reverse" if style.reverse else ""]
    words.append(style.color.get_truecolor().hex if style.color else "")
    words.append(f"bg:{style.bgcolor.get_truecolor().hex}" if style.bgcolor else "")
    return Char(output.encodable(text), " ".join(filter(None, words)))
