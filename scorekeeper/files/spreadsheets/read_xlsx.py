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
from zipfile import ZipFile

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from scorekeeper.disk import MB
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files.spreadsheets.sheets import (
    MOST_ROWS,
    Sheet,
    SizeCounter,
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
_LARGEST_UNPACKED = 100 * MB
_MOST_TAGS = 8_000_000
_MOST_FORMATTING_TAGS = 300_000
"""The limit for the lists of styles, sheets and names, where openpyxl makes an object of each."""
_FORMATTING_PARTS = re.compile(r"(?i)xl/(_rels/)?(styles|workbook)[^/]*|\[content_types\]\.xml")
_ROW_WITH_A_VALUE = re.compile(rb"[vs]></(?:\w{1,20}:)?c></(?:\w{1,20}:)?row>")
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"


def read_xlsx(data: bytes, name: str, progress: Callable[[float], None]) -> list[Sheet]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which play no part
            return _Workbook(data, name).sheets(progress)
    except YachtError:
        raise
    except Exception:  # a damaged archive makes its readers raise nearly anything
        raise MalformedError(
            f"{name} is a damaged workbook, or is cut short; open it in a spreadsheet, and save it "
            "again as .xlsx or .csv."
        ) from None


class _Workbook:
    def __init__(self, data: bytes, name: str) -> None:
        self._name, self._size, self._merged_cells = name, SizeCounter(name), 0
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
        """The workbook's texts. openpyxl spoils one that is escaped twice, as _x005F_x0041_ is."""
        part, strings = self._reader.package.find(SHARED_STRINGS), []
        if part is not None:
            with self._reader.archive.open(part.PartName[1:]) as source:
                for _, element in iterparse(source):
                    if element.tag == _STRING:
                        text: Any = Text.from_tree(cast(Any, element))
                        strings.append(text.content)
                        element.clear()
        return strings

    def sheets(self, progress: Callable[[float], None]) -> list[Sheet]:
        archive, sheets = self._reader.archive, []
        entries = list(self._reader.parser.find_sheets())
        if len({link.target for _, link in entries}) < len(entries):
            raise ValueError("two worksheets have the same part")
        sizes = [archive.getinfo(link.target).file_size for _, link in entries]
        done, whole = 0, sum(sizes)
        for (entry, link), size in zip(entries, sizes, strict=True):
            sheet = Sheet(self._name, {}, _plain(entry.name), is_hidden=entry.state != "visible")
            with archive.open(link.target) as source:
                for _ in self._read_rows(source, sheet):
                    progress((done + source.tell()) / whole)
            sheet.rows = dict(sorted(sheet.rows.items()))
            sheets.append(sheet)
            done += size
        return sheets

    def _read_rows(self, source: IO[bytes], sheet: Sheet) -> Iterator[None]:
        """Fill the sheet, and yield after each row."""
        book, is_filtered, merges = self._reader.wb, False, []
        parser: Any = WorkSheetParser(
            source, self._strings, data_only=True, epoch=book.epoch, date_formats=self._date_styles
        )
        for _, element in iterparse(source):
            if element.tag == _ROW:
                self._read_row(element, parser, sheet)
                element.clear()
                yield
            elif element.tag == _COLUMN and element.get("hidden") in _TRUE:
                first, last = (int(element.attrib[end]) for end in ("min", "max"))
                sheet.hidden_columns.append(range(first, last + 1))
            elif element.tag == _MERGE:
                merges.append(element.attrib["ref"])
            elif element.tag == _FILTER:
                is_filtered = True
        if is_filtered:
            sheet.hidden_rows.clear()
        self._spread(merges, sheet)

    def _read_row(self, element: Element, parser: Any, sheet: Sheet) -> None:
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
                sheet.uncalculated.add((number, cell["column"]))
            else:
                texts[cell["column"]] = self._text(cell)
        if row := filled(sorted(texts.items())):
            self._size.add_row(len(row))
            sheet.rows[number] = row
            if element.get("hidden") in _TRUE:
                sheet.hidden_rows.add(number)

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

    def _spread(self, merges: list[str], sheet: Sheet) -> None:
        """Note which cell covers which, as far as the filled rows and columns reach."""
        last_row = max(sheet.rows, default=0)
        last_column = max((max(row) for row in sheet.rows.values()), default=0)
        for merge in merges:
            left, top, right, bottom = (edge or 1 for edge in range_boundaries(merge))
            origin = sheet.cell(top, left)
            if not origin.text:
                continue
            rows = range(top, min(bottom, last_row) + 1)
            columns = range(left, min(right, last_column) + 1)
            self._merged_cells += len(rows) * len(columns)
            if self._merged_cells > _MOST_MERGED:
                raise over_the_limit(self._name, f"{_MOST_MERGED:,} merged cells")
            covered = (at for at in product(rows, columns) if not sheet.cell(*at).text)
            sheet.merged |= dict.fromkeys(covered, origin)


def _plain(text: str) -> str:
    """A text without escapes such as _x000D_, which Excel writes and openpyxl leaves."""
    return tidy(unescape(text))


def require_a_workbook(archive: ZipFile, name: str) -> None:
    """Refuse an archive that is no workbook, or could not be read in fair time and memory.

    The limits are checked on the bytes, which is far quicker than reading the cells.
    """
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > _LARGEST_UNPACKED:
        raise over_the_limit(name, f"{_LARGEST_UNPACKED // MB} MB unpacked")
    if not any(re.fullmatch(r"xl/workbook.*\.xml", part.filename) for part in parts):
        raise MalformedError(
            f"{name} is an archive, or another kind of document, such as .ods or .numbers; "
            "save it as .xlsx or .csv."
        )
    tags = formatting_tags = rows = 0
    for part in parts:
        data = archive.read(part)
        count = data.count(b"<") - data.count(b"</")
        tags += count
        rows += len(_ROW_WITH_A_VALUE.findall(data))
        if _FORMATTING_PARTS.fullmatch(part.filename):
            formatting_tags += count
        if part.filename == "xl/workbook.xml" and _STRICT in data:
            raise MalformedError(
                f"{name} is in Strict Open XML, which cannot be read here; save it as an ordinary "
                "Excel Workbook (.xlsx), or as .csv."
            )
    if formatting_tags > _MOST_FORMATTING_TAGS:
        limit = f"{_MOST_FORMATTING_TAGS:,} styles and defined names"
        raise over_the_limit(name, limit, "save it as .csv")
    if rows > MOST_ROWS:
        raise over_the_limit(name, f"{MOST_ROWS:,} rows")
    if tags > _MOST_TAGS:
        limit = f"{_MOST_TAGS:,} cells, values and formulas"
        raise over_the_limit(name, limit, "delete its unused rows and columns")
