"""A whole game as plain text, and back: a header, then entry lines."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scorekeeper.disk import MB
from scorekeeper.engine import events, tie_break
from scorekeeper.engine.apply import apply, outcome_of
from scorekeeper.engine.copied import has_copied_card
from scorekeeper.engine.events import Scored
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Step
from scorekeeper.engine.order import current_round
from scorekeeper.engine.remedies import that_work
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation.filing import BEGUN
from scorekeeper.notation.headers import (
    Line,
    blame,
    is_in_the_header,
    read_header,
    read_lines,
    refuse_misspelt_key,
    require_players,
    skip_title,
    split_lines,
    write_copied_line,
)
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.names import whole_name, write_name
from scorekeeper.notation.new_names import doubt_about_entry, doubts_about_players
from scorekeeper.notation.refusals import Refusal, enter_or_refuse
from scorekeeper.notation.text_files import LARGEST_FILE, TextReader, tidy, too_large
from scorekeeper.notation.words import LONGEST_LINE, line_words, require_short
from scorekeeper.notation.writing import write_line
from scorekeeper.phrases import counted

LONG_EXPORT = "# A long game, exported by yacht."
"""The first line of an export that is over the usual limit. These are its own limits."""
LARGEST_EXPORT = 32 * MB
MOST_EXPORT_LINES = 400_000
_BEYOND_THE_KEEP = "line_beyond_the_keep"


class Transcript(NamedTuple):
    log: Log
    date: date | None
    occasion: str | None
    notes: list[str]
    """What was skipped or is in doubt, for the reader to be told."""
    merged: dict[str, str]
    mended: str
    after_midnight: bool | None
    names_rules: bool


def size_limit(start: str) -> int:
    return LARGEST_EXPORT if start.startswith(LONG_EXPORT) else LARGEST_FILE


def read_transcript(
    text: str,
    source: str = "transcript",
    folder: Path = Path(),
    reader: TextReader | None = None,
    rules: Rules = DEFAULT_RULES,
    progress: Callable[[float], None] = lambda share: None,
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
    game, day, occasion, after_midnight, merged, mended = read_header(header, folder, reader, rules)
    notes = [skip_title(line, game) for line in titles]
    notes += [f"{source}: {doubt}" for doubt in doubts_about_players(game)]
    log = Log(game)
    for done, line in enumerate(entries):
        progress(done / len(entries))
        with blame(line):
            before = log.game
            entry = enter_or_refuse(log, partial(_read_entry, line), line.text)
            if isinstance(entry, Refusal):
                raise entry.as_error()
            if doubt := doubt_about_entry(entry, before):
                notes.append(f"{line.place}: {doubt}")
    names_rules = any(line.key in ("rules", "set") for line in header)
    return Transcript(log, day, occasion, notes, merged, mended, after_midnight, names_rules)


def _read_entry(line: Line, game: Game) -> Entry:
    if is_in_the_header(line, game.names):
        raise MalformedError(
            f"A transcript is one game, and {line.key}: belongs above its entries."
        )
    try:
        return read_line(line.text, game)
    except YachtError as refusal:
        is_doubtful = isinstance(refusal, AmbiguousError) or refusal.reason.code == _BEYOND_THE_KEEP
        if is_doubtful and (entry := _as_noted(refusal, line, game)):
            return entry
        if not whole_name(line_words(line.text), game.names):  # a name may hold a colon too
            refuse_misspelt_key(line.key)
        raise


def _as_noted(doubt: YachtError, line: Line, game: Game) -> Scored | None:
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


def write_transcript(
    log: Log,
    day: date,
    occasion: str | None = None,
    merged: Mapping[str, str] | None = None,
    mended: str = "",
    after_midnight: bool | None = None,
) -> str:
    """Write the game. `merged` and `mended` are as in a `Header`."""
    rules = log.start.rules
    lines = [
        f"rules: {rules.base}",
        *(f"set: {change}" for change in rules.assignments),
        f"date: {day.isoformat()}",
        *([] if after_midnight is None else [f"begun: {BEGUN[after_midnight]}"]),
        *([f"event: {occasion}"] if occasion else []),
        *(f"merged: {', '.join(map(write_name, pair))}" for pair in (merged or {}).items()),
        *([f"mended: {mended}"] if mended else []),
        *(f"copied: {write_copied_line(it)}" for it in log.start.players if has_copied_card(it)),
        f"players: {', '.join(map(write_name, log.start.names))}",
    ]
    shown_round, steps = 0, log.steps
    restarted_at = max((at for at, step in enumerate(steps) if _restarted(step)), default=0)
    for at, step in enumerate(steps):
        if isinstance(step.event, events.TurnEvent) and current_round(step.before) != shown_round:
            shown_round = current_round(step.before)
            lines += ["", f"# Round {shown_round}"]
        is_set_aside = isinstance(step.event, events.TieBreak) and at < restarted_at
        lines += [f"# Set aside: {line}" if is_set_aside else line for line in _write_step(step)]
    text = "\n".join(lines) + "\n"
    size = len(text.encode())
    if size <= LARGEST_FILE:
        return text
    if size + len(LONG_EXPORT) + 1 > LARGEST_EXPORT or len(lines) >= MOST_EXPORT_LINES:
        raise YachtError(
            f"This game's transcript would be over the limit of {LARGEST_EXPORT // MB} MB or "
            f"{MOST_EXPORT_LINES:,} lines; copy its saved file instead, which import also reads."
        )
    return f"{LONG_EXPORT}\n{text}"


def _restarted(step: Step) -> bool:
    """Whether a format 1 entry set the dice aside. Its line would not, so they become comments."""
    event, before, after, _ = step
    is_marked = isinstance(event, events.Joined | events.Left) and event.restarts_tie_break
    return is_marked and tie_break.were_set_aside(before, after)


def _write_step(step: Step) -> list[str]:
    event = step.event
    if isinstance(event, events.Joined | events.Left):
        event = replace(event, restarts_tie_break=False)
    if isinstance(event, events.Scored | events.Fixed) and event.as_written:
        as_today = replace(event, as_written=False)
        if outcome_of(step.before, as_today) == step.after:
            event = as_today
    if isinstance(event, events.TieBreak):  # one a line, however many were entered together
        return [write_line(events.TieBreak((pair,)), step.before) for pair in event.dice]
    line = write_line(event, step.before)
    if isinstance(event, events.Scored | events.Placed):
        line += f"   # {counted(step.after.players[event.seat].turns[-1].points, 'point')}"
    return [line]
