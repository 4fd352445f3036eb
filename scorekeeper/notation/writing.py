"""Writing a game as a transcript that reads back the same."""

from datetime import date

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Step
from scorekeeper.engine.order import current_round
from scorekeeper.errors import YachtError
from scorekeeper.notation.dice import write_throw
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.transcripts import HEADER_KEYS
from scorekeeper.phrases import counted


def write_transcript(log: Log, day: date) -> str:
    rules = log.start.rules
    named = [f"name={rules.name}"] if rules.name != rules.base else []
    lines = [
        f"rules: {rules.base}",
        *(f"set: {change}" for change in [*named, *rules.changes]),
        f"date: {day.isoformat()}",
        f"players: {', '.join(log.start.names)}",
    ]
    shown_round = 0
    for step in log.steps:
        if isinstance(step.event, events.TurnEvent) and current_round(step.before) != shown_round:
            shown_round = current_round(step.before)
            lines += ["", f"# Round {shown_round}"]
        lines += _write_step(step)
    return "\n".join(lines) + "\n"


def _write_step(step: Step) -> list[str]:
    event = step.event
    if isinstance(event, events.TieBreak):  # one a line, however many were entered together
        return [write_line(events.TieBreak((pair,)), step.before) for pair in event.dice]
    line = write_line(event, step.before)
    if isinstance(event, events.Scored):
        line += f"   # {counted(step.after.players[event.seat].turns[-1].points, 'point')}"
    return [line]


def write_line(event: events.Event, game: Game) -> str:
    """The line that enters an event, with commas if a player's name would change its meaning."""
    parts = _parts(event, game.names)
    plain = " ".join(parts)
    if plain.partition(":")[0].strip().casefold() in HEADER_KEYS:
        return f"; {', '.join(parts)}"
    try:
        if read_line(plain, game) == event:
            return plain
    except YachtError:
        pass
    return ", ".join(parts)


def _parts(event: events.Event, names: list[str]) -> list[str]:
    match event:
        case events.Called(seat, box):
            return [names[seat], "call", box.key]
        case events.Threw(seat, throw):
            return [names[seat], write_throw(throw)]
        case events.Scored(seat):
            return [names[seat], *_score_parts(event)]
        case events.TieBreak(dice):
            return ["tiebreak", *(part for seat, die in dice for part in (names[seat], str(die)))]
        case events.TimeUp():
            return ["timeup"]
        case events.Fixed(seat, box):
            return ["fix", names[seat], box.key, *_fix_flags(event)]
        case events.Joined(name):
            return ["join", name]
        case events.Left(seat):
            return ["leave", names[seat]]
        case events.Renamed(seat, name):
            return ["rename", names[seat], name]


def _score_parts(scored: events.Scored) -> list[str]:
    dice = [write_throw(scored.throw)] if scored.throw else []
    return [*dice, scored.box.key] if scored.box else ["score", *dice]


def _fix_flags(fixed: events.Fixed) -> list[str]:
    flags = []
    if fixed.throw:
        flags.append(f"--dice {write_throw(fixed.throw)}")
    if fixed.to:
        flags.append(f"--to {fixed.to.key}")
    if fixed.called is not None:
        flags.append("--called" if fixed.called else "--not-called")
    return flags
