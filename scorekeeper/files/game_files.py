"""Reading games from a file: a transcript, a spreadsheet, or a save that is out of its place."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.files.destinations import expanded
from scorekeeper.files.incoming import HowToRead, Incoming, Origin, Place, Refused, refused
from scorekeeper.files.spreadsheets.layouts import layout_of
from scorekeeper.files.spreadsheets.read_csv import read_csv
from scorekeeper.files.spreadsheets.reading import read_games
from scorekeeper.files.spreadsheets.sheets import LARGEST_SPREADSHEET
from scorekeeper.notation import text_files
from scorekeeper.notation.code_pages import looks_misread, was_misread_before
from scorekeeper.notation.text_files import NAME_THE_ENCODING, TextReader
from scorekeeper.notation.transcripts import read_transcript, size_limit
from scorekeeper.phrases import quoted, visible
from scorekeeper.store import documents
from scorekeeper.store.database import LARGEST_SAVE, document_in, looks_like_a_save
from scorekeeper.store.fingerprints import read_earlier
from scorekeeper.store.merges import Merge
from scorekeeper.store.migrations import NewerFormatError

_SPREADSHEET_ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_ARCHIVE_START, _OLD_OFFICE_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PLAYERS_LINE = r"(?im)^[^\S\n]*+players[^\S\n]*+[:：]"
_START_LENGTH = 20_000
_EXCEL_LOCK = "~$"  # Excel keeps such a file beside each workbook that it has open

ShareDone = Callable[[float], None]
"""Told what share of the file is done."""


class GameFile:
    def __init__(self, source: str, reader: TextReader, reading: HowToRead) -> None:
        self.name = text_files.source_name(source)
        self._source, self._reader, self._reading = source, reader, reading
        self._is_named_as_a_spreadsheet = source.lower().endswith(_SPREADSHEET_ENDINGS)
        self.notes: list[str] = []
        """What to say of the file. They are all here once the last game has been read."""
        self.code_page = ""
        """The one that it was taken to be in, if it is not Unicode and the user named none."""

    def games(self, progress: ShareDone) -> Iterator[Incoming | Refused]:
        """Each game, or why it is refused. A file that cannot be read gives one refusal."""
        overruled: dict[str, None] = {}
        try:
            for game in self._games(progress):
                if isinstance(game, Incoming):
                    self._require_readable_names(game)
                    overruled |= dict.fromkeys(_overruled(game, self._reading))
                    yield game
                else:
                    yield game._replace(advice=game.advice or self._on_its_code_page(game))
        except YachtError as error:
            whole = refused(Place(self.name), str(error))
            yield whole._replace(advice=self._on_its_code_page(whole), is_whole_file=True)
        self.notes += [f"{self.name} {note}." for note in overruled]

    def _require_readable_names(self, game: Incoming) -> None:
        for name in game.log.game.names:
            problem = f"{game.origin.place}: The name {quoted(name)} looks misread"
            if self.code_page and looks_misread(name, self.code_page):
                raise MalformedError(f"{problem}, as {self.code_page}; {NAME_THE_ENCODING}.")
            if game.origin.kind == "sheet" and was_misread_before(name):
                raise MalformedError(f"{problem} by the program that saved it; mend it there.")

    def _on_its_code_page(self, game: Refused) -> str:
        """Advice for a refusal that a wrong code page may have caused."""
        texts = [fault.text for fault in game.faults if NAME_THE_ENCODING not in fault.text]
        is_about_a_plain_cell = game.faults[0].place.cell and not any(
            "\\" in it or looks_misread(it, self.code_page) for it in texts
        )
        if not self.code_page or not texts or is_about_a_plain_cell:
            return ""
        return f"{self.name} was read as {self.code_page}. If that is wrong, {NAME_THE_ENCODING}."

    def _games(self, progress: ShareDone) -> Iterable[Incoming | Refused]:
        name, reading, note = self.name, self._reading, self.notes.append
        data = text_files.read_bytes(self._source, self._reader, self._limit_for)
        if looks_like_a_save(data):
            return [self._save(data)]
        if data.startswith(_OLD_OFFICE_START):
            raise MalformedError(
                f"{name} is an older Office file, such as .xls, or has a password; "
                "save it as .xlsx or .csv, without one."
            )
        if data.startswith(_ARCHIVE_START):
            from scorekeeper.files.spreadsheets.read_xlsx import read_xlsx  # with openpyxl

            sheets = read_xlsx(data, name, lambda share: progress(share / 2))
            return read_games(sheets, name, reading, note, lambda share: progress((1 + share) / 2))
        text, self.code_page = text_files.decode(data, name, self._reader.encoding)
        if game := self._if_a_transcript(text, progress):
            return [game]
        return read_games([read_csv(text, name)], name, reading, note, progress)

    def _limit_for(self, start: bytes) -> int:
        """How large a file that starts so may be."""
        if looks_like_a_save(start):
            return LARGEST_SAVE
        text = text_files.tidy(start.decode(errors="ignore"))  # only its ASCII labels matter here
        is_spreadsheet = self._is_named_as_a_spreadsheet or start.startswith(_ARCHIVE_START)
        if is_spreadsheet or _starts_like_a_score_sheet(text):
            return LARGEST_SPREADSHEET
        return size_limit(text)

    def _if_a_transcript(self, text: str, progress: ShareDone) -> Incoming | None:
        """The game in a transcript, whatever the file's name; None if the text is a spreadsheet."""
        if not re.search(_PLAYERS_LINE, text[: text_files.LARGEST_FILE]):
            is_spreadsheet = self._is_named_as_a_spreadsheet or _starts_like_a_score_sheet(text)
            return None if is_spreadsheet else self._transcript(text, progress)
        try:
            return self._transcript(text, progress)
        except YachtError:
            if self._is_named_as_a_spreadsheet and _starts_like_a_score_sheet(text):
                return None  # its title says "Players:"
            raise

    def _transcript(self, text: str, progress: ShareDone) -> Incoming:
        folder = Path(self._source).parent
        rules = self._reading.rules
        found = read_transcript(text, self.name, folder, self._reader, rules, progress)
        self.notes += found.notes
        origin = Origin("transcript", Place(self.name), names_rules=found.names_rules)
        merges = tuple(Merge(*pair) for pair in found.merged.items())
        memory = read_earlier(found.mended)
        filing = found.date, found.occasion, found.after_midnight
        return Incoming(found.log, *filing, origin, memory, merges)

    def _save(self, data: bytes) -> Incoming:
        try:
            saved = documents.decode(0, document_in(data))
        except NewerFormatError as newer:
            raise MalformedError(
                f"{self.name} was saved in a newer format ({newer}); upgrade yacht."
            ) from None
        except ValueError as damage:
            raise MalformedError(f"{self.name} is a damaged save: {damage}.") from None
        return Incoming(saved.log, *saved.filing, Origin("save", Place(self.name)), saved.memory)


def _starts_like_a_score_sheet(text: str) -> bool:
    """Whether its first rows name boxes. Spaces part no cells here, as a transcript has them."""
    start = text[:_START_LENGTH].rpartition("\n")[0]
    is_rules_file = re.search(r"(?m)^boxes *=", start)
    if is_rules_file or start.lstrip().startswith(("{", "[", "<")):
        return False
    try:
        return layout_of(read_csv(start, "", separators=",;\t|")) is not None
    except YachtError:
        return False


def _overruled(game: Incoming, reading: HowToRead) -> Iterator[str]:
    """Where the file and the command disagree."""
    rules = game.log.start.rules
    if reading.given_rules not in (None, rules):
        yield f"names its own rules, {rules.label}, and those were used"
    if reading.day and game.date not in (None, reading.day):
        yield "has a date of its own, and --date was used instead"
    if reading.occasion and game.occasion not in (None, reading.occasion):
        yield "has an event of its own, and --event was used instead"


def matching_files(name: str) -> list[str]:
    """The files for a name such as *.txt, which no shell has expanded on Windows or at the prompt.

    Only * and ? are special, and not even those in the name of a file that exists.
    """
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
