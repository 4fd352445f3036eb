"""Writing a game as a transcript that reads back the same."""

from datetime import date

from scorekeeper.engine import events
from scorekeeper.engine.folding import fold_corrections
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Step
from scorekeeper.engine.order import current_round
from scorekeeper.errors import YachtError
from scorekeeper.notation.dice import write_throw
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.transcripts import HEADER_KEYS
from scorekeeper.phrases import counted


def write_transcript(log: Log, day: date) -> str:
    log = fold_corrections(log)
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
    parts = [part for part in _parts(event, game.names) if part]
    plain = " ".join(parts)
    if plain.partition(":")[0].strip().casefold() in HEADER_KEYS:
        return f"; {', '.join(parts)}"
    try:
        if read_line(plain, game) == event:
            return plain
    except YachtError:
        pass
    return ", ".join(parts)


def _parts(event: events.Event, names: list[str]) -> list[str | None]:
    match event:
        case events.Called(seat, category):
            return [names[seat], "call", category]
        case events.Threw(seat, throw):
            return [names[seat], write_throw(throw)]
        case events.Scored(seat, final, box):
            return [names[seat], None if box else "score", final and write_throw(final), box]
        case events.TieBreak(dice):
            return ["tiebreak", *(part for seat, die in dice for part in (names[seat], str(die)))]
        case events.TimeUp():
            return ["timeup"]
        case events.Fixed(seat, category, final, to, called):
            return [
                *("fix", names[seat], category),
                final and f"--dice {write_throw(final)}",
                to and f"--to {to}",
                {True: "--called", False: "--not-called", None: None}[called],
            ]
        case events.Joined(name):
            return ["join", name]
        case events.Left(seat):
            return ["leave", names[seat]]
        case events.Renamed(seat, name):
            return ["rename", names[seat], name]
