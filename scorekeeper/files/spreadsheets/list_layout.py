"""The tables in a list: a row of boxes across the top, and a player's card in each row below."""

from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.labels import Kind, Label, label_of
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.files.spreadsheets.tables import (
    Fact,
    Field,
    Table,
    facts_in,
    fields_of,
    is_wordy,
    with_earlier_facts,
)


def tables_in_list(grid: Grid, heading_rows: set[int], notes: Notes) -> list[Table]:
    """Other headings, or a fact such as "Game 2" on a row of its own, start a new table."""
    tables: list[Table] = []
    fields: list[Field] = []
    facts: list[Fact] = []
    row_above: list[Cell] = []
    is_new_table = False
    for row in grid.rows:
        cells = grid.cells_in(row)
        if row in heading_rows:
            headings = _with_headings_from_above(fields_of(cells), row_above)
            if not _only_repeats(headings, fields):
                fields, is_new_table = headings, True
        elif found := facts_in(cells):
            facts += found
        elif not fields:
            notes.skip(grid, cells[0], is_row=True)
        elif facts or is_new_table:
            if _has_scores(grid, row, fields) or not facts:
                facts = with_earlier_facts(facts, tables[-1].facts if tables else [])
                tables.append(Table(grid, False, fields, [row], facts))
                facts, is_new_table = [], False
            else:
                notes.skip(grid, cells[0], is_row=True)
        else:
            tables[-1].lines.append(row)
        row_above = cells
    for fact in facts:
        notes.skip(grid, fact.cell, is_row=True)
    return [_completed(table, notes) for table in tables]


def _has_scores(grid: Grid, row: int, fields: list[Field]) -> bool:
    return any(field.cell.column in grid.rows[row] for field in fields if field.kind is Kind.BOX)


def _with_headings_from_above(fields: list[Field], row_above: list[Cell]) -> list[Field]:
    """Under "Upper section" and the like, the other headings are merged over two rows."""
    taken = {field.cell.column for field in fields}
    above = [
        field
        for field in fields_of(row_above)
        if field.cell.column not in taken
        and field.kind in (Kind.PLAYER, Kind.GAME, Kind.DATE, Kind.SUM, Kind.TOTAL)
    ]
    return sorted([*fields, *above], key=lambda field: field.cell.column)


def _only_repeats(headings: list[Field], earlier: list[Field]) -> bool:
    """As at the top of each printed page. Without a game or a date, they part two games instead."""

    def shape(fields: list[Field]) -> list[tuple[int, Label]]:
        return [(field.cell.column, field.label) for field in fields]

    tells_games_apart = any(field.kind in (Kind.GAME, Kind.DATE) for field in headings)
    return tells_games_apart and shape(headings) == shape(earlier)


def _completed(table: Table, notes: Notes) -> Table:
    """With a field for each column that has no heading, and with its player column found."""
    firsts: dict[int, Cell] = {}
    for row in table.lines:
        for column, text in table.grid.rows[row].items():
            if column not in firsts:
                firsts[column] = Cell(row, column, text)
    headed = {field.cell.column for field in table.fields}
    unheaded = [Field(cell, label_of("")) for at, cell in firsts.items() if at not in headed]
    fields = sorted([*table.fields, *unheaded], key=lambda field: field.cell.column)
    if not table.field(Kind.PLAYER):
        first_box = next(at for at, field in enumerate(fields) if field.kind is Kind.BOX)
        for at in reversed(range(first_box)):
            cell, label = fields[at]
            first = firsts.get(cell.column)
            is_free = label.kind in (Kind.UNKNOWN, Kind.BOX_HEADING)
            if is_free and first and (is_wordy(first.text) or first.text.isalpha()):
                text = "no column is headed Player, so this one was read as the players."
                notes.add(table.grid, first, text, kind=text)
                fields[at] = Field(cell, Label(Kind.PLAYER))
                break
    return table._replace(fields=fields)
