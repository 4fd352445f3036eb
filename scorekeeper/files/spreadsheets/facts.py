"""What a sheet says of a game as a whole: its number, date, event and rules."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from scorekeeper.engine.rules import RULE_SETS, Rules
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.files.incoming import Reading
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.notation.filing import read_date, read_occasion
from scorekeeper.notation.rule_sets import RuleChanges, built_in
from scorekeeper.phrases import listed, quoted

_FEWEST_DATE_DIGITS = 3  # as in 1-Jan-26


def agreed(sheet: Sheet, cells: list[Cell]) -> Cell:
    """What is said again on each row. Some of them may leave it out."""
    first, *others = [cell for cell in cells if cell.text] or cells[:1]
    for cell in others:
        if cell.text.casefold() != first.text.casefold():
            raise sheet.refusal(
                cell,
                f"{quoted(cell.text)} disagrees with {quoted(first.text)} in cell {first.address}; "
                "make them the same.",
            )
    return first


def rules_of(
    sheet: Sheet, named: list[Cell], settings: list[Cell], reading: Reading, notes: Notes
) -> Rules:
    """Rules that cannot be read are refused, unless the command says which to use."""

    def pass_over(cell: Cell, problem: str) -> None:
        if reading.given_rules is None:
            raise sheet.refusal(cell, f"{problem}; mend it, or give the rules with --rules.")
        notes.add(sheet, cell, f"{problem}, so the command's rules were used.", topic=problem)

    rules = reading.rules
    for cell in named[:1]:
        try:
            rules = built_in(cell.text)
        except YachtError:
            pass_over(cell, f"{quoted(cell.text)} is none of the rule sets {listed(RULE_SETS)}")
    if not settings:
        return rules
    changes = RuleChanges(rules)
    for cell in settings:
        if "=" not in cell.text:
            pass_over(cell, f"{quoted(cell.text)} is not KEY=VALUE")
            continue
        with sheet.blame(cell):
            for assignment in _assignments_in(cell.text):
                changes.assign(assignment)
    with sheet.blame(settings[-1]):
        return changes.rules()


def _assignments_in(text: str) -> list[str]:
    """Semicolons part them. A name may hold one too, so it comes last and takes all the rest."""
    others, *name = re.split(r"(?i)(?:^|; ?)(?=name ?=)", text, maxsplit=1)
    return [each for each in (*others.split(";"), *name) if each]


def occasion_of(sheet: Sheet, cells: list[Cell], notes: Notes) -> str | None:
    for cell in cells:
        sheet.require_calculated(cell)
        try:
            return read_occasion(cell.text)
        except YachtError as error:
            notes.add(sheet, cell, f"this event was skipped. {error}", topic=str(error))
    return None


def stated_day(sheet: Sheet, titles: list[Cell], notes: Notes) -> Cell | None:
    """The last of the dates that stand above or below a table."""
    for cell in reversed(titles):
        sheet.require_calculated(cell)
        if len(re.findall(r"\d", cell.text)) >= _FEWEST_DATE_DIGITS:
            return cell
        notes.add(sheet, cell, f"{quoted(cell.text)} is not a whole date, so it was skipped.")
    return None


def number_key(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold()
    found = re.fullmatch(r"(?:game)? ?#? ?0*(\d+)(?:[.,]0+)?", plain)
    return found[1] if found else plain


@lru_cache(maxsize=256)
def day_key(text: str) -> str:
    with suppress(YachtError):
        return read_date(text).isoformat()
    return re.sub(r"[ T]\d\d?:\d\d.*", "", text).casefold()


_IN_FIGURES = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})\b")
_SHORT_YEAR = re.compile(
    r"(\d\d?([/.-])(?:\d\d?|[a-z]{3,9})\2|\d\d? [a-z]{3,9} )(\d\d)(?= |$)", re.I
)
_MONTHS = 12


class Days:
    """Reads the dates of one file, once it has seen them all."""

    def __init__(self, are_replaced: bool) -> None:
        self._are_replaced = are_replaced
        self._shown_by: defaultdict[Sheet | None, dict[bool, str]] = defaultdict(dict)
        """For each worksheet and for the whole file: a date with the day first, and one without."""

    def see(self, sheet: Sheet, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if found := _IN_FIGURES.match(_with_century(cell.text)):
                first, second = int(found[1]), int(found[2])
                if (first > _MONTHS) != (second > _MONTHS):
                    is_day_first = first > _MONTHS
                    self._shown_by[sheet].setdefault(is_day_first, f"cell {cell.address}")
                    self._shown_by[None].setdefault(is_day_first, sheet.place(cell))

    def read(self, sheet: Sheet, cell: Cell | None, notes: Notes) -> date | None:
        """Without a cell, the worksheet's title may be the date."""
        in_title = None
        with suppress(YachtError):
            in_title = read_date(sheet.title) if re.search(r"\d{4}", sheet.title) else None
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

        text = _with_century(cell.text)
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
        if text != cell.text:
            note("century", day, "with the year last")
        return day


def _with_century(text: str) -> str:
    found = _SHORT_YEAR.match(text)
    if not found:
        return text
    return f"{found[1]}{datetime.strptime(found[3], '%y').year}{text[found.end() :]}"
