"""The clock. The engine's time limit says what one run of it covers."""

import math
import time

from scorekeeper.engine.game import Game
from scorekeeper.engine.time_limit import Period, current_period, is_running, period_to_time
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.phrases import quoted

DEFAULT_SECONDS = 45.0
LONGEST_SECONDS = 3600
_HURRY_SECONDS = 10


def is_allowed_length(seconds: float) -> bool:
    return 0 < seconds <= LONGEST_SECONDS


class Clock:
    def __init__(self, seconds: float, every_round: bool = False) -> None:
        self.seconds = seconds
        self.every_round = every_round
        self.period: Period | None = None
        """What is being timed; None while the clock is stopped."""
        self._left = 0.0
        self._running_since: float | None = None
        self._last_seen: tuple[int, Period | None] | None = None

    @property
    def is_paused(self) -> bool:
        return self.period is not None and self._running_since is None

    @property
    def left(self) -> float:
        if self._running_since is None:
            return self._left
        return max(self._left - (time.monotonic() - self._running_since), 0)

    @property
    def is_nearly_out(self) -> bool:
        return self.left <= _HURRY_SECONDS and not self.is_paused

    @property
    def reading(self) -> str:
        minutes, seconds = divmod(math.ceil(self.left), 60)
        return f"{minutes}:{seconds:02} {'paused' if self.is_paused else 'left'}"

    def start(self, period: Period, seconds: float) -> None:
        self.period, self._left, self._running_since = period, seconds, time.monotonic()

    def stop(self) -> None:
        self.period = None

    def follow(self, number: int, game: Game) -> None:
        """Stop when the period is over and, if the clock runs every round, start on the next."""
        period = current_period(game)
        if self.every_round and period and (number, period) != self._last_seen:
            self.start(period, self.seconds)
        self._last_seen = number, period
        if self.period and not is_running(game, self.period):
            self.stop()

    def take_expired(self) -> Period | None:
        """The period whose time has just run out. It is given once."""
        if self.left:
            return None
        period = self.period
        self.stop()
        return period

    def obey(self, word: str, game: Game) -> str:
        """Act on what follows `timer` at the prompt, and say what was done."""
        if word in ("pause", "resume", "cancel", "stop"):
            return self._interrupt(word)
        if word == "off":
            self.every_round = False
            self.stop()
            return "The clock is off."
        if not word and self.is_paused:
            return self._interrupt("resume")
        seconds = self.seconds if word in ("", "on") else _read_seconds(word)
        period = period_to_time(game)
        if word == "on":
            self.every_round = True
        self.start(period, seconds)
        return f"The clock is running for round {period.round}: {self.reading}."

    def _interrupt(self, word: str) -> str:
        if self.period is None:
            raise IllegalError("The clock is not running; timer starts it.")
        if word in ("cancel", "stop"):
            self.stop()
            return "The clock is cancelled for this round."
        if word == "resume" or self.is_paused:
            self.start(self.period, self.left)
            return "The clock is running again."
        self._left, self._running_since = self.left, None
        return "The clock is paused; Ctrl-T or timer restarts it."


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
