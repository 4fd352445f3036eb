"""Evenings: the games of one date, and those that followed them after midnight."""

from datetime import date, datetime

from scorekeeper.records.tally import Result
from scorekeeper.store.documents import Filing

_MORNING_HOUR = 6


def filing_for(day: date | None, occasion: str | None) -> Filing:
    """Without a day, the game is being played now."""
    if day:
        return Filing(day, occasion)
    now = datetime.now()
    return Filing(now.date(), occasion, after_midnight=now.hour < _MORNING_HOUR)


def days_around(filing: Filing) -> tuple[date, date]:
    """The first and last dates whose games have a say in which are of this game's evening."""
    return _moved(filing.date, -2), _moved(filing.date, 1)


def evening_of(filing: Filing, nearby: list[Result]) -> tuple[date, list[Result]]:
    """The date and the games of the evening. `nearby` has every game of the days around it.

    A game begun in the small hours goes with the day before only if that day had play too.
    """
    days_of_play = {game.filing.date for game in nearby if game.filing.after_midnight is False}

    def evening(of: Filing) -> date:
        day_before = _moved(of.date, -1)
        return day_before if of.after_midnight and day_before in days_of_play else of.date

    day = evening(filing)
    return day, [game for game in nearby if evening(game.filing) == day]


def _moved(day: date, days: int) -> date:
    """Dates have a first and a last, and a game may be given either."""
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))
