"""The clock without a prompt: `yacht timer`."""

import time

from scorekeeper.actions.entering import call_time
from scorekeeper.actions.feed import POLL_SECONDS, Feed
from scorekeeper.actions.replies import Entered, Notice
from scorekeeper.actions.session import Session
from scorekeeper.cli import output
from scorekeeper.cli.live.clock import Clock
from scorekeeper.engine.time_limit import Period, PeriodOverError, period_to_time, require_running


def run_clock(session: Session, seconds: float) -> Entered | Notice:
    session.chosen = session.number()  # another game may become current meanwhile
    feed, clock = Feed(session.folder, session.chosen), Clock(seconds)
    period = period_to_time(feed.saved.game)
    clock.start(period, seconds)
    output.note(f"Round {period.round}: {clock.reading}.")
    try:
        _wait(clock, period, feed)
        entered = call_time(session, period)
    except PeriodOverError as over:
        return Notice(str(over))
    output.ring_bell()
    return entered


def _wait(clock: Clock, period: Period, feed: Feed) -> None:
    try:
        while clock.left:
            output.overwrite_line(f"{clock.reading}; Ctrl-C cancels")
            time.sleep(min(clock.left, POLL_SECONDS))
            feed.news()
            require_running(feed.saved.game, period)
    finally:
        output.overwrite_line("")
