"""Reading and changing a game's clock."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine.clock import Clock
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Step
from scorekeeper.errors import StorageError
from scorekeeper.store.clocks import read_clock, write_clock
from scorekeeper.store.folder import Folder

LONG_GAP_SECONDS = 3

Change = Callable[[Clock, Game, float], Clock]
"""Given the clock, the game and the time."""


def now() -> float:
    """The time of day, since a countdown is shared between processes and outlasts them."""
    return time.time()


class Gap(NamedTuple):
    start: float
    end: float


class Lookout:
    """Notices that the laptop has slept, by the long gap between two of its frequent looks.

    No system clock would do: on Windows even the monotonic one runs on through sleep.
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """After work that has kept it from looking."""
        self._last_look = now()

    def gap(self) -> Gap | None:
        start, self._last_look = self._last_look, now()
        return Gap(start, self._last_look) if self._last_look - start > LONG_GAP_SECONDS else None


class GameClock:
    """A game's one clock, which every terminal sees."""

    def __init__(self, folder: Folder, number: int) -> None:
        self._folder, self._number = folder, number
        self._path = folder.clock_path(number)

    def read(self) -> Clock:
        return read_clock(self._path)

    def change(self, how: Change) -> Clock:
        with self._folder.game_lock(self._number):
            clock = self.read()
            changed = how(clock, self._folder.load(self._number).game, now())
            if changed != clock:
                write_clock(self._path, changed)
        return changed


def follow_entry(folder: Folder, number: int, step: Step | None) -> None:
    """The entry is already saved, so trouble with the clock must not look like its refusal."""
    with suppress(StorageError):
        GameClock(folder, number).change(lambda clock, game, at: clock.following(game, at, step))
