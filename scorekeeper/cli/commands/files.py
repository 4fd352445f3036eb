"""The commands that read games from files, and write them to files."""

from typing import Annotated, Literal

import typer
from rich.text import Text

from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import (
    follow_current_game,
    is_in_a_terminal,
    live_sitting,
    session_of,
    sitting_of,
)
from scorekeeper.cli.commands.options import argument, option
from scorekeeper.cli.registry import Topic, command
from scorekeeper.cli.replies import Json, Reply, confirmation, report
from scorekeeper.engine.summary import summarise
from scorekeeper.files.destinations import Exported, FileContents, Printed
from scorekeeper.files.exporting import Format, export_games, open_sheet, print_records, print_tally
from scorekeeper.files.incoming import Blank
from scorekeeper.phrases import visible
from scorekeeper.records.ranking import BY_WINS, read_ranking
from scorekeeper.records.selection import read_selection
from scorekeeper.terminal.filing import imported, printed
from scorekeeper.terminal.reports.game import full_overview
from scorekeeper.terminal.widgets.text import stacked

BlankOption = Annotated[
    Blank | None,
    option("--blank", "zero|open", "What an empty box in a spreadsheet is.", case_sensitive=False),
]
SoloOption = Annotated[
    bool, option("--solo", "", "A lone card among shared games was played alone.")
]


@command(Topic.FILES, "FILE", examples=["replay game.txt", "replay scores.csv --rules yahtzee"])
def replay(
    ctx: typer.Context,
    file: Annotated[str, argument("FILE")],
    rules: options.Rules = None,
    settings: options.Set = None,
    blank: BlankOption = None,
    takes_solo: SoloOption = False,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> Reply:
    """Score a transcript or a spreadsheet; nothing is saved."""
    from scorekeeper.files import importing  # with the spreadsheet reader

    session = session_of(ctx, encoding)
    reading = importing.how_to_read(session, rules, settings or [], blank, takes_solo=takes_solo)
    games = importing.replay(session, file, reading)
    if as_json:
        summaries = [summarise(game) for game in games]
        return Json(summaries[0] if len(games) == 1 else summaries)
    return report(lambda width: stacked([full_overview(game, None, width) for game in games]))


@command(
    Topic.FILES,
    "FILE...",
    name="import",
    examples=["import game.txt", "import scores.csv --rules yahtzee --event Cabin"],
)
def import_(
    ctx: typer.Context,
    files: Annotated[list[str], argument("FILE")],
    rules: options.Rules = None,
    settings: options.Set = None,
    blank: BlankOption = None,
    encoding: options.Encoding = None,
    takes_solo: SoloOption = False,
    day: options.Day = None,
    day_if_undated: Annotated[
        str | None, option("--undated", "DATE", "The date of only those games that have none.")
    ] = None,
    occasion: options.Occasion = None,
    twins: options.TwinsOption = None,
    takes_new_names: Annotated[
        bool, option("--new-names", "", "A name that is like a regular's is another player.")
    ] = False,
    skips_refused: Annotated[
        bool, option("--skip-refused", "", "Save the other games, if some are refused.")
    ] = False,
) -> Reply:
    """Save transcripts or spreadsheets as games.

    Every game is checked first, and if any is refused, none is saved. The last one saved becomes
    current, and none is saved twice. A spreadsheet (.csv, .tsv or .xlsx) has a row for each box
    and a column for each player, or the other way round, or only the totals. A copy of a saved
    game can be imported too.
    """
    from scorekeeper.files import importing  # with the spreadsheet reader

    session, sitting = session_of(ctx, encoding), sitting_of(ctx)
    reading = importing.how_to_read(
        session, rules, settings or [], blank, day, occasion, day_if_undated, takes_solo
    )
    live = live_sitting(ctx)
    is_attended = live is not None or is_in_a_terminal(ctx)
    done = importing.import_games(
        session, files, reading, twins, skips_refused, is_attended, takes_new_names
    )
    stays_with = live.table.number if live else None
    if done.current and stays_with is None:  # the players expect their next entry in their game
        follow_current_game(ctx, done.current)
    if sitting:
        sitting.reload()  # its own game may have been replaced
    if sitting and stays_with not in (None, done.current):
        sitting.saved_elsewhere = done.current
    return confirmation(imported(done, stays_with))


@command(
    Topic.FILES,
    examples=[
        *("export -o night.html", "export --open", "export -o night.csv"),
        *("export --all -o all.xlsx", "export --chances -o story.html"),
    ],
)
def export(
    ctx: typer.Context,
    kind: Annotated[
        Format | None,
        option(
            "--format",
            "KIND",
            "transcript, csv, xlsx, json or html; or the ending says.",
            case_sensitive=False,
        ),
    ] = None,
    file: options.Output = None,
    force: options.Force = False,
    opens: options.Open = False,
    chances: options.Chances = False,
    since: options.Since = None,
    until: options.Until = None,
    occasion: options.OfOccasion = None,
    numbers: options.Numbers = None,
    is_all: options.All = False,
) -> Reply:
    """Write a transcript, spreadsheet, JSON or printable sheet.

    It is the current game or, in csv, xlsx or json, all the games that you select.
    """
    selection = read_selection(since, until, occasion, numbers, is_all)
    action = open_sheet if opens else export_games
    return file_reply(action(session_of(ctx), selection, kind, file, force, chances))


@command(
    Topic.FILES,
    "[tally|records]",
    name="print",
    examples=["print", "print -o night.html", "print tally"],
)
def print_(
    ctx: typer.Context,
    what: Annotated[
        Literal["sheet", "tally", "records"], argument("WHAT", case_sensitive=False)
    ] = "sheet",
    file: options.Output = None,
    force: options.Force = False,
    chances: options.Chances = False,
    by: options.RankedBy = None,
    scale: options.Scale = None,
    best: options.Best = None,
    min_games: options.MinGames = None,
) -> Reply:
    """Write the printable sheet, and open it in the browser.

    print tally does the same with the evening's tally, and print records with the record book.
    For other games, give tally or records a selection and --open.
    """
    if what != "sheet" and chances:
        raise typer.BadParameter("only a game's sheet has them.", param_hint="--chances")
    ranking = read_ranking(by, scale, best, min_games)
    if what != "tally" and ranking != BY_WINS:
        raise typer.BadParameter("only print tally ranks the players.")
    if what == "tally":
        return file_reply(print_tally(session_of(ctx), None, ranking, file, force, opens=True))
    if what == "records":
        return file_reply(print_records(session_of(ctx), None, file, force, opens=True))
    return file_reply(open_sheet(session_of(ctx), None, None, file, force, chances))


def file_reply(made: Exported | Printed | FileContents) -> Reply:
    """Confirm a file that was written, or give the contents that had no file to go to."""
    if isinstance(made, Exported):
        return confirmation([Text(f"Wrote {made.what} to {visible(made.file)} ({made.format}).")])
    if isinstance(made, Printed):
        return confirmation(printed(*made), stays_under_card=True)
    return made
