"""What a table says of a game's rules, date and event. What cannot be read is only a title."""

import re

from scorekeeper.engine.rules import Rules
from scorekeeper.errors import YachtError
from scorekeeper.exchange.incoming import Reading
from scorekeeper.exchange.spreadsheets.grids import Cell
from scorekeeper.exchange.spreadsheets.labels import Kind
from scorekeeper.exchange.spreadsheets.tables import Notes, Table
from scorekeeper.notation.occasions import read_occasion
from scorekeeper.notation.rule_sets import RuleChanges, built_in
from scorekeeper.phrases import quoted

_FEWEST_DATE_DIGITS = 3  # as in 1-Jan-26


def rules_of(table: Table, lines: list[int], reading: Reading, notes: Notes) -> Rules:
    rules = reading.rules
    for cell in _said(Kind.RULES, table, lines)[:1]:
        try:
            rules = built_in(cell.text)
        except YachtError:
            notes.add(cell, f"{quoted(cell.text)} is no built-in rule set, so it was skipped.")
    changes, settings = RuleChanges(rules), _said(Kind.SETTING, table, lines)
    for cell in settings:
        if "=" in cell.text:
            with table.grid.blame(cell):
                changes.assign(cell.text)
        else:
            notes.add(cell, f"{quoted(cell.text)} is not KEY=VALUE, so it was skipped.")
    if not settings:
        return rules
    with table.grid.blame(settings[-1]):
        return changes.rules()


def occasion_of(table: Table, lines: list[int], notes: Notes) -> str | None:
    for cell in _said(Kind.OCCASION, table, lines):
        try:
            return read_occasion(cell.text)
        except YachtError as error:
            notes.add(cell, f"this event was skipped. {error}")
    return None


def stated_day(table: Table, notes: Notes) -> Cell | None:
    for cell in [fact.cell for fact in table.facts if fact.kind is Kind.DATE][::-1]:
        if len(re.findall(r"\d", cell.text)) >= _FEWEST_DATE_DIGITS:
            return cell
        notes.add(cell, f"{quoted(cell.text)} is not a whole date, so it was skipped.")
    return None


def _said(kind: Kind, table: Table, lines: list[int]) -> list[Cell]:
    """For those lines themselves or, failing that, for the whole table."""
    field = table.field(kind)
    own = [cell for line in lines if field and (cell := table.cell(field, line)).text]
    return own or [fact.cell for fact in table.facts if fact.kind is kind]
