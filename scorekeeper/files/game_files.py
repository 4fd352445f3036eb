"""Reading games from a file: a transcript, a spreadsheet, or a save that is out of its place."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files.incoming import Incoming, Origin, Reading, Refused
from scorekeeper.files.spreadsheets import kinds
from scorekeeper.files.spreadsheets.grids import LARGEST_SPREADSHEET, Grid
from scorekeeper.notation import text_files
from scorekeeper.notation.text_files import NAME_THE_ENCODING, TextReader
from scorekeeper.notation.transcripts import read_transcript, size_limit
from scorekeeper.store import documents
from scorekeeper.store.database import LARGEST_SAVE, document_in, looks_like_a_save
from scorekeeper.store.migrations import NewerFormatError

Progress = Callable[[float], None]
"""Told what share of the file is done."""


class GameFile:
    def __init__(self, source: str, reader: TextReader, reading: Reading) -> None:
        self.name = text_files.source_name(source)
        self._source, self._reader, self._reading = source, reader, reading
        self.notes: list[str] = []
        """Complete once the last game has been read."""
        self._advice = ""
        """For a refusal of the whole file, which a misread code page may have caused."""

    def games(self, progress: Progress) -> Iterator[Incoming | Refused]:
        overruled: dict[str, None] = {}
        try:
            for game in self._games(progress):
                if isinstance(game, Incoming):
                    overruled |= dict.fromkeys(_overruled(game, self._reading))
                yield game
        except YachtError as error:
            yield Refused(self.name, self.name, str(error), self._advice)
        self.notes += [f"{self.name} {note}." for note in overruled]

    def _games(self, progress: Progress) -> Iterator[Incoming | Refused]:
        data = text_files.read_bytes(self._source, self._reader, self._limit_for)
        if looks_like_a_save(data):
            return iter([self._save(data)])
        kinds.refuse_old_workbook(data, self.name)
        if not kinds.is_archive(data):
            text, encoding = text_files.decode(data, self.name, self._reader.encoding)
            is_sure = self._reader.encoding or data.isascii() or "utf" in encoding.casefold()
            if not is_sure:
                self._advice = (
                    f"{self.name} was read as {encoding}. If that is wrong, {NAME_THE_ENCODING}."
                )
            return self._games_in_text(text, progress)
        from scorekeeper.files.spreadsheets.read_xlsx import read_xlsx  # slow to import

        grids = read_xlsx(data, self.name, lambda share: progress(share / 2))
        return self._games_in_grids(grids, lambda share: progress((1 + share) / 2))

    def _limit_for(self, start: bytes) -> int:
        if looks_like_a_save(start):
            return LARGEST_SAVE
        text = text_files.tidy(start.decode(errors="ignore"))  # only its ASCII labels matter here
        is_spreadsheet = kinds.has_spreadsheet_ending(self._source) or kinds.is_archive(start)
        if is_spreadsheet or kinds.starts_like_a_score_sheet(text):
            return LARGEST_SPREADSHEET
        return size_limit(text)

    def _games_in_text(self, text: str, progress: Progress) -> Iterator[Incoming | Refused]:
        """A transcript is one under any name. A spreadsheet's title may say "Players:" too."""
        is_named_so = kinds.has_spreadsheet_ending(self._source)
        if re.search(r"(?im)^[^\S\n]*+players[^\S\n]*+[:：]", text[: text_files.LARGEST_FILE]):
            try:
                return iter([self._transcript(text)])
            except YachtError:
                if not (is_named_so and kinds.starts_like_a_score_sheet(text)):
                    raise
        elif not (is_named_so or kinds.starts_like_a_score_sheet(text)):
            return iter([self._transcript(text)])
        from scorekeeper.files.spreadsheets.read_csv import read_csv

        return self._games_in_grids([read_csv(text, self.name)], progress)

    def _games_in_grids(
        self, grids: list[Grid], progress: Progress
    ) -> Iterator[Incoming | Refused]:
        # A transcript needs none of this.
        from scorekeeper.files.spreadsheets.reading import read_games

        return read_games(grids, self.name, self._reading, self.notes.append, progress)

    def _transcript(self, text: str) -> Incoming:
        folder = Path(self._source).parent
        found = read_transcript(text, self.name, folder, self._reader, self._reading.rules)
        self.notes += found.notes
        origin = Origin(self.name, "transcript", self.name)
        return Incoming(found.log, found.date, found.occasion, origin=origin)

    def _save(self, data: bytes) -> Incoming:
        try:
            saved = documents.decode(0, document_in(data))
        except NewerFormatError as newer:
            raise MalformedError(
                f"{self.name} was saved in a newer format ({newer}); upgrade yacht."
            ) from None
        except ValueError as damage:
            raise MalformedError(f"{self.name} is a damaged save: {damage}.") from None
        origin = Origin(self.name, "save", self.name)
        return Incoming(saved.log, *saved.filing, origin, saved.memory)


def _overruled(game: Incoming, reading: Reading) -> Iterator[str]:
    """Where the file and the command disagree."""
    rules = game.log.start.rules
    if reading.given_rules not in (None, rules):
        yield f"names its own rules, {rules.label}, and those were used"
    if reading.day and game.date not in (None, reading.day):
        yield "has a date of its own, and --date was used instead"
    if reading.occasion and game.occasion not in (None, reading.occasion):
        yield "has an event of its own, and --event was used instead"
