"""Reading games from files, and writing them to files."""

from collections.abc import Sequence
from pathlib import Path

from scorekeeper.actions.replies import (
    Exported,
    FileContents,
    Imported,
    ImportedGame,
    ImportStoppedError,
    Printed,
    Replayed,
)
from scorekeeper.actions.session import Session
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.exchange import destinations, exports
from scorekeeper.exchange.formats import Format, endings_of, format_for
from scorekeeper.exchange.game_files import read_game
from scorekeeper.exchange.imports import Importer, Pending, prepare
from scorekeeper.notation.table_lines import MOST_TIE_BREAK_THROWS
from scorekeeper.notation.text_files import source_name
from scorekeeper.phrases import quoted
from scorekeeper.records.history import outline_of
from scorekeeper.store.documents import Saved
from scorekeeper.store.files import cannot_write


def replay(session: Session, file: str) -> Replayed:
    return Replayed(read_game(file, session.reader).log.game)


def import_games(session: Session, files: Sequence[str]) -> Imported:
    importer, imported = Importer(session.folder), Imported([])
    for file, pending in zip(files, _check_all(session, files), strict=True):
        source = source_name(file)
        try:
            listing, is_new = importer.save(pending)
        except StorageError as error:
            raise ImportStoppedError(f"The import stopped at {source}. {error}", imported) from None
        imported.games.append(ImportedGame(source, outline_of(listing), is_new))
    session.chosen = listing.number
    return imported


def export(
    session: Session, *, kind: Format | None, file: str | None, force: bool
) -> Exported | FileContents:
    saved = session.load()
    kind = kind or (format_for(Path(file)) if file else Format.TRANSCRIPT)
    data = exports.render(saved, kind)
    if kind is Format.TRANSCRIPT and _has_overlong_tie_break(saved):
        session.listener.note(
            f"This tie-break is over the limit of {MOST_TIE_BREAK_THROWS} throws a player, so the "
            f"transcript cannot be imported; {session.folder.path(saved.number)} can."
        )
    if file is None or destinations.is_standard_output(file):
        return FileContents(data)
    destinations.write_file(file, data, force, session.folder)
    return Exported(saved.number, file, kind)


def open_sheet(session: Session, *, kind: Format | None, file: str | None, force: bool) -> Printed:
    """Without a file, it is kept in the home folder, in place of this game's last sheet."""
    from scorekeeper.exchange.browser import open_in_browser  # nothing else starts a program

    saved = session.load()
    if file is not None:
        _require_a_page(file)
    if kind not in (None, Format.HTML):
        raise MalformedError(
            f"Only the html sheet opens in a browser; leave out --open for {kind}."
        )
    if file is None:
        path = session.folder.sheet_path(saved.number).absolute()
        try:
            path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from None
        file, force = str(path), True
    destinations.write_file(file, exports.render(saved, Format.HTML), force, session.folder)
    return Printed(saved.number, file, open_in_browser(destinations.expanded(file)))


def _require_a_page(file: str) -> None:
    """A browser knows a page by its ending."""
    is_a_page = file.lower().endswith(endings_of(Format.HTML))
    if not is_a_page or destinations.is_standard_output(file):
        raise MalformedError(
            f"A browser cannot open {quoted(file)} as a sheet; name a file such as night.html, "
            "or leave out -o."
        )


def _has_overlong_tie_break(saved: Saved) -> bool:
    """Only a game from an earlier release can have one."""
    return any(len(each.tie_break_dice) > MOST_TIE_BREAK_THROWS for each in saved.game.players)


def _check_all(session: Session, files: Sequence[str]) -> list[Pending]:
    checked, problems = [], []
    for file in files:
        try:
            checked.append(prepare(read_game(file, session.reader)))
        except YachtError as error:
            problems.append(str(error))
    if problems:
        raise YachtError("\n".join([*problems, "Nothing was imported."]))
    return checked
