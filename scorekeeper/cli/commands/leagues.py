"""The commands that add up the saved games: the league table, the records and the statistics."""

import typer

from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import session_of
from scorekeeper.cli.commands.files import file_reply
from scorekeeper.cli.registry import Slot, Topic, command
from scorekeeper.cli.replies import Json, Reply, report
from scorekeeper.files import json_shapes
from scorekeeper.files.exporting import print_records, print_tally
from scorekeeper.records.book import record_books
from scorekeeper.records.evenings import tally_selection
from scorekeeper.records.ranking import read_ranking
from scorekeeper.records.selection import read_selection, within_period
from scorekeeper.records.stats import statistics_of
from scorekeeper.terminal.reports.book import book_lines
from scorekeeper.terminal.reports.records import statistics_lines
from scorekeeper.terminal.reports.tally import tally_lines


@command(
    Topic.RECORDS,
    "[YEAR|MONTH]",
    examples=[
        *("tally", "tally 2026 --by points", "tally --points 10,6,3 --best 20"),
        *("tally --since 2026 --by average --min-games 2", "tally --all -o season.html"),
    ],
)
def tally(
    ctx: typer.Context,
    period: options.Period = None,
    since: options.Since = None,
    until: options.Until = None,
    occasion: options.OfOccasion = None,
    numbers: options.Numbers = None,
    is_all: options.All = False,
    by: options.RankedBy = None,
    scale: options.Scale = None,
    best: options.Best = None,
    min_games: options.MinGames = None,
    file: options.Output = None,
    force: options.Force = False,
    opens: options.Open = False,
    as_json: options.Json = False,
) -> Reply:
    """Add up several games: who won the evening, or the league.

    Unless you select others, the games are those of the current game's event or, if it has none,
    of its evening. Place points are 1 for playing, 1 for each rival beaten and a half for each who
    is level.
    """
    if scale and period and all(word.isdecimal() and len(word) < 4 for word in period):
        scale, period = " ".join([scale, *period]), []  # --points 10 6 3
    session, ranking = session_of(ctx), read_ranking(by, scale, best, min_games)
    selection = within_period(read_selection(since, until, occasion, numbers, is_all), period or [])
    if _wants_a_page(file, opens, as_json):
        return file_reply(print_tally(session, selection, ranking, file, force, opens))
    found = tally_selection(session, selection, ranking)
    if as_json:
        return Json(json_shapes.tally_shape(found))
    return report(lambda width: tally_lines(found, width))


@command(
    Topic.RECORDS, "[YEAR|MONTH]", examples=["records", "records 2026", "records -o records.html"]
)
def records(
    ctx: typer.Context,
    period: options.Period = None,
    since: options.Since = None,
    until: options.Until = None,
    occasion: options.OfOccasion = None,
    numbers: options.Numbers = None,
    is_all: options.All = False,
    file: options.Output = None,
    force: options.Force = False,
    opens: options.Open = False,
    as_json: options.Json = False,
) -> Reply:
    """Show the record book: best totals, runs of wins and more.

    Each rule set has its own. It is of every game, unless you select some.
    """
    session = session_of(ctx)
    selection = within_period(read_selection(since, until, occasion, numbers, is_all), period or [])
    if _wants_a_page(file, opens, as_json):
        return file_reply(print_records(session, selection, file, force, opens))
    found = record_books(session, selection)
    if as_json:
        return Json([json_shapes.book_shape(book) for book in found.books])
    return report(lambda width: book_lines(found, width))


def _wants_a_page(file: str | None, opens: bool, as_json: bool) -> bool:
    wants_one = file is not None or opens
    if wants_one and as_json:
        raise typer.BadParameter("a page is not JSON; leave out one of them.", param_hint="--json")
    return wants_one


@command(
    Topic.RECORDS,
    "[PLAYER] [YEAR|MONTH]",
    examples=["stats", "stats Ann", "stats 2026"],
    slots=[Slot.PLAYER],
)
def stats(
    ctx: typer.Context,
    words: options.OnePlayer = None,
    since: options.Since = None,
    until: options.Until = None,
    occasion: options.OfOccasion = None,
    numbers: options.Numbers = None,
    is_all: options.All = False,
    as_json: options.Json = False,
) -> Reply:
    """Show games, wins and averages, for all or one player."""
    selection = read_selection(since, until, occasion, numbers, is_all)
    found = statistics_of(session_of(ctx), words or [], selection)
    if as_json:
        return Json([json_shapes.record_shape(each, found.of_one_player) for each in found.records])
    return report(lambda width: statistics_lines(found, width))
