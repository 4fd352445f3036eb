"""The cells of each worksheet in a workbook. Importing this imports openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, datetime
from typing import Any

from openpyxl import load_workbook

from scorekeeper.disk import MB
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.exchange.spreadsheets.grids import (
    LARGEST_UNPACKED,
    LAST_ROW,
    MOST_CELLS,
    MOST_ROWS,
    Grid,
    Rows,
    filled,
    too_many_rows,
)
from scorekeeper.notation.text_files import tidy
from scorekeeper.phrases import quoted

_ROW_WITH_CELLS = re.compile(rb"</(?:\w{1,20}:)?row>")


def read_xlsx(data: bytes, name: str, progress: Callable[[float], None]) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which play no part
            return _read(data, name, progress)
    except YachtError:
        raise
    except Exception:  # a damaged archive makes its readers raise nearly anything
        raise MalformedError(
            f"{name} is a damaged workbook, or is cut short; open it in a spreadsheet, and save it "
            "again as .xlsx or .csv."
        ) from None


def _read(data: bytes, name: str, progress: Callable[[float], None]) -> list[Grid]:
    expected_rows = max(_rows_within_limits(data, name), 1)
    sheets: dict[str, Rows] = {}
    formulas: set[tuple[str, int, int]] = set()
    for done, (title, number, cells) in enumerate(_rows(data, name, with_results=False)):
        if done > MOST_ROWS:
            raise too_many_rows(name)
        progress(min(done / expected_rows, 1))
        if texts := filled(map(_text, cells)):
            if number > MOST_ROWS:
                raise too_many_rows(name)
            sheets.setdefault(title, {})[number] = texts
            formulas |= {(title, number, at) for at in texts if cells[at - 1].data_type == "f"}
    if formulas:  # one that has no saved result stays as it is, rather than pass for an empty cell
        for title, number, cells in _rows(data, name, with_results=True):
            texts = sheets.get(title, {}).get(number, {})
            for at in [at for at in texts if (title, number, at) in formulas]:
                if result := " ".join(_text(cells[at - 1]).split()):
                    texts[at] = result
                elif cells[at - 1].data_type == "str":  # its result is an empty text
                    del texts[at]
    return [
        Grid(f"{name}, worksheet {quoted(title)}", {at: row for at, row in rows.items() if row})
        for title, rows in sheets.items()
    ]


def _rows_within_limits(data: bytes, name: str) -> int:
    """Counted in the packed parts themselves, which is far quicker than reading the cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise MalformedError(
                f"{name} is over the limit of {LARGEST_UNPACKED // MB} MB for an unpacked "
                "spreadsheet; split it into several."
            )
        if not any(re.fullmatch(r"xl/workbook.*\.xml", part.filename) for part in parts):
            raise MalformedError(
                f"{name} is an archive, or another kind of document, such as .ods or .numbers; "
                "save it as .xlsx or .csv."
            )
        count = 0
        for part in parts:
            if "worksheets/" in part.filename:
                with archive.open(part) as file:
                    while piece := file.read(MB):
                        count += len(_ROW_WITH_CELLS.findall(piece))
                        if count > MOST_ROWS:
                            raise too_many_rows(name)
    return count


def _rows(data: bytes, name: str, with_results: bool) -> Iterator[tuple[str, int, Any]]:
    """Each row that has cells, after its worksheet's title and its own number."""
    workbook = load_workbook(
        io.BytesIO(data), read_only=True, data_only=with_results, keep_links=False
    )
    cells_passed = 0
    with closing(workbook):
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs state them wrong
            for number, cells in enumerate(sheet.iter_rows(), start=1):
                cells_passed += len(cells) or 1
                if number > LAST_ROW:
                    raise too_many_rows(name)
                if cells_passed > MOST_CELLS:
                    raise MalformedError(
                        f"{name} is over the limit of {MOST_CELLS:,} cells for a spreadsheet; "
                        "delete its unused rows and columns."
                    )
                if cells:
                    yield sheet.title, number, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return value if isinstance(value, str) else "=formula"
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    shows_a_star = re.search(r'"\*"|\\\*', cell.number_format or "")  # as a called box does in ours
    return f"{value}*" if shows_a_star else str(value)
