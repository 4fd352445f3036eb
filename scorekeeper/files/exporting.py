"""The actions that write games to files: export, and the printed pages.

Every command imports this, so the spreadsheets, Jinja2 and NumPy are imported only where used.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from functools import partial
from pathlib import Path

from scorekeeper import disk
from scorekeeper.coach.answers import ChanceHistory
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.files.destinations import (
    RECORDS_PAGE,
    TALLY_PAGE,
    Exported,
    FileContents,
    Printed,
    deliver,
    is_standard_output,
    keep_page,
    sheet_name,
)
from scorekeeper.notation.table_lines import MOST_TIE_BREAK_THROWS
from scorekeeper.notation.transcripts import write_transcript
from scorekeeper.phrases import counted, listed, quoted
from scorekeeper.records.book import record_books
from scorekeeper.records.evenings import selected_results, tally_selection
from scorekeeper.records.people import People, people_for_sure, people_in
from scorekeeper.records.ranking import BY_WINS, Ranking
from scorekeeper.records.selection import Selection
from scorekeeper.records.tally import Tally, results_of, tally_of
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved, listing_of
from scorekeeper.store.fingerprints import write_earlier


class Format(StrEnum):
    TRANSCRIPT = "transcript"
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"
    HTML = "html"


FOR_SEVERAL_GAMES = (Format.CSV, Format.XLSX, Format.JSON)
PAGE_ENDINGS = (".html", ".htm")
_ENDINGS = {
    ".txt": Format.TRANSCRIPT,
    ".yacht": Format.TRANSCRIPT,
    ".csv": Format.CSV,
    ".xlsx": Format.XLSX,
    ".json": Format.JSON,
    **dict.fromkeys(PAGE_ENDINGS, Format.HTML),
}


def format_for(path: Path, otherwise: Format) -> Format:
    if path.suffix and path.suffix.lower() not in _ENDINGS:
        raise MalformedError(
            f"No format ends in {quoted(path.suffix)}; end the name in {listed(_ENDINGS, 'or')}, "
            "or give --format."
        )
    return _ENDINGS.get(path.suffix.lower(), otherwise)


def export_games(
    session: Session,
    selection: Selection | None,
    kind: Format | None,
    file: str | None,
    force: bool,
    with_chances: bool,
) -> Exported | FileContents:
    """Export the selected games or, without a selection, the current one."""
    if with_chances:
        by_default = Format.HTML
    else:
        by_default = Format.TRANSCRIPT if selection is None else Format.CSV
    kind = kind or (format_for(Path(file), by_default) if file else by_default)
    if with_chances and kind is not Format.HTML:
        raise MalformedError(
            f"Only the html sheet has the chart of chances; leave out --chances for {kind}."
        )
    if selection is not None and kind in FOR_SEVERAL_GAMES:
        what, data = _several(session, selection, kind)
    else:
        saved = _only_game(session, selection, kind)
        what, data = f"game {saved.number}", _one(session, saved, kind, with_chances)
    made = FileContents(data, is_text=kind is not Format.XLSX)
    return deliver(session, made, what, kind, file, force)


def open_sheet(
    session: Session,
    selection: Selection | None,
    kind: Format | None,
    file: str | None,
    force: bool,
    with_chances: bool,
) -> Printed:
    saved = _only_game(session, selection, Format.HTML)
    if file is not None:
        _require_a_page(file)
    if kind not in (None, Format.HTML):
        raise MalformedError(
            f"Only the html sheet opens in a browser; leave out --open for {kind}."
        )
    page = _sheet(session, saved, with_chances).encode()
    what = f"the sheet for game {saved.number}"
    return keep_page(session, page, what, file, force, sheet_name(saved.number))


def print_tally(
    session: Session,
    selection: Selection | None,
    ranking: Ranking,
    file: str | None,
    force: bool,
    opens: bool,
) -> Exported | Printed | FileContents:
    from scorekeeper.files.pages.printable import write_tally_page

    _require_a_page_or_output(file, opens)
    found = tally_selection(session, selection, ranking)
    if not found.games:
        raise YachtError("None of those games is finished, so there is no tally to print.")
    page = write_tally_page(found).encode()
    what = f"the tally of {counted(len(found.games), 'game')}"
    if opens:
        return keep_page(session, page, what, file, force, TALLY_PAGE)
    return deliver(session, FileContents(page), what, Format.HTML, file, force)


def print_records(
    session: Session, selection: Selection | None, file: str | None, force: bool, opens: bool
) -> Exported | Printed | FileContents:
    from scorekeeper.files.pages.printable import write_records_page

    _require_a_page_or_output(file, opens)
    found = record_books(session, selection)
    if not found.books:
        raise YachtError("None of those games was played to its end, so there is no record yet.")
    page, what = write_records_page(found).encode(), "the record book"
    if opens:
        return keep_page(session, page, what, file, force, RECORDS_PAGE)
    return deliver(session, FileContents(page), what, Format.HTML, file, force)


def _require_a_page_or_output(file: str | None, opens: bool) -> None:
    if file is not None and (opens or not is_standard_output(file)):
        _require_a_page(file, "For a spreadsheet, use export with the same selection.")


def _require_a_page(file: str, advice: str = "") -> None:
    """Refuse a name that a browser would not take for a page's."""
    if not file.lower().endswith(PAGE_ENDINGS) or is_standard_output(file):
        raise MalformedError(
            f"A browser cannot open {quoted(file)} as a sheet; name a file such as night.html, "
            f"or leave out -o. {advice}".strip()
        )


def _only_game(session: Session, selection: Selection | None, kind: Format) -> Saved:
    if selection is None:
        return session.load()
    first, *others = selected_results(session, selection)
    if others:
        raise MalformedError(
            f"The {kind} format holds one game, and that selection has {1 + len(others):,}; use "
            f"{listed(FOR_SEVERAL_GAMES, 'or')}, or print them all with tally -o season.html."
        )
    return session.folder.load(first.number)


def _one(session: Session, saved: Saved, kind: Format, with_chances: bool) -> bytes:
    people = people_in(session)

    def tally() -> Tally:
        results = results_of([listing_of(saved)], people)
        return tally_of(results, f"Game {saved.number}", BY_WINS)

    match kind:
        case Format.TRANSCRIPT:
            return _transcript(session, saved, people).encode()
        case Format.JSON:
            return f"{_json(saved)}\n".encode()
        case Format.HTML:
            return _sheet(session, saved, with_chances).encode()
        case Format.CSV | Format.XLSX:
            return _spreadsheet([saved], people, kind, tally)


def _several(session: Session, selection: Selection, kind: Format) -> tuple[str, bytes]:
    """How many games there are, in words, and their file. They are loaded one at a time."""
    results = selected_results(session, selection)

    def games() -> Iterator[Saved]:
        for game in session.with_progress("Writing games", results):
            yield session.folder.load(game.number)

    if kind is Format.JSON:
        data = f"[{', '.join(map(_json, games()))}]\n".encode()
    else:
        tally = partial(tally_of, results, selection.in_words, BY_WINS)
        data = _spreadsheet(games(), people_for_sure(session.folder), kind, tally)
    return counted(len(results), "game"), data


def _json(saved: Saved) -> str:
    return json.dumps(summarise(saved.game, saved.number))


def _transcript(session: Session, saved: Saved, people: People) -> str:
    throws = max(len(player.tie_break_dice) for player in saved.game.players)
    if throws > MOST_TIE_BREAK_THROWS:  # only an earlier release allowed so many
        session.listener.note(
            f"This tie-break is over the limit of {MOST_TIE_BREAK_THROWS} throws a player, so the "
            f"transcript cannot be imported; {session.folder.path(saved.number)} can."
        )
    merged, mended = people.merged_among(saved.game.names), write_earlier(saved.memory, saved.game)
    day, occasion, after_midnight = saved.filing
    return write_transcript(saved.log, day, occasion, merged, mended, after_midnight)


def _spreadsheet(
    games: Iterable[Saved], people: People, kind: Format, tally: Callable[[], Tally]
) -> bytes:
    """A CSV or a workbook that is small enough to import. Only a workbook asks for the tally."""
    from scorekeeper.files.spreadsheets.sheets import LARGEST_SPREADSHEET, OverLimitError
    from scorekeeper.files.spreadsheets.write_csv import write_csv

    with suppress(OverLimitError):
        if kind is Format.XLSX:
            data = _workbook(tally(), games, people)
        else:
            data = write_csv(games, people).encode()
        if len(data) <= LARGEST_SPREADSHEET:
            return data
    raise OverLimitError(
        f"Those games are over the limit for one {kind} file, which could then not be imported; "
        "export them in parts, with --games, --since or --until."
    )


def _workbook(tally: Tally, games: Iterable[Saved], people: People) -> bytes:
    from scorekeeper.files.spreadsheets.write_xlsx import write_xlsx

    try:
        return write_xlsx(tally, games, people)
    except OSError as error:  # openpyxl builds each worksheet in a temporary file
        raise StorageError(
            f"Cannot build the workbook in the folder for temporary files: {disk.reason(error)}; "
            "make room there, or export as csv."
        ) from None


def _sheet(session: Session, saved: Saved, with_chances: bool) -> str:
    from scorekeeper.files.pages.printable import write_sheet

    return write_sheet(saved, _chances(session, saved) if with_chances else None)


def _chances(session: Session, saved: Saved) -> ChanceHistory | None:
    """The chances for a sheet's chart; None, with a note, for a game that has none."""
    from scorekeeper.coach.asking import chance_history

    game, left_out = saved.game, "so the sheet has no chart of chances."
    if len(game.seated) == 1:
        session.listener.note(f"A lone player has nobody to beat, {left_out}")
        return None
    if game.is_result:
        session.listener.note(f"Only the totals of this game are known, {left_out}")
        return None
    if game.ended_after:
        session.listener.note(f"This game was ended early, {left_out}")
        return None
    if not game.has_known_order:
        session.listener.note(f"A copied card does not say in which round a box fell, {left_out}")
        return None
    return chance_history(session, saved.log)
