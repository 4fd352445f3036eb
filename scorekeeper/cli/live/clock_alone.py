"""The clock without a prompt: `yacht timer`. It calls time by itself when it runs out."""

import time
from contextlib import suppress

from scorekeeper.actions.entering import RedoAtStakeError, call_time
from scorekeeper.actions.feed import POLL_SECONDS, Feed
from scorekeeper.actions.replies import Entered, Notice
from scorekeeper.actions.session import Session
from scorekeeper.actions.timing import GameClock, Gap, Lookout, now
from scorekeeper.cli import output
from scorekeeper.engine.clock import Clock, Countdown
from scorekeeper.engine.time_limit import PeriodOverError, require_running
from scorekeeper.errors import StorageError
from scorekeeper.views.clock import in_minutes


def run_clock(session: Session, seconds: float) -> Entered | Notice:
    session.chosen = session.number()  # another game may become current meanwhile
    feed, shared = Feed(session.folder, session.chosen), GameClock(session.folder, session.chosen)
    countdown = shared.change(lambda clock, game, at: clock.started(game, at, seconds)).countdown
    assert countdown
    feed.news()
    started_on = feed.saved.log
    try:
        output.note(f"Round {countdown.period.round}: {in_minutes(seconds)} left.")
        if not _runs_out(countdown, shared, feed):
            return Notice("The clock was cancelled at the prompt.")
        entered = call_time(session, countdown.period, started_on)
    except PeriodOverError as over:
        return Notice(str(over))
    except RedoAtStakeError:
        output.ring_bell()
        raise
    finally:
        _withdraw(countdown, shared)
    output.ring_bell()
    return entered


def _runs_out(countdown: Countdown, shared: GameClock, feed: Feed) -> bool:
    """A prompt may pause or cancel the countdown. If another takes its place, it runs on unseen."""
    lookout = Lookout()
    try:
        while True:
            if gap := lookout.gap():
                countdown = _after(gap, countdown, shared)
            left = countdown.left(now())
            if not left:
                return True
            state = "paused" if countdown.running_since is None else "left"
            output.overwrite_line(f"{in_minutes(left)} {state}; Ctrl-C cancels")
            time.sleep(POLL_SECONDS if state == "paused" else min(left, POLL_SECONDS))
            shown = _same_in(shared.read(), countdown)
            feed.news()
            require_running(feed.saved.game, countdown.period)
            if shown is None and state == "paused":
                return False  # nobody could restart it
            countdown = shown or countdown
            if countdown.is_cancelled:
                return False
    finally:
        output.overwrite_line("")


def _after(gap: Gap, countdown: Countdown, shared: GameClock) -> Countdown:
    """There may be no prompt to restart it at, so it goes on by itself."""
    output.note("The computer was asleep, so the clock was paused meanwhile.")
    clock = shared.change(
        lambda clock, *_: clock.without_gap(*gap) if _same_in(clock, countdown) else clock
    )
    return _same_in(clock, countdown) or countdown.without_gap(*gap)


def _same_in(clock: Clock, countdown: Countdown) -> Countdown | None:
    is_same = clock.countdown is not None and clock.countdown.began == countdown.began
    return clock.countdown if is_same else None


def _withdraw(countdown: Countdown, shared: GameClock) -> None:
    with suppress(StorageError):
        shared.change(lambda clock, *_: clock.cancelled() if _same_in(clock, countdown) else clock)
