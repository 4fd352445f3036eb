"""The cells of each worksheet in a workbook. Importing this imports openpyxl.

`load_workbook` gives a formula or its result but not both, and unless it holds every cell in memory
it says nothing of what is merged or hidden. So we go through each worksheet with its cell parser.
"""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from itertools import product
from typing import IO, Any, cast
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files.spreadsheets.archives import require_a_workbook
from scorekeeper.files.spreadsheets.grids import (
    Grid,
    Size,
    filled,
    over_the_limit,
    require_few_columns,
)
from scorekeeper.notation.text_files import tidy

_ROW, _COLUMN, _FORMULA, _MERGE, _FILTER, _STRING = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "col", "f", "mergeCell", "filterColumn", "si")
)
_TRUE = ("1", "true")
_ASIAN_DATE_FORMATS = {*range(27, 32), *range(34, 37), *range(50, 59), *range(71, 75), 77, 81}
"""The built-in number formats that show a date, but that openpyxl does not know."""
_STAR = re.compile(r'"\*"|\\\*')  # in a number format, as a called box has in our own workbook
_MOST_MERGED = 1_000_000


def read_xlsx(data: bytes, name: str, progress: Callable[[float], None]) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which play no part
            return _Workbook(data, name).grids(progress)
    except YachtError:
        raise
    except Exception:  # a damaged archive makes its readers raise nearly anything
        raise MalformedError(
            f"{name} is a damaged workbook, or is cut short; open it in a spreadsheet, and save it "
            "again as .xlsx or .csv."
        ) from None


class _Workbook:
    def __init__(self, data: bytes, name: str) -> None:
        self._name, self._size, self._merged_cells = name, Size(name), 0
        self._reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        require_a_workbook(self._reader.archive, name)
        self._reader.read_manifest()
        self._reader.read_workbook()
        book: Any = self._reader.wb
        apply_stylesheet(self._reader.archive, self._reader.wb)
        self._strings = self._shared_strings()
        self._date_styles, self._starred_styles = set(book._date_formats), set()
        for style_id, style in enumerate(book._cell_styles):
            own_format = style.numFmtId - BUILTIN_FORMATS_MAX_SIZE
            if style.numFmtId in _ASIAN_DATE_FORMATS:
                self._date_styles.add(style_id)
            elif own_format >= 0 and _STAR.search(book._number_formats[own_format]):
                self._starred_styles.add(style_id)
        # A program that cannot calculate writes 0 for each formula, and asks for this. openpyxl
        # reports it as asked for in every workbook.
        about = self._reader.archive.read(self._reader.parser.workbook_part_name)
        self._awaits_calculation = bool(re.search(rb"""fullCalcOnLoad=["'](1|true)""", about))

    def _shared_strings(self) -> list[str]:
        """openpyxl's own reader spoils a text that is escaped twice, such as _x005F_x0041_."""
        part, strings = self._reader.package.find(SHARED_STRINGS), []
        if part is not None:
            with self._reader.archive.open(part.PartName[1:]) as source:
                for _, element in iterparse(source):
                    if element.tag == _STRING:
                        text: Any = Text.from_tree(cast(Any, element))
                        strings.append(text.content)
                        element.clear()
        return strings

    def grids(self, progress: Callable[[float], None]) -> list[Grid]:
        archive, grids = self._reader.archive, []
        sheets = list(self._reader.parser.find_sheets())
        if len({link.target for _, link in sheets}) < len(sheets):
            raise ValueError("two worksheets have the same part")
        sizes = [archive.getinfo(link.target).file_size for _, link in sheets]
        done, whole = 0, sum(sizes)
        for (sheet, link), size in zip(sheets, sizes, strict=True):
            grid = Grid(self._name, {}, _plain(sheet.name), is_hidden=sheet.state != "visible")
            with archive.open(link.target) as source:
                for _ in self._read_rows(source, grid):
                    progress((done + source.tell()) / whole)
            grid.rows = dict(sorted(grid.rows.items()))
            grids.append(grid)
            done += size
        return grids

    def _read_rows(self, source: IO[bytes], grid: Grid) -> Iterator[None]:
        """Fill the grid, and yield after each row."""
        book, is_filtered, merges = self._reader.wb, False, []
        parser: Any = WorkSheetParser(
            source, self._strings, data_only=True, epoch=book.epoch, date_formats=self._date_styles
        )
        for _, element in iterparse(source):
            if element.tag == _ROW:
                self._read_row(element, parser, grid)
                element.clear()
                yield
            elif element.tag == _COLUMN and element.get("hidden") in _TRUE:
                first, last = (int(element.attrib[end]) for end in ("min", "max"))
                grid.hidden_columns.append(range(first, last + 1))
            elif element.tag == _MERGE:
                merges.append(element.attrib["ref"])
            elif element.tag == _FILTER:
                is_filtered = True
        if is_filtered:
            grid.hidden_rows.clear()
        self._spread(merges, grid)

    def _read_row(self, element: Element, parser: Any, grid: Grid) -> None:
        require_few_columns(self._name, len(element))
        if not any(len(cell) for cell in element):  # it is only formatted
            del element[:]
        number, cells = parser.parse_row(element)
        parser.row_dimensions.clear()
        texts = {}
        for source, cell in zip(element, cells, strict=True):
            formula = source.findtext(_FORMULA)
            if formula is not None and self._has_no_result(cell):
                texts[cell["column"]] = f"={formula}"
                grid.uncalculated.add((number, cell["column"]))
            else:
                texts[cell["column"]] = self._text(cell)
        if row := filled(sorted(texts.items())):
            self._size.add_row(len(row))
            grid.rows[number] = row
            if element.get("hidden") in _TRUE:
                grid.hidden_rows.add(number)

    def _has_no_result(self, cell: dict[str, Any]) -> bool:
        if cell["value"] is None:
            return bool(cell["data_type"] != "str")  # which marks an empty text
        is_zero = cell["value"] in (0, "0", time())  # in a date's format, 0 comes as midnight
        return is_zero and self._awaits_calculation

    def _text(self, cell: dict[str, Any]) -> str:
        value = cell["value"]
        if value is None:
            return ""
        if isinstance(value, str):
            return _plain(value)
        if isinstance(value, date):
            return (value.date() if isinstance(value, datetime) else value).isoformat()
        text = f"{value:.15g}" if isinstance(value, float) else str(value)  # as Excel shows it
        return f"{text}*" if cell["style_id"] in self._starred_styles else text

    def _spread(self, merges: list[str], grid: Grid) -> None:
        """Note which cell covers which, as far as the filled rows and columns reach."""
        last_row = max(grid.rows, default=0)
        last_column = max((max(row) for row in grid.rows.values()), default=0)
        for merge in merges:
            left, top, right, bottom = (edge or 1 for edge in range_boundaries(merge))
            origin = grid.cell(top, left)
            if not origin.text:
                continue
            rows = range(top, min(bottom, last_row) + 1)
            columns = range(left, min(right, last_column) + 1)
            self._merged_cells += len(rows) * len(columns)
            if self._merged_cells > _MOST_MERGED:
                raise over_the_limit(self._name, f"{_MOST_MERGED:,} merged cells")
            covered = (at for at in product(rows, columns) if not grid.cell(*at).text)
            grid.merged |= dict.fromkeys(covered, origin)


def _plain(text: str) -> str:
    """Excel writes a character that XML cannot hold as _x000D_, and openpyxl leaves it so."""
    return tidy(unescape(text))
