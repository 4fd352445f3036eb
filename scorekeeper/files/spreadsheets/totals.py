"""The tables of a sheet that names no boxes, and has only the games' totals.

It is read as a list. Its totals stand in one column headed Total, in a column for each player, or
in a column for each game.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from scorekeeper.files.spreadsheets.cells import (
    FIGURE,
    are_totals,
    figure_in,
    is_nothing,
    may_be_a_total,
    number_among,
)
from scorekeeper.files.spreadsheets.dates import day_written_in
from scorekeeper.files.spreadsheets.facts import numbers_a_card
from scorekeeper.files.spreadsheets.grids import table_of_grid
from scorekeeper.files.spreadsheets.labels import (
    ABOUT_THE_GAME,
    GAME_OR_ROUND,
    SUMS,
    Label,
    Role,
)
from scorekeeper.files.spreadsheets.layouts import may_be_a_name, tables_in_list
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.files.spreadsheets.tables import UNKNOWN_CARD, Field, ScoreTable

_OF_STANDINGS = re.compile(r"(?i)(games )?played|games|wins|average|avg|summary|stats|overall")
_DERIVED_WORKSHEET = re.compile(r"(?i)running|cumulative|bests|high ?scores|^(winners|standings)$")
_OF_A_GAME = (*ABOUT_THE_GAME, Role.ROUND, Role.GROUP, Role.WINNER)
_OVER_NAMES = (Role.UNKNOWN, Role.BOX_HEADING, Role.GAME, Role.DATE)
_FEWEST_BOXES_TO_A_TOTAL = 6
_MOST_IN_A_USUAL_GAME = 600
_LARGEST_GRID = 500_000


def tables_of_totals(sheet: Sheet, notes: Notes) -> list[ScoreTable]:
    """The sheet's tables; none if it has no totals, or has the standings of several games."""
    figures = [text for row in sheet.rows.values() for text in row.values() if figure_in(text)]
    totals = sum(map(may_be_a_total, figures))
    if totals and len(figures) - totals >= _FEWEST_BOXES_TO_A_TOTAL * totals:
        raise sheet.refusal(None, UNKNOWN_CARD)
    columns = {column for row in sheet.rows.values() for column in row}
    if totals and len(columns) * len(sheet.rows) > _LARGEST_GRID:
        raise sheet.refusal(None, f"This is over the limit of {_LARGEST_GRID:,} cells for totals.")
    is_derived = _DERIVED_WORKSHEET.search(sheet.title)
    headings = set(_heading_rows(sheet)) if totals and not is_derived else set()
    lists = tables_in_list(sheet, headings, notes) if headings else []
    return [_by_player(table) for table in lists if not _has_standings(table)]


def _heading_rows(sheet: Sheet) -> Iterator[int]:
    """The rows that head some figures. Further down, a row may instead say who was away."""
    above: list[Cell] = []
    is_first = True
    for row in sheet.rows:
        corner, *_ = cells = sheet.cells_in(row)
        figures = [cell for cell in cells[1:] if FIGURE.fullmatch(cell.text)]
        has_totals = not is_first and all(may_be_a_total(cell.text) for cell in figures)
        if not figures or (_is_a_corner(sheet, corner) and not has_totals):
            above.append(corner)
            continue
        for it in reversed(above):
            is_a_name = it.column == corner.column and FIGURE.fullmatch(corner.text)
            may_head = is_first or is_a_name or it.column > corner.column or _is_a_corner(sheet, it)
            if may_head and not all(
                is_nothing(sheet.cell(it.row, at).text) for _, at, _ in figures
            ):
                yield it.row
                break
        above, is_first = [], False


def _is_a_corner(sheet: Sheet, cell: Cell) -> bool:
    role = sheet.glossary.label_of(cell.text).role
    return role in (*GAME_OR_ROUND, Role.DATE, Role.GROUP, Role.PLAYER, Role.BOX_HEADING)


def _has_standings(table: ScoreTable) -> bool:
    """Whether a list with a total for each player says, or shows, that they are of many games."""
    sheet, total = table.sheet, next((it for it in table.fields if it.role in SUMS), None)
    first_day = table.cell_under(Role.DATE, table.lines[0]).text  # Played may head a count
    has_games = table.field(Role.GAME) or table.facts or (first_day and not first_day.isdecimal())
    texts = [sheet.title, *(field.cell.text for field in table.fields)]
    if not total or has_games or any(_about_a_game(sheet, text) for text in texts):
        return False
    figures = [number_among(table.cell(total, line).text) or 0 for line in table.lines]
    is_said = any(map(_OF_STANDINGS.fullmatch, texts))
    return bool(table.field(Role.PLAYER)) and (is_said or median(figures) > _MOST_IN_A_USUAL_GAME)


def _about_a_game(sheet: Sheet, text: str) -> Role | None:
    """Whether a text is a game's date or its number."""
    if day_written_in(sheet, text):
        return Role.DATE
    return Role.GAME if numbers_a_card(sheet, text) or text.isdecimal() else None


def _by_player(table: ScoreTable) -> ScoreTable:
    """The list as a table with a line for each total, whichever edge of it has the players."""
    sheet, top = table.sheet, table.lines[0]
    scored = [field.cell for field in table.fields if _has_totals(table, field)]
    names, about = None, []
    for field in (field for field in table.fields if field.cell not in scored):
        first = table.cell(field, top).text
        if may_be_a_name(sheet, first) and field.role is Role.PLAYER:
            names = field
        elif _is_a_word(sheet, first) and field.role in _OVER_NAMES:
            names = names or field
        elif field.role in _OF_A_GAME:
            about.append(field)
        elif (role := _about_a_game(sheet, first)) is Role.DATE or (
            role and field is table.fields[0]
        ):
            about.append(Field(field.cell, Label(role)))
    headings = [cell.text for cell in scored if cell.row < top]
    has_games_across = any(_about_a_game(sheet, text) for text in headings)
    _require_one_table(table, headings)
    if names and all(map(sheet.glossary.may_be_a_heading, headings)) and headings:
        player = Field(names.cell, Label(Role.PLAYER))
        return replace(table, fields=[player if it is names else it for it in table.fields])
    has_words_across = any(_is_a_word(sheet, text) for text in headings)
    if names and headings and not about and (has_games_across or not has_words_across):
        return _with_games_across(table, scored, names)
    if any(may_be_a_name(sheet, text) for text in headings) and (about or not names):
        return _with_players_across(table, scored, about)
    raise sheet.refusal(
        table.fields[0].cell,
        "These totals do not show which are the players. Head a column of games Date or Game; or "
        "head the names Player, and their totals Total or Game 1, Game 2 and so on.",
    )


def _require_one_table(table: ScoreTable, headings: list[str]) -> None:
    """Refuse two tables side by side, and columns such as Player 1, Score 1, Player 2, Score 2."""
    sheet, roles = table.sheet, [field.role for field in table.fields]
    numbered = (found[1] for text in headings if (found := re.fullmatch(r"(.+?) ?\d", text)))
    has_pairs = any(map(sheet.glossary.may_be_a_heading, numbered))
    if has_pairs or any(roles.count(role) > 1 for role in (Role.DATE, Role.GAME, Role.PLAYER)):
        raise sheet.refusal(
            table.fields[0].cell,
            "These totals stand in several sets side by side; put them below each other, or give "
            "each player one column.",
        )


def _has_totals(table: ScoreTable, field: Field) -> bool:
    """Whether a column has totals."""
    texts = (table.cell(field, line).text for line in table.lines)
    figures = [text for text in texts if FIGURE.fullmatch(text)]
    is_a_number = re.fullmatch(r"(?i)#|n[or°º]\.?", field.cell.text)
    if is_a_number or (field.role in _OF_A_GAME and field.role is not Role.GROUP):
        return False
    if field.cell.row >= table.lines[0]:  # it has no heading, and may number the games
        return any(map(may_be_a_total, figures[:1]))
    return are_totals(figures) if field.role is Role.UNKNOWN else any(map(may_be_a_total, figures))


def _is_a_word(sheet: Sheet, text: str) -> bool:
    return may_be_a_name(sheet, text) and not re.search(r"\d", text)


def _with_players_across(table: ScoreTable, scored: list[Cell], about: list[Field]) -> ScoreTable:
    sheet, top = table.sheet, _heading_row(table)
    columns = [table.fields[0].cell.column, *(cell.column for cell in scored)]
    games = [[sheet.cell(row, column) for column in columns] for row in table.lines]
    names = [sheet.cell(top, cell.column) for cell in scored]
    said = {field: [table.cell(field, row) for row in table.lines] for field in about}
    return table_of_grid(table, names, games, said)


def _with_games_across(table: ScoreTable, scored: list[Cell], names: Field) -> ScoreTable:
    sheet, top = table.sheet, _heading_row(table)
    across = {
        row: [sheet.cell(row, cell.column) for cell in scored]
        for row in (top - 1, top, *table.lines)
    }
    rows = [row for row in table.lines if are_totals(cell.text for cell in across[row])]
    games = [list(line) for line in zip(*(across[row] for row in (top, *rows)), strict=True)]
    roles = {row: _about_a_game(sheet, across[row][0].text) for row in (top, top - 1)}
    for row in table.lines:
        if sheet.glossary.label_of(table.cell(names, row).text).role is Role.WINNER:
            roles[row] = Role.WINNER
    said = {Field(across[row][0], Label(role)): across[row] for row, role in roles.items() if role}
    return table_of_grid(table, [table.cell(names, row) for row in rows], games, said)


def _heading_row(table: ScoreTable) -> int:
    return max(field.cell.row for field in table.fields if field.cell.row < table.lines[0])
