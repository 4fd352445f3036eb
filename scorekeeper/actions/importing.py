"""Reading games from files."""

from collections.abc import Sequence
from functools import partial

from scorekeeper.actions.people import doubts_about, known_names
from scorekeeper.actions.replies import Imported, ImportedGame, ImportStoppedError, Replayed
from scorekeeper.actions.session import Progress, Session
from scorekeeper.engine.rules import DEFAULT_RULES
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.exchange.game_files import read_games
from scorekeeper.exchange.imports import Importer, Pending, prepare
from scorekeeper.exchange.incoming import Blank, Reading
from scorekeeper.exchange.wildcards import matching_files
from scorekeeper.notation.dates import read_day
from scorekeeper.notation.occasions import read_occasion
from scorekeeper.notation.rule_sets import with_assignments
from scorekeeper.notation.text_files import source_name
from scorekeeper.records.history import Outline, outline_of

_STEPS_A_FILE = 1000


def how_to_read(
    session: Session,
    rules: str | None,
    settings: Sequence[str],
    blank: Blank | None,
    day: str | None = None,
    occasion: str | None = None,
) -> Reading:
    base = DEFAULT_RULES if rules is None else session.rules(rules)
    return Reading(
        given_rules=with_assignments(base, settings) if rules is not None or settings else None,
        blank=blank,
        day=None if day is None else read_day(day),
        occasion=None if occasion is None else read_occasion(occasion),
    )


def replay(session: Session, file: str, reading: Reading) -> Replayed:
    first, *others = matching_files([file])
    if others:
        raise MalformedError(
            f"{source_name(file)} matches {1 + len(others):,} files, and replay takes one; name it."
        )
    with session.listener.progress("Checking", known_slow=False) as progress:
        games = read_games(first, session.reader, reading, partial(_report, progress, 0, 1))
        return Replayed([game.log.game for game in games])


def import_games(session: Session, files: Sequence[str], reading: Reading) -> Imported:
    files = matching_files(files)
    checked = _check_all(session, files, reading)
    tables = (game.names for games in checked for game in games)
    doubts = doubts_about(session, tables, known_names(session))
    importer, imported, count = Importer(session.folder), Imported([]), sum(map(len, checked))
    ties = []
    with session.listener.progress("Saving", known_slow=False) as progress:
        for source, games in zip(map(source_name, files), checked, strict=True):
            importer.start_file()
            for pending in games:
                progress(len(imported.games), count)
                try:
                    listing, is_new = importer.save(pending)
                except StorageError as error:
                    stop = f"The import stopped at {source}. {error}"
                    raise ImportStoppedError(stop, imported) from None
                outline = outline_of(listing)
                imported.games.append(ImportedGame(source, outline, is_new))
                if pending.is_from_spreadsheet and outline.status == "tiebreak":
                    ties.append(_about_a_tie(outline))
    known_names(session)  # catalogues these games now, rather than at the start of the next
    for note in [*doubts, *ties]:
        session.listener.note(note)
    session.chosen = listing.number
    return imported


def _about_a_tie(game: Outline) -> str:
    return (
        f"Game {game.number} is tied for first, and counts once its tie-break dice are entered: "
        f"resume {game.number}, then tiebreak."
    )


def _report(progress: Progress, files_done: int, files: int, share: float) -> None:
    progress(int((files_done + share) * _STEPS_A_FILE), files * _STEPS_A_FILE)


def _check_all(session: Session, files: Sequence[str], reading: Reading) -> list[list[Pending]]:
    """The games of each file."""
    checked, problems = [], []
    with session.listener.progress("Checking", known_slow=False) as progress:
        for done, file in enumerate(files):
            report = partial(_report, progress, done, len(files))
            report(0)
            try:
                checked.append(
                    list(map(prepare, read_games(file, session.reader, reading, report)))
                )
            except YachtError as error:
                problems.append(str(error))
    if problems:
        raise YachtError("\n".join([*problems, "Nothing was imported."]))
    return checked
