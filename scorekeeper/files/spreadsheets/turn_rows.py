"""The tables of a sheet with a row for each turn: our own CSV, or another program's log."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scorekeeper.engine.seats import name_key
from scorekeeper.files.spreadsheets.cells import figure_in, may_be_a_total
from scorekeeper.files.spreadsheets.dates import day_key
from scorekeeper.files.spreadsheets.facts import (
    Fact,
    agreed,
    facts_in,
    is_a_remark,
    number_key,
    with_earlier_facts,
)
from scorekeeper.files.spreadsheets.labels import Label, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.files.spreadsheets.tables import Field, ScoreTable, fields_of
from scorekeeper.files.spreadsheets.write_csv import without_guard
from scorekeeper.phrases import quoted

_OF_ONE_TURN = (Role.BOX_HEADING, Role.SUM, Role.ROUND, Role.DICE, Role.CALLED)
_OF_THE_GAME = (Role.GAME, Role.DATE, Role.GROUP)


def tables_of_turns(sheet: Sheet, heading_rows: list[int], notes: Notes) -> Iterator[ScoreTable]:
    """A table for each game, with a line for each of its players."""
    games: dict[object, tuple[list[Field], list[Fact], list[int]]] = {}
    headings: list[Field] = []
    columns: dict[Role, int] = {}
    facts: list[Fact] = []
    heads, last_game, day, turns = set(heading_rows), "", "", set[tuple[str, str]]()
    for row in sheet.rows:
        if row in heads:
            headings = _headings_in(sheet, row)
            columns = _columns_of(headings)
            continue
        game, when, player, box, points, seat = (
            sheet.shown_in(sheet.cell(row, columns.get(role, 0))).text
            for role in (Role.GAME, Role.DATE, Role.PLAYER, Role.BOX_HEADING, Role.SUM, Role.SEAT)
        )
        if box or (player and (points or seat)):
            goes_on = game and game == last_game and (player, box) not in turns
            if not (goes_on and re.search(r"\d:\d\d", when)):  # timed turns may pass midnight
                last_game, day, turns = game, day_key(when), set()
            turns.add((player, box))
            groups = (sheet.cell(row, it.cell.column) for it in headings if it.role is Role.GROUP)
            key = (
                number_key(game),
                day,
                *(it.text for it in groups),
                *(it.cell.text for it in facts),
            )
            games.setdefault(key, (headings, facts, []))[2].append(row)
        elif (found := facts_in(sheet, sheet.cells_in(row))) and not (games and is_a_remark(found)):
            facts = with_earlier_facts(found, facts)
        else:
            notes.skip(sheet, sheet.cells_in(row)[0], is_row=True)
    return (_table(sheet, *game) for game in games.values())


def _headings_in(sheet: Sheet, row: int) -> list[Field]:
    """The headings. Of two columns of points, the one called a total is the card's."""
    fields = fields_of(sheet, sheet.cells_in(row))
    sums = [field for field in fields if field.role is Role.SUM]
    sums.remove(min(sums, key=lambda field: "total" in field.cell.text.casefold()))
    for field in fields:
        if field.role in (Role.BONUS, Role.YACHT_BONUS):
            cause = "With a row for each turn, a bonus needs a row of its own, not a column."
            raise sheet.refusal(field.cell, cause)
    return [Field(it.cell, Label(Role.TOTAL)) if it in sums else it for it in fields]


def _columns_of(headings: list[Field]) -> dict[Role, int]:
    return {field.role: field.cell.column for field in reversed(headings)}


def _table(sheet: Sheet, headings: list[Field], facts: list[Fact], rows: list[int]) -> ScoreTable:
    """One game's table. Its fields are the categories in its rows, and then the other columns."""
    columns = _columns_of(headings)

    def at(row: int, role: Role) -> Cell:
        return sheet.shown_in(sheet.cell(row, columns.get(role, 0)))

    by_player: defaultdict[str, list[int]] = defaultdict(list)
    categories: dict[object, Field] = {}
    rows_of: defaultdict[tuple[str, Cell], list[int]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: figure_in(at(row, Role.ROUND).text) or 0):
        who = name_key(without_guard(at(row, Role.PLAYER).text))
        by_player[who].append(row)
        cell = at(row, Role.BOX_HEADING)
        label = sheet.glossary.label_of(f"{cell.text}s" if cell.text.isdecimal() else cell.text)
        if cell.text or at(row, Role.SUM).text:
            field = categories.setdefault(label.boxes or cell.text.casefold(), Field(cell, label))
            rows_of[who, field.cell].append(row)
    players = list(by_player.items())

    def cell_of(field: Field, line: int) -> Cell:
        who, theirs = players[line]
        if field.cell.column != columns[Role.BOX_HEADING]:
            return _in_column(sheet, field, rows[:1] if field.role in _OF_THE_GAME else theirs)
        found = rows_of.get((who, field.cell), [])
        if len(found) > 1 and field.role is Role.BOX:
            first, again = (at(row, Role.BOX_HEADING) for row in found[:2])
            raise sheet.refusal(
                again,
                f"{quoted(at(again.row, Role.PLAYER).text)} has {quoted(again.text)} twice in this "
                f"game, in cell {first.address} too. For two games, give each its own number.",
            )
        if not found:
            return at(theirs[0], Role.PLAYER)._replace(text="")
        return sheet.cell(found[-1], columns[Role.SUM])

    in_order = sorted(categories.values(), key=lambda field: field.role is not Role.BOX)
    fields = [*in_order, *(field for field in headings if field.role not in _OF_ONE_TURN)]
    return ScoreTable(sheet, "turns", fields, list(range(len(players))), facts, cell_of, columns)


def _in_column(sheet: Sheet, heading: Field, rows: list[int]) -> Cell:
    """What those rows all say under a heading. A figure that changes says nothing of the card."""
    cells = [sheet.shown_in(sheet.cell(row, heading.cell.column)) for row in rows]
    if heading.role in (Role.TOTAL, Role.UNKNOWN):
        texts = {cell.text for cell in cells} - {""}
        if len(texts) > 1 or not all(map(may_be_a_total, texts)):
            return cells[0]._replace(text="")
    cell = cells[0] if heading.role is Role.PLAYER else agreed(sheet, cells)
    return cell._replace(text=without_guard(cell.text))
