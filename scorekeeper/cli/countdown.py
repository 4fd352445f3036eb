"""A countdown for one round."""

import math
import time

from scorekeeper.engine.time_limit import (
    Period,
)


class Countdown:
    def __init__(self, seconds: float, period: Period) -> None:
        self.period = period
        self._seconds = seconds
        self._running_since: float | None = time.monotonic()

    @property
    def paused(self) -> bool:
        return self._running_since is None

    @property
    def left(self) -> float:
        spent = 0 if self._running_since is None else time.monotonic() - self._running_since
        return max(self._seconds - spent, 0)

    def pause(self) -> None:
        self._seconds, self._running_since = self.left, None

    def resume(self) -> None:
        self._seconds, self._running_since = self.left, time.monotonic()

    def __str__(self) -> str:
        minutes, seconds = divmod(math.ceil(self.left), 60)
        return f"{minutes}:{seconds:02} {'paused' if self.paused else 'left'}"
