"""Reading a whole game from plain text: a header, then entry lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from scorekeeper.engine.events import Scored
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log
from scorekeeper.engine.rules import DEFAULT_RULES, RULE_SETS
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.dates import read_date
from scorekeeper.notation.doubts import doubt_about_entry, doubts_about_players
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.name_lists import read_names
from scorekeeper.notation.names import RESERVED_WORDS, whole_name, with_plain_commas
from scorekeeper.notation.other_files import other_kind_of_file
from scorekeeper.notation.parts import is_mark
from scorekeeper.notation.refusals import enter_or_advise
from scorekeeper.notation.rule_sets import read_rules, setting_key, with_assignments
from scorekeeper.notation.text_files import LARGEST_FILE, TextReader, tidy, too_large
from scorekeeper.notation.verbs import VERBS
from scorekeeper.notation.words import (
    HEADER_KEYS,
    LONGEST_LINE,
    line_words,
    require_short,
    without_comment,
)
from scorekeeper.notation.writing import LARGEST_EXPORT, LONG_EXPORT
from scorekeeper.phrases import most_like, quoted

MOST_TITLE_LINES = 1000

_KEYED = re.compile(r"([^\W\d][\w -]*+)\s*+[:：]\s*(.*)")


class Transcript(NamedTuple):
    log: Log
    date: date | None
    notes: list[str]
    """What was skipped or is in doubt, for the reader to be told."""


class _Line(NamedTuple):
    source: str
    number: int
    raw: str
    text: str
    """Without its comment."""
    key: str
    value: str
    """With the key, the parts of a line such as "rules: calls"; otherwise both are empty."""

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.number}: {quoted(' '.join(self.raw.split()))}"


@contextmanager
def _blame(line: _Line) -> Iterator[None]:
    try:
        yield
    except YachtError as error:
        raise type(error)(f"{line.place}\n{error}") from None


def size_limit(start: str) -> int:
    return LARGEST_EXPORT if start.startswith(LONG_EXPORT) else LARGEST_FILE


def read_transcript(
    text: str, source: str = "transcript", folder: Path = Path(), reader: TextReader | None = None
) -> Transcript:
    """Play a transcript. A rules file that it names is looked for in the folder."""
    if len(text) > size_limit(text):
        raise too_large(source, size_limit(text))
    lines = list(_lines(text, source))
    _require_players(source, lines)
    for line in lines:
        if len(line.raw) > LONGEST_LINE:
            with _blame(line):
                require_short(line.raw, lists_players=line.key == "players")
    start, end = _find_header(lines)
    game, day = _read_header(lines[start:end], folder, reader)
    notes = [_skip_title(line, game) for line in lines[:start]]
    notes += [f"{source}: {doubt}" for doubt in doubts_about_players(game)]
    log = Log(game)
    for line in lines[end:]:
        with _blame(line):
            entry = _read_entry(line, log.game)
            if doubt := doubt_about_entry(entry, log.game):
                notes.append(f"{line.place}: {doubt}")
            enter_or_advise(log, entry)
    return Transcript(log, day, notes)


def _lines(text: str, source: str) -> Iterator[_Line]:
    """The lines that say something, or are too long. A spreadsheet saves an empty row as commas."""
    for number, raw in enumerate(tidy(text).split("\n"), start=1):
        line = _Line(source, number, raw, without_comment(raw), key="", value="")
        if keyed := _KEYED.fullmatch(line.text):
            yield line._replace(key=keyed[1].rstrip().casefold(), value=keyed[2])
        elif line.text.strip(",;\t ") or len(raw) > LONGEST_LINE:
            yield line


def _find_header(lines: list[_Line]) -> tuple[int, int]:
    """Where it starts, and where the entries do."""
    start = end = next(i for i, line in enumerate(lines) if line.key in HEADER_KEYS)
    if start > MOST_TITLE_LINES:
        with _blame(lines[start]):
            raise MalformedError(f"At most {MOST_TITLE_LINES:,} lines may stand above the header.")
    while end < len(lines) and lines[end].key in HEADER_KEYS:
        end += 1
    if not any(line.key == "players" for line in lines[start:end]):
        with _blame(lines[end]):
            _refuse_near_header(lines[end])
            raise MalformedError("Entries come after the players: line; start a note with #.")
    return start, end


def _read_header(
    header: list[_Line], folder: Path, reader: TextReader | None
) -> tuple[Game, date | None]:
    once: dict[str, _Line] = {}
    for line in header:
        if line.key in once:
            with _blame(line):
                raise MalformedError(f"A transcript is one game, with one {line.key}: line.")
        if line.key != "set":
            once[line.key] = line
    rules, day = DEFAULT_RULES, None
    if "rules" in once:
        with _blame(once["rules"]):
            rules = read_rules(once["rules"].value, folder, reader)
    if "date" in once:
        with _blame(once["date"]):
            day = read_date(once["date"].value)
    for line in header:
        if line.key == "set":
            with _blame(line):
                rules = with_assignments(rules, _assignments(line.value))
    with _blame(once["players"]):
        return new_game(rules, read_names(once["players"].value)), day


def _assignments(text: str) -> list[str]:
    """A set: line may hold several, but a name takes all of its line."""
    is_name = setting_key(text.partition("=")[0]) == "name"
    return [text] if is_name else re.split("[,;]", with_plain_commas(text))


def _skip_title(line: _Line, game: Game) -> str:
    """The note for a line above the header, unless it looks meant to count."""
    with _blame(line):
        _refuse_near_header(line)
        if _looks_like_an_entry(line, game):
            raise MalformedError("This looks like an entry; move it below the players: line.")
    return f"{line.place} is above the header, so it was skipped as a title."


def _looks_like_an_entry(line: _Line, game: Game) -> bool:
    """Titles such as "Yacht", "Yacht 2026" and "Yacht scores" could be read as entries too."""
    words = line_words(line.text)
    player = whole_name(words, game.names)
    if player and player.rest and player.rest[0].isdecimal():
        return True
    if len(line.text.split()) == 1:
        return False
    try:
        entry = read_line(line.text, game)
    except YachtError:
        return False
    has_points = isinstance(entry, Scored) and entry.points is not None
    return not has_points and not any(map(_is_everyday_word, player.rest if player else words))


def _is_everyday_word(word: str) -> bool:
    """Whether a word that the grammar knows may as well be meant in its ordinary sense."""
    return is_mark(word) or (word.casefold() in VERBS and word.casefold() not in RESERVED_WORDS)


def _refuse_near_header(line: _Line) -> None:
    """Refuse a line that was probably meant for the header, rather than play the wrong rules."""
    for key, mark, value in re.findall(r"(?<![\w-])([\w-]+)\s*([=:])\s*(?=(\w*))", line.text):
        is_title = key.casefold() == "yacht" and mark == ":" and not value.isdecimal()
        if setting_key(key) in SETTINGS and not is_title:
            raise MalformedError(f"A setting is written set: {setting_key(key)}=VALUE.")
    key, value = line.key, line.value
    if not key:  # without a colon, "Date night" is a title, but "date 18 Dec" is not
        key, _, value = re.sub(r"[\s=]+", " ", line.text, count=1).partition(" ")
        if not (value[:1].isdecimal() or value.casefold() in RULE_SETS or "=" in line.text):
            return
    elif value.casefold() in RULE_SETS:
        raise MalformedError(
            f"Rules are named on a line of their own; did you mean rules: {value}?"
        )
    _refuse_misspelt_key(key)


def _read_entry(line: _Line, game: Game) -> Entry:
    key = line.key
    if key and whole_name(line_words(line.text), game.names):
        key = ""
    if key in HEADER_KEYS:
        raise MalformedError(f"A transcript is one game, and {key}: belongs above its entries.")
    try:
        return read_line(line.text, game)
    except YachtError:
        _refuse_misspelt_key(key)  # only now, because a name may hold a colon too
        raise


def _refuse_misspelt_key(key: str) -> None:
    if key and (guess := most_like(key, HEADER_KEYS, cutoff=0.7)):
        raise MalformedError(
            f"{quoted(key)} does not start a header line; did you mean {guess}: with its colon?"
        )


def _require_players(source: str, lines: list[_Line]) -> None:
    """This comes before any other complaint, since the file may be no transcript at all."""
    has_players = any(line.key == "players" for line in lines)
    is_rich_text = bool(lines) and lines[0].text.startswith("{\\rtf")
    if has_players and not is_rich_text:
        return
    opening = lines[:MOST_TITLE_LINES]
    if kind := other_kind_of_file([line.text for line in opening]):
        raise MalformedError(f"{source} looks like {kind}")
    for line in opening:
        first = re.split(r"[\s:=]", line.text)[0]
        if first.isalpha() and most_like(first, ["players"], cutoff=0.8):
            raise MalformedError(f"{line.place}\nDid you mean players: Ann, Bob, with its colon?")
    problem = "has no players: line; a transcript needs a" if lines else "is empty; it needs a"
    raise MalformedError(f'{source} {problem} line such as "players: Ann, Bob" above its entries.')
