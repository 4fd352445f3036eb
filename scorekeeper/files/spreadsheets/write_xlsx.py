"""Games as a workbook to read: the standings, and then each card. Import reads the cards back."""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.game import Player, bonus, total, yacht_bonus
from scorekeeper.engine.standings import standings, winners
from scorekeeper.files.spreadsheets import sheets
from scorekeeper.files.spreadsheets.read_xlsx import require_a_workbook
from scorekeeper.files.spreadsheets.write_csv import how_cut_short, tie_breaks
from scorekeeper.languages import sum_names
from scorekeeper.notation.filing import BEGUN
from scorekeeper.records.people import People
from scorekeeper.records.tally import Tally
from scorekeeper.records.tally_words import outcome_of, remarks_on
from scorekeeper.store.documents import Saved
from scorekeeper.store.fingerprints import write_earlier

_MOST_PLAYER_COLUMNS = 100
_NARROWEST, _WIDEST = 11, 24
_INK, _SOFT, _LINE, _TINT = "14263B", "4A5868", "B9C2CC", "EDF1F5"
_MOST_PAGE_BREAKS = 1000  # Excel refuses many more
_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
"""What XML cannot hold, and the start of what a spreadsheet would take for an escape."""


class Styled(NamedTuple):
    value: str | float | date | None
    style: str = "figure"


class _SheetWriter:
    """Writes a worksheet row by row, in the few styles that ours have."""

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


def write_xlsx(tally: Tally, games: Iterable[Saved], people: People) -> bytes:
    """The workbook for some games and their tally."""
    workbook = Workbook(write_only=True)
    for style in _styles():
        workbook.add_named_style(style)
    longest = max((len(each.name) for each in tally.placings), default=0)
    name_width = min(max(longest + 3, _NARROWEST), _WIDEST)
    if tally.games:
        _standings(_SheetWriter(workbook, "Standings", [8, name_width + 2, *[10] * 5]), tally)
    if len(tally.games) > 1:
        widths = [8, 12, 18, *[name_width] * _MOST_PLAYER_COLUMNS]
        _totals(_SheetWriter(workbook, "Games", widths), tally)
    cards = _SheetWriter(workbook, "Cards", [20, *[name_width] * _MOST_PLAYER_COLUMNS])
    for count, saved in enumerate(games):
        if count:
            cards.add()
            cards.break_page()
        _card(cards, saved, people)
    data = io.BytesIO()
    workbook.save(data)
    # Only now, since openpyxl complains of a workbook that is left half written.
    require_a_workbook(ZipFile(data), "The workbook")
    if cards.rows + len(tally.games) + len(tally.placings) > sheets.MOST_ROWS:
        raise sheets.over_the_limit("The workbook", f"{sheets.MOST_ROWS:,} rows")
    return data.getvalue()


def _standings(sheet: _SheetWriter, tally: Tally) -> None:
    sheet.add(Styled(tally.title, "title line"))
    for sentence in [outcome_of(tally), *remarks_on(tally)]:
        sheet.add(Styled(sentence, "remark"))
    sheet.add()
    figures = (Styled(head, "heading") for head in ("Games", "Wins", "Total", "Average", "Best"))
    sheet.add(Styled("Place", "heading"), Styled("Player", "left heading"), *figures)
    for each in tally.placings:
        bold = "bold " if each.place == 1 else ""
        sheet.add(
            Styled(each.place, f"{bold}figure"),
            Styled(each.name, f"{bold}words"),
            *(Styled(figure, f"{bold}figure") for figure in (each.games, each.wins, each.total)),
            Styled(each.average, f"{bold}mean"),
            Styled(each.best, f"{bold}figure"),
        )


def _totals(sheet: _SheetWriter, tally: Tally) -> None:
    names = [each.name for each in tally.placings[:_MOST_PLAYER_COLUMNS]]
    heads = [Styled("Game", "heading"), *(Styled(it, "left heading") for it in ("Date", "Won by"))]
    sheet.add(*heads, *(Styled(name, "heading") for name in names))
    for game in tally.games:
        totals = {
            score.name: Styled(score.total, "bold figure" if score.is_win else "figure")
            for score in game.scores
        }
        won_by = ", ".join(score.name for score in game.scores if score.is_win)
        sheet.add(
            Styled(game.number),
            Styled(game.filing.date, "words"),
            Styled(won_by or None, "words"),
            *(totals.get(name, Styled(None)) for name in names),
        )
    if len(tally.placings) > len(names):
        remark = (
            f"These are the first {len(names)} of {len(tally.placings):,} players. "
            "Standings and Cards have them all."
        )
        sheet.add()
        sheet.add(Styled(remark, "remark"))


def _card(sheet: _SheetWriter, saved: Saved, people: People) -> None:
    game, rules = saved.game, saved.game.rules
    sums = sum_names(rules.yacht_name, english_bonus="Upper bonus")

    def row(label: str, cell: Callable[[Player], Styled], style: str = "words") -> None:
        sheet.add(Styled(label, style), *map(cell, game.players))

    sheet.add(Styled(f"Game {saved.number}", "title line"))
    _remarks(sheet, ("Date", saved.filing.date), ("Event", saved.filing.occasion))
    _remarks(sheet, ("Rules", rules.base), *(("House rule", it) for it in rules.assignments))
    row("Player", lambda player: Styled(player.name, "heading"), "left heading")
    for box in rules.card:
        sheet.add(Styled(box.name, "words"), *(_points(player, box) for player in game.players))
        if box is UPPER_BOXES[-1] and rules.upper_bonus and not game.is_result:
            row(sums.bonus, lambda player: Styled(bonus(player, rules)))
    if rules.has_yacht_bonus and not game.is_result:
        row(sums.yacht_bonus, lambda player: Styled(yacht_bonus(player)))
    row(sums.total, lambda player: Styled(total(player, rules), "bold figure"), "bold words")
    if any(dice := tie_breaks(game)):
        sheet.add(Styled("Tie-break", "words"), *(Styled(each or None) for each in dice))
    places = {each.player.id: each.place or "left" for each in standings(game)}
    label = f"Place ({mark})" if (mark := how_cut_short(game)) else "Place"
    won = {game.players[seat].id for seat in winners(game)}
    row(label, lambda it: Styled(places[it.id], "bold figure" if it.id in won else "figure"))
    if merged := people.merged_among(game.names):
        row("Counts as", lambda player: Styled(merged.get(player.name)))
    _remarks(
        sheet,
        ("Mended from", write_earlier(saved.memory, game)),
        ("Begun", BEGUN[saved.filing.after_midnight]),
        ("Exported by", "yacht"),
    )


def _remarks(sheet: _SheetWriter, *remarks: tuple[str, str | date | None]) -> None:
    for label, value in remarks:
        if value:
            sheet.add(Styled(label, "remark"), Styled(value, "remark"))


def _points(player: Player, box: Box) -> Styled:
    turn = player.filled.get(box)
    if turn is None:
        return Styled(None)
    return Styled(turn.points, "called" if turn.called else "figure")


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
