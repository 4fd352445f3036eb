"""How a sitting keeps time: at a live table the bell waits for the typist, and in a script not."""

from contextlib import suppress

from scorekeeper.actions import entering
from scorekeeper.actions.feed import Feed
from scorekeeper.actions.previewing import Intent, Preview, effect_of
from scorekeeper.actions.replies import Entered, Notice
from scorekeeper.actions.session import Session
from scorekeeper.actions.timing import GameClock, Gap, Lookout, PrivateClock, now
from scorekeeper.cli.live.asking import Question
from scorekeeper.cli.live.clock_orders import ClockSettings, obey, what_was_done, what_would_be_done
from scorekeeper.engine.clock import Clock, Countdown, Reading
from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.engine.time_limit import Period, PeriodOverError
from scorekeeper.errors import StorageError
from scorekeeper.views.clock import BELL


class Timekeeper:
    """One game's clock, at a live table. It records nothing by itself."""

    def __init__(self, session: Session, feed: Feed, settings: ClockSettings) -> None:
        self._session, self._feed = session, feed
        self._clock = self._find_clock()
        self.lookout, self._has_slept = Lookout(), False
        self._game_seen = feed.saved.game
        if settings != ClockSettings():
            self._clock.change(lambda clock, *_: settings.applied_to(clock))
        self._heard = self._rung_countdown()
        self.keep_up()

    def _find_clock(self) -> GameClock | PrivateClock:
        return GameClock(self._session.folder, self._feed.saved.number)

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
        """The players are no longer at their dice, so the countdown waits where it was."""

        def pause(clock: Clock, game: Game, at: float) -> Clock:
            countdown = clock.countdown
            if not (countdown and countdown.was_running(gap.start) and game == self._game_seen):
                return clock  # if the game has moved on, only this program was held up
            self._has_slept = True
            return clock._replace(countdown=countdown.paused(gap.start))

        if self._clock.read().countdown:
            self._clock.change(pause)

    def bell(self) -> Period | None:
        """The period whose bell has rung, while the typist catches up."""
        countdown = self._rung_countdown()
        return countdown.period if countdown else None

    def _rung_countdown(self) -> Countdown | None:
        clock = self._clock_now()
        return clock.countdown if clock.read(self._feed.saved.game, now()).phase == "rung" else None

    def obey(self, order: str) -> Notice:
        before = self.reading()
        self._clock.change(lambda clock, game, at: obey(order, clock, game, at))
        self.keep_up()
        return Notice(what_was_done(order, before, self.reading(), self._feed.saved.game))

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

    def keep_up(self) -> None:
        """After the game has changed. Whoever makes an entry sees to the game's own clock."""

    def ring_if_due(self) -> Entered | Notice | None:
        """What to show with the bell, which rings once for each countdown."""
        countdown = self._rung_countdown()
        if self._has_slept:
            self._has_slept = False
            return Notice("The computer was asleep, so the clock is paused; timer restarts it.")
        if countdown in (None, self._heard):
            return None
        self._heard = countdown
        return Notice(BELL, is_alarm=True)

    def empty_line(self) -> Entered | Notice | Question | None:
        """It starts a clock that is waiting, and calls time once the bell has rung."""
        if bell := self.bell():
            return self._call_time_or_ask(bell)
        before = self.reading()
        if before.phase != "waiting":
            return None
        self._clock.change(Clock.started_if_waiting)
        return Notice(what_was_done("", before, self.reading(), self._feed.saved.game))

    def _call_time_or_ask(self, bell: Period) -> Entered | Question | None:
        """One undone step is a slip that was taken back. More may be wanted again."""
        seen = self._feed.saved.log

        def call_time() -> Entered | None:
            with suppress(PeriodOverError):
                return entering.call_time(self._session, bell, seen, seen.steps_to_redo)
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


class ScriptTimekeeper(Timekeeper):
    """For piped lines: a clock of the script's own, which starts and calls time unasked."""

    _started: tuple[float, Log] | None = None
    """When the countdown began, and the log as it was then."""

    def _find_clock(self) -> PrivateClock:
        return PrivateClock(lambda: self._feed.saved.game)

    def _allow_for(self, gap: Gap) -> None:
        """Nobody is there to restart it, so it goes on by itself."""
        self._clock.change(lambda clock, *_: clock.without_gap(*gap))

    def bell(self) -> None:
        return None

    def keep_up(self) -> None:
        """It does not start by itself while there is something to redo."""
        log = self._feed.saved.log
        self._clock.change(lambda clock, game, at: clock.following(game, at, None))
        if not log.steps_to_redo:
            self._clock.change(Clock.started_if_waiting)
        countdown = self._clock.read().countdown
        if countdown and (self._started is None or self._started[0] != countdown.began):
            self._started = countdown.began, log.copy()

    def ring_if_due(self) -> Entered | Notice | None:
        countdown = self._rung_countdown()
        if countdown is None or self._started is None:
            return None
        self._clock.change(lambda clock, *_: clock._replace(countdown=None))
        try:
            return entering.call_time(self._session, countdown.period, self._started[1])
        except PeriodOverError:
            return None
        except entering.RedoAtStakeError as error:
            return Notice(str(error), is_alarm=True)
        except StorageError as error:
            self._clock.change(lambda clock, *_: clock._replace(countdown=countdown).cancelled())
            return Notice(f"Time is up, but that was not saved. {error}", is_alarm=True)
