"""A scoreboard: a tile for each player, with a name and a total as large as the room allows."""

import math
from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.terminal.screens.race import Runner
from scorekeeper.terminal.widgets.layout import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    TITLE_MARGIN,
    Room,
    beside,
    blanks,
    centred,
    framed,
    in_the_middle,
    joined,
    spread,
)
from scorekeeper.terminal.widgets.lettering import columns_at, large, rows_at
from scorekeeper.terminal.widgets.names import told_apart
from scorekeeper.terminal.widgets.palette import ACTIVE, GOLD, QUIET, badge, bold
from scorekeeper.terminal.widgets.text import Lines
from scorekeeper.terminal.widgets.widths import with_leeway

_NARROWEST = 17
_LEAST_NAME = 8


class State(NamedTuple):
    """What stands under a total."""

    wordings: tuple[str, ...] = ()
    """In small letters, the fullest first."""
    shouts: tuple[str, ...] = ()
    """The same for large letters."""
    colour: str = QUIET
    is_waited_for: bool = False


class Tile(NamedTuple):
    runner: Runner
    state: State


class _Design(NamedTuple):
    """Each is a scale of lettering; zero is ordinary text."""

    name: int
    total: int
    state: int

    def height(self, tallest_name: str) -> int:
        """A name in ordinary text stands in the frame."""
        name = rows_at(self.name, tallest_name) + self.gap
        return name + rows_at(self.total) + max(rows_at(self.state), 1) + FRAME_HEIGHT

    @property
    def gap(self) -> int:
        """Under the name. At an odd scale, the total starts half a row down anyway."""
        return 1 if self.name and self.total % 2 == 0 else 0


_DESIGNS = [
    _Design(*scales)
    for scales in (
        *((3, 6, 2), (2, 5, 1), (2, 4, 1), (2, 3, 1), (1, 3, 1), (1, 2, 1)),
        *((2, 4, 0), (1, 2, 0), (0, 2, 0), (1, 1, 0), (0, 1, 0)),
    )
]
"""The most readable first."""


class Plan(NamedTuple):
    rank: int
    """Of its design; the lower, the more readable."""
    empty_cells: int
    columns: int
    rows: int
    least_height: int


def plans(tiles: list[Tile], room: Room, has_lead_tile: bool, largest_scale: int = 8) -> list[Plan]:
    """Every way to draw them with large totals, the best first."""
    count, found, tallest = len(tiles) + has_lead_tile, [], _tallest_name(tiles)
    widest = max(columns_at(1, text) for text in ["000", *(each.runner.figure for each in tiles)])
    for columns in range(1, min(count, room.width // _NARROWEST) + 1):
        rows, width = math.ceil(count / columns), (room.width + 1) // columns - 1
        for rank, design in enumerate(_DESIGNS):
            is_drawable = room.has_half_blocks or not any(scale % 2 for scale in design)
            needed = max(widest * design.total + FRAME_WIDTH, _NARROWEST)
            height = design.height(tallest) * rows
            fits = needed <= width and height <= room.height
            if fits and is_drawable and design.total <= largest_scale:
                found.append(Plan(rank, columns * rows - count, columns, rows, height))
    return sorted(found)


def board(
    tiles: list[Tile], plan: Plan, room: Room, lead_tile: Callable[[Room], Lines] | None = None
) -> Lines:
    """The lead tile comes first, and is widened to take up any empty cells."""
    design, height = _DESIGNS[plan.rank], room.height // plan.rows
    edges = [(room.width + 1) * at // plan.columns for at in range(plan.columns + 1)]
    design = design._replace(name=_name_scale(tiles, design, edges[1] - 1 - FRAME_WIDTH, room))
    names = [tile.runner.name for tile in tiles]
    waiting, lines = list(tiles), []
    for row in range(plan.rows):
        drawn, at = [], 0
        if lead_tile and row == 0:
            at = plan.empty_cells + 1
            drawn.append((lead_tile(room.sized(edges[at] - 1, height)), edges[at] - 1))
        for column in range(at, min(plan.columns, at + len(waiting))):
            size = room.sized(edges[column + 1] - edges[column] - 1, height)
            drawn.append((_tile(waiting.pop(0), names, design, size), size.width))
        lines += centred(beside(drawn), room.width)
    return lines


def _tallest_name(tiles: list[Tile]) -> str:
    return max((tile.runner.name for tile in tiles), key=lambda name: rows_at(1, name))


def _name_scale(tiles: list[Tile], design: _Design, width: int, room: Room) -> int:
    """Names are all of one size, but for any that is too long for the smallest."""
    names = [tile.runner.name for tile in tiles]
    widths = [columns_at(1, _name_to_draw(name, names, width)) for name in names]
    longest = max((each for each in widths if each <= width), default=0)
    scale = min(design.name, width // longest) if longest else 0
    return scale if room.has_half_blocks else scale - scale % 2


def _name_to_draw(name: str, names: list[str], width: int) -> str:
    """The first word stands for a name that is too long, unless somebody else has it too."""
    first_words = [each.split()[0].upper() for each in names]
    is_unique = first_words.count(name.split()[0].upper()) == 1
    return name.split()[0] if is_unique and columns_at(1, name) > width else name


def _tile(tile: Tile, names: list[str], design: _Design, room: Room) -> Lines:
    runner, state = tile
    inside = room.less(FRAME_WIDTH, FRAME_HEIGHT)
    name = _name(runner.name, names, design.name, inside) if design.name else []
    colour = "" if runner.colour == ACTIVE else runner.colour
    total = large(runner.figure, colour, inside, design.total)
    parts = [[*name, *blanks(design.gap), *total], _state(state, design.state, inside)]
    edge = GOLD if runner.is_leading else QUIET
    if state.is_waited_for:
        edge = state.colour
    title, lines = _title(runner, names, room.width - TITLE_MARGIN), spread(parts, inside.height, 1)
    return framed(title, lines, room, edge, is_heavy=state.is_waited_for)


def _name(name: str, names: list[str], scale: int, room: Room) -> Lines:
    """It takes all its rows even if it cannot be drawn, so that the totals stay in line."""
    room = room.sized(height=max(rows_at(scale, each) for each in names))
    lines = large(_name_to_draw(name, names, room.width), "", room, scale)
    lines = lines or centred([Text(told_apart(name, names, room.width), "bold")], room.width)
    return [*blanks(room.height - len(lines)), *lines]


def _title(runner: Runner, names: list[str], width: int) -> Text:
    star = "★ " if runner.is_leading else ""
    in_full = f"{star}{runner.ordinal} ".lstrip()
    verdict = f" ({runner.verdict})" if runner.verdict else ""
    wordings = [(in_full, f": {runner.figure}{verdict}"), (in_full, f": {runner.figure}")]
    for place, figures in [*wordings, (in_full, ""), (star, "")]:
        room = width - len(place) - len(figures)
        if room >= min(cell_len(runner.name), _LEAST_NAME):
            break
    colour = GOLD if runner.is_leading else ""
    name = with_leeway(runner.name)
    if cell_len(name) > room:
        name = told_apart(runner.name, names, room)
    return joined((place, colour), (name, bold(colour)), figures)


def _state(state: State, scale: int, room: Room) -> Lines:
    for words in state.shouts if scale else ():
        if lines := large(words, state.colour, room.sized(height=rows_at(scale)), scale):
            return spread([lines], rows_at(scale))
    words = next((each for each in state.wordings if len(each) <= room.width), "")
    style = badge(state.colour) if state.is_waited_for else state.colour
    rows = [""] * max(rows_at(scale), 1)
    rows[len(rows) // 2] = words
    return [Text(in_the_middle(row, room.width), style) for row in rows]
