"""Reading a whole game from plain text: a header, then entry lines."""

import re
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scorekeeper.engine.apply import apply
from scorekeeper.engine.events import Scored
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log
from scorekeeper.engine.remedies import that_work
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation.doubts import doubt_about_entry, doubts_about_players
from scorekeeper.notation.headers import (
    is_in_the_header,
    read_header,
    refuse_misspelt_key,
    require_players,
    skip_title,
    split_lines,
)
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.names import whole_name
from scorekeeper.notation.refusals import Refusal, try_entry
from scorekeeper.notation.text_files import LARGEST_FILE, TextReader, tidy, too_large
from scorekeeper.notation.transcript_lines import Line, blame, read_lines
from scorekeeper.notation.words import LONGEST_LINE, line_words, require_short
from scorekeeper.notation.writing import LARGEST_EXPORT, LONG_EXPORT, MOST_EXPORT_LINES


class Transcript(NamedTuple):
    log: Log
    date: date | None
    occasion: str | None
    notes: list[str]
    """What was skipped or is in doubt, for the reader to be told."""


def size_limit(start: str) -> int:
    return LARGEST_EXPORT if start.startswith(LONG_EXPORT) else LARGEST_FILE


def read_transcript(
    text: str,
    source: str = "transcript",
    folder: Path = Path(),
    reader: TextReader | None = None,
    rules: Rules = DEFAULT_RULES,
) -> Transcript:
    """Play a transcript: under these rules, or those that it names, looked for in the folder."""
    if len(text) > size_limit(text):
        raise too_large(source, size_limit(text))
    text = tidy(text)
    if len(text) > LARGEST_FILE and text.count("\n") > MOST_EXPORT_LINES:
        raise MalformedError(f"{source} is over the limit of {MOST_EXPORT_LINES:,} lines.")
    lines = list(read_lines(text, source))
    require_players(source, lines)
    for line in lines:
        if len(line.raw) > LONGEST_LINE:
            with blame(line):
                require_short(line.raw, lists_players=line.key == "players")
    titles, header, entries = split_lines(lines)
    game, day, occasion = read_header(header, folder, reader, rules)
    notes = [skip_title(line, game) for line in titles]
    notes += [f"{source}: {doubt}" for doubt in doubts_about_players(game)]
    log = Log(game)
    for line in entries:
        with blame(line):
            before = log.game
            entry = try_entry(log, partial(_read_entry, line))
            if isinstance(entry, Refusal):
                raise entry.as_error()
            if doubt := doubt_about_entry(entry, before):
                notes.append(f"{line.place}: {doubt}")
    return Transcript(log, day, occasion, notes)


def _read_entry(line: Line, game: Game) -> Entry:
    if is_in_the_header(line, game.names):
        raise MalformedError(
            f"A transcript is one game, and {line.key}: belongs above its entries."
        )
    try:
        return read_line(line.text, game)
    except YachtError as refusal:
        if isinstance(refusal, AmbiguousError) and (entry := _as_noted(refusal, line, game)):
            return entry
        if not whole_name(line_words(line.text), game.names):  # a name may hold a colon too
            refuse_misspelt_key(line.key)
        raise


def _as_noted(doubt: AmbiguousError, line: Line, game: Game) -> Scored | None:
    """The one reading that scores what the line's comment says, as an export's do: # 16 points."""
    noted = re.search(r"\s# (\d{1,4}) points?\s*$", line.raw)
    if noted is None:
        return None
    readings = [each.entry for each in that_work(game, doubt.remedies)]
    fitting = [
        entry
        for entry in readings
        if isinstance(entry, Scored)
        if apply(game, entry).players[entry.seat].turns[-1].points == int(noted[1])
    ]
    return fitting[0] if len(fitting) == 1 else None
