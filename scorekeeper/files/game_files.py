"""Reading games from a file: a transcript, a spreadsheet, or a save that is out of its place."""

import glob
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.files.destinations import expanded
from scorekeeper.files.incoming import Incoming, Origin, Reading, Refused
from scorekeeper.files.spreadsheets.layouts import layout_of
from scorekeeper.files.spreadsheets.read_csv import read_csv
from scorekeeper.files.spreadsheets.sheets import LARGEST_SPREADSHEET, Sheet
from scorekeeper.notation import text_files
from scorekeeper.notation.text_files import NAME_THE_ENCODING, TextReader
from scorekeeper.notation.transcripts import read_transcript, size_limit
from scorekeeper.phrases import visible
from scorekeeper.store import documents
from scorekeeper.store.database import LARGEST_SAVE, document_in, looks_like_a_save
from scorekeeper.store.migrations import NewerFormatError

ShareDone = Callable[[float], None]
"""Told what share of the file is done."""


class GameFile:
    def __init__(self, source: str, reader: TextReader, reading: Reading) -> None:
        self.name = text_files.source_name(source)
        self._source, self._reader, self._reading = source, reader, reading
        self.notes: list[str] = []
        """Complete once the last game has been read."""
        self._advice = ""
        """For a refusal of the whole file, which a misread code page may have caused."""

    def games(self, progress: ShareDone) -> Iterator[Incoming | Refused]:
        overruled: dict[str, None] = {}
        try:
            for game in self._games(progress):
                if isinstance(game, Incoming):
                    overruled |= dict.fromkeys(_overruled(game, self._reading))
                yield game
        except YachtError as error:
            yield Refused(self.name, self.name, str(error), self._advice)
        self.notes += [f"{self.name} {note}." for note in overruled]

    def _games(self, progress: ShareDone) -> Iterator[Incoming | Refused]:
        data = text_files.read_bytes(self._source, self._reader, self._limit_for)
        if looks_like_a_save(data):
            return iter([self._save(data)])
        refuse_old_workbook(data, self.name)
        if not is_archive(data):
            text, encoding = text_files.decode(data, self.name, self._reader.encoding)
            is_sure = self._reader.encoding or data.isascii() or "utf" in encoding.casefold()
            if not is_sure:
                self._advice = (
                    f"{self.name} was read as {encoding}. If that is wrong, {NAME_THE_ENCODING}."
                )
            return self._games_in_text(text, progress)
        from scorekeeper.files.spreadsheets.read_xlsx import read_xlsx  # slow to import

        sheets = read_xlsx(data, self.name, lambda share: progress(share / 2))
        return self._games_in_sheets(sheets, lambda share: progress((1 + share) / 2))

    def _limit_for(self, start: bytes) -> int:
        if looks_like_a_save(start):
            return LARGEST_SAVE
        text = text_files.tidy(start.decode(errors="ignore"))  # only its ASCII labels matter here
        is_spreadsheet = has_spreadsheet_ending(self._source) or is_archive(start)
        if is_spreadsheet or starts_like_a_score_sheet(text):
            return LARGEST_SPREADSHEET
        return size_limit(text)

    def _games_in_text(self, text: str, progress: ShareDone) -> Iterator[Incoming | Refused]:
        """A transcript is one under any name. A spreadsheet's title may say "Players:" too."""
        is_named_so = has_spreadsheet_ending(self._source)
        if re.search(r"(?im)^[^\S\n]*+players[^\S\n]*+[:：]", text[: text_files.LARGEST_FILE]):
            try:
                return iter([self._transcript(text)])
            except YachtError:
                if not (is_named_so and starts_like_a_score_sheet(text)):
                    raise
        elif not (is_named_so or starts_like_a_score_sheet(text)):
            return iter([self._transcript(text)])
        from scorekeeper.files.spreadsheets.read_csv import read_csv

        return self._games_in_sheets([read_csv(text, self.name)], progress)

    def _games_in_sheets(
        self, sheets: list[Sheet], progress: ShareDone
    ) -> Iterator[Incoming | Refused]:
        # A transcript needs none of this.
        from scorekeeper.files.spreadsheets.reading import read_games

        return read_games(sheets, self.name, self._reading, self.notes.append, progress)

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


_ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_START_LENGTH = 20_000


def has_spreadsheet_ending(source: str) -> bool:
    return source.lower().endswith(_ENDINGS)


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def refuse_old_workbook(data: bytes, name: str) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise MalformedError(
            f"{name} is an older Office file, such as .xls, or has a password; "
            "save it as .xlsx or .csv, without one."
        )


def starts_like_a_score_sheet(text: str) -> bool:
    """For text with another ending, or none. Spaces part the words of a transcript's lines too."""
    start = text[:_START_LENGTH].rpartition("\n")[0]
    is_rules_file = re.search(r"(?m)^boxes *=", start)
    if is_rules_file or start.lstrip().startswith(("{", "[", "<")):
        return False
    try:
        return layout_of(read_csv(start, "", separators=",;\t|")) is not None
    except YachtError:
        return False


_EXCEL_LOCK = "~$"  # Excel keeps such a file beside each workbook that it has open


def matching_files(names: Sequence[str]) -> list[str]:
    return [file for name in names for file in _matches(name)]


def _matches(name: str) -> list[str]:
    """Only * and ? are special, and not even those in the name of a file that exists."""
    if set(name).isdisjoint("*?") or "\0" in name or os.path.lexists(expanded(name)):
        return [name]
    found = glob.glob(str(expanded(name)).replace("[", "[[]"))  # noqa: PTH207 (it may be absolute)
    files = [
        file
        for file in found
        if not expanded(file).is_dir() and not expanded(file).name.startswith(_EXCEL_LOCK)
    ]
    if not files:
        raise StorageError(f"No file matches {visible(name)}; check the folder and the ending.")
    return sorted(files, key=str.casefold)
