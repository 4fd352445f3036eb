"""The one-off reports, as Rich tables.

Left alone, Rich squeezes a table into the window and cuts numbers short. Here it has all the room
it asks for: long text is wrapped beforehand, and a table that still does not fit is split.
"""

import io
from collections.abc import Iterable

from rich import box
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.segment import Segment
from rich.table import Table as RichTable
from rich.text import Text

from scorekeeper.terminal import grid
from scorekeeper.terminal.grid import Cell, Layout, Table
from scorekeeper.terminal.layout import FRAME_WIDTH
from scorekeeper.terminal.palette import QUIET
from scorekeeper.terminal.text import Lines, stacked, wrapped

_MOST_ROWS = 500  # beyond this Rich would take seconds, so the grid draws it
_NARROWEST_FRAMED = 60
_ROOM_TO_SPARE = 10_000


def draw(table: Table, width: int) -> Lines:
    if len(table.rows) > _MOST_ROWS:
        return grid.draw(table, width)
    bare, framed = grid.lay_out(table, width), grid.lay_out(table, width - FRAME_WIDTH)
    frame_costs_nothing = framed == bare
    is_framed = len(framed.groups) == 1 and (frame_costs_nothing or width >= _NARROWEST_FRAMED)
    layout = framed if is_framed else bare
    return stacked([_lines(_block(table, layout, group, is_framed)) for group in layout.groups])


def _block(table: Table, layout: Layout, columns: list[int], is_framed: bool) -> RenderableType:
    block = RichTable(
        box=box.SIMPLE_HEAD,
        border_style=QUIET,
        show_edge=False,
        pad_edge=False,
        padding=(0, layout.gap - 1, 0, 0),  # the box puts one space between columns itself
    )
    for index in columns:
        heading = _cell(table.heads[index], layout.widths[index])
        block.add_column(heading, justify="left" if index in table.text_columns else "right")
    for row in table.rows:
        block.add_row(*(_cell(row[index], layout.widths[index]) for index in columns))
    return Panel.fit(block, border_style=QUIET) if is_framed else block


def _cell(cell: Cell, width: int) -> Text:
    return Text("\n".join(wrapped(grid.plain(cell), width)), grid.style_of(cell))


def _lines(renderable: RenderableType) -> Lines:
    console = Console(file=io.StringIO(), width=_ROOM_TO_SPARE, legacy_windows=False)
    return [_text(segments) for segments in console.render_lines(renderable, pad=False)]


def _text(segments: Iterable[Segment]) -> Text:
    line = Text()
    for segment in segments:
        line.append(segment.text, segment.style or None)
    line.rstrip()
    return line
