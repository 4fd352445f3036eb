"""Which games a tally adds up: a selection, an event, or an evening that runs past midnight."""

from contextlib import suppress
from datetime import date

from scorekeeper.errors import StorageError
from scorekeeper.records.history import games_between
from scorekeeper.records.people import people_for_sure
from scorekeeper.records.ranking import BY_WINS, Ranking
from scorekeeper.records.selection import Selection, nothing_selected, selected
from scorekeeper.records.tally import GameResult, Tally, results_of, tally_of, usual_occasion
from scorekeeper.records.tally_words import remarks_on
from scorekeeper.session import Session
from scorekeeper.store.documents import Filing, Saved, listing_of
from scorekeeper.store.folder import Folder


def days_around(filing: Filing) -> tuple[date, date]:
    """The first and last dates whose games have a say in which are of this game's evening."""
    return _moved(filing.date, -2), _moved(filing.date, 1)


def evening_of(filing: Filing, nearby: list[GameResult]) -> tuple[date, list[GameResult]]:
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
    """The date so many days on, stopping at the first and last dates that there are."""
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


def tally_selection(session: Session, selection: Selection | None, ranking: Ranking) -> Tally:
    """Add up the selected games or, with no selection, the current game's event or evening."""
    if selection is None:
        filing = session.folder.listing(session.number()).filing
        if filing.occasion is None:
            nearby = selected_results(session, Selection(*days_around(filing)))
            return _noted(session, _evening(filing, nearby, ranking))
        selection = Selection(occasion=filing.occasion)
    results = selected_results(session, selection)
    if selection.occasion:
        selection = selection._replace(occasion=usual_occasion(results))
    return _noted(session, tally_of(results, selection.in_words, ranking))


def selected_results(session: Session, selection: Selection) -> list[GameResult]:
    """The results of the selected games. Raises if there are none, or one cannot be read."""
    games = selected(session, selection, needs_every_game=True)
    results = results_of(games, people_for_sure(session.folder))
    if not results:
        raise nothing_selected(selection)
    return results


def _noted(session: Session, found: Tally) -> Tally:
    for remark in remarks_on(found):
        session.listener.note(remark)
    return found


def _evening(filing: Filing, nearby: list[GameResult], ranking: Ranking) -> Tally:
    day, games = evening_of(filing, nearby)
    return tally_of(games, f"The evening of {day}", ranking)


def evening_so_far(folder: Folder, saved: Saved) -> Tally | None:
    """The tally of a finished game's evening; None unless that has another finished game.

    There is none while a game that may be among them cannot be read.
    """
    with suppress(StorageError):
        people = people_for_sure(folder)
        nearby = games_between(folder, *days_around(saved.filing), needs_every_game=True)
        others = results_of((game for game in nearby if game.number != saved.number), people)
        found = _evening(saved.filing, [*others, *results_of([listing_of(saved)], people)], BY_WINS)
        return found if len(found.games) > 1 else None
    return None
