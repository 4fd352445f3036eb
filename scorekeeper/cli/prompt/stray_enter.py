"""Time that is called by an Enter which was doubled, or came before a turn was all typed."""

from time import monotonic

from scorekeeper.cli.prompt.open_lines import HeldLine, entry_in
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.dice import Hand
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.log import Log
from scorekeeper.engine.made_hands import adds_to_the_set, follows_from
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.time_limit import Period

_SECONDS_TO_A_DOUBLE = 0.4


class StrayEnter:
    """Time is called all the same, since a quick typist may mean it. The next dice may tell."""

    def __init__(self) -> None:
        self._doubled_until = 0.0
        self._doubled: Period | None = None
        """The period that the latest Enter was to end, if that Enter was doubled."""
        self._was_doubled = False
        self._before: Log | None = None
        """The game as it was before time was last called."""
        self._lines: list[str] = []
        """Those that have been entered since."""
        self._suspect: int | None = None
        """The place in the log of a line that seemed to go on with the ended turn."""

    def note_a_line(self) -> None:
        self._doubled_until = monotonic() + _SECONDS_TO_A_DOUBLE

    def note_a_call(self, period: Period) -> None:
        self._doubled = period if monotonic() < self._doubled_until else None

    def follow(self, line: HeldLine, before: Log) -> None:
        """Take note of a line that has changed the game."""
        if line.period:
            self._before, self._lines, self._was_doubled = before, [], line.period == self._doubled
            self._suspect = None
        elif self._before:
            self._lines.append(line.text)

    def lines_to_ask_about(self, text: str, log: Log) -> list[str] | None:
        """The lines since, if this one seems to go on with a turn that it ended. Only once.

        After an Enter that was not doubled it takes more: a better set, or a refused box as well.
        """
        before = self._before
        if before is None or log.position != before.position + 1 + len(self._lines):
            return None
        entry = entry_in(text, log.game)
        is_a_refused_box = isinstance(entry, events.Scored) and not is_legal(log.game, entry)
        throw = entry.throw if isinstance(entry, ThrowOrChoice) else None
        ended = _dice_just_timed_out(text, log, before)
        if ended and throw and follows_from(ended, throw.dice):
            # Later turns have one throw each, and so are often alike by chance.
            is_better = not self._lines and adds_to_the_set(ended, throw.dice)
            self._suspect = log.position
            is_likely = self._was_doubled or is_a_refused_box or is_better
        elif ended and not throw:
            is_likely = self._was_doubled and is_a_refused_box
        else:
            since = [] if self._suspect is None else log.steps[self._suspect :]
            is_one_turn = bool(since) and not any(step.scorers for step in since)
            is_likely = is_one_turn and is_a_refused_box
        if not is_likely:
            return None
        self._before = None
        return self._lines


def _dice_just_timed_out(text: str, log: Log, before: Log) -> Hand | None:
    """The dice of the turn that the last step ended for want of time, if the line may be of it."""
    step = log.steps[-1]
    seat = step.event.seat if isinstance(step.event, events.TurnEvent) else who_is_up(before.game)
    if seat not in step.scorers or player_named(text, log.game) not in (None, seat):
        return None
    turn = log.game.players[seat].turns[-1]
    return turn.dice if turn.timed_out else None
