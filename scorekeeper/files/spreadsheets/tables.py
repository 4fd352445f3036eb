"""A table: some players' cards under one set of labels, which run down the side or across."""

import re
from typing import NamedTuple

from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.labels import (
    ABOUT_THE_GAME,
    PLACE_SO_FAR,
    Kind,
    Label,
    label_of,
    labels_of,
)
from scorekeeper.notation.filing import read_date

FEWEST_BOXES = 5
"""Fewer may be players' names, or a few figures beside the totals."""
MOST_LABELS = 200


class Field(NamedTuple):
    cell: Cell
    label: Label

    @property
    def kind(self) -> Kind:
        return self.label.kind


class Fact(NamedTuple):
    """Something said once for a whole table, such as "Date: 18 Dec 2026"."""

    kind: Kind
    cell: Cell
    """Its text is the value alone."""


class Table(NamedTuple):
    grid: Grid
    is_card: bool
    fields: list[Field]
    lines: list[int]
    """Those that may hold a player's card: columns in a card, and rows in a list."""
    facts: list[Fact]
    unknown: tuple[Cell, ...] = ()
    """Once its fields are settled: the labels that were not understood, the likeliest box first."""

    def cell(self, field: Field, line: int) -> Cell:
        if self.is_card:
            return self.grid.cell(field.cell.row, line)
        return self.grid.cell(line, field.cell.column)

    def field(self, kind: Kind) -> Field | None:
        return next((field for field in self.fields if field.kind is kind), None)

    def text_under(self, kind: Kind, line: int) -> str:
        field = self.field(kind)
        return self.cell(field, line).text if field else ""

    @property
    def boxes(self) -> list[Field]:
        return [field for field in self.fields if field.kind is Kind.BOX]

    @property
    def is_ours(self) -> bool:
        """Whether it has rules and places, as in our own workbook, where every card counts."""
        names_rules = any(fact.kind is Kind.RULES for fact in self.facts)
        return self.is_card and names_rules and self.field(Kind.PLACE) is not None

    @property
    def is_unfinished(self) -> bool:
        """As our own workbook says of a game in play."""
        place = self.field(Kind.PLACE)
        return place is not None and place.cell.text == PLACE_SO_FAR

    @property
    def field_word(self) -> str:
        return "row" if self.is_card else "column"

    @property
    def line_word(self) -> str:
        return "column" if self.is_card else "row"


def fields_of(cells: list[Cell]) -> list[Field]:
    return list(map(Field, cells, labels_of([cell.text for cell in cells])))


def box_count(fields: list[Field]) -> int:
    return len({field.label for field in fields if field.kind is Kind.BOX})


def is_wordy(text: str) -> bool:
    """Whether it cannot be meant as points, even wrong ones."""
    return re.search(r"[^\W\d_]{3}", text) is not None and not text.startswith(("=", "#"))


def is_game_title(text: str) -> bool:
    return (
        re.fullmatch(r"(game|match|table|heat) ?(#|no\.?|nr\.?)? ?\d+:?", text, re.IGNORECASE)
        is not None
    )


def is_date(text: str) -> bool:
    """Whether it is a date with its year, even one that could be two days."""
    has_year_and_day = re.search(r"\d{4}", text) and re.search(r"\d{8}|\d\D+\d", text)
    if not has_year_and_day:
        return False
    try:
        read_date(text)
    except AmbiguousError:
        return True
    except MalformedError:
        return False
    return True


def facts_in(cells: list[Cell]) -> list[Fact]:
    """What a row of titles says about the game. Nothing, unless all of the row is understood."""
    facts, rest = [], iter(cells)
    for cell in rest:
        key, _, value = cell.text.partition(":")
        kind = label_of(key.strip()).kind
        if is_game_title(cell.text):
            facts.append(Fact(Kind.GAME, cell))
        elif kind in ABOUT_THE_GAME and value.strip():
            facts.append(Fact(kind, cell._replace(text=value.strip())))
        elif kind in ABOUT_THE_GAME and (following := next(rest, None)):
            facts.append(Fact(kind, following))
        elif is_date(cell.text):
            facts.append(Fact(Kind.DATE, cell))
        else:
            return []
    return facts


def with_earlier_facts(facts: list[Fact], earlier: list[Fact]) -> list[Fact]:
    """What heads a worksheet holds until it is said again. Naming the rules starts afresh."""
    kinds = {fact.kind for fact in facts}
    still_true = [] if Kind.RULES in kinds else [it for it in earlier if it.kind not in kinds]
    return [*still_true[-MOST_LABELS:], *facts]
