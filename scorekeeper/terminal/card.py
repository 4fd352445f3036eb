"""Drawing the card: sharing a window among its columns, ruling it, and its title and key."""

from collections import Counter
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import current_round, who_is_up
from scorekeeper.engine.standings import standings, status
from scorekeeper.phrases import ordinal, ranked
from scorekeeper.terminal.card_cells import Cell, Row, Sections, sections
from scorekeeper.terminal.standings import whats_next
from scorekeeper.terminal.widgets.layout import Piece, in_the_middle, joined
from scorekeeper.terminal.widgets.names import headings
from scorekeeper.terminal.widgets.palette import ACTIVE, GOLD, QUIET, badge, bold
from scorekeeper.terminal.widgets.text import Lines, packed, stacked
from scorekeeper.terminal.widgets.widths import widest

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


ALL_RULES = 3
_FIGURE_WIDTH = 4
_NARROWEST_WITH_DICE = 18


class Look(NamedTuple):
    rules: int = ALL_RULES
    """How many of them: over the totals, under the names, and between the sections."""
    has_dividers: bool = False
    is_framed: bool = False
    has_hairlines: bool = False
    has_air: bool = False
    """Blank rows round the names and the totals."""
    shows_places: bool = False


class _Line(NamedTuple):
    """What a row has at its left, between its cells and at its right; light, and then heavy."""

    left: str
    between: str
    right: str
    fill: str = " "


_TOP = _Line("╭", "┬┰", "╮┒", "─")
_RULE = _Line("├", "┼╂", "┤┨", "─")
_HAIRLINE = _Line("│", "│┃", "│┃", "┈")
_CELLS = _Line("│", "│┃", "│┃")
_BOTTOM = _Line("╰", "┴┸", "╯┚", "─")


def height_of(card: Sections, head_rows: int, look: Look) -> int:
    rules = look.rules if card.lower else min(look.rules, ALL_RULES - 1)
    hairlines = len(card.upper[1:]) + len(card.lower[1:]) if look.has_hairlines else 0
    return head_rows + len(card.rows) + rules + hairlines + 2 * look.is_framed + 4 * look.has_air


class Block:
    def __init__(self, game: Game, columns: Columns, seats: list[int], look: Look) -> None:
        self._game, self._columns, self._seats, self._look = game, columns, seats, look
        self._up = who_is_up(game) if look.has_dividers and status(game) == "playing" else None

    def lines(self, card: Sections) -> Lines:
        look = self._look
        lines = [self._rule(_TOP)] if look.is_framed else []
        lines += self._heading()
        if look.rules >= 2:
            lines.append(self._rule(_RULE))
        lines += self._section(card.upper)
        if look.rules >= 3 and card.lower:
            lines.append(self._rule(_RULE))
        lines += self._section(card.lower)
        if look.rules >= 1:
            lines.append(self._rule(_RULE, self._places()))
        air = [self._rule(_CELLS)] if look.has_air else []
        lines += [*air, *map(self._row, card.foot), *air]
        return [*lines, self._rule(_BOTTOM)] if look.is_framed else lines

    def _heading(self) -> Lines:
        heads = {seat: self._columns.heads[seat] for seat in self._seats}
        depth, air = max(map(len, heads.values())), [""] * self._look.has_air
        texts = {
            seat: [*air, *[""] * (depth - len(head)), *head, *air] for seat, head in heads.items()
        }
        return [
            self._line(
                _CELLS,
                [" " * self._columns.label_width],
                [self._head(seat, texts[seat][row]) for seat in self._seats],
            )
            for row in range(depth + 2 * len(air))
        ]

    def _head(self, seat: int, text: str) -> list[Piece]:
        style = QUIET if self._game.players[seat].left else "bold"
        text = in_the_middle(text, self._columns.widths[seat])
        return [(text, badge(ACTIVE) if seat == self._up else style)]

    def _section(self, rows: list[Row]) -> Lines:
        between = [self._rule(_HAIRLINE)] if self._look.has_hairlines else []
        return [line for row in rows for line in [*between, self._row(row)]][len(between) :]

    def _row(self, row: Row) -> Text:
        width, asides_at = self._columns.label_width, self._columns.asides_at
        label: list[Piece] = [(row.label.text.ljust(asides_at or width), row.label.style)]
        if asides_at:
            label.append((row.label.aside.ljust(width - asides_at), QUIET))
        cells = [self._cell(row.cells[seat], self._columns.widths[seat]) for seat in self._seats]
        return self._line(_CELLS, label, cells)

    def _cell(self, cell: Cell, width: int) -> list[Piece]:
        text = in_the_middle(cell.text.rjust(_FIGURE_WIDTH), width)
        if not (cell.aside and self._look.is_framed and width >= _NARROWEST_WITH_DICE):
            return [(text, cell.style)]
        aside, is_block = f"{cell.aside} ", "reverse" in cell.style
        return [(text[: -len(aside)], cell.style), (aside, cell.style if is_block else QUIET)]

    def _places(self) -> dict[int, tuple[str, str]]:
        rows = standings(self._game) if self._look.shows_places else []
        if len(rows) < 2 or not rows[0].total or status(self._game) != "playing":
            return {}
        sharing = Counter(row.place for row in rows)
        return {
            seat: (
                ranked(ordinal(place), is_shared=sharing[place] > 1),
                bold(GOLD) if place == 1 else "",
            )
            for seat, _, place, _ in rows
            if place
        }

    def _rule(self, kind: _Line, words: dict[int, tuple[str, str]] | None = None) -> Text:
        cells: list[list[Piece]] = []
        for seat in self._seats:
            word = (words or {}).get(seat, ("", ""))
            spare = self._columns.widths[seat] - len(word[0])
            before, after = kind.fill * (spare // 2), kind.fill * (spare - spare // 2)
            cells.append([(before, QUIET), word, (after, QUIET)])
        return self._line(kind, [(kind.fill * self._columns.label_width, QUIET)], cells)

    def _line(self, kind: _Line, label: list[Piece], cells: list[list[Piece]]) -> Text:
        pieces: list[Piece] = [(kind.left + kind.fill, QUIET)] if self._look.is_framed else []
        pieces += label
        previous = None
        for seat, cell in zip(self._seats, cells, strict=True):
            pieces += [self._divider(kind.between, kind.fill, seat, previous), *cell]
            previous = seat
        if self._look.has_dividers:
            pieces.append(self._divider(kind.right, kind.fill, previous))
        line = joined(*pieces)
        line.rstrip()
        return line

    def _divider(self, marks: str, fill: str, *neighbours: int | None) -> Piece:
        if not self._look.has_dividers:
            return (fill, QUIET)
        light, heavy = marks[0], marks[1]
        is_heavy = self._up is not None and self._up in neighbours
        return (heavy, ACTIVE) if is_heavy else (light, QUIET)


def title(game: Game, number: int | None) -> Text:
    stage = {
        "playing": f"Round {current_round(game)} of {game.rules.rounds}",
        "tiebreak": "Tie-break",
        "finished": "Finished",
    }[status(game)]
    which = "Replay" if number is None else f"Game {number}"
    return Text.assemble((stage, "bold"), f" · {which} · {game.rules.short_label}")


def card(game: Game, number: int | None, width: int) -> Lines:
    heading, cells = title(game, number), sections(game)
    columns = snug(cells, game.names, width)
    blocks = [Block(game, columns, seats, Look()).lines(cells) for seats in columns.groups]
    return [joined(heading, key(game, width - heading.cell_len)), *stacked(blocks)]


def card_overview(game: Game, number: int | None, width: int) -> Lines:
    return [*card(game, number, width), whats_next(game)]


def key(game: Game, width: int) -> Text:
    """As far as there is room, what the marks now on the card mean."""
    calls = [turn for player in game.players for turn in player.turns if turn.called]
    meanings = {
        "* doubled": bool(calls),
        "× missed": any(not turn.points for turn in calls),
        "( ) would pay": any(player.throws for player in game.players),
    }
    line = Text(style=QUIET)
    for meaning, is_used in meanings.items():
        if is_used and line.cell_len + len(f"   {meaning}") <= width:
            line.append(f"   {meaning}")
    return line
