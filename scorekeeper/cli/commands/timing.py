"""The commands that run the clock."""

from typing import Annotated

import typer

from scorekeeper.cli import output
from scorekeeper.cli.commands.context import sitting_of, table_of
from scorekeeper.cli.commands.options import argument
from scorekeeper.cli.registry import Topic, command
from scorekeeper.cli.replies import Reply, notice
from scorekeeper.cli.waiting import wait_for_the_bell
from scorekeeper.errors import MalformedError
from scorekeeper.table.bell import Bell
from scorekeeper.table.clock import read_seconds


@command(Topic.SCORE, "[SECONDS|on|off]", examples=["timer 30"])
def timer(ctx: typer.Context, order: Annotated[str, argument("SECONDS")] = "") -> Reply:
    """Run the clock on this round, and ring when time is up.

    It runs for 45 seconds unless told otherwise, and stops if the round ends first. The bell means
    hands off the dice, and records nothing: finish typing, then call time with timeup or, at the
    prompt, Enter on an empty line. timer on runs it every round, until timer off.
    """
    order = order.casefold()
    try:
        starts_a_countdown = read_seconds(order) is not None or not order
    except MalformedError as error:
        raise typer.BadParameter(str(error), param_hint="SECONDS") from None
    if sitting_of(ctx) or not starts_a_countdown:
        return notice(*table_of(ctx).clock.obey(order))
    table = table_of(ctx)
    feed = table.feed()
    bell = Bell(table.clock, feed, can_restart=False)
    output.note(table.clock.obey(order).text)
    return wait_for_the_bell(table, feed, bell)


@command(Topic.SCORE, examples=["pause"])
def pause(ctx: typer.Context) -> Reply:
    """Pause the clock, or restart it; so does Ctrl-T."""
    return notice(*table_of(ctx).clock.obey("pause"))


@command(Topic.SCORE, examples=["cancel"])
def cancel(ctx: typer.Context) -> Reply:
    """Stop the clock for this round."""
    return notice(*table_of(ctx).clock.obey("cancel"))
