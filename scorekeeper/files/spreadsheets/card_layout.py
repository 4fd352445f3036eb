"""The tables in a card: boxes down the side, and a player's card in each column beside them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.engine.boxes import YACHT
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.labels import (
    ABOUT_THE_GAME,
    SUMS,
    Kind,
    Label,
    label_of,
    labels_of,
)
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.files.spreadsheets.tables import (
    Fact,
    Field,
    Table,
    facts_in,
    is_date,
    is_game_title,
    is_wordy,
    with_earlier_facts,
)

_UNDER_THE_BOXES = (*SUMS, Kind.BONUS, Kind.YACHT_BONUS, Kind.PLACE, Kind.TIE_BREAK)
_HEADING_RANKS = {Kind.PLAYER: 3, Kind.BOX_HEADING: 2, Kind.GAME: -1}


class _Row(NamedTuple):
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
        """Yacht is the name of the game too, and so stands in titles."""
        return self.label.kind is Kind.BOX and not self.is_yacht


def tables_in_card(grid: Grid, box_columns: list[int], notes: Notes) -> list[Table]:
    """Cards may stand one under another, and side by side. They are read as lines of text are."""
    tables = [table for rows in _strips(grid, box_columns) for table in _stacked(grid, rows, notes)]
    tables.sort(key=lambda table: max(it.cell.row for it in table.fields if it.kind is Kind.BOX))
    for at in range(1, len(tables)):
        facts = with_earlier_facts(tables[at].facts, tables[at - 1].facts)
        tables[at] = tables[at]._replace(facts=facts)
    return tables


def _strips(grid: Grid, box_columns: list[int]) -> Iterator[list[_Row]]:
    """Each column of boxes, with all that stands between it and the next, or before the first."""
    strips: dict[int, defaultdict[int, list[Cell]]] = {at: defaultdict(list) for at in box_columns}
    for row in grid.rows:
        for cell in grid.cells_in(row):
            nearest = max(bisect_right(box_columns, cell.column) - 1, 0)
            strips[box_columns[nearest]][row].append(cell)
    for column, rows in strips.items():
        sides = [grid.cell(row, column) for row in rows]
        labels = labels_of([side.text for side in sides])
        yield [
            _Row(side, label, [cell for cell in rows[side.row] if cell != side])
            for side, label in zip(sides, labels, strict=True)
        ]


def _stacked(grid: Grid, rows: list[_Row], notes: Notes) -> Iterator[Table]:
    spans = _box_spans(rows)
    gaps = [(0, spans[0][0]), *((end, start) for (_, end), (start, _) in pairwise(spans))]
    kinds_below = {kind for row in rows[spans[-1][1] :] for kind in _said_of_the_game(row)}
    cards: list[list[_Row]] = []
    headings: list[_Row | None] = []
    for (gap_start, start), (_, end) in zip(gaps, spans, strict=True):
        heading = _heading_among(rows[gap_start:start], rows[start:end])
        above: list[_Row] = []
        is_under_last_card = bool(cards)
        for row in rows[gap_start:start]:
            said = _said_of_the_game(row)
            is_under_last_card = is_under_last_card and row is not heading
            if is_under_last_card and (not said or said <= kinds_below):
                cards[-1].append(row)
            else:
                above.append(row)
        cards.append([*above, *rows[start:end]])
        headings.append(heading or (headings[-1] if headings else None))
    cards[-1] += rows[spans[-1][1] :]
    for card, heading in zip(cards, headings, strict=True):
        yield _table(grid, card, heading, notes)


def _box_spans(rows: list[_Row]) -> list[tuple[int, int]]:
    """Where each card's boxes start and end. A box that comes again starts the next card."""
    spans: list[tuple[int, int]] = []
    seen: list[Label] = []
    for at, row in enumerate(rows):
        if not row.is_surely_a_box:
            continue
        is_slip = bool(seen) and row.label != seen[0] and rows[at - 1].label.kind is Kind.BOX
        if not spans or (row.label in seen and not is_slip):
            spans.append((at, at))
            seen = []
        spans[-1] = spans[-1][0], at + 1
        seen.append(row.label)
    return spans


def _heading_among(above: list[_Row], boxes: list[_Row]) -> _Row | None:
    """The row that names most of the players; then the one labelled best; then the nearest."""
    scored = {cell.column for row in boxes for cell in row.values if not is_wordy(cell.text)}

    def names_in(row: _Row) -> int:
        cells = [cell for cell in row.values if cell.column in scored or not scored]
        if row.label.kind is Kind.PLAYER:
            return len(cells)
        if row.label.kind in SUMS:  # as "Upper section" may be, in the corner
            cells = [cell for cell in cells if cell.text[0].isalpha()]
        elif row.label.kind in (*ABOUT_THE_GAME, *_UNDER_THE_BOXES) and row.label.kind != Kind.GAME:
            return 0
        return sum(_may_be_a_name(cell.text) for cell in cells)

    def merit(row: _Row) -> tuple[int, int, int]:
        return names_in(row), _HEADING_RANKS.get(row.label.kind, 0), row.side.row

    best = max(above, key=merit, default=None)
    return best if best and names_in(best) else None


def _may_be_a_name(text: str) -> bool:
    if label_of(text).kind in (*SUMS, Kind.ASIDE) or is_game_title(text) or is_date(text):
        return False
    return bool(text.casefold().strip("0123456789.,*-–—/x "))


def _kind_across(row: _Row) -> Kind | None:
    """For a row that gives each column its own game, date or the like."""
    texts = [cell.text for cell in row.values]
    if len(texts) < 2:
        return None
    if all(map(is_game_title, texts)):
        return Kind.GAME
    if row.label.kind in ABOUT_THE_GAME and not facts_in(row.cells):
        return row.label.kind
    return Kind.DATE if all(map(is_date, texts)) else None


def _said_of_the_game(row: _Row) -> set[Kind]:
    across = _kind_across(row)
    return {across} if across else {fact.kind for fact in facts_in(row.cells)}


def _table(grid: Grid, rows: list[_Row], heading: _Row | None, notes: Notes) -> Table:
    fields: list[Field] = []
    facts: list[Fact] = []
    if heading:
        fields.append(Field(heading.side, Label(Kind.PLAYER)))
        facts += facts_in([heading.side]) if any(row is heading for row in rows) else []
    yacht_titles = _yacht_titles(rows, heading)
    for row in (row for row in rows if row is not heading):
        if row.side in yacht_titles:
            notes.skip(grid, row.side, is_row=True)
        elif row.label.kind in (Kind.BOX, Kind.GROUP, *_UNDER_THE_BOXES):
            fields.append(Field(row.side, row.label))
        elif across := _kind_across(row):
            fields.append(Field(row.side, Label(across)))
        elif found := facts_in(row.cells):
            facts += found
        else:
            fields.append(Field(row.cells[0], label_of("")))
    in_use = {field.cell.row for field in fields if field.kind is not Kind.UNKNOWN}
    used_rows = [row for row in rows if row.side.row in in_use]
    columns = sorted({cell.column for row in used_rows for cell in row.values})
    return Table(grid, True, fields, columns, facts)


def _yacht_titles(rows: list[_Row], heading: _Row | None) -> set[Cell]:
    """The rows that say Yacht, but are not its box."""
    first_box = next(row.side.row for row in rows if row.is_surely_a_box)
    top = heading.side.row if heading else first_box
    yachts = [row for row in rows if row.is_yacht]
    below = [row for row in yachts if row.side.row > top]
    scored = [row for row in below if any(not is_wordy(cell.text) for cell in row.values)]
    return {row.side for row in yachts} - {row.side for row in scored or below[:1]}
