"""The games in a sheet with a row for each turn, and the cells of those rows."""

import re
from typing import NamedTuple

from scorekeeper.files.spreadsheets.game_keys import day_key, number_key
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.labels import Kind, label_of
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.files.spreadsheets.tables import Fact, facts_in, fields_of, with_earlier_facts

_COLUMNS = (
    *(Kind.GAME, Kind.DATE, Kind.ROUND, Kind.PLAYER, Kind.BOX_HEADING, Kind.DICE, Kind.CALLED),
    *(Kind.SUM, Kind.RULES, Kind.SETTING, Kind.OCCASION, Kind.SEAT, Kind.LEFT, Kind.TIE_BREAK),
    Kind.TOTAL,
)
"""In the order of a TurnRow's cells."""
_Columns = dict[Kind, int]
_TIME = re.compile(r"\d:\d\d")


class TurnRow(NamedTuple):
    game: Cell
    date: Cell
    round: Cell
    player: Cell
    box: Cell
    dice: Cell
    called: Cell
    points: Cell
    rules: Cell
    house_rules: Cell
    event: Cell
    seat: Cell
    left: Cell
    tie_break: Cell
    total: Cell


class TurnRows(NamedTuple):
    """Where one game's rows are. Their cells would fill the memory, so they are read late."""

    grid: Grid
    rows: list[tuple[int, _Columns]]
    facts: list[Fact]

    def read(self) -> list[TurnRow]:
        rows = [_turn_row(self.grid, row, columns) for row, columns in self.rows]
        for row in rows:
            self.grid.require_calculated(row.game)
        return rows

    @property
    def first(self) -> TurnRow:
        return _turn_row(self.grid, *self.rows[0])

    def titles(self, kind: Kind) -> list[Cell]:
        return [fact.cell for fact in self.facts if fact.kind is kind]

    @property
    def names_rules(self) -> bool:
        in_titles = self.titles(Kind.RULES) or self.titles(Kind.SETTING)
        return bool(in_titles or self.first.rules.text or self.first.house_rules.text)

    @property
    def box_keys(self) -> frozenset[str]:
        cells = (self.grid.cell(row, columns[Kind.BOX_HEADING]) for row, columns in self.rows)
        labels = (label_of(cell.text) for cell in cells)
        return frozenset(label.boxes[0] for label in labels if len(label.boxes) == 1)


def turns_by_game(grid: Grid, heading_rows: list[int], notes: Notes) -> list[TurnRows]:
    games: dict[tuple[str, ...], TurnRows] = {}
    columns: _Columns = {}
    groups: list[int] = []
    facts: list[Fact] = []
    headings, days = set(heading_rows), _Days()
    for row in grid.rows:
        if row in headings:
            columns = _columns_in(grid, row, notes)
            fields = fields_of(grid.cells_in(row))
            groups = [field.cell.column for field in fields if field.kind is Kind.GROUP]
            continue
        game, day, player, box, points, seat = (
            _cell(grid, row, columns, kind).text
            for kind in (Kind.GAME, Kind.DATE, Kind.PLAYER, Kind.BOX_HEADING, Kind.SUM, Kind.SEAT)
        )
        if box or (player and (points or seat)):
            number = number_key(game)
            key = (
                *(number, days.of_the_game(number, day, (player, box))),
                *(grid.cell(row, column).text for column in groups),
                *(fact.cell.text for fact in facts),
            )
            games.setdefault(key, TurnRows(grid, [], facts)).rows.append((row, columns))
        elif found := facts_in(grid.cells_in(row)):
            facts = with_earlier_facts(found, facts)
        else:
            notes.skip(grid, grid.cells_in(row)[0], is_row=True)
    return list(games.values())


class _Days:
    """A log that gives the time of each turn may have a game that runs past midnight."""

    def __init__(self) -> None:
        self._number = self._day = ""
        self._turns: set[tuple[str, str]] = set()

    def of_the_game(self, number: str, text: str, turn: tuple[str, str]) -> str:
        goes_on = number and number == self._number and turn not in self._turns
        if not (goes_on and _TIME.search(text)):
            self._number, self._day, self._turns = number, day_key(text), set()
        self._turns.add(turn)
        return self._day


def _columns_in(grid: Grid, row: int, notes: Notes) -> _Columns:
    """Of two columns of points, the one that is called a total is the card's."""
    fields = fields_of(grid.cells_in(row))
    sums = [field.cell for field in fields if field.kind is Kind.SUM]
    points = min(sums, key=lambda cell: "total" in cell.text.casefold())
    columns: _Columns = {}
    for cell, label in fields:
        kind = Kind.TOTAL if label.kind is Kind.SUM and cell != points else label.kind
        if kind is Kind.TOTAL and "total" in cell.text.casefold():
            columns[kind] = cell.column  # rather than a Result before it
        elif kind in _COLUMNS and kind not in columns:
            columns[kind] = cell.column
        elif kind in (Kind.BONUS, Kind.YACHT_BONUS):
            raise grid.refusal(
                cell, "With a row for each turn, a bonus needs a row of its own, not a column."
            )
        elif kind is not Kind.GROUP:
            notes.skip(grid, cell, is_row=False)
    return columns


def _cell(grid: Grid, row: int, columns: _Columns, kind: Kind) -> Cell:
    cell = grid.cell(row, columns.get(kind, 0))
    return grid.shown_in(cell) if kind in (Kind.GAME, Kind.DATE, Kind.PLAYER) else cell


def _turn_row(grid: Grid, row: int, columns: _Columns) -> TurnRow:
    return TurnRow(*(_cell(grid, row, columns, kind) for kind in _COLUMNS))
