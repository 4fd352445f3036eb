"""Reading a game from a file: a transcript, or a save that is no longer in its place."""

from pathlib import Path

from scorekeeper.engine.events import Joined, Renamed
from scorekeeper.engine.log import Log
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation import text_files
from scorekeeper.notation.text_files import NAME_THE_ENCODING, TextReader
from scorekeeper.notation.transcripts import Transcript, read_transcript, size_limit
from scorekeeper.phrases import listed
from scorekeeper.store import documents
from scorekeeper.store.database import LARGEST_SAVE, document_in, looks_like_a_save
from scorekeeper.store.migrations import NewerFormatError


def read_game(source: str, reader: TextReader) -> Transcript:
    name = text_files.source_name(source)
    data = text_files.read_bytes(source, reader, _limit_for)
    if looks_like_a_save(data):
        return _read_save(data, name)
    text = text_files.decode(data, name, reader.encoding)
    doubt = text_files.doubt_about(data, name, reader.encoding)
    try:
        transcript = read_transcript(text, name, Path(source).parent, reader)
    except YachtError as error:
        advice = f"\n{doubt}. If that is the cause, {NAME_THE_ENCODING}." if doubt else ""
        raise type(error)(f"{error}{advice}") from None
    if doubt:
        reader.note(text_files.how_it_was_read(doubt, listed(_every_name(transcript.log))))
    for note in transcript.notes:
        reader.note(note)
    return transcript


def _limit_for(start: bytes) -> int:
    if looks_like_a_save(start):
        return LARGEST_SAVE
    return size_limit(start[:100].decode("utf-8-sig", "ignore"))


def _read_save(data: bytes, name: str) -> Transcript:
    try:
        saved = documents.decode(0, document_in(data))
    except NewerFormatError as newer:
        raise MalformedError(
            f"{name} was saved in a newer format ({newer}); upgrade yacht."
        ) from None
    except ValueError as damage:
        raise MalformedError(f"{name} is a damaged save: {damage}.") from None
    return Transcript(saved.log, saved.date, notes=[])


def _every_name(log: Log) -> list[str]:
    rules = log.start.rules
    later = [step.event.name for step in log.steps if isinstance(step.event, Joined | Renamed)]
    named_rules = [f"the rules {rules.name}"] if rules.name != rules.base else []
    return list(dict.fromkeys([*log.start.names, *later, *named_rules]))
