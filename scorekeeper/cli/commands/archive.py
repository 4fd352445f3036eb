"""The commands that keep records."""

import sys
from typing import Annotated

import typer

from scorekeeper.actions import archive, starting, transfer
from scorekeeper.actions.replies import ImportStoppedError
from scorekeeper.cli import output
from scorekeeper.cli.commands.shared import (
    Encoding,
    GameNumber,
    JsonSwitch,
    OnePlayer,
    argument,
    option,
    session_of,
    show,
    show_switch,
    verb,
)
from scorekeeper.exchange.formats import Format
from scorekeeper.notation import flags
from scorekeeper.records.history import Outline
from scorekeeper.views.filing import in_a_line

app = typer.Typer()


@app.command(**verb("games"))
def games(ctx: typer.Context, json: JsonSwitch = False) -> None:
    show(archive.games(session_of(ctx)), json)


@app.command(**verb("resume"))
def resume(ctx: typer.Context, number: GameNumber) -> None:
    session = session_of(ctx)
    show_switch(session, starting.resume(session, number))


@app.command(**verb("delete"))
def delete(
    ctx: typer.Context, number: GameNumber, yes: Annotated[bool, option(flags.YES)] = False
) -> None:
    show(archive.delete(session_of(ctx), number, lambda game: yes or _agrees(number, game)))


def _agrees(number: int, game: Outline | None) -> bool:
    output.note(f"Delete game {number} ({in_a_line(game)})? Type y to delete it.")
    try:
        answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
    except OSError:
        return False
    return answer.strip().lower() in (b"y", b"yes")


@app.command(**verb("stats"))
def stats(ctx: typer.Context, words: OnePlayer = None, json: JsonSwitch = False) -> None:
    show(archive.stats(session_of(ctx), words or []), json)


@app.command(**verb("replay"))
def replay(
    ctx: typer.Context,
    file: Annotated[str, argument("FILE")],
    json: JsonSwitch = False,
    encoding: Encoding = None,
) -> None:
    show(transfer.replay(session_of(ctx, encoding), file), json)


@app.command(**verb("import"))
def import_games(
    ctx: typer.Context, files: Annotated[list[str], argument("FILE")], encoding: Encoding = None
) -> None:
    session = session_of(ctx, encoding)
    try:
        show_switch(session, transfer.import_games(session, files))
    except ImportStoppedError as stopped:
        show(stopped.so_far)
        raise


@app.command(**verb("export"))
def export(
    ctx: typer.Context,
    kind: Annotated[Format | None, option(flags.FORMAT, case_sensitive=False)] = None,
    file: Annotated[str | None, option(flags.OUTPUT)] = None,
    force: Annotated[bool, option(flags.FORCE)] = False,
    opens: Annotated[bool, option(flags.OPEN)] = False,
) -> None:
    action = transfer.open_sheet if opens else transfer.export
    show(action(session_of(ctx), kind=kind, file=file, force=force))
