"""A game's one clock, as a prompt or `yacht timer` sees it. No countdown records anything."""

import time
from contextlib import suppress

from scorekeeper.actions import entering
from scorekeeper.actions.feed import POLL_SECONDS, Feed
from scorekeeper.actions.previewing import Intent, Preview, effect_of
from scorekeeper.actions.replies import Entered, Notice
from scorekeeper.actions.session import Session
from scorekeeper.actions.timing import GameClock, Gap, Lookout, now
from scorekeeper.cli import output
from scorekeeper.cli.prompt.asking import Question
from scorekeeper.cli.prompt.clock_orders import (
    ClockSettings,
    obey,
    what_was_done,
    what_would_be_done,
)
from scorekeeper.engine.clock import Clock, Countdown, Reading
from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.game import Game
from scorekeeper.engine.time_limit import Period, PeriodOverError, require_running
from scorekeeper.errors import StorageError
from scorekeeper.terminal.clock import BELL, in_minutes
from scorekeeper.terminal.preview import what_timeup_would_do


class Timekeeper:
    def __init__(
        self, session: Session, feed: Feed, settings: ClockSettings, is_live: bool
    ) -> None:
        """`is_live` says that a person is at a prompt, and so can restart a paused clock."""
        self._session, self._feed, self._is_live = session, feed, is_live
        self._clock = GameClock(session.folder, feed.saved.number)
        self.lookout, self._has_slept = Lookout(), False
        self._game_seen = feed.saved.game
        if settings != ClockSettings():
            self._clock.change(lambda clock, *_: settings.applied_to(clock))
        self._heard = self._rung_countdown()

    @property
    def settings(self) -> ClockSettings:
        clock = self._clock.read()
        return ClockSettings(clock.every_round, clock.seconds if clock != Clock() else None)

    def reading(self) -> Reading:
        return self._clock_now().read(self._feed.saved.game, now())

    def _clock_now(self) -> Clock:
        if gap := self.lookout.gap():
            with suppress(StorageError):
                self._allow_for(gap)
        self._game_seen = self._feed.saved.game
        return self._clock.read()

    def _allow_for(self, gap: Gap) -> None:
        """Leave the laptop's sleep out of the countdown. At a prompt, it then waits to restart."""

        def without_gap(clock: Clock, game: Game, at: float) -> Clock:
            countdown = clock.countdown
            if not (countdown and countdown.was_running(gap.start) and game == self._game_seen):
                return clock  # if the game has moved on, only this program was held up
            self._has_slept = True
            paused = countdown.paused(gap.start)
            return clock._replace(countdown=paused if self._is_live else paused.resumed(gap.end))

        if self._clock.read().countdown:
            self._clock.change(without_gap)

    def bell(self) -> Period | None:
        """The period whose bell has rung, while the typist catches up."""
        countdown = self._rung_countdown()
        return countdown.period if countdown else None

    def _rung_countdown(self) -> Countdown | None:
        clock = self._clock_now()
        return clock.countdown if clock.read(self._feed.saved.game, now()).phase == "rung" else None

    def obey(self, order: str) -> Notice:
        before, at = self.reading(), now()
        clock = self._clock.change(lambda clock, game, _: obey(order, clock, game, at))
        game = self._feed.saved.game
        return Notice(what_was_done(order, before, clock.read(game, at), game))

    def preview(self, order: str) -> Intent:
        game, at = self._feed.saved.game, now()
        after = obey(order, self._clock.read(), game, at).read(game, at)
        return Intent(what_would_be_done(order, after))

    def preview_empty_line(self) -> Preview | None:
        match self.reading().phase:
            case "rung":
                return effect_of(self._feed.saved.log, TimeUp())
            case "waiting":
                return Intent("start the clock; so does the first throw")
        return None

    def ring_if_due(self) -> Notice | None:
        """What to show with the bell, which rings once for each countdown."""
        countdown = self._rung_countdown()
        if self._has_slept:
            self._has_slept = False
            how = "is paused; timer restarts it" if self._is_live else "was paused meanwhile"
            return Notice(f"The computer was asleep, so the clock {how}.")
        if countdown in (None, self._heard):
            return None
        self._heard = countdown
        if self._is_live:
            return Notice(BELL, is_alarm=True)
        effect = effect_of(self._feed.saved.log, TimeUp())
        return Notice(f"{BELL} {what_timeup_would_do(effect)}", is_alarm=True)

    def wait_for_the_bell(self) -> Notice:
        """Hold a shell or a script until the countdown rings or ends, and say which it did."""
        countdown = self._clock.read().countdown
        try:
            while True:
                self._feed.news()
                phase, left = self.reading()
                notice = self.ring_if_due()
                if notice and notice.is_alarm:
                    output.ring_bell()
                    return notice
                if notice:
                    output.note(notice.text)
                if phase not in ("running", "paused"):
                    return self._why_it_ended(countdown)
                state = "paused" if phase == "paused" else "left"
                output.overwrite_line(f"{in_minutes(left)} {state}; Ctrl-C cancels")
                time.sleep(POLL_SECONDS if phase == "paused" else min(left, POLL_SECONDS))
        except KeyboardInterrupt:
            with suppress(StorageError):
                self._clock.change(lambda clock, *_: clock.cancelled())
            raise
        finally:
            output.overwrite_line("")

    def _why_it_ended(self, countdown: Countdown | None) -> Notice:
        self._feed.news()  # the entry that ended it is saved before the clock is
        try:
            if countdown:
                require_running(self._feed.saved.game, countdown.period)
        except PeriodOverError as over:
            return Notice(str(over))
        return Notice("The clock was cancelled.")

    def empty_line(self) -> Entered | Notice | Question | None:
        """Start a clock that is waiting, or call time once the bell has rung."""
        if bell := self.bell():
            return self._call_time_or_ask(bell)
        before = self.reading()
        if before.phase != "waiting":
            return None
        self._clock.change(Clock.started_if_waiting)
        return Notice(what_was_done("", before, self.reading(), self._feed.saved.game))

    def _call_time_or_ask(self, bell: Period) -> Entered | Question | None:
        """The preview has said that one undone step would go. For more, it asks as well."""
        seen = self._feed.saved.log

        def call_time() -> Entered | None:
            with suppress(PeriodOverError):
                return entering.call_time(self._session, bell, seen)
            return None

        if seen.steps_to_redo <= 1:
            return call_time()
        return Question(
            f"Call time, and discard the {seen.steps_to_redo} steps that redo would bring back?",
            on_yes=call_time,
            on_no=lambda: Notice(
                f"Time was not called; redo {seen.steps_to_redo} brings them back."
            ),
        )


def run_clock(session: Session, seconds: float) -> Notice:
    """`yacht timer`: start the game's clock, and wait for its bell."""
    keeper = Timekeeper(
        session, Feed(session.folder, session.number()), ClockSettings(), is_live=False
    )
    output.note(keeper.obey(str(seconds)).text)
    return keeper.wait_for_the_bell()
