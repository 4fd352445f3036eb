"""Watching a game's clock: ringing once when time is up, and allowing for a laptop's sleep."""

from contextlib import suppress

from scorekeeper.engine.clock import Clock, Countdown, Reading
from scorekeeper.engine.game import Game
from scorekeeper.engine.time_limit import Period
from scorekeeper.errors import StorageError
from scorekeeper.table.clock import GameClock, now
from scorekeeper.table.feed import Feed, Notice

BELL = "Time is up: hands off the dice! Finish typing, then call time."
LONG_GAP_SECONDS = 3


class Bell:
    """A process's one watch on the clock. It must be asked several times a second.

    A long gap between two looks means that the laptop slept, so any look may pause the clock for
    everyone. No system clock would tell: on Windows even the monotonic one runs on through sleep.
    """

    def __init__(self, clock: GameClock, feed: Feed, can_restart: bool) -> None:
        """`can_restart` says that a person is there to restart a clock that sleep has paused."""
        self._clock, self._feed, self._can_restart = clock, feed, can_restart
        self._last_look, self._has_slept = now(), False
        self._game_seen = feed.saved.game
        self._heard = self._rung_countdown()

    def reading(self) -> Reading:
        self.allow_for_sleep()
        return self._clock.reading(self._feed.saved.game)

    def rung_for(self) -> Period | None:
        """The period whose time is up, while the typist catches up."""
        countdown = self._rung_countdown()
        return countdown.period if countdown else None

    def ring_if_due(self) -> Notice | None:
        """The alarm, once for each countdown, or word that the laptop slept."""
        countdown = self._rung_countdown()
        if self._has_slept:
            self._has_slept = False
            how = "is paused; timer restarts it" if self._can_restart else "was paused meanwhile"
            return Notice(f"The computer was asleep, so the clock {how}.")
        if countdown in (None, self._heard):
            return None
        self._heard = countdown
        return Notice(BELL, is_alarm=True)

    def was_busy(self) -> None:
        """Say that the gap since the last look was work, and not sleep."""
        self._last_look = now()

    def _rung_countdown(self) -> Countdown | None:
        self.allow_for_sleep()
        clock = self._clock.read()
        return clock.countdown if clock.read(self._feed.saved.game, now()).phase == "rung" else None

    def allow_for_sleep(self) -> None:
        """Leave any sleep since the last look out of the countdown."""
        start, self._last_look = self._last_look, now()

        def without_gap(clock: Clock, game: Game, at: float) -> Clock:
            countdown = clock.countdown
            if not (countdown and countdown.was_running(start) and game == self._game_seen):
                return clock  # if the game has moved on, only this program was held up
            self._has_slept = True
            paused = countdown.paused(start)
            return clock._replace(countdown=paused if self._can_restart else paused.resumed(at))

        if self._last_look - start > LONG_GAP_SECONDS and self._clock.read().countdown:
            with suppress(StorageError):
                self._clock.change(without_gap)
        self._game_seen = self._feed.saved.game
