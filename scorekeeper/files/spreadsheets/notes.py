"""What was passed over in a spreadsheet, or read in a way that might surprise.

Nothing here changes a total or a winner: what might is refused instead. A workbook says the same
on every worksheet, so each kind of note is given once for the whole file.
"""

from collections import defaultdict
from collections.abc import Iterator

from scorekeeper.engine.seats import name_key
from scorekeeper.files.spreadsheets.grids import Cell, Grid, column_letters
from scorekeeper.phrases import counted, first_of, quoted, visible

_MOST_LISTED = 12


class Notes:
    def __init__(self, file: str) -> None:
        self._file = file
        self._notes: dict[str, str] = {}
        self._skipped: dict[tuple[Grid, str], str] = {}
        self._worksheets: defaultdict[str, list[str]] = defaultdict(list)
        self._absent: defaultdict[str, list[tuple[Grid, Cell]]] = defaultdict(list)

    def add(self, grid: Grid, cell: Cell, text: str, kind: str = "") -> None:
        """Of the notes of one `kind`, only the first is kept."""
        note = f"{grid.place(cell)}: {text}"
        self._notes.setdefault(kind or note, note)

    def skip(self, grid: Grid, cell: Cell, is_row: bool) -> None:
        """The cell is the first thing in that row or column."""
        line = f"row {cell.row}" if is_row else f"column {column_letters(cell.column)}"
        self._skipped.setdefault((grid, line), f"{line} ({quoted(cell.text)})")

    def skip_worksheet(self, grid: Grid, why: str) -> None:
        """`why` goes on from "it", as in "is hidden"."""
        self._worksheets[why].append(quoted(grid.title))

    def absent(self, grid: Grid, name: Cell) -> None:
        self._absent[name_key(name.text)].append((grid, name))

    def __iter__(self) -> Iterator[str]:
        for why, titles in self._worksheets.items():
            if len(titles) == 1:
                yield f"{self._file}, worksheet {titles[0]} {why}, so it was skipped."
            else:
                which = first_of(titles, _MOST_LISTED)
                yield f"{self._file}: skipped worksheets {which}, since each {why}."
        yield from self._on_skipped_lines()
        for (grid, name), *others in self._absent.values():
            more = f", nor in {counted(len(others), 'other game')}" if others else ""
            who = visible(name.text)
            yield f"{grid.place(name)}: {who} has no points, and so did not play there{more}."
        yield from self._notes.values()

    def _on_skipped_lines(self) -> Iterator[str]:
        grids = list(dict.fromkeys(grid for grid, _ in self._skipped))
        lines = first_of(list(dict.fromkeys(self._skipped.values())) or [""], _MOST_LISTED)
        if len(grids) == 1:
            yield f"{grids[0].name}: skipped {lines}."
        elif grids:
            yield f"{self._file}: here and there on {len(grids):,} worksheets, skipped {lines}."
