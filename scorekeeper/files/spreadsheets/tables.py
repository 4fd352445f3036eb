"""A table: some players' cards under one set of labels. Every layout is read as such tables."""

import dataclasses
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from scorekeeper.engine.boxes import BOXES, UPPER_KEYS
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.seats import name_key
from scorekeeper.files.spreadsheets.cells import figure_in, is_empty, is_nothing
from scorekeeper.files.spreadsheets.dates import day_key
from scorekeeper.files.spreadsheets.facts import Fact
from scorekeeper.files.spreadsheets.labels import GAME_OR_ROUND, MOST_LABELS, SUMS, Label, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet, SheetError
from scorekeeper.notation.boxes import EVERY_BOX, closest_box
from scorekeeper.phrases import listed, quoted

FEWEST_BOXES = 5
"""So many boxes make a card. Fewer may be players' names, or a few figures beside the totals."""
UNKNOWN_CARD = (
    "This is a card that yacht does not have. Save its totals with yacht result, as in "
    "yacht result Ann 241 Bob 197; or, if only its labels are unusual, rename them."
)
_MOST_UNKNOWN_BOXES = 2
_WON = re.compile(r"(?i)(won|win|w/l|outcome)\??")
_NOT_ON_A_CARD = (Role.BOX_HEADING, Role.DICE, Role.CALLED, Role.ASIDE, Role.REMARK, Role.UNKNOWN)
_ONCE = (Role.PLAYER, Role.DATE, Role.OCCASION, Role.RULES, Role.WINNER)


class Field(NamedTuple):
    """A heading, and what it stands for."""

    cell: Cell
    label: Label

    @property
    def role(self) -> Role:
        return self.label.role


@dataclass(eq=False)
class ScoreTable:
    sheet: Sheet
    layout: Literal["card", "list", "turns", "totals"]
    fields: list[Field]
    lines: list[int]
    """What may each hold a player's points: the columns of a card, the rows of a list and so on."""
    facts: list[Fact]
    cell: Callable[[Field, int], Cell]
    """Gives what a line holds under a field."""
    turn_columns: dict[Role, int] = dataclasses.field(default_factory=dict)
    """Where the round, the dice and the call stand, in a row with a turn's points."""
    unknown: list[Field] = dataclasses.field(default_factory=list)
    """The labels that were not understood, from just before the boxes on."""

    def field(self, role: Role) -> Field | None:
        return next((field for field in self.fields if field.role is role), None)

    def cell_under(self, role: Role, line: int) -> Cell:
        field = self.field(role)
        return self.cell(field, line) if field else Cell(0, 0, "")

    @cached_property
    def boxes(self) -> list[Field]:
        return [field for field in self.fields if field.role is Role.BOX]

    @property
    def is_card(self) -> bool:
        return self.layout == "card"


class Seat(NamedTuple):
    """A line that holds a player's card, and what says which game it belongs to."""

    table: ScoreTable
    line: int
    name: Cell
    game: str = ""
    group: tuple[str, ...] = ()
    """Its event, table and the like."""
    date: Cell | None = None
    fault: SheetError | None = None
    """What is wrong with it. That spoils the game, which could have another winner without it."""
    winner: Cell | None = None
    """Whom a line of its own, above or below the cards, names as the game's winner."""

    @property
    def who(self) -> str:
        return name_key(self.name.text)

    @property
    def day(self) -> str:
        return day_key(self.date.text if self.date else "")

    @property
    def place(self) -> Cell:
        """The cell to point to. In a grid of totals, one name stands for many cards."""
        is_in_a_grid = self.table.layout == "totals"
        return self.table.cell_under(Role.SUM, self.line) if is_in_a_grid else self.name

    @property
    def scores(self) -> list[Cell]:
        cells = (self.table.cell(box, self.line) for box in self.table.boxes)
        return [cell for cell in cells if not is_empty(cell.text)]

    @property
    def has_points(self) -> bool:
        """Whether a box is filled. Someone who did not play may have a zero in most of them."""
        scores = self.scores
        has_few = 0 < len(scores) * 2 <= len(self.table.boxes) or 0 < len(scores) <= FEWEST_BOXES
        return has_few or not all(is_nothing(cell.text) for cell in scores)

    @property
    def sums(self) -> list[str]:
        return [self.table.cell(it, self.line).text for it in self.table.fields if it.role in SUMS]

    @property
    def written_total(self) -> int:
        return max((figure_in(text) or 0 for text in self.sums), default=0)

    @property
    def has_total(self) -> bool:
        """Whether it has one. In a table of totals, even a mistyped one shows that they played."""
        return bool(self.written_total) if self.table.boxes else not all(map(is_nothing, self.sums))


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
    _require_a_known_card(table)
    named = {field.label.boxes[0] for field in table.fields if len(field.label.boxes) == 1}
    first_box = table.fields.index(table.boxes[0]) if table.boxes else len(table.fields)
    fields: list[Field] = []
    unknown = []
    number = table.field(Role.GAME) or table.field(Role.ROUND)  # a whole card's round is a game
    for at, field in enumerate(table.fields):
        if field.role in GAME_OR_ROUND:  # any further number parts games as well
            field = field._replace(label=Label(Role.GAME if field is number else Role.GROUP))
        elif _WON.fullmatch(field.cell.text) and field.role in (Role.REMARK, Role.UNKNOWN):
            field = field._replace(label=Label(Role.WINNER))
        elif field.role is Role.UNKNOWN and table.boxes:
            field = _as_a_misspelt_box(field, named, table, notes)
        if field.role is Role.BOX:
            field = _as_one_box(field, named, table)
        elif field.role is Role.BONUS and _is_second_bonus(fields):
            field = field._replace(label=Label(Role.YACHT_BONUS))
        elif field.role is Role.SUM and _is_between_the_halves(table, at):
            field = field._replace(label=Label(Role.UPPER_SUM))
        elif field.role is Role.UNKNOWN and at >= first_box - 1:
            unknown.append(field)
        twin = next((each for each in fields if each.label == field.label), None)
        if twin and field.role in (Role.BOX, Role.YACHT_BONUS):
            raise table.sheet.refusal(
                field.cell,
                f"{quoted(field.cell.text)} repeats {quoted(twin.cell.text)} in cell "
                f"{twin.cell.address}; a card has each box once.",
            )
        if field.role in _NOT_ON_A_CARD or (twin and field.role in _ONCE):
            notes.skip(table.sheet, field.cell, is_row=table.is_card)
        else:
            fields.append(field)
        if len(fields) + len(table.facts) > MOST_LABELS:
            raise table.sheet.refusal(
                field.cell, f"This card is over the limit of {MOST_LABELS} labels that count."
            )
    return replace(table, fields=fields, unknown=unknown[:MOST_LABELS])


def _require_a_known_card(table: ScoreTable) -> None:
    """Refuse the card of another game, such as Generala or Maxi Yatzy."""
    if not table.boxes or table.layout == "turns":
        return
    first, last = (table.fields.index(table.boxes[end]) for end in (0, -1))
    unknown = [
        field
        for field in table.fields[first:last]
        if field.role is Role.UNKNOWN
        if not closest_box(field.cell.text[:40], EVERY_BOX, table.sheet.glossary.languages)
        if any(table.cell(field, line).text.isdecimal() for line in table.lines[:MOST_LABELS])
    ]
    sizes = [rules.rounds for rules in RULE_SETS.values()]
    has_odd_size = not min(sizes) <= len(table.boxes) + len(unknown) <= max(sizes) + 1
    if len(unknown) > _MOST_UNKNOWN_BOXES or (unknown and has_odd_size):
        raise table.sheet.refusal(unknown[0].cell, UNKNOWN_CARD)


def _as_a_misspelt_box(field: Field, named: set[str], table: ScoreTable, notes: Notes) -> Field:
    if len(named) == len(EVERY_BOX) or not any(map(str.isalpha, field.cell.text)):
        return field
    box = closest_box(field.cell.text[:40], EVERY_BOX, table.sheet.glossary.languages)
    if box is None or box.key in named:
        return field
    named.add(box.key)
    notes.add(table.sheet, field.cell, f"{quoted(field.cell.text)} was read as {box.name}.")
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


def _is_between_the_halves(table: ScoreTable, at: int) -> bool:
    """Whether the field at that index has the upper boxes before it, and the others after."""
    before = [field for field in table.fields[:at] if field.role is Role.BOX]
    upper = [field for field in table.boxes if not set(field.label.boxes).isdisjoint(UPPER_KEYS)]
    return bool(before) and before == upper != table.boxes
