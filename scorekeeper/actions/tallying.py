"""Adding up an evening, an event or any selection of games."""

from contextlib import suppress

from scorekeeper.actions.people import people_in
from scorekeeper.actions.replies import Exported, FileContents, Printed, Tallied
from scorekeeper.actions.selecting import nothing_selected, selected
from scorekeeper.actions.session import Session
from scorekeeper.actions.solo import people_quietly
from scorekeeper.actions.writing import TALLY_PAGE, deliver, keep_page, require_a_page
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.files import destinations
from scorekeeper.files.formats import Format
from scorekeeper.files.tally_words import remarks_on
from scorekeeper.phrases import counted
from scorekeeper.records.evenings import days_around, evening_of
from scorekeeper.records.lookup import games_between
from scorekeeper.records.selection import Selection
from scorekeeper.records.tally import By, Result, Tally, results_of, tally_of
from scorekeeper.store.documents import Filing, Saved, listing_of
from scorekeeper.store.folder import Folder


def tally(session: Session, selection: Selection | None, by: By) -> Tallied:
    if selection is None:
        filing = session.folder.listing(session.number()).filing
        if filing.occasion is None:
            nearby = selected_results(session, Selection(*days_around(filing)))
            return _noted(session, _evening(filing, nearby, by))
        selection = Selection(occasion=filing.occasion)
    results = selected_results(session, selection)
    if selection.occasion:  # as it is spelt on the games
        selection = selection._replace(occasion=results[-1].filing.occasion)
    return _noted(session, tally_of(results, selection.in_words, by))


def selected_results(session: Session, selection: Selection) -> list[Result]:
    """Raises if there are none."""
    results = results_of(selected(session, selection), people_in(session))
    if not results:
        raise nothing_selected(selection)
    return results


def _noted(session: Session, found: Tally) -> Tallied:
    for remark in remarks_on(found):
        session.listener.note(remark)
    return Tallied(found)


def _evening(filing: Filing, nearby: list[Result], by: By) -> Tally:
    day, games = evening_of(filing, nearby)
    return tally_of(games, f"The evening of {day}", by)


def print_tally(
    session: Session,
    selection: Selection | None,
    by: By,
    file: str | None,
    force: bool,
    opens: bool,
) -> Exported | Printed | FileContents:
    from scorekeeper.files.tally_page import write_tally_page  # only a page pays for Jinja2

    is_to_output = file is not None and not opens and destinations.is_standard_output(file)
    if file is not None and not is_to_output:
        require_a_page(file, "For a spreadsheet, use export with the same selection.")
    found = tally(session, selection, by).tally
    if not found.games:
        raise YachtError("None of those games is finished, so there is no tally to print.")
    page = write_tally_page(found).encode()
    what = f"the tally of {counted(len(found.games), 'game')}"
    if opens:
        return keep_page(session, page, what, file, force, TALLY_PAGE)
    return deliver(session, FileContents(page), what, Format.HTML, file, force)


def evening_so_far(folder: Folder, saved: Saved) -> Tally | None:
    """For the finish of a game: None unless its evening has another finished one."""
    people = people_quietly(folder)
    with suppress(StorageError):
        nearby = games_between(folder, *days_around(saved.filing))
        others = results_of((game for game in nearby if game.number != saved.number), people)
        found = _evening(saved.filing, [*others, *results_of([listing_of(saved)], people)], By.WINS)
        return found if len(found.games) > 1 else None
    return None
