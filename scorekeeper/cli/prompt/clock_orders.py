"""What may follow `timer` at the prompt, and what each order does to the clock."""

from typing import NamedTuple

from scorekeeper.engine.clock import Clock, Reading
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import current_round
from scorekeeper.engine.time_limit import LONGEST_SECONDS, is_allowed_length, period_to_time
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.phrases import quoted
from scorekeeper.terminal.clock import in_minutes


class ClockSettings(NamedTuple):
    """What `play` was told. Whatever it was not told stays as the game has it."""

    every_round: bool = False
    seconds: float | None = None

    def applied_to(self, clock: Clock) -> Clock:
        clock = clock._replace(seconds=self.seconds or clock.seconds)
        return _for_every_round(clock) if self.every_round else clock


def _for_every_round(clock: Clock) -> Clock:
    """A countdown under way runs on, but one that was cancelled no longer excuses its round."""
    is_cancelled = clock.countdown is not None and clock.countdown.is_cancelled
    return clock._replace(every_round=True, countdown=None if is_cancelled else clock.countdown)


def obey(order: str, clock: Clock, game: Game, now: float) -> Clock:
    phase = clock.read(game, now).phase
    if order == "off":
        return clock.cancelled()._replace(every_round=False)
    if order == "on":
        period_to_time(game)
        return _for_every_round(clock)
    if order in ("cancel", "stop") and phase != "off":
        return (clock.started(game, now) if phase == "waiting" else clock).cancelled()
    if order in ("pause", "resume", "cancel", "stop") or (not order and phase == "paused"):
        return _paused_or_resumed(order, clock, game, now)
    return clock.started(game, now, _read_seconds(order) if order else None)


def _paused_or_resumed(order: str, clock: Clock, game: Game, now: float) -> Clock:
    phase = clock.read(game, now).phase
    if phase == "rung":
        raise IllegalError("Time is already up; timer 20 gives more, and cancel lifts the limit.")
    if clock.countdown is None or phase in ("off", "waiting"):
        raise IllegalError("The clock is not running; timer starts it.")
    if order == "pause" and phase == "running":
        return clock._replace(countdown=clock.countdown.paused(now))
    return clock._replace(countdown=clock.countdown.resumed(now))


def _read_seconds(word: str) -> float:
    try:
        seconds = float(word)
    except ValueError:
        seconds = 0
    if not is_allowed_length(seconds):
        raise MalformedError(
            f"timer takes up to {LONGEST_SECONDS} seconds, or pause, resume, cancel, on or off, "
            f"not {quoted(word)}."
        )
    return seconds


def what_would_be_done(order: str, after: Reading) -> str:
    if order == "on":
        return "time every round"
    if order == "off":
        return "turn the clock off"
    if after.phase == "off":
        return "stop the clock for this round"
    if after.phase == "paused":
        return "pause the clock"
    return f"run the clock from {in_minutes(after.left)}"


def what_was_done(order: str, before: Reading, after: Reading, game: Game) -> str:
    if order == "off":
        return "The clock is off."
    if order in ("cancel", "stop"):
        return "The clock is cancelled for this round."
    if after.phase == "paused":
        return "The clock is paused; Ctrl-T or timer restarts it."
    if order == "on" and after.phase != "running":
        return "The clock is on for every round, and waits each time for the table."
    if order in ("pause", "resume") or (not order and before.phase == "paused"):
        return "The clock is running again."
    return f"Round {current_round(game)}: the clock is running, with {in_minutes(after.left)} left."
