"""Keeping a shell or a script waiting while the clock runs."""

import time
from contextlib import suppress

from scorekeeper.cli import output
from scorekeeper.cli.replies import TextReply, notice
from scorekeeper.engine.clock import Countdown
from scorekeeper.engine.time_limit import PeriodOverError, require_running
from scorekeeper.errors import StorageError
from scorekeeper.phrases import in_minutes
from scorekeeper.table.bell import Bell
from scorekeeper.table.feed import POLL_SECONDS, Feed, Notice
from scorekeeper.table.previews import Effect
from scorekeeper.table.table import Table
from scorekeeper.terminal.confirmations import what_timeup_would_do


def wait_for_the_bell(table: Table, feed: Feed, bell: Bell) -> TextReply:
    """Wait until the countdown rings or ends, and say which it did. Ctrl-C cancels it."""
    countdown = table.clock.read().countdown
    try:
        while True:
            feed.news()
            phase, left = bell.reading()
            due = bell.ring_if_due()
            if due and due.is_alarm:
                output.ring_bell()
                return bell_reply(due, table)
            if due:
                output.note(due.text)
            if phase not in ("running", "paused"):
                return _why_it_ended(feed, countdown)
            state = "paused" if phase == "paused" else "left"
            output.overwrite_line(f"{in_minutes(left)} {state}; Ctrl-C cancels")
            time.sleep(POLL_SECONDS if phase == "paused" else min(left, POLL_SECONDS))
    except KeyboardInterrupt:
        with suppress(StorageError):
            table.clock.change(lambda running, game, at: running.cancelled())
        raise
    finally:
        output.overwrite_line("")


def bell_reply(due: Notice, table: Table) -> TextReply:
    """The bell's notice where no preview is on screen, so it says what timeup would do."""
    if not due.is_alarm:
        return notice(due.text)
    preview = table.preview("timeup")
    what = what_timeup_would_do(preview) if isinstance(preview, Effect) else preview.text
    return notice(f"{due.text} {what}", is_alarm=True)


def _why_it_ended(feed: Feed, countdown: Countdown | None) -> TextReply:
    feed.news()  # the entry that ended it is saved before the clock is
    try:
        if countdown:
            require_running(feed.saved.game, countdown.period)
    except PeriodOverError as over:
        return notice(str(over))
    return notice("The clock was cancelled.")
