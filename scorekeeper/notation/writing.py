"""Writing a game as a transcript that reads back the same."""

from datetime import date

from scorekeeper.disk import MB
from scorekeeper.engine import events, tie_break
from scorekeeper.engine.copied import has_copied_card
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Step
from scorekeeper.engine.order import current_round
from scorekeeper.errors import YachtError
from scorekeeper.notation.copied_lines import write_copied_line
from scorekeeper.notation.dice import write_throw
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.names import write_name
from scorekeeper.notation.text_files import LARGEST_FILE
from scorekeeper.notation.words import HEADER_KEYS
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
        event = event._replace(restarts_tie_break=False)
    if isinstance(event, events.TieBreak):  # one a line, however many were entered together
        return [write_line(events.TieBreak((pair,)), step.before) for pair in event.dice]
    line = write_line(event, step.before)
    if isinstance(event, events.Scored | events.Placed):
        line += f"   # {counted(step.after.players[event.seat].turns[-1].points, 'point')}"
    return [line]


def write_line(event: events.Event, game: Game) -> str:
    """The line that enters an event, with commas if a player's name would change its meaning."""
    parts = _parts(event, game.names)
    plain = " ".join(parts)
    if not _looks_like_a_header(plain) and _reads_as(plain, event, game):
        return plain
    if isinstance(event, events.Reseated):  # its verb may be a name, but not after another name
        parts[:2] = reversed(parts[:2])
    with_commas = ", ".join(parts)
    return f"; {with_commas}" if _looks_like_a_header(with_commas) else with_commas


def _looks_like_a_header(line: str) -> bool:
    return line.replace("：", ":").partition(":")[0].strip().casefold() in HEADER_KEYS


def write_short_line(event: events.Event, game: Game) -> str:
    """The same for someone to type, and so without flags wherever it reads the same."""
    line = write_line(event, game)
    short = line
    for flag, words in _WITHOUT_FLAGS.items():
        short = short.replace(f" {flag}", words)
    return short if _reads_as(short, event, game) else line


def _reads_as(line: str, event: events.Event, game: Game) -> bool:
    try:
        return read_line(line, game) == event
    except YachtError:
        return False


def _parts(event: events.Event, names: list[str]) -> list[str]:
    match event:
        case events.Called(seat, box):
            return [names[seat], "call", box.key]
        case events.Threw(seat, throw):
            return [names[seat], write_throw(throw)]
        case events.Scored(seat):
            return [names[seat], *_score_parts(event)]
        case events.Placed(seat, throw):
            return ["timeup", names[seat], write_throw(throw)]
        case events.TieBreak(dice):
            return ["tiebreak", *(part for seat, die in dice for part in (names[seat], str(die)))]
        case events.TimeUp():
            return ["timeup"]
        case events.Fixed(seat, box):
            return ["fix", names[seat], box.key, *_fix_flags(event, names)]
        case events.FixedThrow(seat, throw):
            return ["fix", names[seat], write_throw(throw)]
        case events.FixedCall(seat, call):
            return ["fix", names[seat], f"call {call.key}" if call else "no call"]
        case events.TakenBack(seat):
            return ["undo", names[seat]]
        case events.Joined(name):
            return ["join", write_name(name)]
        case events.Left(seat):
            return ["leave", names[seat]]
        case events.Renamed(seat, name):
            return ["rename", names[seat], write_name(name)]
        case events.Reseated(seats):
            return ["reseat", *(names[seat] for seat in seats)]


def _score_parts(scored: events.Scored) -> list[str]:
    dice = [write_throw(scored.throw)] if scored.throw else []
    points = [] if scored.points is None else [str(scored.points)]
    if scored.box is None:
        return ["score", *dice, *points]
    parts = [*dice, scored.box.key, *points]
    if not scored.called:
        return parts
    return [*parts, "called"] if dice or points else ["score", *parts, "called"]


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
