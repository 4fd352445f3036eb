"""Reading games from a file: a transcript, a spreadsheet, or a save that is out of its place."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from scorekeeper.engine.events import Joined, Renamed
from scorekeeper.engine.log import Log
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.exchange.incoming import Incoming, Reading
from scorekeeper.exchange.spreadsheets import kinds
from scorekeeper.exchange.spreadsheets.grids import LARGEST_SPREADSHEET, Grid
from scorekeeper.notation import text_files
from scorekeeper.notation.garbling import doubt_about_garbling, doubt_about_losses
from scorekeeper.notation.text_files import NAME_THE_ENCODING, TextReader
from scorekeeper.notation.transcripts import read_transcript, size_limit
from scorekeeper.phrases import listed
from scorekeeper.store import documents
from scorekeeper.store.database import LARGEST_SAVE, document_in, looks_like_a_save
from scorekeeper.store.migrations import NewerFormatError

Progress = Callable[[float], None]
"""Told what share of the file is done."""

_MOST_NAMES_SHOWN = 120


def read_games(
    source: str, reader: TextReader, reading: Reading, progress: Progress
) -> Iterator[Incoming]:
    """None of them may be kept until the last has come, since the file may yet be refused."""
    name, notes = text_files.source_name(source), dict[str, None]()
    data = text_files.read_bytes(source, reader, lambda start: _limit_for(source, start))
    names: dict[str, None] = {}
    for game in _games_in(data, source, reader, reading, progress):
        names |= dict.fromkeys([*_every_name(game.log), game.occasion or ""])
        notes |= dict.fromkeys(_overruled(game, reading))
        yield game._replace(
            date=reading.day or game.date,
            occasion=reading.occasion or game.occasion,
            after_midnight=None if reading.day else game.after_midnight,
        )
    for note in notes:
        reader.note(f"{name} {note}.")
    if garbling := doubt_about_garbling(" ".join(names), name):
        reader.note(garbling)
    elif source == "-" and (losses := doubt_about_losses(names, name)):
        reader.note(losses)


def _overruled(game: Incoming, reading: Reading) -> Iterator[str]:
    """Where the file and the command disagree."""
    rules = game.log.start.rules
    if reading.given_rules not in (None, rules):
        yield f"names its own rules, {rules.label}, and those were used"
    if reading.day and game.date not in (None, reading.day):
        yield "has a date of its own, and --date was used instead"
    if reading.occasion and game.occasion not in (None, reading.occasion):
        yield "has an event of its own, and --event was used instead"


def _games_in(
    data: bytes, source: str, reader: TextReader, reading: Reading, progress: Progress
) -> Iterator[Incoming]:
    name = text_files.source_name(source)
    if looks_like_a_save(data):
        yield _read_save(data, name)
        return
    kinds.refuse_old_workbook(data, name)
    if kinds.is_archive(data):
        from scorekeeper.exchange.spreadsheets.read_xlsx import read_xlsx  # slow to import

        grids = read_xlsx(data, name, lambda share: progress(share / 2))
        yield from _read_grids(grids, name, reader, reading, lambda it: progress((1 + it) / 2))
        return
    text = text_files.decode(data, name, reader.encoding)
    doubt = text_files.doubt_about(data, name, reader.encoding)
    names: dict[str, None] = {}
    try:
        for game in _games_in_text(text, source, reader, reading, progress):
            names |= dict.fromkeys(_every_name(game.log))
            yield game
    except YachtError as error:
        advice = doubt_about_garbling(text, name)
        if doubt:
            advice = f"{doubt}. If that is the cause, {NAME_THE_ENCODING}."
        raise type(error)(f"{error}\n{advice}".strip()) from None
    if doubt:
        reader.note(text_files.how_it_was_read(doubt, listed(list(names)[:_MOST_NAMES_SHOWN])))


def _games_in_text(
    text: str, source: str, reader: TextReader, reading: Reading, progress: Progress
) -> Iterator[Incoming]:
    """A transcript is one under any name. A spreadsheet's title may say "Players:" too."""
    name, is_named_so = text_files.source_name(source), kinds.has_spreadsheet_ending(source)
    if re.search(r"(?im)^[^\S\n]*+players[^\S\n]*+[:：]", text[: text_files.LARGEST_FILE]):
        try:
            return iter([_read_transcript(text, source, reader, reading)])
        except YachtError:
            if not (is_named_so and kinds.starts_like_a_score_sheet(text)):
                raise
    elif not (is_named_so or kinds.starts_like_a_score_sheet(text)):
        return iter([_read_transcript(text, source, reader, reading)])
    from scorekeeper.exchange.spreadsheets.read_csv import read_csv

    return _read_grids([read_csv(text, name)], name, reader, reading, progress)


def _read_grids(
    grids: list[Grid], name: str, reader: TextReader, reading: Reading, progress: Progress
) -> Iterator[Incoming]:
    # A transcript needs none of this.
    from scorekeeper.exchange.spreadsheets.reading import read_games

    return read_games(grids, name, reading, reader.note, progress)


def _read_transcript(text: str, source: str, reader: TextReader, reading: Reading) -> Incoming:
    name = text_files.source_name(source)
    transcript = read_transcript(text, name, Path(source).parent, reader, reading.rules)
    for note in transcript.notes:
        reader.note(note)
    return Incoming(transcript.log, transcript.date, transcript.occasion)


def _limit_for(source: str, start: bytes) -> int:
    if looks_like_a_save(start):
        return LARGEST_SAVE
    as_a_transcript = size_limit(start[:100].decode("utf-8-sig", "ignore"))
    text = start.decode(text_files.known_encoding(start, None) or "utf-8", "ignore")
    is_spreadsheet = kinds.has_spreadsheet_ending(source) or kinds.is_archive(start)
    if is_spreadsheet or kinds.starts_like_a_score_sheet(text_files.tidy(text)):
        return max(LARGEST_SPREADSHEET, as_a_transcript)
    return as_a_transcript


def _read_save(data: bytes, name: str) -> Incoming:
    try:
        saved = documents.decode(0, document_in(data))
    except NewerFormatError as newer:
        raise MalformedError(
            f"{name} was saved in a newer format ({newer}); upgrade yacht."
        ) from None
    except ValueError as damage:
        raise MalformedError(f"{name} is a damaged save: {damage}.") from None
    return Incoming(saved.log, *saved.filing)


def _every_name(log: Log) -> list[str]:
    rules = log.start.rules
    later = [step.event.name for step in log.steps if isinstance(step.event, Joined | Renamed)]
    named_rules = [f"the rules {rules.name}"] if rules.name != rules.base else []
    return [*log.start.names, *later, *named_rules]
