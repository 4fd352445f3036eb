"""A game's clock as a value. It is always told the time, in seconds, and never asks for it."""

from typing import Literal, NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Step
from scorekeeper.engine.time_limit import (
    DEFAULT_SECONDS,
    Period,
    hurried_by,
    is_over,
    is_running,
    period_of_turn,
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

    def has_rung(self, now: float) -> bool:
        return not self.is_cancelled and not self.left(now)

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
        countdown = self.unfinished_countdown(game)
        if countdown is None:
            is_waiting = self.every_round and short_of_time(game)
            return Reading("waiting", self.seconds) if is_waiting else Reading("off")
        if countdown.is_cancelled:
            return Reading("off")
        left = countdown.left(now)
        if not left:
            return Reading("rung")
        return Reading("paused" if countdown.running_since is None else "running", left)

    def unfinished_countdown(self, game: Game) -> Countdown | None:
        """The countdown, unless all of its players have had their turn."""
        if self.countdown is None or is_over(game, self.countdown.period):
            return None
        return self.countdown

    def timed_period(self, game: Game) -> Period | None:
        """The period for which the clock is running, is paused or has rung, if there is one."""
        countdown = self.unfinished_countdown(game)
        return countdown.period if countdown and not countdown.is_cancelled else None

    def late_seats(self, game: Game, now: float) -> list[int]:
        """The seats that had not finished their turn when its bell rang."""
        countdown = self.countdown
        return hurried_by(game, countdown.period) if countdown and countdown.has_rung(now) else []

    def is_late(self, game: Game, seat: int, now: float) -> bool:
        """Whether the player has only the dice as they lie left to enter."""
        return game.players[seat].out_of_time or seat in self.late_seats(game, now)

    def has_rung(self, now: float) -> bool:
        """Whether the latest bell has rung, even if its period is over."""
        return self.countdown is not None and self.countdown.has_rung(now)

    def started(self, game: Game, now: float, seconds: float | None = None) -> "Clock":
        """The clock with a new countdown, for the period that is being timed if there is one.

        Raises if there is nobody to hurry.
        """
        return self._counting(self.timed_period(game) or period_to_time(game), now, seconds)

    def _counting(self, period: Period, now: float, seconds: float | None = None) -> "Clock":
        return self._replace(countdown=Countdown(period, now, seconds or self.seconds, now))

    def started_if_waiting(self, game: Game, now: float) -> "Clock":
        return self.started(game, now) if self.read(game, now).phase == "waiting" else self

    def cancelled(self) -> "Clock":
        if self.countdown is None:
            return self
        return self._replace(countdown=self.countdown._replace(is_cancelled=True))

    def following(self, game: Game, now: float, step: Step | None) -> "Clock":
        """The clock once the game has changed. `step` is None after undo or redo."""
        clock = self._settled(game, now, step)
        if step is None or not isinstance(step.event, _WithDice) or not self.every_round:
            return clock
        period = period_of_turn(step.before, step.event.seat)
        is_untimed = clock.countdown is None or _moves_on_from(clock.countdown.period, step)
        if is_untimed and is_running(game, period):
            return clock._counting(period, now)
        return clock

    def _settled(self, game: Game, now: float, step: Step | None) -> "Clock":
        """The clock with its countdown stopped or removed, if that has nothing left to time.

        A bell outlasts its period until play moves on, so that a slip in catching up can be undone
        and entered again under the same bell.
        """
        countdown = self.countdown
        if countdown is None:
            return self
        period = countdown.period
        if step and is_over(step.before, period) and _moves_on_from(period, step):
            return self._replace(countdown=None)
        if is_over(game, period):
            return self if countdown.has_rung(now) else self.cancelled()
        if step is None and not is_running(game, period):  # the whole table has stepped back
            return self._replace(countdown=None)
        if step and _passes_the_turn_on(step, period):
            return self._replace(countdown=None)
        return self


_WithDice = events.Threw | events.Kept | events.Scored | events.Placed


def _moves_on_from(period: Period, step: Step) -> bool:
    """Whether the step is part of a turn that comes after the period."""
    if not isinstance(step.event, events.TurnEvent):
        return False
    player = step.before.players[step.event.seat]
    if len(player.turns) >= period.round:
        return True
    return player.id not in period.players and is_over(step.before, period)


def _passes_the_turn_on(step: Step, period: Period) -> bool:
    """Whether a new order of seats has put another player up in place of the period's."""
    if not isinstance(step.event, events.Reseated) or step.after.rules.order == "any":
        return False
    was_up, is_up = (
        short_of_time(game) == hurried_by(game, period) for game in (step.before, step.after)
    )
    return was_up and not is_up
