"""What a sheet says of a game's rules, date and event."""

import re

from scorekeeper.engine.rules import RULE_SETS, Rules
from scorekeeper.errors import YachtError
from scorekeeper.files.incoming import Reading
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.notation.filing import read_occasion
from scorekeeper.notation.rule_sets import RuleChanges, built_in
from scorekeeper.phrases import listed, quoted

_FEWEST_DATE_DIGITS = 3  # as in 1-Jan-26


def agreed(grid: Grid, cells: list[Cell]) -> Cell:
    """What is said again on each row. Some of them may leave it out."""
    first, *others = [cell for cell in cells if cell.text] or cells[:1]
    for cell in others:
        if cell.text.casefold() != first.text.casefold():
            raise grid.refusal(
                cell,
                f"{quoted(cell.text)} disagrees with {quoted(first.text)} in cell {first.address}; "
                "make them the same.",
            )
    return first


def rules_of(
    grid: Grid, named: list[Cell], settings: list[Cell], reading: Reading, notes: Notes
) -> Rules:
    """Rules that cannot be read are refused, unless the command says which to use."""

    def pass_over(cell: Cell, problem: str) -> None:
        if reading.given_rules is None:
            raise grid.refusal(cell, f"{problem}; mend it, or give the rules with --rules.")
        notes.add(grid, cell, f"{problem}, so the command's rules were used.", kind=problem)

    rules = reading.rules
    for cell in named[:1]:
        try:
            rules = built_in(cell.text)
        except YachtError:
            pass_over(cell, f"{quoted(cell.text)} is none of the rule sets {listed(RULE_SETS)}")
    if not settings:
        return rules
    changes = RuleChanges(rules)
    for cell in settings:
        if "=" not in cell.text:
            pass_over(cell, f"{quoted(cell.text)} is not KEY=VALUE")
            continue
        with grid.blame(cell):
            for assignment in _assignments_in(cell.text):
                changes.assign(assignment)
    with grid.blame(settings[-1]):
        return changes.rules()


def _assignments_in(text: str) -> list[str]:
    """Semicolons part them. A name may hold one too, so it comes last and takes all the rest."""
    others, *name = re.split(r"(?i)(?:^|; ?)(?=name ?=)", text, maxsplit=1)
    return [each for each in (*others.split(";"), *name) if each]


def occasion_of(grid: Grid, cells: list[Cell], notes: Notes) -> str | None:
    for cell in cells:
        grid.require_calculated(cell)
        try:
            return read_occasion(cell.text)
        except YachtError as error:
            notes.add(grid, cell, f"this event was skipped. {error}", kind=str(error))
    return None


def stated_day(grid: Grid, titles: list[Cell], notes: Notes) -> Cell | None:
    """The last of the dates that stand above or below a table."""
    for cell in reversed(titles):
        grid.require_calculated(cell)
        if len(re.findall(r"\d", cell.text)) >= _FEWEST_DATE_DIGITS:
            return cell
        notes.add(grid, cell, f"{quoted(cell.text)} is not a whole date, so it was skipped.")
    return None
