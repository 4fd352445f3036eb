"""A game's clock as a value. It is always told the time, in seconds, and never asks for it."""

from typing import Literal, NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Step
from scorekeeper.engine.time_limit import (
    DEFAULT_SECONDS,
    Period,
    current_period,
    is_running,
    period_to_time,
    short_of_time,
)

Phase = Literal["off", "waiting", "running", "paused", "rung"]


class Countdown(NamedTuple):
    period: Period
    began: float
    """This tells one countdown from another."""
    seconds: float
    """What was left when it was last started or paused."""
    running_since: float | None
    is_cancelled: bool = False

    def left(self, now: float) -> float:
        if self.running_since is None:
            return self.seconds
        elapsed = max(now - self.running_since, 0)  # the computer's clock may be set back
        return max(self.seconds - elapsed, 0)

    def paused(self, now: float) -> "Countdown":
        return self._replace(seconds=self.left(now), running_since=None)

    def resumed(self, now: float) -> "Countdown":
        return self._replace(seconds=self.left(now), running_since=now)

    def was_running(self, then: float) -> bool:
        """Whether it was running then, and nobody has paused or restarted it since."""
        is_untouched = self.running_since is not None and self.running_since <= then
        return is_untouched and not self.is_cancelled and self.left(then) > 0


class Reading(NamedTuple):
    phase: Phase
    left: float = 0


class Clock(NamedTuple):
    seconds: float = DEFAULT_SECONDS
    every_round: bool = False
    countdown: Countdown | None = None

    def read(self, game: Game, now: float) -> Reading:
        countdown = self.countdown
        if not (countdown or self.every_round) or not short_of_time(game):
            return Reading("off")
        if countdown is None or countdown.period != current_period(game):
            return Reading("waiting", self.seconds) if self.every_round else Reading("off")
        if countdown.is_cancelled:
            return Reading("off")
        left = countdown.left(now)
        if not left:
            return Reading("rung")
        return Reading("paused" if countdown.running_since is None else "running", left)

    def started(self, game: Game, now: float, seconds: float | None = None) -> "Clock":
        """The clock with a new countdown. Raises if there is nobody to hurry."""
        countdown = Countdown(period_to_time(game), now, seconds or self.seconds, now)
        return self._replace(countdown=countdown)

    def started_if_waiting(self, game: Game, now: float) -> "Clock":
        return self.started(game, now) if self.read(game, now).phase == "waiting" else self

    def cancelled(self) -> "Clock":
        if self.countdown is None:
            return self
        return self._replace(countdown=self.countdown._replace(is_cancelled=True))

    def following(self, game: Game, now: float, step: Step | None) -> "Clock":
        """The clock once the game has changed; `step` is the new entry, if that was the change."""
        clock = self._settled(game, now, step)
        if step and _is_throw_of_this_period(step):
            return clock.started_if_waiting(game, now)
        return clock

    def _settled(self, game: Game, now: float, step: Step | None) -> "Clock":
        """The clock without a countdown whose period is over.

        A bell outlasts its period until play moves on, so that a slip in catching up can be undone
        and entered again under the same bell.
        """
        countdown = self.countdown
        if countdown is None or (step and _moves_on_from(countdown.period, step)):
            return self._replace(countdown=None)
        has_rung = not countdown.is_cancelled and not countdown.left(now)
        if has_rung or is_running(game, countdown.period):
            return self
        if countdown.period == current_period(game):
            return self.cancelled()
        return self._replace(countdown=None)


def _is_throw_of_this_period(step: Step) -> bool:
    has_dice = isinstance(step.event, events.Threw | events.Kept | events.Scored | events.Placed)
    return has_dice and current_period(step.before) == current_period(step.after)


def _moves_on_from(period: Period, step: Step) -> bool:
    entered_in = current_period(step.before)
    if entered_in == period:
        return False
    if isinstance(step.event, events.Joined):  # a latecomer will play that round afresh
        return True
    is_later = entered_in is not None and entered_in.round >= period.round
    return is_later and isinstance(step.event, events.TurnEvent)
