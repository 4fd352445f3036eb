"""Writing a game as a transcript that reads back the same."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from scorekeeper.disk import MB
from scorekeeper.engine import events, tie_break
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.copied import has_copied_card
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Step, Travel
from scorekeeper.engine.order import current_round
from scorekeeper.engine.scoring import with_call
from scorekeeper.errors import YachtError
from scorekeeper.notation.copied_lines import write_copied_line
from scorekeeper.notation.dice import write_dice, write_throw
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.names import write_name, write_typed_name
from scorekeeper.notation.parts import AS_WRITTEN
from scorekeeper.notation.text_files import LARGEST_FILE
from scorekeeper.notation.transcript_lines import HEADER_KEYS
from scorekeeper.notation.turn_parts import TurnLine
from scorekeeper.notation.words import BREAKS, as_one_argument
from scorekeeper.phrases import counted

LONG_EXPORT = "# A long game, exported by yacht."
"""The first line of an export that is over the usual limit. These are its own limits."""
LARGEST_EXPORT = 32 * MB
MOST_EXPORT_LINES = 400_000

_WITHOUT_FLAGS = {
    "--dice": "",
    "--points": "",
    "--to": " to",
    "--called": " called",
    "--not-called": " not called",
    "--player": " to",
}


def write_transcript(log: Log, day: date, occasion: str | None = None) -> str:
    rules = log.start.rules
    lines = [
        f"rules: {rules.base}",
        *(f"set: {change}" for change in rules.assignments),
        f"date: {day.isoformat()}",
        *([f"event: {occasion}"] if occasion else []),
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
    event, before, after = step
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


def write_line(event: events.Event, game: Game) -> str:
    """The plainest line that reads back as the event.

    It has commas, or yacht in front, if a player's name would change its meaning. It says that a
    number is points if the dice on record would leave that in doubt.
    """
    for parts in _wordings(event, game):
        with_commas = ", ".join(parts)
        for line in (" ".join(parts), with_commas, f"; {with_commas}", f"yacht {with_commas}"):
            if not _looks_like_a_header(line) and _reads_as(line, event, game):
                return line
    return with_commas


def _wordings(event: events.Event, game: Game) -> Iterator[list[str]]:
    yield _parts(event, game.names)
    if not isinstance(event, events.Scored):
        return
    if event.points is None:
        if event.box and not event.throw:  # after a keep, a box alone is never a zero
            yield _parts(replace(event, points=0), game.names)
        return
    player = game.players[event.seat]
    if event.called or player.call:
        number = f"{with_call(event.points, called=True)}*"
    else:
        number = counted(event.points, "point")
    yield [player.name, *_score_parts(event, number)]


def _looks_like_a_header(line: str) -> bool:
    return line.replace("：", ":").partition(":")[0].strip().casefold() in HEADER_KEYS


def write_short_line(event: events.Event, game: Game) -> str:
    """The same for someone to type: without flags, and with the card's names, if it reads so."""
    line = write_line(event, game)
    short = line
    for flag, words in _WITHOUT_FLAGS.items():
        short = short.replace(f" {flag}", words)
    named = short
    for box in game.rules.card:
        named = re.sub(rf"(?<= ){box.key}\b", box.name.lower(), named)
    return next((each for each in (named, short) if _reads_as(each, event, game)), line)


def write_command(event: events.Event, game: Game) -> str:
    """The same as a shell takes it, where the verb comes first and is never left out."""
    names = "|".join(map(re.escape, sorted(game.names, key=len, reverse=True)))
    words = re.findall(rf"(?:{names})(?![^\s,])|\S+", write_short_line(event, game))
    if isinstance(event, TurnLine):
        verb = _verb_of(event)
        name, *rest = (word for word in words if word not in BREAKS)
        words = [verb, name, *(rest[1:] if rest[0].rstrip(",") == verb else rest)]
    else:  # a shell needs no yacht or comma to show which word is the verb
        verb = _parts(event, game.names)[0]
        words = [verb, *words[2 if words[0] == "yacht" else 1 :]]
    return " ".join(["yacht", *map(as_one_argument, words)])


def _verb_of(event: TurnLine) -> str:
    match event:
        case events.Called():
            return "call"
        case events.Scored():
            return "score"
        case events.Kept(throw=None):
            return "keep"
    return "throw"


def can_be_typed(event: events.Event, game: Game) -> bool:
    return _reads_as(write_line(event, game), event, game)


def _reads_as(line: str, event: events.Event, game: Game) -> bool:
    """Whether the line is that event, or another that has the same outcome."""
    try:
        entry = read_line(line, game)
    except YachtError:
        return False
    if entry == event:
        return True
    outcome = None if isinstance(entry, Travel) else outcome_of(game, entry)
    return outcome is not None and outcome == outcome_of(game, event)


def _parts(event: events.Event, names: list[str]) -> list[str]:
    match event:
        case events.Called(seat, box):
            return [names[seat], "call", box.key]
        case events.Threw(seat, throw):
            return [names[seat], write_throw(throw)]
        case events.Kept(seat, kept, thrown):
            before = [write_throw(thrown)] if thrown else []
            return [names[seat], *before, "keep", write_dice(kept) or "none"]
        case events.Scored(seat):
            return [names[seat], *_score_parts(event)]
        case events.Placed(seat, throw):
            return ["timeup", names[seat], write_throw(throw)]
        case events.TieBreak(dice):
            return ["tiebreak", *(part for seat, die in dice for part in (names[seat], str(die)))]
        case events.TimeUp():
            return ["timeup"]
        case events.Fixed(seat, box):
            return ["fix", names[seat], box.key, *_remarks(event), *_fix_flags(event, names)]
        case events.FixedBonus(seat, points):
            return ["fix", names[seat], f"bonus {points}"]
        case events.FixedThrow(seat, throw):
            return ["fix", names[seat], write_throw(throw)]
        case events.FixedCall(seat, call):
            return ["fix", names[seat], f"call {call.key}" if call else "no call"]
        case events.TakenBack(seat):
            return ["undo", names[seat]]
        case events.Joined(name):
            return ["join", write_typed_name(name)]
        case events.Left(seat):
            return ["leave", names[seat]]
        case events.Renamed(seat, name):
            return ["rename", names[seat], write_typed_name(name)]
        case events.Reseated(seats):
            return ["reseat", *(names[seat] for seat in seats)]


def _score_parts(scored: events.Scored, number: str = "") -> list[str]:
    dice = [write_throw(scored.throw)] if scored.throw else []
    points = [] if scored.points is None else [number or str(scored.points)]
    if scored.box is None:
        return ["score", *dice, *points, *_remarks(scored)]
    parts = [*dice, scored.box.key, *points, *_remarks(scored)]
    if not scored.called:
        return parts
    return [*parts, "called"] if dice or points else ["score", *parts, "called"]


def _remarks(event: events.Scored | events.Fixed) -> list[str]:
    remarks = ["bonus"] if event.bonus else []
    if isinstance(event, events.Fixed) and event.bonus is False:
        remarks.append("no bonus")
    return [*remarks, AS_WRITTEN] if event.as_written else remarks


def _fix_flags(fixed: events.Fixed, names: list[str]) -> list[str]:
    flags = []
    if fixed.throw:
        flags.append(f"--dice {write_throw(fixed.throw)}")
    if fixed.points is not None:
        flags.append(f"--points {fixed.points}")
    if fixed.to:
        flags.append(f"--to {fixed.to.key}")
    if fixed.called is not None:
        flags.append("--called" if fixed.called else "--not-called")
    if fixed.owner is not None:
        flags.append(f"--player {names[fixed.owner]}")
    return flags
