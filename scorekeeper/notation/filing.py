"""What games are filed by, as people write it: dates, events and numbers."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta

from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.notation.names import require_printable
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import quoted

_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_TIME = r"[t ]\s*\d{1,2}:\d\d.*$"
_DOTTED = r"\d\.\s*\d+\.\s*\d"
_DAYS_AGO = {"today": 0, "yesterday": 1}
_WORDY_FORMS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d", "%Y %B %d")


def read_date(text: str) -> date:
    bare = re.sub(f"{_WEEKDAY}|{_TIME}", "", text.strip().casefold())
    bare = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|(?<=\bsep)t\b", "", bare)
    bare = re.sub("[年月日년월일]", " ", bare)
    parts = re.findall(r"\d+|[^\W\d]+", bare)
    days = sorted({day for form in _forms(bare) if (day := _read_as(" ".join(parts), form))})
    if len(days) > 1:
        raise AmbiguousError(
            f"The date {quoted(text)} could be {days[0]} or {days[1]}; write it as one of those."
        )
    if not days:
        raise MalformedError(
            f"{quoted(text)} is not a date in figures or English with a four-digit year, such as "
            "2026-12-18."
        )
    return days[0]


def _forms(text: str) -> tuple[str, ...]:
    if re.fullmatch(r"\s*\d{8}\s*", text):
        return ("%Y%m%d",)
    day_first = ("%Y %m %d", "%d %m %Y", *_WORDY_FORMS)
    # Wherever dots part the numbers, the day comes first; slashes and hyphens go both ways.
    return day_first if re.search(_DOTTED, text) else (*day_first, "%m %d %Y")


def _read_as(text: str, form: str) -> date | None:
    try:
        return datetime.strptime(text, form).date()
    except ValueError:
        return None


def read_day(text: str) -> date:
    """A date given to a flag, which may be relative to today."""
    days_ago = _DAYS_AGO.get(text.strip().casefold())
    return read_date(text) if days_ago is None else date.today() - timedelta(days_ago)


def read_days(text: str) -> tuple[date, date]:
    """The first and last days of a year, a month such as 2026-12, or one day."""
    found = re.fullmatch(r"([1-9]\d{3})(?:-(0?[1-9]|1[0-2]))?", text.strip(), re.ASCII)
    if not found:
        return read_day(text), read_day(text)
    year = int(found[1])
    if not found[2]:
        return date(year, 1, 1), date(year, 12, 31)
    month = int(found[2])
    return date(year, month, 1), date(year, month, monthrange(year, month)[1])


BEGUN = {True: "after midnight", False: "before midnight", None: ""}
"""How an export says whether a game began in the small hours, which decides its evening."""


def read_begun(text: str) -> bool | None:
    for after_midnight, words in BEGUN.items():
        if text.casefold().split() == words.split():
            return after_midnight
    raise MalformedError(f"{quoted(text)} is neither {BEGUN[True]} nor {BEGUN[False]}.")


LONGEST_OCCASION = 80


def read_occasion(text: str) -> str:
    require_printable(text)
    name = " ".join(text.split())
    if not 1 <= len(name) <= LONGEST_OCCASION:
        raise MalformedError(
            f"An event's name has 1 to {LONGEST_OCCASION} characters, unlike {quoted(text)}."
        )
    if without_comment(name) != name:
        raise MalformedError(
            f"No word of an event's name can start with #, which starts a comment: {quoted(name)}."
        )
    return name


def read_numbers(text: str) -> tuple[range, ...]:
    runs = []
    for piece in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip(",; ")):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", piece)
        if not found:
            raise MalformedError(f"{quoted(text)} is not a list of games' numbers, such as 2-5,8.")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise MalformedError(f"The games {first}-{last} run backward; write {last}-{first}.")
        runs.append(range(first, last + 1))
    return tuple(runs)
