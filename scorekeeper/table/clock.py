"""A game's one clock, which every front end shares, and the orders that it takes."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine.clock import Clock, Reading
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Step
from scorekeeper.engine.order import current_round
from scorekeeper.engine.time_limit import LONGEST_SECONDS, is_allowed_length, period_to_time
from scorekeeper.errors import StorageError, illegal, malformed
from scorekeeper.phrases import in_minutes
from scorekeeper.store.clocks import read_clock, write_clock
from scorekeeper.store.folder import Folder
from scorekeeper.table.feed import Notice
from scorekeeper.table.previews import Intent

Change = Callable[[Clock, Game, float], Clock]
"""Given the clock, the game and the time, it gives the new clock."""


def now() -> float:
    """The time of day, since a countdown is shared between processes and outlasts them."""
    return time.time()


class ClockSettings(NamedTuple):
    """How a game is to be timed. Whatever is left out stays as the game has it."""

    every_round: bool = False
    seconds: float | None = None

    def applied_to(self, clock: Clock) -> Clock:
        clock = clock._replace(seconds=self.seconds or clock.seconds)
        return _for_every_round(clock) if self.every_round else clock


class GameClock:
    """Reads and changes the clock's file. No countdown records anything in the game."""

    def __init__(self, folder: Folder, number: int) -> None:
        self._folder, self._number = folder, number
        self._path = folder.clock_path(number)

    def read(self) -> Clock:
        return read_clock(self._path)

    def reading(self, game: Game) -> Reading:
        return self.read().read(game, now())

    @property
    def settings(self) -> ClockSettings:
        clock = self.read()
        return ClockSettings(clock.every_round, clock.seconds if clock != Clock() else None)

    def set_up(self, settings: ClockSettings) -> None:
        if settings != ClockSettings():
            self.change(lambda clock, game, at: settings.applied_to(clock))

    def obey(self, order: str) -> Notice:
        """Carry out what may follow `timer`: nothing, seconds, pause, resume, cancel, on or off."""
        game, at = self._folder.load(self._number).game, now()
        before = self.read().read(game, at)
        clock = self.change(lambda clock, latest, _: after_order(order, clock, latest, at))
        return Notice(_what_was_done(order, before, clock, game, at))

    def start_if_waiting(self) -> Notice:
        """Start a countdown that waits for the table, unless a throw has just started it."""
        clock, game = self.change(Clock.started_if_waiting), self._folder.load(self._number).game
        return Notice(_what_was_done("", Reading("waiting"), clock, game, now()))

    def preview(self, order: str, game: Game) -> Intent:
        at = now()
        after = after_order(order, self.read(), game, at).read(game, at)
        return Intent(_what_would_be_done(order, after))

    def follow(self, step: Step | None) -> None:
        """Start or end the countdown after an entry. That is saved, so this must not raise."""
        if os.path.lexists(self._path):  # most games never have a clock
            with suppress(StorageError):
                self.change(lambda clock, game, at: clock.following(game, at, step))

    def change(self, how: Change) -> Clock:
        with self._folder.game_lock(self._number):
            clock = self.read()
            changed = how(clock, self._folder.load(self._number).game, now())
            if changed != clock:
                write_clock(self._path, changed)
        return changed


def after_order(order: str, clock: Clock, game: Game, now: float) -> Clock:
    """The clock once an order is carried out. Raises if it cannot be."""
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
    return clock.started(game, now, read_seconds(order))


def _for_every_round(clock: Clock) -> Clock:
    """The clock set for every round, including one whose countdown was cancelled."""
    is_cancelled = clock.countdown is not None and clock.countdown.is_cancelled
    return clock._replace(every_round=True, countdown=None if is_cancelled else clock.countdown)


def _paused_or_resumed(order: str, clock: Clock, game: Game, now: float) -> Clock:
    phase = clock.read(game, now).phase
    if phase == "rung":
        raise illegal("clock_has_rung")
    if clock.countdown is None or phase in ("off", "waiting"):
        raise illegal("clock_not_running")
    if order == "pause" and phase == "running":
        return clock._replace(countdown=clock.countdown.paused(now))
    return clock._replace(countdown=clock.countdown.resumed(now))


def read_seconds(order: str) -> float | None:
    """The seconds that an order gives; None if it is empty or a word. Raises if it is no order."""
    if order in ("", "on", "off", "pause", "resume", "cancel", "stop"):
        return None
    with suppress(ValueError):
        if is_allowed_length(float(order)):
            return float(order)
    raise malformed("bad_timer_order", most=LONGEST_SECONDS, order=order)


def _what_would_be_done(order: str, after: Reading) -> str:
    if order == "on":
        return "time every round"
    if order == "off":
        return "turn the clock off"
    if after.phase == "off":
        return "stop the clock for this round"
    if after.phase == "paused":
        return "pause the clock"
    return f"run the clock from {in_minutes(after.left)}"


def _what_was_done(order: str, before: Reading, clock: Clock, game: Game, at: float) -> str:
    after, period = clock.read(game, at), clock.timed_period(game)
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
    number = period.round if period else current_round(game)
    return f"Round {number}: the clock is running, with {in_minutes(after.left)} left."
