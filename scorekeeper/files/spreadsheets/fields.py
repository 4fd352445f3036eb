"""Settling what each of a table's labels stands for, in the light of the others."""

from collections.abc import Iterator

from scorekeeper.engine.boxes import BOXES
from scorekeeper.files.spreadsheets.grids import Cell
from scorekeeper.files.spreadsheets.labels import Kind, Label
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.files.spreadsheets.tables import MOST_LABELS, Field, Table
from scorekeeper.notation.boxes import EVERY_BOX, closest_box
from scorekeeper.phrases import listed, quoted

_NOT_ON_A_CARD = (
    *(Kind.BOX_HEADING, Kind.DICE, Kind.CALLED, Kind.SEAT, Kind.LEFT),
    *(Kind.ASIDE, Kind.REMARK, Kind.UNKNOWN),
)
_ONCE = (Kind.PLAYER, Kind.DATE, Kind.OCCASION, Kind.RULES, Kind.YACHT_BONUS)


def settled(table: Table, notes: Notes) -> Table:
    """Each box has one field with one key, and the fields that play no part are gone."""
    named = {field.label.boxes[0] for field in table.fields if len(field.label.boxes) == 1}
    fields: list[Field] = []
    unknown = []
    for field in _with_round_as_game(table):
        if field.kind is Kind.UNKNOWN:
            field = _as_a_misspelt_box(field, named, table, notes)
        if field.kind is Kind.BOX:
            field = _as_one_box(field, named, table)
        elif field.kind is Kind.BONUS and _is_second_bonus(fields):
            field = field._replace(label=Label(Kind.YACHT_BONUS))
        if field.kind is Kind.UNKNOWN:
            unknown.append(field.cell)
        if field.kind in _NOT_ON_A_CARD:
            notes.skip(table.grid, field.cell, is_row=table.is_card)
            continue
        twin = next((each for each in fields if each.label == field.label), None)
        if twin and field.kind in (Kind.BOX, Kind.YACHT_BONUS):
            raise table.grid.refusal(
                field.cell,
                f"{quoted(field.cell.text)} repeats {quoted(twin.cell.text)} in cell "
                f"{twin.cell.address}; a card has each box once.",
            )
        if twin and field.kind in _ONCE:
            notes.skip(table.grid, field.cell, is_row=table.is_card)
        else:
            fields.append(field)
        if len(fields) + len(table.facts) > MOST_LABELS:
            raise table.grid.refusal(
                field.cell, f"This card is over the limit of {MOST_LABELS} labels that count."
            )
    return table._replace(fields=fields, unknown=_nearest_the_boxes_first(unknown, fields))


def _nearest_the_boxes_first(cells: list[Cell], fields: list[Field]) -> tuple[Cell, ...]:
    """A title is a less likely box than a label among the others."""
    boxes = [field.cell for field in fields if field.kind is Kind.BOX]

    def distance(cell: Cell) -> int:
        return min(abs(cell.row - box.row) + abs(cell.column - box.column) for box in boxes)

    return tuple(sorted(cells, key=distance))


def _with_round_as_game(table: Table) -> Iterator[Field]:
    """Beside a whole card, a round is a whole game. Any further number parts games as well."""
    number = table.field(Kind.GAME) or table.field(Kind.ROUND)
    for field in table.fields:
        if field is number:
            yield field._replace(label=Label(Kind.GAME))
        elif field.kind in (Kind.GAME, Kind.ROUND):
            yield field._replace(label=Label(Kind.GROUP))
        else:
            yield field


def _as_a_misspelt_box(field: Field, named: set[str], table: Table, notes: Notes) -> Field:
    if len(named) == len(EVERY_BOX) or not any(map(str.isalpha, field.cell.text)):
        return field
    box = closest_box(field.cell.text[:40], EVERY_BOX)
    if box is None or box.key in named:
        return field
    named.add(box.key)
    text = f"{quoted(field.cell.text)} was read as {box.name}."
    notes.add(table.grid, field.cell, text, kind=text)
    return field._replace(label=Label(Kind.BOX, (box.key,)))


def _as_one_box(field: Field, named: set[str], table: Table) -> Field:
    """L Straight is the one that no other label names."""
    keys = field.label.boxes
    free = keys if len(keys) == 1 else tuple(key for key in keys if key not in named)
    if len(free) != 1:
        either = listed((BOXES[key].name for key in keys), "or")
        raise table.grid.refusal(
            field.cell, f"{quoted(field.cell.text)} could be {either}; write which."
        )
    return field._replace(label=Label(Kind.BOX, free))


def _is_second_bonus(earlier: list[Field]) -> bool:
    kinds = [field.kind for field in earlier]
    has_boxes_between = Kind.BONUS in kinds and Kind.BOX in kinds[kinds.index(Kind.BONUS) :]
    return has_boxes_between and Kind.YACHT_BONUS not in kinds
