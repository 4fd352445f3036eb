"""The commands that list and file the saved games."""

from typing import Annotated

import typer
from rich.text import Text

from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import (
    agrees,
    follow_current_game,
    session_of,
    sitting_of,
    table_of,
)
from scorekeeper.cli.commands.options import argument, option
from scorekeeper.cli.prompt.typed_commands import QuitError
from scorekeeper.cli.registry import Slot, Topic, command
from scorekeeper.cli.replies import Json, Reply, confirmation, notice, report
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files import json_shapes
from scorekeeper.files.destinations import remove_pages
from scorekeeper.phrases import in_one_phrase
from scorekeeper.records import editing
from scorekeeper.records.games import delete_game, list_games, outline_if_readable, resume_game
from scorekeeper.records.people import merge_names, unmerge
from scorekeeper.records.selection import read_selection, within_period
from scorekeeper.store.merges import read_merges
from scorekeeper.terminal.filing import edited, in_a_line, resumed
from scorekeeper.terminal.reports.records import game_list_lines, merges_lines
from scorekeeper.terminal.standings import whats_next


@command(Topic.RECORDS, "[YEAR|MONTH]", examples=["games", "games 2026-12"])
def games(
    ctx: typer.Context,
    period: options.Period = None,
    since: options.Since = None,
    until: options.Until = None,
    occasion: options.OfOccasion = None,
    numbers: options.Numbers = None,
    is_all: options.All = False,
    as_json: options.Json = False,
) -> Reply:
    """List the saved games, with their totals."""
    selection = read_selection(since, until, occasion, numbers, is_all)
    found = list_games(session_of(ctx), within_period(selection, period or []))
    if as_json:
        return Json([json_shapes.game_shape(game) for game in found.games])
    return report(lambda width: game_list_lines(found, width))


@command(
    Topic.RECORDS,
    "[IDS]",
    examples=["edit --set yacht=100", "edit --event Cabin", "edit 1-2 --date 2026-12-18"],
)
def edit(
    ctx: typer.Context,
    which: Annotated[list[str] | None, argument("IDS")] = None,
    day: options.Day = None,
    occasion: options.Occasion = None,
    no_occasion: options.NoOccasion = False,
    rules: options.Rules = None,
    settings: options.Set = None,
    encoding: options.Encoding = None,
) -> Reply:
    """Change the rules, date or event of this game, or of others.

    --rules and --set score every turn again, unless one is then illegal or unsure.
    """
    if occasion and no_occasion:
        raise MalformedError("Give --event or --no-event, not both.")
    sitting = sitting_of(ctx)
    if sitting and sitting.saved_elsewhere and not which:
        raise MalformedError(
            f"Give the game's number: edit {sitting.saved_elsewhere} for the one just saved, or "
            f"edit {sitting.table.number} for this table's."
        )
    occasion = "" if no_occasion else occasion
    edits = editing.edit(
        session_of(ctx, encoding), which or [], day, occasion, rules, settings or []
    )
    if sitting:
        sitting.reload()  # or it would come again as news
    lines = [line for each in edits for line in edited(each)]
    return confirmation(lines, stays_under_card=len(edits) == 1)


@command(
    Topic.RECORDS,
    "[PERSON PERSON]",
    examples=["merge Zoe Zoë", "merge --undo Bobby", "merge"],
    slots=[Slot.PEOPLE],
)
def merge(
    ctx: typer.Context,
    names: Annotated[list[str] | None, argument("PERSON")] = None,
    is_undo: Annotated[bool, option("--undo", "", "Count this name on its own again.")] = False,
) -> Reply:
    """Count one name as another in statistics and tallies.

    No game is rewritten. On its own, it lists the merged names.
    """
    session = session_of(ctx)
    if is_undo:
        name, _ = unmerge(session, in_one_phrase(names or []))
        now = "on their own again"
    elif names:
        name, into = merge_names(session, names)
        now = f"as {into} in statistics and tallies"
    else:
        merges = read_merges(session.folder)
        return report(lambda width: merges_lines(merges, width))
    return confirmation([Text(f"{name} now counts {now}. No game is changed.")])


@command(Topic.RECORDS, "ID", examples=["resume 1"])
def resume(ctx: typer.Context, number: Annotated[int | None, argument("ID")] = None) -> Reply:
    """Make a saved game the current one.

    At the prompt, resume on its own restarts a paused clock.
    """
    if number is None and sitting_of(ctx):
        return notice(*table_of(ctx).clock.obey("resume"))
    if number is None:
        ctx.fail("Missing argument 'ID'.")
    saved = resume_game(session_of(ctx), number)
    follow_current_game(ctx, number)
    if sitting_of(ctx):
        return confirmation([resumed(saved)])
    return confirmation([resumed(saved), whats_next(saved.game)])


@command(Topic.RECORDS, "ID", examples=["delete 1", "delete 1 --yes"])
def delete(
    ctx: typer.Context,
    number: Annotated[int, argument("ID")],
    yes: Annotated[bool, option("--yes -y", "", "Do not ask first.")] = False,
) -> Reply:
    """Remove a saved game for good."""
    session, sitting = session_of(ctx), sitting_of(ctx)
    outline = outline_if_readable(session.folder, number)
    question = f"Delete game {number} ({in_a_line(outline)})? Type y to delete it."
    if not yes and (sitting or not agrees(question)):
        raise YachtError(f"Game {number} is kept; delete {number} --yes removes it for good.")
    delete_game(session.folder, number)
    remove_pages(session, number)
    lines = [Text(f"Deleted game {number} ({in_a_line(outline)}).")]
    if sitting and sitting.table.number == number:
        if sitting.is_live:  # a script may go on to start another game
            closed = Text("That closes the table; yacht play opens another.")
            sitting.deleted = confirmation([*lines, closed])
            raise QuitError
        sitting.deleted = confirmation(lines)
    return confirmation(lines)
