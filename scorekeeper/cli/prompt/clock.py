"""The round timer at the prompt: when it runs, and the words that control it."""

from rich.text import Text

from scorekeeper.cli.countdown import Countdown
from scorekeeper.cli.options import LONGEST_TIMER
from scorekeeper.engine.game import Game
from scorekeeper.engine.time_limit import (
    Period,
    current_period,
    is_running,
    period_to_time,
)
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.phrases import quoted

_HURRY_SECONDS = 10


class Clock:
    def __init__(self, every_round: bool, seconds: float) -> None:
        self.every_round = every_round
        self.seconds = seconds
        self.countdown: Countdown | None = None
        self._started_for: object = None

    def follow(self, number: int, game: Game) -> None:
        """Stop when the round is over and, if the clock runs every round, start on the next."""
        period = current_period(game)
        started_for, self._started_for = self._started_for, (number, period)
        if self.every_round and period and started_for != self._started_for:
            self.countdown = Countdown(self.seconds, period)
        if self.countdown and not is_running(game, self.countdown.period):
            self.countdown = None

    def expired(self) -> Period | None:
        """The round whose time has just run out. It is reported once."""
        countdown = self.countdown
        if countdown is None or countdown.left:
            return None
        self.countdown = None
        return countdown.period

    def obey(self, word: str, game: Game) -> str:
        """Act on what follows `timer`, and say what was done."""
        if word in ("pause", "resume", "cancel", "stop"):
            return self._interrupt(word)
        if word == "off":
            self.every_round, self.countdown = False, None
            return "The clock is off."
        if not word and self.countdown and self.countdown.paused:
            return self._interrupt("resume")
        seconds = self.seconds if word in ("", "on") else _read_seconds(word)
        period = period_to_time(game)
        self.every_round |= word == "on"
        self.countdown = Countdown(seconds, period)
        return f"The clock is running for round {period.round}: {self.countdown}."

    def _interrupt(self, word: str) -> str:
        if self.countdown is None:
            raise IllegalError("The clock is not running; timer starts it.")
        if word in ("cancel", "stop"):
            self.countdown = None
            return "The clock is cancelled for this round."
        if word == "resume" or self.countdown.paused:
            self.countdown.resume()
            return "The clock is running again."
        self.countdown.pause()
        return "The clock is paused; Ctrl-T or timer restarts it."

    def face(self) -> Text | None:
        if self.countdown is None:
            return None
        hurry = self.countdown.left <= _HURRY_SECONDS and not self.countdown.paused
        return Text(f" {self.countdown} ", "bold reverse red" if hurry else "bold reverse")


def _read_seconds(word: str) -> float:
    try:
        seconds = float(word)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= LONGEST_TIMER:
        raise MalformedError(
            f"timer takes up to {LONGEST_TIMER} seconds, or pause, resume, cancel, on or off, "
            f"not {quoted(word)}."
        )
    return seconds
