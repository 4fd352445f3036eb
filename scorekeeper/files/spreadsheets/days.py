"""The dates in a spreadsheet, where one that could be two days may be settled by the others."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.notation.filing import read_date
from scorekeeper.phrases import quoted

_IN_FIGURES = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})\b")
_SHORT_YEAR = re.compile(
    r"(\d\d?([/.-])(?:\d\d?|[a-z]{3,9})\2|\d\d? [a-z]{3,9} )(\d\d)(?= |$)", re.I
)
_MONTHS = 12


class Days:
    """Reads the dates of one file, once it has seen them all."""

    def __init__(self, are_replaced: bool) -> None:
        self._are_replaced = are_replaced
        self._shown_by: defaultdict[Grid | None, dict[bool, str]] = defaultdict(dict)
        """For each worksheet and for the whole file: a date with the day first, and one without."""

    def see(self, grid: Grid, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if found := _IN_FIGURES.match(_with_century(cell.text)):
                first, second = int(found[1]), int(found[2])
                if (first > _MONTHS) != (second > _MONTHS):
                    is_day_first = first > _MONTHS
                    self._shown_by[grid].setdefault(is_day_first, f"cell {cell.address}")
                    self._shown_by[None].setdefault(is_day_first, grid.place(cell))

    def read(self, grid: Grid, cell: Cell | None, notes: Notes) -> date | None:
        """Without a cell, the worksheet's title may be the date."""
        in_title = None
        with suppress(YachtError):
            in_title = read_date(grid.title) if re.search(r"\d{4}", grid.title) else None
        if cell is None:
            return in_title
        try:
            grid.require_calculated(cell)
            with grid.blame(cell):
                day = self._day_in(grid, cell, notes)
        except YachtError:
            if self._are_replaced:  # the command gives the date anyway
                return None
            raise
        if in_title not in (None, day) and not self._are_replaced:
            notes.add(grid, cell, f"this date, {day}, was used, and not the worksheet's name.")
        return day

    def _day_in(self, grid: Grid, cell: Cell, notes: Notes) -> date:
        def note(guess: str, day: date, how: str) -> None:
            if not self._are_replaced:
                text = f"{quoted(cell.text)} was read as {day}, {how}; so were any others like it."
                notes.add(grid, cell, text, kind=guess)

        text = _with_century(cell.text)
        try:
            day = read_date(text)
        except AmbiguousError:
            found, orders = _IN_FIGURES.match(text), self._shown_by[grid] or self._shown_by[None]
            if not found or len(orders) != 1:
                raise
            ((is_day_first, example),) = orders.items()
            first, second, year = map(int, found.groups())
            day = date(year, second, first) if is_day_first else date(year, first, second)
            note("order", day, f"like the date in {example}")
        except MalformedError:
            raise MalformedError(
                f"{quoted(cell.text)} is not a date; write one such as 2026-12-18, or give --date."
            ) from None
        if text != cell.text:
            note("century", day, "with the year last")
        return day


def _with_century(text: str) -> str:
    found = _SHORT_YEAR.match(text)
    if not found:
        return text
    return f"{found[1]}{datetime.strptime(found[3], '%y').year}{text[found.end() :]}"
