"""The commands that list, switch, remove and add up saved games."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer
from rich.text import Text

from scorekeeper import table
from scorekeeper.cli import output
from scorekeeper.cli.options import Json, OnePlayer
from scorekeeper.cli.progress import tracked
from scorekeeper.cli.session import session_of
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.notation.names import read_player
from scorekeeper.notation.words import argument_words
from scorekeeper.phrases import quoted
from scorekeeper.records.history import listing_report, listings
from scorekeeper.records.stats import Record, record_report, tally
from scorekeeper.store.documents import Listing, listing_of
from scorekeeper.store.folder import Folder
from scorekeeper.views.records import games_lines, one_line, player_lines, stats_lines
from scorekeeper.views.standings import whats_next

GameId = Annotated[int, typer.Argument(metavar="ID", hidden=True)]


def _every_game(folder: Folder) -> Iterator[Listing]:
    return listings(folder, tracked(folder.numbers(), "Reading games"), output.note)


def games(ctx: typer.Context, json: Json = False) -> None:
    """List the saved games.

    Example: yacht games
    """
    folder = session_of(ctx).folder
    if json:
        output.show_json([listing_report(listing) for listing in _every_game(folder)])
    else:
        output.show(games_lines(_every_game(folder), folder.marked_current(), output.width()))


def resume(ctx: typer.Context, number: GameId) -> None:
    """Make a saved game the current one.

    Example: yacht resume 1
    """
    session = session_of(ctx)
    saved = table.resume(session.folder, number)
    session.switch_to(number)
    resumed = Text(f"Game {number} is current: {one_line(listing_of(saved))}.")
    output.confirm([resumed] if session.at_prompt else [resumed, whats_next(saved.game)])


def delete(
    ctx: typer.Context,
    number: GameId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Remove a saved game for good.

    Example: yacht delete 1 --yes
    """
    session = session_of(ctx)
    session.folder.require(number)
    try:
        about = one_line(session.folder.listing(number))
    except StorageError:
        about = "which cannot be read"
    if not yes and (session.at_prompt or not _agrees(f"Delete game {number} ({about})?")):
        raise YachtError(f"Game {number} is kept; delete {number} --yes removes it for good.")
    session.folder.delete(number)
    output.confirm([Text(f"Deleted game {number} ({about}).")])


def _agrees(question: str) -> bool:
    output.note(f"{question} Type y to delete it.")
    answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
    return answer.strip().lower() in (b"y", b"yes")


def stats(ctx: typer.Context, words: OnePlayer = None, json: Json = False) -> None:
    """Show records over finished games, for everyone or one player.

    Examples:
      yacht stats
      yacht stats Ann
    """
    who = " ".join(" ".join(words).split()) if words else None
    records = tally(_every_game(session_of(ctx).folder), details_for=who)
    if who is not None:
        records = _records_of(who, records)
    if json:
        output.show_json([record_report(record, detailed=bool(who)) for record in records])
    else:
        output.show((player_lines if who else stats_lines)(records, output.width()))


def _records_of(who: str, records: list[Record]) -> list[Record]:
    if not records:
        raise YachtError(f"No game is finished yet, so {quoted(who)} has no record.")
    names = list({name_key(record.name): record.name for record in records}.values())
    key = name_key(names[read_player(argument_words([who]), names)])
    return [record for record in records if name_key(record.name) == key]
