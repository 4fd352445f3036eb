"""Telling which layout a sheet has, and finding the tables in it.

A card has the boxes down the side, and a column for each player.
A list has the boxes across the top, and a row for each player.
`turn_rows` reads a sheet with a row for each turn, and `totals` one with no boxes.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

from scorekeeper.engine.boxes import YACHT
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.facts import (
    Fact,
    are_all_games,
    facts_in,
    is_a_remark,
    numbers_a_card,
    with_earlier_facts,
)
from scorekeeper.files.spreadsheets.labels import ABOUT_THE_GAME, ASIDES, SUMS, UNKNOWN, Label, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.files.spreadsheets.tables import (
    FEWEST_BOXES,
    Field,
    ScoreTable,
    box_count,
    fields_of,
    is_wordy,
)
from scorekeeper.phrases import quoted

_TURN_HEADINGS = {Role.PLAYER, Role.BOX_HEADING, Role.SUM}
_UNDER_THE_BOXES = (
    *(*SUMS, Role.BONUS, Role.YACHT_BONUS, Role.PLACE, Role.TIE_BREAK),
    *(Role.COUNTS_AS, Role.MENDED_FROM, Role.BEGUN, Role.EXPORTED_BY),
)
_HEADING_RANKS = {Role.PLAYER: 3, Role.BOX_HEADING: 2, Role.GAME: -1}


class SheetLayout(NamedTuple):
    shape: Literal["card", "list", "turns"]
    lines: list[int]
    """Where the labels are: a card's columns of boxes, or the others' rows of headings."""


def layout_of(sheet: Sheet) -> SheetLayout | None:
    """Which way the boxes run, and where their labels are; None if the sheet has no boxes."""
    across: dict[int, int] = {}
    turn_headings, with_a_box = [], set()
    for row, texts in sheet.rows.items():
        roles = {column: sheet.glossary.label_of(text).role for column, text in texts.items()}
        boxes = [column for column, role in roles.items() if role is Role.BOX]
        with_a_box.update(boxes)
        if len(boxes) > 1:
            across[row] = box_count(fields_of(sheet, sheet.cells_in(row)))
        if len(boxes) < FEWEST_BOXES and set(roles.values()) >= _TURN_HEADINGS:
            turn_headings.append(row)
    if turn_headings and _has_a_name_under(sheet, turn_headings[0]):
        return SheetLayout("turns", turn_headings)
    columns: defaultdict[int, list[Cell]] = defaultdict(list)
    for row, texts in sheet.rows.items():
        for column in with_a_box.intersection(texts):
            columns[column].append(Cell(row, column, texts[column]))
    down = {column: box_count(fields_of(sheet, cells)) for column, cells in sorted(columns.items())}
    most_across, most_down = max(across.values(), default=0), max(down.values(), default=0)
    if max(most_across, most_down) < FEWEST_BOXES:
        return None
    if most_across >= most_down:
        return SheetLayout("list", [row for row, count in across.items() if count >= FEWEST_BOXES])
    return SheetLayout("card", [at for at in down if _is_a_column_of_boxes(at, down)])


def _is_a_column_of_boxes(column: int, box_counts: dict[int, int]) -> bool:
    """Whether it is, and is not advice beside one, as a column of "nur Einser zählen" is."""
    left, own, right = (box_counts.get(column + step, 0) for step in (-1, 0, 1))
    return own >= FEWEST_BOXES and own > left and own >= right


def _has_a_name_under(sheet: Sheet, headings: int) -> bool:
    """Whether Player heads a column of names. In a card it would head points, or the boxes."""
    fields = fields_of(sheet, sheet.cells_in(headings))
    at = next(field.cell.column for field in fields if field.role is Role.PLAYER)
    under = [texts[at] for row, texts in sheet.rows.items() if row > headings and at in texts]
    not_names = sum(map(str.isdecimal, under))
    boxes = {it for it in map(sheet.glossary.label_of, set(under)) if it.role is Role.BOX}
    return not under or (not_names * 2 < len(under) and len(boxes) < 2 * FEWEST_BOXES)


class _CardRow(NamedTuple):
    side: Cell
    """The cell in the column of boxes, which may be empty."""
    label: Label
    values: list[Cell]

    @property
    def cells(self) -> list[Cell]:
        return sorted([self.side, *self.values]) if self.side.text else self.values

    @property
    def is_yacht(self) -> bool:
        return self.label.boxes == (YACHT.key,)

    @property
    def is_surely_a_box(self) -> bool:
        """Whether it is any box but Yacht, which names the game too and so stands in titles."""
        return self.label.role is Role.BOX and not self.is_yacht


def tables_in_card(sheet: Sheet, box_columns: list[int], notes: Notes) -> list[ScoreTable]:
    """The cards of a sheet, stacked or side by side, in the order in which text is read."""
    tables = [
        table for rows in _strips(sheet, box_columns) for table in _stacked(sheet, rows, notes)
    ]
    tables.sort(key=lambda table: max(it.cell.row for it in table.fields if it.role is Role.BOX))
    for above, table in pairwise(tables):
        table.facts = with_earlier_facts(table.facts, above.facts)
    return tables


def _strips(sheet: Sheet, box_columns: list[int]) -> Iterator[list[_CardRow]]:
    """Each column of boxes, with all that stands between it and the next, or before the first."""
    strips: dict[int, defaultdict[int, list[Cell]]] = {at: defaultdict(list) for at in box_columns}
    for row in sheet.rows:
        for cell in sheet.cells_in(row):
            nearest = max(bisect_right(box_columns, cell.column) - 1, 0)
            strips[box_columns[nearest]][row].append(cell)
    for column, rows in strips.items():
        sides = [sheet.cell(row, column) for row in rows]
        labels = sheet.glossary.labels_of([side.text for side in sides])
        yield [
            _CardRow(side, label, [cell for cell in rows[side.row] if cell != side])
            for side, label in zip(sides, labels, strict=True)
        ]


def _stacked(sheet: Sheet, rows: list[_CardRow], notes: Notes) -> Iterator[ScoreTable]:
    """The cards of one strip, with each row between two of them given to one or the other."""
    spans = _box_spans(rows)
    gaps = [(0, spans[0][0]), *((end, start) for (_, end), (start, _) in pairwise(spans))]
    below = [row for row in rows[spans[-1][1] :] if not is_a_remark(facts_in(sheet, row.cells))]
    roles_below = {role for row in below for role in _said_of_the_game(sheet, row)}
    cards: list[list[_CardRow]] = []
    headings: list[_CardRow | None] = []
    for (gap_start, start), (_, end) in zip(gaps, spans, strict=True):
        heading = _heading_among(sheet, rows[gap_start:start], rows[start:end])
        above: list[_CardRow] = []
        is_under_last_card = bool(cards)
        for row in rows[gap_start:start]:
            said = _said_of_the_game(sheet, row)
            is_under_last_card = is_under_last_card and row is not heading
            if is_under_last_card and (not said or said <= roles_below):
                cards[-1].append(row)
            else:
                above.append(row)
        cards.append([*above, *rows[start:end]])
        headings.append(heading or (headings[-1] if headings else None))
    cards[-1] += rows[spans[-1][1] :]
    for card, heading in zip(cards, headings, strict=True):
        yield _table(sheet, card, heading, notes)


def _box_spans(rows: list[_CardRow]) -> list[tuple[int, int]]:
    """Where each card's boxes start and end. A box that comes again starts the next card."""
    spans: list[tuple[int, int]] = []
    seen: list[Label] = []
    for at, row in enumerate(rows):
        if not row.is_surely_a_box:
            continue
        is_slip = bool(seen) and row.label != seen[0] and rows[at - 1].label.role is Role.BOX
        if not spans or (row.label in seen and not is_slip):
            spans.append((at, at))
            seen = []
        spans[-1] = spans[-1][0], at + 1
        seen.append(row.label)
    return spans


def _heading_among(sheet: Sheet, above: list[_CardRow], boxes: list[_CardRow]) -> _CardRow | None:
    """The row that names most of the players; then the one labelled best; then the nearest."""
    scored = {cell.column for row in boxes for cell in row.values if not is_wordy(cell.text)}

    def names_in(row: _CardRow) -> int:
        cells = [cell for cell in row.values if cell.column in scored or not scored]
        if row.label.role is Role.PLAYER:
            return len(cells)
        if row.label.role in SUMS:  # as "Upper section" may be, in the corner
            cells = [cell for cell in cells if cell.text[0].isalpha()]
        elif row.label.role in (*ABOUT_THE_GAME, *_UNDER_THE_BOXES) and row.label.role != Role.GAME:
            return 0
        names = [cell.text for cell in cells if may_be_a_name(sheet, cell.text)]
        return 0 if are_all_games(sheet, names) else len(names)

    def merit(row: _CardRow) -> tuple[int, int, int]:
        return names_in(row), _HEADING_RANKS.get(row.label.role, 0), row.side.row

    best = max(above, key=merit, default=None)
    return best if best and names_in(best) else None


def may_be_a_name(sheet: Sheet, text: str) -> bool:
    if sheet.glossary.may_be_a_heading(text) or numbers_a_card(sheet, text) or is_date(text):
        return False
    return bool(text.casefold().strip("0123456789.,*-–—/x "))


def _role_across(sheet: Sheet, row: _CardRow) -> Role | None:
    """The role of a row that gives each column its own game, date or the like."""
    texts = [cell.text for cell in row.values]
    if len(texts) < 2:
        return None
    if all(numbers_a_card(sheet, text) for text in texts) or are_all_games(sheet, texts):
        return Role.GAME
    if row.label.role in ABOUT_THE_GAME and not facts_in(sheet, row.cells):
        return row.label.role
    return Role.DATE if all(map(is_date, texts)) else None


def _said_of_the_game(sheet: Sheet, row: _CardRow) -> set[Role]:
    across = _role_across(sheet, row)
    return {across} if across else {fact.role for fact in facts_in(sheet, row.cells)}


def _table(
    sheet: Sheet, rows: list[_CardRow], heading: _CardRow | None, notes: Notes
) -> ScoreTable:
    fields: list[Field] = []
    facts: list[Fact] = []
    if heading:
        fields.append(Field(heading.side, Label(Role.PLAYER)))
        facts += facts_in(sheet, [heading.side]) if any(row is heading for row in rows) else []
    yacht_titles = _yacht_titles(rows, heading)
    first_box = next(row.side.row for row in rows if row.is_surely_a_box)

    def said_in(row: _CardRow) -> list[Fact]:
        """A date among other words is the game's only above its boxes."""
        found = facts_in(sheet, row.cells)
        return [] if is_a_remark(found) and row.side.row > first_box else found

    for row in (row for row in rows if row is not heading):
        if row.side in yacht_titles and (found := said_in(row)):
            facts += found
        elif row.side in yacht_titles:
            notes.skip(sheet, row.side, is_row=True)
        elif row.label.role in (Role.BOX, Role.GROUP, *_UNDER_THE_BOXES):
            fields.append(Field(row.side, row.label))
        elif across := _role_across(sheet, row):
            fields.append(Field(row.side, Label(across)))
        elif found := said_in(row):
            facts += found
        else:
            is_understood = row.label.role in (*ASIDES, Role.REMARK)
            fields.append(Field(row.cells[0], row.label if is_understood else UNKNOWN))
    skipped = (*ASIDES, Role.REMARK, Role.UNKNOWN)
    in_use = {field.cell.row for field in fields if field.role not in skipped}
    used_rows = [row for row in rows if row.side.row in in_use]
    columns = sorted({cell.column for row in used_rows for cell in row.values})
    return ScoreTable(sheet, "card", fields, columns, facts, partial(_in_column, sheet))


def _in_column(sheet: Sheet, field: Field, column: int) -> Cell:
    return sheet.cell(field.cell.row, column)


def _in_row(sheet: Sheet, field: Field, row: int) -> Cell:
    return sheet.cell(row, field.cell.column)


def _yacht_titles(rows: list[_CardRow], heading: _CardRow | None) -> set[Cell]:
    """The rows that say Yacht, but are not its box."""
    first_box = next(row.side.row for row in rows if row.is_surely_a_box)
    top = heading.side.row if heading else first_box
    yachts = [row for row in rows if row.is_yacht]
    below = [row for row in yachts if row.side.row > top]
    scored = [row for row in below if any(not is_wordy(cell.text) for cell in row.values)]
    return {row.side for row in yachts} - {row.side for row in scored or below[:1]}


def tables_in_list(sheet: Sheet, heading_rows: set[int], notes: Notes) -> list[ScoreTable]:
    """The tables of a list. Other headings, or a row such as "Game 2", start a new one."""
    tables: list[ScoreTable] = []
    fields: list[Field] = []
    facts: list[Fact] = []
    row_above: list[Cell] = []
    is_new_table = False
    for row in sheet.rows:
        cells = sheet.cells_in(row)
        if row in heading_rows:
            headings = _with_headings_from_above(sheet, fields_of(sheet, cells), row_above)
            if not _only_repeats(headings, fields):
                fields, is_new_table = headings, True
        elif found := facts_in(sheet, cells):
            if is_a_remark(found) and _tells_games_apart(fields):
                notes.skip(sheet, cells[0], is_row=True)
            else:
                facts += found
        elif not fields:
            notes.skip(sheet, cells[0], is_row=True)
        elif facts or is_new_table:
            if _has_scores(sheet, row, fields) or not facts:
                facts = with_earlier_facts(facts, tables[-1].facts if tables else [])
                tables.append(
                    ScoreTable(sheet, "list", fields, [row], facts, partial(_in_row, sheet))
                )
                facts, is_new_table = [], False
            else:
                notes.skip(sheet, cells[0], is_row=True)
        else:
            tables[-1].lines.append(row)
        row_above = cells
    for fact in facts:
        notes.skip(sheet, fact.cell, is_row=True)
    tables = [_completed(table, notes) for table in tables]
    for above, table in pairwise(tables):
        _refuse_a_remark_that_parts(above, table, heading_rows)
    return tables


def _refuse_a_remark_that_parts(above: ScoreTable, table: ScoreTable, headings: set[int]) -> None:
    """Refuse a dated line that is all there is to part two tables with no player in common."""
    between = range(above.lines[-1] + 1, table.lines[0])
    facts = [fact for fact in table.facts if fact.cell.row in between]
    if not is_a_remark(facts) or any(row in headings for row in between):
        return
    earlier, later = (
        {each.cell_under(Role.PLAYER, line).text.casefold() for line in each.lines} - {""}
        for each in (above, table)
    )
    if earlier and earlier.isdisjoint(later):
        raise table.sheet.refusal(
            facts[0].cell,
            f"{quoted(facts[0].cell.text)} may start another game, or be a remark within one; "
            "write Date: and its date instead, or delete it.",
        )


def _has_scores(sheet: Sheet, row: int, fields: list[Field]) -> bool:
    scored = [field for field in fields if field.role in (Role.BOX, *SUMS)]
    return not box_count(fields) or any(it.cell.column in sheet.rows[row] for it in scored)


def _with_headings_from_above(
    sheet: Sheet, fields: list[Field], row_above: list[Cell]
) -> list[Field]:
    """Add the headings that are merged over two rows, beside "Upper section" and the like."""
    taken = {field.cell.column for field in fields}
    above = [
        field
        for field in fields_of(sheet, row_above)
        if field.cell.column not in taken
        and field.role in (Role.PLAYER, Role.GAME, Role.DATE, Role.SUM, Role.TOTAL)
    ]
    return sorted([*fields, *above], key=lambda field: field.cell.column)


def _only_repeats(headings: list[Field], earlier: list[Field]) -> bool:
    """Whether headings come again as on each printed page, rather than to part two games."""
    now, before = (
        [(cell.column, cell.text if label == UNKNOWN else label) for cell, label in row]
        for row in (headings, earlier)
    )
    return _tells_games_apart(headings) and now == before


def _tells_games_apart(headings: list[Field]) -> bool:
    return any(field.role in (Role.GAME, Role.DATE) for field in headings)


def _completed(table: ScoreTable, notes: Notes) -> ScoreTable:
    """The table with a field for each column that has no heading, and its players found."""
    firsts: dict[int, Cell] = {}
    for row in table.lines:
        for column, text in table.sheet.rows[row].items():
            if column not in firsts:
                firsts[column] = Cell(row, column, text)
    headed = {field.cell.column for field in table.fields}
    unheaded = [Field(cell, UNKNOWN) for at, cell in firsts.items() if at not in headed]
    fields = sorted([*table.fields, *unheaded], key=lambda field: field.cell.column)
    if table.boxes and not table.field(Role.PLAYER):
        first_box = next(at for at, field in enumerate(fields) if field.role is Role.BOX)
        for at in reversed(range(first_box)):
            cell, label = fields[at]
            first = firsts.get(cell.column)
            is_free = label.role in (Role.UNKNOWN, Role.BOX_HEADING)
            if is_free and first and (is_wordy(first.text) or first.text.isalpha()):
                text = "no column is headed Player, so this one was read as the players."
                notes.add(table.sheet, first, text)
                fields[at] = Field(cell, Label(Role.PLAYER))
                break
    return replace(table, fields=fields)
