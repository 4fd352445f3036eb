"""Drawing the card: printed, or on a screen as richly ruled as its room allows."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.terminal.card_cells import (
    ON_A_PHONE,
    CardCell,
    CardRow,
    key,
    sections,
    title,
    with_phones,
)
from scorekeeper.terminal.standings import runners, whats_next
from scorekeeper.terminal.widgets.names import headings, widest
from scorekeeper.terminal.widgets.palette import ACTIVE, GOLD, GOOD, QUIET, badge, bold
from scorekeeper.terminal.widgets.text import (
    Lines,
    Piece,
    Room,
    in_the_middle,
    joined,
    packed,
    stacked,
)

_FIGURE_WIDTH = 4
_NARROWEST = 6
_WIDEST_IN_BLOCKS = 8
_WIDEST_FOR_COMFORT = 10
_NARROWEST_WITH_DICE = 18
_WIDEST_STRETCHED = 24
_GAP_BEFORE_ASIDE = 2
_ALL_RULES = 3


class _Look(NamedTuple):
    rules: int = _ALL_RULES
    """How many ruled lines: over the totals, under the names, and between the sections."""
    has_dividers: bool = True
    is_framed: bool = False
    has_hairlines: bool = False
    has_air: bool = False
    """Blank rows round the names and the totals."""
    shows_places: bool = False


_BAREST = _Look(rules=0)
_RICHEST_FIRST = (
    _Look(is_framed=True, has_hairlines=True, has_air=True),
    _Look(is_framed=True, has_hairlines=True),
    _Look(is_framed=True, has_air=True),
    _Look(is_framed=True),
    _Look(has_hairlines=True),
    *(_Look(rules) for rules in range(_ALL_RULES, 0, -1)),
)


class _Marks(NamedTuple):
    """What a row has at its left, between its cells and at its right; light, and then heavy."""

    left: str
    between: str
    right: str
    fill: str = " "


_TOP = _Marks("╭", "┬┰", "╮┒", "─")
_RULE = _Marks("├", "┼╂", "┤┨", "─")
_HAIRLINE = _Marks("│", "│┃", "│┃", "┈")
_CELLS = _Marks("│", "│┃", "│┃")
_BOTTOM = _Marks("╰", "┴┸", "╯┚", "─")


class _Columns(NamedTuple):
    """How a width is shared out. Each seat's column has a space or a divider before it."""

    label_width: int
    widths: list[int]
    heads: list[list[str]]
    groups: list[list[int]]
    """The seats of each block. There are several only where one would be too wide."""
    asides_at: int | None = None
    """Where the labels' asides start, if there is room for them."""


def card_overview(game: Game, number: int | None, width: int) -> Lines:
    return [*RuledCard(game).printed(number, width), whats_next(game)]


class RuledCard:
    """A game's card, ready to be measured and drawn in any room."""

    def __init__(
        self, game: Game, log: Log | None = None, on_phones: frozenset[str] = frozenset()
    ) -> None:
        self._on_phones = [seat for seat, it in enumerate(game.players) if it.id in on_phones]
        self._game, self._names = game, game.names
        self._upper, self._lower, self._foot = sections(game, log)
        self._rows = [*self._upper, *self._lower, *self._foot]
        self._label_width = max(cell_len(row.label.text) for row in self._rows)
        by_seat = zip(*(row.cells for row in self._rows), strict=True)
        self._least_widths = [max(_NARROWEST, *(len(it.text) for it in each)) for each in by_seat]
        self._laid_out: dict[int, _Columns] = {}

    def printed(self, number: int | None, width: int) -> Lines:
        """Draw it under its title, with no dividers and no wider than it needs to be."""
        heading, look = title(self._game, number), _Look(has_dividers=False)
        meanings = key(self._game, width - heading.cell_len)
        return [joined(heading, meanings), *stacked(self._blocks(self._snug(width), look))]

    def whole(self, room: Room, shows_places: bool = False) -> Lines:
        """Draw it for a screen. It is taller than the room only if its least height is."""
        look = self._richest(room)._replace(shows_places=shows_places)
        return stacked(self._blocks(self._columns(look, room.width), look))

    def in_blocks(self, room: Room) -> list[tuple[list[int], Lines]]:
        """Draw it for a page each: the seats that fit side by side, and their part of the card."""
        columns = self._columns(_BAREST, room.width)
        spare = room.height - self._block_height(_BAREST, max(map(len, columns.heads)))
        look = _Look(rules=min(max(spare, 0), _ALL_RULES), shows_places=True)
        return list(zip(columns.groups, self._blocks(columns, look), strict=True))

    def least_width(self, is_framed: bool) -> int:
        """The least width at which every player is side by side."""
        return self._label_width + sum(self._least_widths) + len(self._names) + _edges(is_framed)

    def comfortable_width(self, is_framed: bool) -> int:
        """The width at which ordinary names stay whole, and nothing touches a divider."""
        longest = min(max(map(widest, self._names)), _WIDEST_FOR_COMFORT)
        column = max(longest, *self._least_widths, _NARROWEST + 1)
        return self._label_width + 1 + len(self._names) * (column + 1) + _edges(is_framed)

    def least_height(self, width: int) -> int:
        return self._height(_BAREST, width)

    def usual_height(self, width: int) -> int:
        """The height with all its rules and, if that costs no second block, its frame."""
        return self._height(_Look(is_framed=self.least_width(is_framed=True) <= width), width)

    def is_framed_in(self, room: Room) -> bool:
        return self._richest(room).is_framed

    def _blocks(self, columns: _Columns, look: _Look) -> list[Lines]:
        blocks = [_Block(self._game, columns, seats, look) for seats in columns.groups]
        return [
            block.draw(self._upper, self._lower, self._foot, self._on_phones) for block in blocks
        ]

    def _richest(self, room: Room) -> _Look:
        """The richest look that fits. A frame is never worth splitting the card for."""
        for look in _RICHEST_FIRST:
            is_too_wide = look.is_framed and self.least_width(is_framed=True) > room.width
            if not is_too_wide and self._height(look, room.width) <= room.height:
                return look
        return _BAREST

    def _height(self, look: _Look, width: int) -> int:
        columns = self._columns(look, width)
        head_rows = [max(len(columns.heads[seat]) for seat in seats) for seats in columns.groups]
        return sum(self._block_height(look, rows) + 1 for rows in head_rows) - 1

    def _block_height(self, look: _Look, head_rows: int) -> int:
        rules = look.rules if self._lower else min(look.rules, _ALL_RULES - 1)
        hairlines = len(self._upper[1:]) + len(self._lower[1:]) if look.has_hairlines else 0
        frame, air = 2 * look.is_framed, 4 * look.has_air
        return head_rows + len(self._rows) + rules + hairlines + frame + air

    def _columns(self, look: _Look, width: int) -> _Columns:
        inside = width - _edges(look.is_framed)
        if inside not in self._laid_out:
            self._laid_out[inside] = self._stretched(inside)
        return self._laid_out[inside]

    def _snug(self, width: int) -> _Columns:
        """Whole names with room to spare if possible; otherwise the longest give way first."""
        names, label_width, least = self._names, self._label_width, self._least_widths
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
        return _Columns(label_width, widths, headings(names, widths), groups)

    def _stretched(self, width: int) -> _Columns:
        """Equal columns that fill the width, if every name fits one."""
        names, label_width, count = self._names, self._label_width, len(self._names)
        needed = max(*map(cell_len, names), *self._least_widths)
        with_margin = (width - label_width - 1) // count - 1
        each = with_margin if with_margin >= needed else (width - label_width) // count - 1
        if each < needed:
            return _filling(self._snug(width), width)
        each = min(each, max(needed + 2, _WIDEST_STRETCHED))
        spare = width - count * (each + 1)
        asides_at = label_width + _GAP_BEFORE_ASIDE
        with_asides = asides_at + max(len(row.label.aside) for row in self._rows) + 1
        heads, groups = [[name] for name in names], [list(range(count))]
        if with_asides <= spare:
            return _Columns(with_asides, [each] * count, heads, groups, asides_at)
        return _Columns(min(spare, label_width + count + 1), [each] * count, heads, groups)


def _edges(is_framed: bool) -> int:
    """The cells that a card on a screen needs for its frame, or for its last divider."""
    return 3 if is_framed else 1


def _filling(columns: _Columns, width: int) -> _Columns:
    """Give what is left of the width to the labels' margin, and then to the narrowest columns."""
    widths = list(columns.widths)
    spare = width - columns.label_width - sum(widths) - len(widths)
    if spare <= 0:
        return columns
    for _ in range(spare - 1):
        widths[widths.index(min(widths))] += 1
    return columns._replace(label_width=columns.label_width + 1, widths=widths)


class _Block:
    """The drawing of the seats that stand side by side."""

    def __init__(self, game: Game, columns: _Columns, seats: list[int], look: _Look) -> None:
        self._game, self._columns, self._seats, self._look = game, columns, seats, look
        self._up = who_is_up(game) if look.has_dividers and status(game) == "playing" else None

    def draw(
        self, upper: list[CardRow], lower: list[CardRow], foot: list[CardRow], on_phones: list[int]
    ) -> Lines:
        """Seats on phones are marked in the rule under their names or else at the foot."""
        look = self._look
        lines = [self._rule(_TOP)] if look.is_framed else []
        lines += self._heading()
        if look.rules >= 2:
            lines.append(self._rule(_RULE, dict.fromkeys(on_phones, (ON_A_PHONE, GOOD))))
        else:
            foot = [*foot[:-1], with_phones(foot[-1], on_phones)]
        lines += self._section(upper)
        if look.rules >= 3 and lower:
            lines.append(self._rule(_RULE))
        lines += self._section(lower)
        if look.rules >= 1:
            lines.append(self._rule(_RULE, self._places()))
        air = [self._rule(_CELLS)] if look.has_air else []
        lines += [*air, *map(self._row, foot), *air]
        return [*lines, self._rule(_BOTTOM)] if look.is_framed else lines

    def _heading(self) -> Lines:
        """The names, each standing on the lowest row."""
        heads = [self._columns.heads[seat] for seat in self._seats]
        depth, air = max(map(len, heads)), [""] * self._look.has_air
        padded = [[*air, *[""] * (depth - len(head)), *head, *air] for head in heads]
        label = " " * self._columns.label_width
        rows = zip(*padded, strict=True)
        return [self._line(_CELLS, [label], map(self._head, self._seats, row)) for row in rows]

    def _head(self, seat: int, text: str) -> list[Piece]:
        style = QUIET if self._game.players[seat].left else "bold"
        text = in_the_middle(text, self._columns.widths[seat])
        return [(text, badge(ACTIVE) if seat == self._up else style)]

    def _section(self, rows: list[CardRow]) -> Lines:
        between = [self._rule(_HAIRLINE)] if self._look.has_hairlines else []
        return [line for row in rows for line in [*between, self._row(row)]][len(between) :]

    def _row(self, row: CardRow) -> Text:
        width, asides_at = self._columns.label_width, self._columns.asides_at
        label: list[Piece] = [(set_cell_size(row.label.text, asides_at or width), row.label.style)]
        if asides_at:
            label.append((row.label.aside.ljust(width - asides_at), QUIET))
        cells = [self._cell(row.cells[seat], self._columns.widths[seat]) for seat in self._seats]
        return self._line(_CELLS, label, cells)

    def _cell(self, cell: CardCell, width: int) -> list[Piece]:
        text = in_the_middle(cell.text.rjust(_FIGURE_WIDTH), width)
        if not (cell.aside and self._look.is_framed and width >= _NARROWEST_WITH_DICE):
            return [(text, cell.style)]
        aside, is_badge = f"{cell.aside} ", "reverse" in cell.style
        return [(text[: -len(aside)], cell.style), (aside, cell.style if is_badge else QUIET)]

    def _places(self) -> dict[int | None, tuple[str, str]]:
        """Each seat's place and its style, for the rule above the totals."""
        if not self._look.shows_places or status(self._game) != "playing":
            return {}
        rows = runners(self._game)
        return {row.seat: (row.ordinal, bold(GOLD) if row.is_leading else "") for row in rows}

    def _rule(self, marks: _Marks, words: dict[int | None, tuple[str, str]] | None = None) -> Text:
        cells: list[list[Piece]] = []
        for seat in self._seats:
            word = (words or {}).get(seat, ("", ""))
            spare = self._columns.widths[seat] - len(word[0])
            before, after = marks.fill * (spare // 2), marks.fill * (spare - spare // 2)
            cells.append([(before, QUIET), word, (after, QUIET)])
        return self._line(marks, [(marks.fill * self._columns.label_width, QUIET)], cells)

    def _line(self, marks: _Marks, label: list[Piece], cells: Iterable[list[Piece]]) -> Text:
        pieces: list[Piece] = [(marks.left + marks.fill, QUIET)] if self._look.is_framed else []
        pieces += label
        previous = None
        for seat, cell in zip(self._seats, cells, strict=True):
            pieces += [self._divider(marks.between, marks.fill, seat, previous), *cell]
            previous = seat
        if self._look.has_dividers:
            pieces.append(self._divider(marks.right, marks.fill, previous))
        line = joined(*pieces)
        line.rstrip()
        return line

    def _divider(self, light_and_heavy: str, fill: str, *neighbours: int | None) -> Piece:
        """The mark between two columns, which is heavy beside the seat that is up."""
        if not self._look.has_dividers:
            return (fill, QUIET)
        is_heavy = self._up is not None and self._up in neighbours
        return (light_and_heavy[1], ACTIVE) if is_heavy else (light_and_heavy[0], QUIET)
