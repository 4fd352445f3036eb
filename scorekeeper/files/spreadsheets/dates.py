"""The dates on a sheet: in cells, among a title's words, or as a worksheet's name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.files.spreadsheets.foreign_labels import month_named
from scorekeeper.files.spreadsheets.labels import GAME_OR_ROUND
from scorekeeper.files.spreadsheets.sheets import Cell, Sheet, SheetError
from scorekeeper.languages import ENGLISH
from scorekeeper.languages.files import load
from scorekeeper.notation.filing import read_date
from scorekeeper.phrases import quoted

_FEWEST_DATE_DIGITS = 3  # as in 1-Jan-26
_IN_FIGURES = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4})\b")
_SHORT_YEAR = re.compile(
    r"(\d\d?([/.-])(?:\d\d?|[a-z]{3,9})\2|\d\d? [a-z]{3,9} |\d\d?/\d\d?-)(\d\d)(?= |$)", re.I
)
_YEAR_APART = re.compile(r"\d\d?/\d\d?-")  # as in the Nordic 31/12-25
_YEAR_LAST = re.compile(
    r"(?<!\d)(?:(\d\d?)[ _](\d\d?)[ _]|([0-3]\d)([0-3]\d))(19\d\d|20\d\d)(?!\d)"
)
_YEAR_FIRST = re.compile(r"(?<!\d)(19\d\d|20\d\d)[ _]?([01]\d)[ _]?([0-3]\d)(?!\d)")
"""These two are for a worksheet's name, which can hold no slash: 31 12 2017, 20190807."""
_AMONG_WORDS = re.compile(
    r"(?<!\d)(?:\d\d?[./-]\d\d?[./-]\d{4}|\d\d?/\d\d?[ -]\d{4}"
    r"|(?<![vV])[0-3]?\d[./][01]?\d[./]\d\d"
    r"|\d\d?/\d\d?-\d\d"
    r"|\d{4}[./年년-] ?\d\d?[./月월-] ?\d\d?"
    r"|\d\d?[年년] ?\d\d?[月월] ?\d\d?|\d\d?[ .][IVX]{1,4}[ .]\d{4})(?!\d)"
)
"""The last two, with an era's year or a Roman month, are found only to be refused."""
_WITH_A_MONTH = re.compile(
    r"(?i)(?<!\d)(?P<day>\d\d?)(?P<gap>(?:er|st|nd|rd|th|[.º°o])?[ -]?(?:de |of )?)"
    r"(?P<month>[^\W\d_]{3,})[.,]?[ -]?(?:del? )?(?P<year>\d{4}(?!\d)|\d\d$)"
)
_MONTH_FIRST = re.compile(
    r"(?i)\b(?P<month>[a-z]{3,})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})(?!\d)"
)
_DAY_AND_MONTH = re.compile(r"(?i)\b[0-3]?\d(?:er|st|nd|rd|th|\.)? (?:de |of )?([^\W\d_]{3,})")
_MONTH_AND_DAY = re.compile(r"(?i)\b([a-z]{3,})\.? [0-3]?\d(?:st|nd|rd|th)?\b")
_DAY_OVER_MONTH = re.compile(r"(?<![\d/])([12]?\d|3[01])/(\d|0\d|1[0-2])(?![\d/])")
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)\b(since|until|till|by|as of|as at|next|updated|printed|founded|record|joined)\b"
)
_MONTHS = 12


def _date_within(sheet: Sheet, text: str) -> str | None:
    """The one date among other words, as in "Partie du 24 décembre 2025".

    In "Runde 2 März 2025" the 2 may be no day, so that is given back whole, to be refused.
    """
    text = unicodedata.normalize("NFKC", text)
    text = _YEAR_FIRST.sub(r"\1-\2-\3", _YEAR_LAST.sub(_with_slashes, text))
    found: list[str] = _AMONG_WORDS.findall(text)
    for said in [*_WITH_A_MONTH.finditer(text), *_MONTH_FIRST.finditer(text)]:
        if month := _month_in(sheet, said["month"]):
            before = "".join(text[: said.start()].split()[-1:])
            is_bare = said.groupdict().get("gap") == " "
            if is_bare and sheet.glossary.label_of(before).role in GAME_OR_ROUND:
                return text
            found.append(f"{said['day']}.{month}.{said['year']}")
    return found[0] if len(found) == 1 else None


def _with_slashes(found: re.Match[str]) -> str:
    return "/".join(filter(None, found.groups()))


def _month_in(sheet: Sheet, word: str) -> int | None:
    return month_named(word, sheet.glossary.languages) or month_named(word, [load(ENGLISH)])


def mentions_a_day(sheet: Sheet, title: str) -> bool:
    """Whether a title has one whole date or else, with no year, a day and its month."""
    if _date_within(sheet, title):
        return True
    if re.search(r"\d{4}", title):
        return False
    words = [*_DAY_AND_MONTH.findall(title), *_MONTH_AND_DAY.findall(title)]
    # "Page 1/2" is no date, but nothing is the 21st of 4.
    pairs = [(int(day), int(month)) for day, month in _DAY_OVER_MONTH.findall(title)]
    return any(_month_in(sheet, word) for word in words) or any(a > b > 0 for a, b in pairs)


def is_date(text: str) -> bool:
    """Whether it is a date with its year, even one that could be two days."""
    has_year_and_day = re.search(r"\d{4}", text) and re.search(r"\d{8}|\d\D+\d", text)
    if not has_year_and_day:
        return False
    try:
        read_date(text)
    except AmbiguousError:
        return True
    except MalformedError:
        return False
    return True


@lru_cache(maxsize=256)
def day_key(text: str) -> str:
    """The same text for each spelling of a date, even one that cannot be read yet."""
    with suppress(YachtError):
        return read_date(text).isoformat()
    return re.sub(r"[ T]\d\d?:\d\d.*", "", text).casefold()


class Days:
    """Reads the dates of one file. One that could be two days may be settled by the others."""

    def __init__(self, are_replaced: bool) -> None:
        self._are_replaced = are_replaced
        self._orders: defaultdict[Sheet | None, set[bool]] = defaultdict(set)
        """For each worksheet, and for the whole file: whether its dates have the day first."""

    def see(self, sheet: Sheet, cells: Iterable[Cell]) -> None:
        """Learn from these dates whether the day comes first. All are seen before any is read."""
        texts = [_date_within(sheet, cell.text) or cell.text for cell in cells]
        for text in (*texts, day_written_in(sheet, sheet.title) or ""):
            if found := _IN_FIGURES.match(_with_century(text)):
                first, second = int(found[1]), int(found[2])
                if (first > _MONTHS) != (second > _MONTHS):
                    self._orders[sheet].add(first > _MONTHS)
                    self._orders[None].add(first > _MONTHS)

    def _stated(self, sheet: Sheet, titles: list[Cell], are_in_passing: bool) -> Cell | None:
        """The last of the dates that stand above or below a table.

        One with no year is refused, unless the command or the worksheet's name gives the date.
        """
        for cell in reversed(titles):
            sheet.require_calculated(cell)
            if len(re.findall(r"\d", cell.text)) >= _FEWEST_DATE_DIGITS:
                if are_in_passing and not self._are_replaced:
                    _require_a_day_of_play(sheet, titles, cell)
                return cell
        needs_a_date = not (self._are_replaced or day_written_in(sheet, sheet.title))
        if needs_a_date and titles and re.search(r"\d", titles[-1].text):
            cause = f"{quoted(titles[-1].text)} is not a whole date"
            raise sheet.refusal(titles[-1], f"{cause}; add its year, or give --date.")
        return None

    def read(self, sheet: Sheet, cell: Cell | None) -> date | None:
        """The date in the cell or, without one, in the worksheet's name."""
        try:
            if cell:
                with sheet.blame(cell):
                    return self._day_in(sheet, _date_within(sheet, cell.text) or cell.text)
            with sheet.blame(Cell(0, 0, "")):
                in_name = day_written_in(sheet, sheet.title)
                return self._day_in(sheet, in_name) if in_name else None
        except SheetError:
            if self._are_replaced:  # the command gives the date anyway
                return None
            raise

    def of_titles(self, sheet: Sheet, titles: list[Cell], are_in_passing: bool) -> date | None:
        """The date of a whole table, which must not be another than its worksheet's name gives."""
        cell = self._stated(sheet, titles, are_in_passing)
        day = named = self.read(sheet, cell)
        with suppress(SheetError):  # the cell settles a name that could be two days
            named = self.read(sheet, None) or day
        if named != day and not self._are_replaced:
            cause = f"This date, {day}, is not the one in the worksheet's name; mend either."
            raise sheet.refusal(cell, cause)
        return day

    def _day_in(self, sheet: Sheet, written: str) -> date:
        text = _with_century(written)
        may_start_with_year = text != written and not _YEAR_APART.match(written)
        if may_start_with_year and any(it.year_first for it in sheet.glossary.languages):
            raise AmbiguousError(
                f"The year could come first or last in {quoted(written)}; write it in full."
            )
        try:
            return read_date(text)
        except AmbiguousError:
            found, orders = _IN_FIGURES.match(text), self._orders[sheet] or self._orders[None]
            if not found or len(orders) != 1:
                raise
            first, second, year = map(int, found.groups())
            return date(year, second, first) if True in orders else date(year, first, second)
        except MalformedError:
            raise MalformedError(
                f"{quoted(written)} is not a date; write one such as 2026-12-18, with its year."
            ) from None


def _require_a_day_of_play(sheet: Sheet, titles: list[Cell], title: Cell) -> None:
    """Refuse a date among a title's words, if they or another title put it in doubt."""
    days = {day_key(day) for cell in titles if (day := _date_within(sheet, cell.text))}
    if len(days) > 1 or _OF_SOMETHING_ELSE.search(title.text):
        raise sheet.refusal(
            title,
            f"The date in {quoted(title.text)} may not be the game's; "
            "add a row with Date: and the game's, or give --date.",
        )


def day_written_in(sheet: Sheet, name: str) -> str | None:
    """The date in a worksheet's name or a heading, where even a short year may stand apart."""
    if short := re.search(r"(?<![\d.-])(\d\d)[ _-](\d\d)[ _-](\d\d)(?![\d.])", name):
        return _date_within(sheet, name) or _with_slashes(short)
    return _date_within(sheet, name) or (name if is_date(name) else None)


def hints_at_a_date(sheet: Sheet) -> bool:
    """Whether a worksheet's name has a year, a day, or figures that may be a mistyped date."""
    has_figures = re.search(r"(19|20)\d\d|\d{6}|\d[ ._-]\d", sheet.title) is not None
    return has_figures or mentions_a_day(sheet, sheet.title)


def _with_century(text: str) -> str:
    found = _SHORT_YEAR.match(text)
    if not found:
        return text
    return f"{found[1]}{datetime.strptime(found[3], '%y').year}{text[found.end() :]}"
