"""The command that counts a round down."""

import time
from typing import Annotated

import typer
from rich.text import Text

from scorekeeper import table
from scorekeeper.cli import output
from scorekeeper.cli.countdown import Countdown
from scorekeeper.cli.following import POLL_SECONDS, Follower
from scorekeeper.cli.options import DEFAULT_SECONDS, check_seconds
from scorekeeper.cli.session import session_of
from scorekeeper.engine.time_limit import (
    PeriodOverError,
    period_to_time,
    require_running,
)
from scorekeeper.views.entries import full_confirmation


def timer(
    ctx: typer.Context,
    seconds: Annotated[
        float, typer.Argument(metavar="[SECONDS]", callback=check_seconds, hidden=True)
    ] = DEFAULT_SECONDS,
) -> None:
    """Count this round down, then call time.

    It runs for 45 seconds unless told otherwise, and stops if the round ends first. Ctrl-C cancels.

    Example: yacht timer 30
    """
    session = session_of(ctx)
    follower = Follower(session.folder, session.number())
    clock = Countdown(seconds, period_to_time(follower.game))
    output.note(f"Round {clock.period.round}: {clock}.")
    try:
        _count_down(clock, follower)
        change = table.call_time(session.folder, follower.saved.number, clock.period)
    except PeriodOverError as over:
        output.show([Text(str(over))])
    else:
        output.ring_bell()
        output.confirm(full_confirmation(change, output.width()))


def _count_down(clock: Countdown, follower: Follower) -> None:
    try:
        while clock.left:
            output.overwrite_line(f"{clock}; Ctrl-C cancels")
            time.sleep(min(clock.left, POLL_SECONDS))
            follower.news()
            require_running(follower.game, clock.period)
    finally:
        output.overwrite_line("")
