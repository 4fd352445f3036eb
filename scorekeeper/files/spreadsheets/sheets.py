"""A worksheet as the text in its cells: the limits on its size, its faults and the notes on it."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from scorekeeper.disk import MB
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.files.incoming import Fault, FaultKind, Place
from scorekeeper.files.spreadsheets.glossary import Glossary
from scorekeeper.phrases import counted, first_of, quoted, visible

LARGEST_SPREADSHEET = 50 * MB
MOST_ROWS = 500_000
MOST_LINES = 2_000_000  # counting empty ones, of which a spreadsheet may save a million
MOST_COLUMNS = 16_384  # as in any worksheet
MOST_CELLS = 7_000_000  # as in our CSV of the most rows
_MOST_LISTED = 12
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Cell(NamedTuple):
    """The text at a row and a column, both of which count from 1."""

    row: int
    column: int
    text: str

    @property
    def address(self) -> str:
        return f"{column_letters(self.column)}{self.row}"


Rows = dict[int, dict[int, str]]
"""The text by row and then by column, in rising order, without the empty ones."""


@dataclass(eq=False)
class Sheet:
    """One worksheet, or the whole of a CSV."""

    file: str
    rows: Rows
    # The rest is known only in a workbook.
    title: str = ""
    is_hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    """The rows hidden by hand, and not those that only a filter hides."""
    hidden_columns: list[range] = field(default_factory=list)
    merged: dict[tuple[int, int], Cell] = field(default_factory=dict)
    """The cell that is spread over each empty one."""
    uncalculated: set[tuple[int, int]] = field(default_factory=set)
    """Formulas with no result to trust. Their text is the formula."""

    @cached_property
    def glossary(self) -> Glossary:
        """What its headings mean. It must not be asked for until every row is in."""
        return Glossary(text for texts in self.rows.values() for text in texts.values())

    def cell(self, row: int, column: int) -> Cell:
        return Cell(row, column, self.rows.get(row, {}).get(column, ""))

    def cells_in(self, row: int) -> list[Cell]:
        return [Cell(row, column, text) for column, text in self.rows.get(row, {}).items()]

    def shown_in(self, cell: Cell) -> Cell:
        """The cell itself, or the one that is merged over it."""
        return self.merged.get((cell.row, cell.column), cell)

    def is_uncalculated(self, cell: Cell) -> bool:
        return (cell.row, cell.column) in self.uncalculated

    def require_calculated(self, cell: Cell) -> None:
        if self.is_uncalculated(cell):
            raise self.refusal(cell, no_result(cell.text))

    def place(self, cell: Cell | None = None) -> Place:
        return Place(self.file, self.title, cell.address if cell and cell.row else "")

    def refusal(self, cell: Cell | None, cause: str, kind: FaultKind = "cell") -> "SheetError":
        return SheetError([Fault(self.place(cell), f"{self.place(cell)}: {cause}", kind)])

    @contextmanager
    def blame(self, cell: Cell, whose: str = "") -> Iterator[None]:
        """Refuse a cell with no result, and put its place before any refusal raised inside."""
        try:
            if self.is_uncalculated(cell):
                raise MalformedError(no_result(cell.text))
            yield
        except YachtError as error:
            place, who = self.place(cell), f" ({visible(whose)})" if whose else ""
            kind: FaultKind = "rules" if isinstance(error, IllegalError) else "cell"
            raise SheetError([Fault(place, f"{place}{who}: {error}", kind)]) from None


def no_result(formula: str) -> str:
    return (
        f"{quoted(formula)} is a formula with no saved result; recalculate the file in a "
        "spreadsheet and save it again, or write the value."
    )


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def filled(texts: Iterable[tuple[int, str]]) -> dict[int, str]:
    """One of `Rows`, from each column's text. Any run of white space counts as one space."""
    tidied = ((column, " ".join(text.split())) for column, text in texts if text)
    return {column: sys.intern(text) for column, text in tidied if text}


class OverLimitError(MalformedError):
    """A spreadsheet is too large to import."""


def over_the_limit(name: str, limit: str, advice: str = "split it into several") -> OverLimitError:
    return OverLimitError(f"{name} is over the limit of {limit} for a spreadsheet; {advice}.")


def require_few_columns(name: str, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise over_the_limit(name, f"{MOST_COLUMNS:,} columns")


class SizeCounter:
    """Counts a file's rows and cells against the limits. Empty ones do not count."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._rows = self._cells = 0

    def add_row(self, cells: int) -> None:
        self._rows += 1
        self._cells += cells
        if self._rows > MOST_ROWS:
            raise over_the_limit(self._name, f"{MOST_ROWS:,} rows")
        if self._cells > MOST_CELLS:
            raise over_the_limit(self._name, f"{MOST_CELLS:,} cells")


class SheetError(YachtError):
    """Every fault that was found in one game or table."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__("\n".join(fault.text for fault in faults))
        self.faults = faults


def each_checked(check: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Check every item, even after a fault, so that one run can name them all."""
    results, faults = [], []
    for item in items:
        try:
            results.append(check(item))
        except SheetError as error:
            faults += error.faults
    if faults:
        raise SheetError(faults)
    return results


class Notes:
    """What was passed over in a spreadsheet, or read in a way that might surprise.

    Nothing here changes a total or a winner: what might is refused instead. A workbook says the
    same on every worksheet, so each kind of note is given once for the whole file.
    """

    def __init__(self, file: str) -> None:
        self._file = file
        self._notes: dict[str, str] = {}
        self._skipped: dict[tuple[Sheet, str], str] = {}
        self._worksheets: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, sheet: Sheet, cell: Cell, text: str, topic: str = "") -> None:
        """Note something about a cell. Of those with one topic or one text, the first is kept."""
        self._notes.setdefault(topic or text, f"{sheet.place(cell)}: {text}")

    def skip(self, sheet: Sheet, cell: Cell, is_row: bool) -> None:
        """Note that a row or column, which starts with this cell, was passed over."""
        line = f"row {cell.row}" if is_row else f"column {column_letters(cell.column)}"
        self._skipped.setdefault((sheet, line), f"{line} ({quoted(cell.text)})")

    def skip_worksheet(self, sheet: Sheet, why: str) -> None:
        """Note that a worksheet was passed over. `why` goes on from "that", as in "is hidden"."""
        self._worksheets[why].append(quoted(sheet.title))

    def __iter__(self) -> Iterator[str]:
        for why, titles in self._worksheets.items():
            which = first_of(titles, _MOST_LISTED)
            yield f"{self._file}: skipped each worksheet that {why}: {which}."
        if self._skipped:
            lines = first_of(list(dict.fromkeys(self._skipped.values())), _MOST_LISTED)
            yield f"{self._file}: skipped {lines}."
        notes = list(self._notes.values())
        yield from notes[:_MOST_LISTED]
        if notes[_MOST_LISTED:]:
            yield f"{self._file} has {counted(len(notes[_MOST_LISTED:]), 'more note')} like those."
