"""Time that is called by an Enter right after a line's own, which may be a doubled key."""

from time import monotonic

from scorekeeper.cli.prompt.open_lines import HeldLine, entry_in
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.log import Log
from scorekeeper.engine.made_hands import follows_from
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.time_limit import Period

_SECONDS_TO_A_DOUBLE = 0.4


class StrayEnter:
    """Time is called all the same, since a quick typist may mean it. The next dice may tell."""

    def __init__(self) -> None:
        self._doubled_until = 0.0
        self._period: Period | None = None
        self._before: Log | None = None
        """The game as it was before such a call."""
        self._lines: list[str] = []
        """Those that have been entered since."""

    def note_a_line(self) -> None:
        self._doubled_until = monotonic() + _SECONDS_TO_A_DOUBLE

    def note_a_call(self, period: Period) -> None:
        self._period = period if monotonic() < self._doubled_until else None

    def follow(self, line: HeldLine, before: Log) -> None:
        """Take note of a line that has changed the game."""
        if line.period:
            self._before, self._lines = before if line.period == self._period else None, []
        elif self._before:
            self._lines.append(line.text)

    def lines_to_ask_about(self, text: str, log: Log) -> list[str] | None:
        """The lines since, if this one seems to go on with a turn that it ended. Only once."""
        before = self._before
        if before is None or log.position != before.position + 1 + len(self._lines):
            return None
        step, entry = log.steps[-1], entry_in(text, log.game)
        seat = (
            step.event.seat if isinstance(step.event, events.TurnEvent) else who_is_up(before.game)
        )
        turn = log.game.players[seat].turns[-1] if seat in step.scorers else None
        throw = entry.throw if isinstance(entry, ThrowOrChoice) else None
        if not (turn and turn.timed_out and turn.dice):
            return None
        is_its_box = isinstance(entry, events.Scored) and not is_legal(log.game, entry)
        goes_on = follows_from(turn.dice, throw.dice) if throw else is_its_box
        if not goes_on or player_named(text, log.game) not in (None, seat):
            return None
        self._before = None
        return self._lines
