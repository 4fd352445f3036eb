"""Writing a worksheet row by row, in the few styles that ours have."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

_MOST_PAGE_BREAKS = 1000  # Excel refuses many more
_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
"""What XML cannot hold, and the start of what a spreadsheet would take for an escape."""
_INK, _SOFT, _LINE, _TINT = "14263B", "4A5868", "B9C2CC", "EDF1F5"


class Styled(NamedTuple):
    value: str | float | date | None
    style: str = "figure"


def new_workbook() -> Workbook:
    workbook = Workbook(write_only=True)
    for style in _styles():
        workbook.add_named_style(style)
    return workbook


def _styles() -> Iterable[NamedStyle]:
    def style(
        name: str, side: Any, colour: str = _INK, is_bold: bool = False, size: int = 11, **more: Any
    ) -> NamedStyle:
        font = Font(name="Calibri", size=size, bold=is_bold, color=colour)
        alignment = Alignment(horizontal=side, vertical="center", wrap_text="heading" in name)
        return NamedStyle(name, font=font, alignment=alignment, **more)

    ruled = Border(bottom=Side("thin", color=_LINE))
    tint, ink = (PatternFill("solid", fgColor=colour) for colour in (_TINT, _INK))
    yield style("title line", "left", is_bold=True, size=16)
    yield style("remark", "left", _SOFT, number_format="yyyy-mm-dd")
    for name, side in (("heading", "center"), ("left heading", "left")):
        yield style(name, side, "FFFFFF", is_bold=True, fill=ink)
    for name, side, shown in (
        ("figure", "center", "General"),
        ("words", "left", "yyyy-mm-dd"),
        ("mean", "center", "0.0"),
    ):
        yield style(name, side, border=ruled, number_format=shown)
        yield style(
            f"bold {name}", side, is_bold=True, border=ruled, fill=tint, number_format=shown
        )
    yield style("called", "center", border=ruled, fill=tint, number_format='0"*"')


class Worksheet:
    def __init__(self, workbook: Workbook, title: str, widths: Sequence[float]) -> None:
        self._sheet: Any = workbook.create_sheet(title)
        self.rows = 0
        self._sheet.sheet_view.showGridLines = False
        self._sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        self._sheet.page_setup.fitToHeight = 0
        for column, width in enumerate(widths, start=1):
            self._sheet.column_dimensions[get_column_letter(column)].width = width

    def add(self, *cells: Styled) -> None:
        self.rows += 1
        self._sheet.append([self._cell(each) for each in cells])

    def break_page(self) -> None:
        if len(self._sheet.row_breaks) < _MOST_PAGE_BREAKS:
            self._sheet.row_breaks.append(Break(id=self.rows))

    def _cell(self, styled: Styled) -> Any:
        value: Any = styled.value
        if isinstance(value, date) and value.year < 1900:  # spreadsheets have no such days
            value = value.isoformat()
        elif isinstance(value, str):
            value = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        cell = WriteOnlyCell(self._sheet, value)
        cell.style = styled.style
        if isinstance(value, str):  # never a formula, an error or a number, even when edited
            cell.data_type, cell.number_format = "s", "@"
        return cell
