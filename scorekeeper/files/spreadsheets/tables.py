"""A table: some players' cards under one set of labels, which run down the side or across."""

import re
from typing import NamedTuple

from scorekeeper.engine.boxes import BOXES, UPPER_KEYS
from scorekeeper.files.spreadsheets.facts import Fact
from scorekeeper.files.spreadsheets.labels import (
    ENDED_EARLY,
    GAME_OR_ROUND,
    MOST_LABELS,
    PLACE_SO_FAR,
    TOTALS_ONLY,
    Label,
    Role,
)
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.notation.boxes import EVERY_BOX, closest_box
from scorekeeper.phrases import listed, quoted

FEWEST_BOXES = 5
"""So many boxes make a card. Fewer may be players' names, or a few figures beside the totals."""
_NOT_ON_A_CARD = (
    *(Role.BOX_HEADING, Role.DICE, Role.CALLED, Role.SEAT, Role.LEFT, Role.CUT_SHORT),
    *(Role.ASIDE, Role.WINNER, Role.REMARK, Role.UNKNOWN),
)
_ONCE = (Role.PLAYER, Role.DATE, Role.OCCASION, Role.RULES, Role.YACHT_BONUS)


class Field(NamedTuple):
    """A heading, and what it stands for."""

    cell: Cell
    label: Label

    @property
    def role(self) -> Role:
        return self.label.role


class ScoreTable(NamedTuple):
    sheet: Sheet
    is_card: bool
    """Whether the labels run down the side. In a list they run across."""
    fields: list[Field]
    lines: list[int]
    """The columns of a card, or the rows of a list, that may each hold a player's points."""
    facts: list[Fact]
    unknown: tuple[Cell, ...] = ()
    """Once its fields are settled: the labels that were not understood, the likeliest box first."""

    def cell(self, field: Field, line: int) -> Cell:
        if self.is_card:
            return self.sheet.cell(field.cell.row, line)
        return self.sheet.cell(line, field.cell.column)

    def field(self, role: Role) -> Field | None:
        return next((field for field in self.fields if field.role is role), None)

    def text_under(self, role: Role, line: int) -> str:
        field = self.field(role)
        return self.cell(field, line).text if field else ""

    @property
    def boxes(self) -> list[Field]:
        return [field for field in self.fields if field.role is Role.BOX]

    @property
    def is_ours(self) -> bool:
        """Whether it has rules and places, as in our own workbook, where every card counts."""
        names_rules = any(fact.role is Role.RULES for fact in self.facts)
        return self.is_card and names_rules and self.field(Role.PLACE) is not None

    @property
    def is_unfinished(self) -> bool:
        """Whether it is marked as our own workbook marks a game in play."""
        place = self.field(Role.PLACE)
        return place is not None and place.cell.text == PLACE_SO_FAR

    @property
    def cut_short(self) -> str:
        """The mark that our own workbook gives a result, or a game that ended early."""
        place = self.field(Role.PLACE)
        marks = (TOTALS_ONLY, ENDED_EARLY)
        return next((it for it in marks if place and place.cell.text == f"Place ({it})"), "")

    @property
    def field_word(self) -> str:
        return "row" if self.is_card else "column"

    @property
    def line_word(self) -> str:
        return "column" if self.is_card else "row"


def fields_of(sheet: Sheet, cells: list[Cell]) -> list[Field]:
    return list(map(Field, cells, sheet.glossary.labels_of([cell.text for cell in cells])))


def box_count(fields: list[Field]) -> int:
    return len({field.label for field in fields if field.role is Role.BOX})


def is_wordy(text: str) -> bool:
    """Whether it cannot be meant as points, even wrong ones."""
    return re.search(r"[^\W\d_]{3}", text) is not None and not text.startswith(("=", "#"))


def settled(table: ScoreTable, notes: Notes) -> ScoreTable:
    """Settle each label in the light of the others.

    Afterwards each box has one field with one key, and the fields that play no part are gone.
    """
    named = {field.label.boxes[0] for field in table.fields if len(field.label.boxes) == 1}
    fields: list[Field] = []
    unknown = []
    number = table.field(Role.GAME) or table.field(Role.ROUND)  # a whole card's round is a game
    for field in table.fields:
        if field.role in GAME_OR_ROUND:  # any further number parts games as well
            field = field._replace(label=Label(Role.GAME if field is number else Role.GROUP))
        elif field.role is Role.UNKNOWN:
            field = _as_a_misspelt_box(field, named, table, notes)
        if field.role is Role.BOX:
            field = _as_one_box(field, named, table)
        elif field.role is Role.BONUS and _is_second_bonus(fields):
            field = field._replace(label=Label(Role.YACHT_BONUS))
        if field.role is Role.UNKNOWN:
            unknown.append(field.cell)
        if field.role in _NOT_ON_A_CARD:
            notes.skip(table.sheet, field.cell, is_row=table.is_card)
            continue
        twin = next((each for each in fields if each.label == field.label), None)
        if twin and field.role in (Role.BOX, Role.YACHT_BONUS):
            raise table.sheet.refusal(
                field.cell,
                f"{quoted(field.cell.text)} repeats {quoted(twin.cell.text)} in cell "
                f"{twin.cell.address}; a card has each box once.",
            )
        if twin and field.role in _ONCE:
            notes.skip(table.sheet, field.cell, is_row=table.is_card)
        else:
            fields.append(field)
        if len(fields) + len(table.facts) > MOST_LABELS:
            raise table.sheet.refusal(
                field.cell, f"This card is over the limit of {MOST_LABELS} labels that count."
            )
    return table._replace(fields=fields, unknown=_nearest_the_boxes_first(unknown, fields))


def _nearest_the_boxes_first(cells: list[Cell], fields: list[Field]) -> tuple[Cell, ...]:
    """Unknown labels, the likeliest box first: one among the others is likelier than a title."""
    boxes = [field.cell for field in fields if field.role is Role.BOX]

    def distance(cell: Cell) -> int:
        return min(abs(cell.row - box.row) + abs(cell.column - box.column) for box in boxes)

    return tuple(sorted(cells, key=distance))


def _as_a_misspelt_box(field: Field, named: set[str], table: ScoreTable, notes: Notes) -> Field:
    if len(named) == len(EVERY_BOX) or not any(map(str.isalpha, field.cell.text)):
        return field
    box = closest_box(field.cell.text[:40], EVERY_BOX, table.sheet.glossary.languages)
    if box is None or box.key in named:
        return field
    named.add(box.key)
    text = f"{quoted(field.cell.text)} was read as {box.name}."
    notes.add(table.sheet, field.cell, text, topic=text)
    return field._replace(label=Label(Role.BOX, (box.key,)))


def _as_one_box(field: Field, named: set[str], table: ScoreTable) -> Field:
    """Settle a label that fits two boxes, such as L Straight, as the one that no other names."""
    keys = field.label.boxes
    free = keys if len(keys) == 1 else tuple(key for key in keys if key not in named)
    free = tuple(key for key in free if key in UPPER_KEYS) or free  # every card has those
    if len(free) != 1:
        either = listed((BOXES[key].name for key in keys), "or")
        raise table.sheet.refusal(
            field.cell, f"{quoted(field.cell.text)} could be {either}; write which."
        )
    return field._replace(label=Label(Role.BOX, free))


def _is_second_bonus(earlier: list[Field]) -> bool:
    """Whether a plain Bonus after these fields is the Yacht bonus."""
    roles = [field.role for field in earlier]
    has_boxes_between = Role.BONUS in roles and Role.BOX in roles[roles.index(Role.BONUS) :]
    return has_boxes_between and Role.YACHT_BONUS not in roles
