"""The tables of a sheet that names no boxes, and has only the games' totals.

It is read as a list. Its totals stand in one column headed Total, in a column for each player, or
in a column for each game.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median

from scorekeeper.files.spreadsheets.asides import WAYS_TO_SUM_UP, may_head_figures, summed_up
from scorekeeper.files.spreadsheets.cells import is_nothing, may_be_a_total, number_among
from scorekeeper.files.spreadsheets.dates import day_written_in
from scorekeeper.files.spreadsheets.facts import numbers_a_card
from scorekeeper.files.spreadsheets.labels import ABOUT_THE_GAME, GAME_OR_ROUND, SUMS, Label, Role
from scorekeeper.files.spreadsheets.layouts import may_be_a_name, tables_in_list
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.files.spreadsheets.tables import UNKNOWN_CARD, Field, ScoreTable, fields_of

_FIGURE = re.compile(r"\d[\dOol]{0,4}([.,]\d+)?\*?( ?p\w*)?")  # even one that is mistyped
_OF_STANDINGS = re.compile(r"(?i)(games )?played|games|wins|average|avg|standings|summary|stats")
_DERIVED_WORKSHEET = re.compile(r"(?i)running|cumulative|bests|high ?scores|^winners$")
_OF_A_GAME = (*ABOUT_THE_GAME, Role.ROUND, Role.GROUP, Role.WINNER)
_OVER_NAMES = (Role.UNKNOWN, Role.BOX_HEADING, Role.GAME, Role.DATE)
_FEWEST_BOXES_TO_A_TOTAL = 6
_MOST_IN_A_USUAL_GAME = 600
_MOST_SUMMARIES = 5
_CellAt = Callable[[int, int], Cell]


def tables_of_totals(sheet: Sheet, notes: Notes) -> list[ScoreTable]:
    """The sheet's tables; none if it has no totals, or has the standings of several games."""
    figures = [text for row in sheet.rows.values() for text in row.values() if text.isdecimal()]
    totals = sum(map(may_be_a_total, figures))
    if totals and len(figures) - totals >= _FEWEST_BOXES_TO_A_TOTAL * totals:
        raise sheet.refusal(None, UNKNOWN_CARD)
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
        figures = [cell for cell in cells[1:] if _FIGURE.fullmatch(cell.text)]
        has_totals = not is_first and all(may_be_a_total(cell.text) for cell in figures)
        if not figures or (_is_a_corner(sheet, corner) and not has_totals):
            above.append(corner)
            continue
        for it in reversed(above):
            is_a_name = it.column == corner.column and _FIGURE.fullmatch(corner.text)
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
    headings = [field.cell.text for field in table.fields]
    has_games = table.field(Role.GAME) or table.field(Role.DATE) or table.facts
    if (
        not total
        or has_games
        or any(_about_a_game(sheet, text) for text in [sheet.title, *headings])
    ):
        return False
    figures = [number_among(table.cell(total, line).text) or 0 for line in table.lines]
    is_said = any(map(_OF_STANDINGS.fullmatch, [sheet.title, *headings]))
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
        elif field.role in (Role.UNKNOWN, Role.PLAYER) and (role := _about_a_game(sheet, first)):
            about.append(Field(field.cell, Label(role)))
    headings = [cell.text for cell in scored if cell.row < top]
    has_games_across = any(_about_a_game(sheet, text) for text in headings)
    _require_one_table(table, headings)
    if names and all(map(sheet.glossary.may_be_a_heading, headings)) and headings:
        player = Field(names.cell, Label(Role.PLAYER))
        return replace(table, fields=[player if it is names else it for it in table.fields])
    has_words_across = any(_is_a_word(sheet, text) for text in headings)
    if names and headings and not about and (has_games_across or not has_words_across):
        return _grid(table, scored, [], names)
    if any(may_be_a_name(sheet, text) for text in headings) and (about or not names):
        return _grid(table, scored, about, None)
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
    figures = [text for text in texts if _FIGURE.fullmatch(text)]
    is_a_number = re.fullmatch(r"(?i)#|n[or°º]\.?", field.cell.text)
    if is_a_number or (field.role in _OF_A_GAME and field.role is not Role.GROUP):
        return False
    if field.cell.row >= table.lines[0]:  # it has no heading, and may number the games
        return any(map(may_be_a_total, figures[:1]))
    return _are_totals(figures) if field.role is Role.UNKNOWN else any(map(may_be_a_total, figures))


def _are_totals(texts: list[str]) -> bool:
    """Whether a name's figures are mostly totals. A lone one counts even if it is small."""
    figures = [text for text in texts if _FIGURE.fullmatch(text)]
    return len(figures) == 1 or sum(map(may_be_a_total, figures)) * 3 > len(figures)


def _is_a_word(sheet: Sheet, text: str) -> bool:
    return may_be_a_name(sheet, text) and not re.search(r"\d", text)


def _grid(
    table: ScoreTable, scored: list[Cell], about: list[Field], names: Field | None
) -> ScoreTable:
    """A table from the columns of totals: one for each game if there are names, or each player."""
    sheet = table.sheet
    top = max(field.cell.row for field in table.fields if field.cell.row < table.lines[0])
    games, players = table.lines, [cell.column for cell in scored]
    edge, lines = top, {field.cell: field.cell.column for field in about}
    if names:
        games, edge = players, names.cell.column
        above = [sheet.cell(row, scored[0].column) for row in (top, top - 1)]
        about = [Field(it, Label(role)) for it in above if (role := _about_a_game(sheet, it.text))]
        side = fields_of(sheet, [table.cell(names, line) for line in table.lines])
        about += [field for field in side if field.role is Role.WINNER]
        lines = {field.cell: field.cell.row for field in about}
        players = [
            row for row in table.lines if _are_totals([sheet.cell(row, it).text for it in games])
        ]

    def at(game: int, player: int) -> Cell:
        return sheet.cell(player, game) if names else sheet.cell(game, player)

    def label_of(game: int) -> str:
        return at(game, top if names else table.fields[0].cell.column).text

    headed = [it for it in games if may_head_figures(sheet, label_of(it))]
    games = [it for it in games if it not in headed] or games[-1:]
    dated = {it for it in games for line in lines.values() if re.search(r"\d", at(it, line).text)}
    games = _without_summaries(sheet, games, players, at, dated)
    players = _without_summaries(sheet, players, games, lambda who, game: at(game, who), set())
    for line in headed if len(games) > 1 else []:
        _is_a_summary(sheet, [at(line, it) for it in players], games, players, at, is_headed=True)
    seats = [(game, it) for game in games for it in players if not is_nothing(at(game, it).text)]
    name, total, apart = (Field(scored[0], Label(it)) for it in (Role.PLAYER, Role.SUM, Role.GROUP))

    def cell_of(field: Field, line: int) -> Cell:
        game, player = seats[line]
        if field == apart:  # two lines are two games, even with one date
            return field.cell._replace(text=str(game))
        if field in (name, total):
            return at(edge if field == name else game, player)
        return at(game, lines[field.cell])

    fields = [name, total, apart, *about]
    return ScoreTable(sheet, "totals", fields, list(range(len(seats))), table.facts, cell_of)


def _without_summaries(
    sheet: Sheet, lines: list[int], across: list[int], at: _CellAt, sure: set[int]
) -> list[int]:
    """The lines, without any at either end that hold the sum, mean or best of the others."""
    for _ in ("from the start", "from the end"):
        kept = lines[:-_MOST_SUMMARIES]
        for line in lines[-_MOST_SUMMARIES:]:
            cells = [at(line, other) for other in across]
            if line in sure or len(kept) < 2 or not _is_a_summary(sheet, cells, kept, across, at):
                kept.append(line)
        lines = kept[::-1]
    return lines


def _is_a_summary(
    sheet: Sheet,
    cells: list[Cell],
    lines: list[int],
    across: list[int],
    at: _CellAt,
    is_headed: bool = False,
) -> bool:
    """Whether the cells sum up those lines. If only most of them do, a total is mistyped."""
    filled = [
        (it, other)
        for cell, other in zip(cells, across, strict=True)
        if (it := number_among(cell.text))
    ]
    cards = [[number_among(at(line, other).text) or 0 for _, other in filled] for line in lines]
    # A few figures could be the mean or the best by chance.
    ways = WAYS_TO_SUM_UP if len(filled) > 2 and not is_headed else WAYS_TO_SUM_UP[:1]
    fitting = summed_up([figure for figure, _ in filled], cards, ways)
    if (is_headed or fitting > 2) and len(filled) / 2 <= fitting < len(filled):
        cause = "This line sums up the others in most places, but not in all; mend the total."
        raise sheet.refusal(cells[0], cause)
    return fitting == len(filled) > 1
