"""The dates on a sheet: in cells, among a title's words, or as a worksheet's name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.files.spreadsheets.foreign_labels import month_named
from scorekeeper.files.spreadsheets.labels import GAME_OR_ROUND
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.languages import ENGLISH
from scorekeeper.languages.files import load
from scorekeeper.notation.filing import read_date
from scorekeeper.phrases import quoted

_FEWEST_DATE_DIGITS = 3  # as in 1-Jan-26
_IN_FIGURES = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})\b")
_SHORT_YEAR = re.compile(
    r"(\d\d?([/.-])(?:\d\d?|[a-z]{3,9})\2|\d\d? [a-z]{3,9} |\d\d?/\d\d?-)(\d\d)(?= |$)", re.I
)
_YEAR_APART = re.compile(r"\d\d?/\d\d?-")  # as in the Nordic 31/12-25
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
    r"(?P<month>[^\W\d_]{3,})[.,]?[ -](?:del? )?(?P<year>\d{4}(?!\d)|\d\d$)"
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
    found: list[str] = _AMONG_WORDS.findall(text)
    for said in [*_WITH_A_MONTH.finditer(text), *_MONTH_FIRST.finditer(text)]:
        if month := _month_in(sheet, said["month"]):
            before = "".join(text[: said.start()].split()[-1:])
            is_bare = said.groupdict().get("gap") == " "
            if is_bare and sheet.glossary.label_of(before).role in GAME_OR_ROUND:
                return text
            found.append(f"{said['day']}.{month}.{said['year']}")
    return found[0] if len(found) == 1 else None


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


class Titles(NamedTuple):
    """The cells above or below a table that give its date."""

    cells: list[Cell]
    are_in_passing: bool


class Days:
    """Reads the dates of one file. One that could be two days may be settled by the others."""

    def __init__(self, are_replaced: bool) -> None:
        self._are_replaced = are_replaced
        self._shown_by: defaultdict[Sheet | None, dict[bool, str]] = defaultdict(dict)
        """For each worksheet and for the whole file: a date with the day first, and one without."""

    def see(self, sheet: Sheet, cells: Iterable[Cell]) -> None:
        """Learn from these dates whether the day comes first. All are seen before any is read."""
        for cell in cells:
            text = _with_century(_date_within(sheet, cell.text) or cell.text)
            if found := _IN_FIGURES.match(text):
                first, second = int(found[1]), int(found[2])
                if (first > _MONTHS) != (second > _MONTHS):
                    is_day_first = first > _MONTHS
                    self._shown_by[sheet].setdefault(is_day_first, f"cell {cell.address}")
                    self._shown_by[None].setdefault(is_day_first, str(sheet.place(cell)))

    def stated(self, sheet: Sheet, found: Titles, notes: Notes) -> Cell | None:
        """The last of the dates that stand above or below a table.

        One with no year is refused, unless the command or the worksheet's name gives the date.
        """
        titles = found.cells
        for cell in reversed(titles):
            sheet.require_calculated(cell)
            if len(re.findall(r"\d", cell.text)) >= _FEWEST_DATE_DIGITS:
                if found.are_in_passing and not self._are_replaced:
                    _require_one_day(sheet, titles)
                    _require_a_day_of_play(sheet, cell)
                    text = f"the date was taken from {quoted(cell.text)}; so were any like it."
                    notes.add(sheet, cell, text, topic="a date in passing")
                return cell
            notes.add(sheet, cell, f"{quoted(cell.text)} is not a whole date, so it was skipped.")
        needs_a_date = not (self._are_replaced or _day_in_name(sheet))
        if needs_a_date and titles and re.search(r"\d", titles[-1].text):
            cause = f"{quoted(titles[-1].text)} is not a whole date"
            raise sheet.refusal(titles[-1], f"{cause}; add its year, or give --date.")
        return None

    def read(self, sheet: Sheet, cell: Cell | None, notes: Notes) -> date | None:
        """The date in the cell or, without one, in the worksheet's title, if that is a date."""
        in_title = _day_in_name(sheet)
        if cell is None:
            return in_title
        try:
            sheet.require_calculated(cell)
            with sheet.blame(cell):
                day = self._day_in(sheet, cell, notes)
        except YachtError:
            if self._are_replaced:  # the command gives the date anyway
                return None
            raise
        if in_title not in (None, day) and not self._are_replaced:
            notes.add(sheet, cell, f"this date, {day}, was used, and not the worksheet's name.")
        return day

    def _day_in(self, sheet: Sheet, cell: Cell, notes: Notes) -> date:
        def note(guess: str, day: date, how: str) -> None:
            if not self._are_replaced:
                text = f"{quoted(cell.text)} was read as {day}, {how}; so were any others like it."
                notes.add(sheet, cell, text, topic=guess)

        as_written = _date_within(sheet, cell.text) or cell.text
        text = _with_century(as_written)
        may_start_with_year = text != as_written and not _YEAR_APART.match(as_written)
        if may_start_with_year and any(it.year_first for it in sheet.glossary.languages):
            raise AmbiguousError(
                f"The year could come first or last in {quoted(cell.text)}; write it in full."
            )
        try:
            day = read_date(text)
        except AmbiguousError:
            found, orders = _IN_FIGURES.match(text), self._shown_by[sheet] or self._shown_by[None]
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
        if text != as_written:
            note("century", day, "with the year last")
        return day


def _require_one_day(sheet: Sheet, titles: list[Cell]) -> None:
    by_day = {day_key(day): cell for cell in titles if (day := _date_within(sheet, cell.text))}
    if len(by_day) > 1:
        first, second, *_ = by_day.values()
        raise sheet.refusal(
            second,
            f"{quoted(second.text)} has another date than cell {first.address}; "
            "add a row with Date: and the game's.",
        )


def _require_a_day_of_play(sheet: Sheet, title: Cell) -> None:
    if _OF_SOMETHING_ELSE.search(title.text):
        raise sheet.refusal(
            title,
            f"The date in {quoted(title.text)} may not be the game's; "
            "add a row with Date: and the game's, or give --date.",
        )


def _day_in_name(sheet: Sheet) -> date | None:
    with suppress(YachtError):
        title = _date_within(sheet, sheet.title) or sheet.title
        return read_date(title) if re.search(r"\d{4}", title) else None
    return None


def _with_century(text: str) -> str:
    found = _SHORT_YEAR.match(text)
    if not found:
        return text
    return f"{found[1]}{datetime.strptime(found[3], '%y').year}{text[found.end() :]}"
