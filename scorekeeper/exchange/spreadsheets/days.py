"""The dates in a spreadsheet, where one that could be two days may be settled by the others."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.exchange.spreadsheets.grids import Cell, Grid
from scorekeeper.exchange.spreadsheets.tables import Notes
from scorekeeper.notation.dates import read_date
from scorekeeper.phrases import quoted

_IN_FIGURES = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})\b")
_SHORT_YEAR = re.compile(
    r"(\d\d?([/.-])(?:\d\d?|[a-z]{3,9})\2|\d\d? [a-z]{3,9} )(\d\d)(?= |$)", re.I
)
_MONTHS = 12


class Days:
    """Reads the dates of one grid."""

    def __init__(self, grid: Grid, cells: Iterable[Cell], notes: Notes, are_replaced: bool) -> None:
        self._grid, self._notes, self._are_replaced = grid, notes, are_replaced
        self._read: dict[str, date] = {}
        self._noted: set[str] = set()
        shown_by: dict[bool, Cell] = {}
        for cell in cells:
            if found := _IN_FIGURES.match(_with_century(cell.text)):
                first, second = int(found[1]), int(found[2])
                if (first > _MONTHS) != (second > _MONTHS):
                    shown_by.setdefault(first > _MONTHS, cell)
        self._order = shown_by.popitem() if len(shown_by) == 1 else None
        """Whether the day comes first, and a cell that shows it."""

    def read(self, cell: Cell) -> date | None:
        """Where the command gives the date anyway, one that is not clear is None, and no fault."""
        if self._are_replaced:
            with suppress(YachtError):
                return read_date(cell.text)
            return None
        if cell.text not in self._read:
            with self._grid.blame(cell):
                self._read[cell.text] = self._day_in(cell)
        return self._read[cell.text]

    def _day_in(self, cell: Cell) -> date:
        text = _with_century(cell.text)
        try:
            day = read_date(text)
        except AmbiguousError:
            found = _IN_FIGURES.match(text)
            if not (found and self._order):
                raise
            is_day_first, example = self._order
            first, second, year = map(int, found.groups())
            day = date(year, second, first) if is_day_first else date(year, first, second)
            self._note_once("order", cell, day, f"like the date in cell {example.address}")
        except MalformedError:
            raise MalformedError(
                f"{quoted(cell.text)} is not a date; write one such as 2026-12-18, or give --date."
            ) from None
        if text != cell.text:
            self._note_once("century", cell, day, "with the year last")
        return day

    def _note_once(self, guess: str, cell: Cell, day: date, how: str) -> None:
        if guess not in self._noted:
            self._noted.add(guess)
            text = f"{quoted(cell.text)} was read as {day}, {how}; so were any others like it."
            self._notes.add(cell, text)


def _with_century(text: str) -> str:
    found = _SHORT_YEAR.match(text)
    if not found:
        return text
    return f"{found[1]}{datetime.strptime(found[3], '%y').year}{text[found.end() :]}"
