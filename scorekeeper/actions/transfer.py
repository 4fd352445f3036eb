"""Reading games from files, and writing them to files."""

from collections.abc import Sequence
from pathlib import Path

from scorekeeper.actions.replies import (
    Exported,
    FileContents,
    Imported,
    ImportedGame,
    ImportStoppedError,
    Replayed,
)
from scorekeeper.actions.session import Session
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.exchange import exports
from scorekeeper.exchange.formats import Format, format_for
from scorekeeper.exchange.imports import Importer, Pending, prepare
from scorekeeper.notation.text_files import source_name
from scorekeeper.notation.transcripts import Transcript, read_transcript_file
from scorekeeper.records.history import outline_of


def replay(session: Session, file: str) -> Replayed:
    return Replayed(_read(session, file).log.game)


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
    if file is None or file == "-":
        return FileContents(exports.render(saved, kind or Format.TRANSCRIPT))
    kind = kind or format_for(Path(file))
    exports.write_file(Path(file), exports.render(saved, kind), force)
    return Exported(saved.number, file, kind)


def _read(session: Session, file: str) -> Transcript:
    transcript = read_transcript_file(file)
    for note in transcript.notes:
        session.listener.note(note)
    return transcript


def _check_all(session: Session, files: Sequence[str]) -> list[Pending]:
    checked, problems = [], []
    for file in files:
        try:
            checked.append(prepare(_read(session, file)))
        except YachtError as error:
            problems.append(str(error))
    if problems:
        raise YachtError("\n".join([*problems, "Nothing was imported."]))
    return checked
