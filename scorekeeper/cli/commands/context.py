"""What a command runs in: its session, its table and, at the prompt, its sitting."""

import os
import sys
from typing import TYPE_CHECKING

import typer

from scorekeeper.cli import output, streams
from scorekeeper.cli.listeners import ErrorStreamListener
from scorekeeper.notation.text_files import read_encoding
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.store.homes import chosen_home, default_home
from scorekeeper.table.table import Table

if TYPE_CHECKING:
    from scorekeeper.cli.prompt.sitting import Sitting


def sitting_of(ctx: typer.Context) -> "Sitting | None":
    """The prompt that the command was typed at. None in a shell."""
    sitting: Sitting | None = ctx.obj
    return sitting


def live_sitting(ctx: typer.Context) -> "Sitting | None":
    """The prompt, if a person is typing at it."""
    sitting = sitting_of(ctx)
    return sitting if sitting and sitting.is_live else None


def is_in_a_terminal(ctx: typer.Context) -> bool:
    """Whether a person has typed the command in a shell."""
    return sitting_of(ctx) is None and streams.is_terminal(sys.stdin)


def session_of(ctx: typer.Context, encoding: str | None = None) -> Session:
    """The prompt's session or, in a shell, one for --home and --game."""
    if sitting := sitting_of(ctx):
        session = sitting.session
    else:
        home, game = ctx.find_root().params["home"], ctx.find_root().params["game"]
        folder = Folder(chosen_home(home) if home else default_home())
        session = Session(folder, ErrorStreamListener(), game, is_default_home=not home)
    if encoding is None:
        return session
    return session._replace(reader=session.reader._replace(encoding=read_encoding(encoding)))


def table_of(ctx: typer.Context) -> Table:
    if sitting := sitting_of(ctx):
        return sitting.table
    session = session_of(ctx)
    return Table(session.folder, session.number())


def agrees(question: str) -> bool:
    """Ask in a shell. Anything but y or yes is a no."""
    output.note(question)
    try:
        answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
    except OSError:
        return False
    return answer.strip().lower() in (b"y", b"yes")


def follow_current_game(ctx: typer.Context, number: int, is_new: bool = False) -> None:
    """Take the prompt to a game that has become current, or tell a shell that will not go."""
    if sitting := sitting_of(ctx):
        sitting.move_to(number, is_new)
    elif os.environ.get("YACHT_GAME", "") not in ("", str(number)):
        output.note(f"YACHT_GAME is set, so commands go to game {number} only once it says so.")
