"""A worksheet as the text in its cells, and the limits on its size."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.disk import MB
from scorekeeper.errors import IllegalError, MalformedError, YachtError

LARGEST_SPREADSHEET = 10 * MB
LARGEST_UNPACKED = 100 * MB
MOST_ROWS = 100_000
"""Empty ones after the last that is filled do not count."""
LAST_ROW = 1_048_576
"""Of any worksheet."""
MOST_CELLS = 10_000_000
"""Empty ones count up to the last in their row, since reading a workbook has to pass them."""


class Cell(NamedTuple):
    row: int
    column: int
    """Both count from 1."""
    text: str

    @property
    def address(self) -> str:
        return f"{column_letters(self.column)}{self.row}"


Rows = dict[int, dict[int, str]]
"""The text by row and then by column, in rising order, without the empty ones."""


class Grid(NamedTuple):
    name: str
    """For messages: the file and, in a workbook, the worksheet."""
    rows: Rows

    def cell(self, row: int, column: int) -> Cell:
        return Cell(row, column, self.rows.get(row, {}).get(column, ""))

    def cells_in(self, row: int) -> list[Cell]:
        return [Cell(row, column, text) for column, text in self.rows.get(row, {}).items()]

    def place(self, cell: Cell) -> str:
        return f"{self.name}, cell {cell.address}"

    def refusal(self, cell: Cell, cause: str) -> MalformedError:
        return MalformedError(f"{self.place(cell)}: {cause}")

    def against_the_rules(self, cell: Cell, cause: str) -> IllegalError:
        """A refusal that other rules might not make."""
        return IllegalError(f"{self.place(cell)}: {cause}")

    @contextmanager
    def blame(self, cell: Cell) -> Iterator[None]:
        try:
            yield
        except YachtError as error:
            raise type(error)(f"{self.place(cell)}: {error}") from None


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def filled(texts: Iterable[str]) -> dict[int, str]:
    """One of `Rows`. Line breaks and runs of spaces within a cell count as one space."""
    tidied = ((column, " ".join(text.split())) for column, text in enumerate(texts, 1) if text)
    return {column: text for column, text in tidied if text}


def too_many_rows(name: str) -> MalformedError:
    return MalformedError(
        f"{name} is over the limit of {MOST_ROWS:,} rows for a spreadsheet; split it into several."
    )
