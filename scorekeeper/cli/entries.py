"""The commands that keep score."""

from typing import Annotated

import typer

from scorekeeper import table
from scorekeeper.cli import output
from scorekeeper.cli.options import words_argument
from scorekeeper.cli.session import session_of
from scorekeeper.notation.lines import read_entry
from scorekeeper.notation.words import argument_words
from scorekeeper.views.entries import full_confirmation


def enter(ctx: typer.Context, verb: str, arguments: list[str] | None) -> None:
    session, words = session_of(ctx), argument_words(arguments or [])
    change = table.enter(session.folder, session.number(), lambda g: read_entry(verb, words, g))
    output.confirm(full_confirmation(change, output.width()))


def call(
    ctx: typer.Context, words: Annotated[list[str], words_argument("[PLAYER] CATEGORY")]
) -> None:
    """Call a box before the first throw, for double points.

    Example: yacht call Ann sixes
    """
    enter(ctx, "call", words)


def throw(ctx: typer.Context, words: Annotated[list[str], words_argument("[PLAYER] DICE")]) -> None:
    """Record a throw, and see what each open box would pay.

    Examples:
      yacht throw Ann 44426
      yacht throw Ann 444+25    kept 4 4 4, then threw 2 and 5
    """
    enter(ctx, "throw", words)


def score(
    ctx: typer.Context,
    words: Annotated[list[str] | None, words_argument("[PLAYER] [DICE] [CATEGORY]")] = None,
) -> None:
    """End a turn by filling a box.

    Without a player, it is whoever is up; without dice, the last throw; without a box, the call.

    Examples:
      yacht score Ann 44441 fours
      yacht score 22555 fh
    """
    enter(ctx, "score", words)


def tiebreak(
    ctx: typer.Context, words: Annotated[list[str], words_argument("PLAYER DIE [PLAYER DIE]...")]
) -> None:
    """Record tie-break dice, together or one at a time.

    Example: yacht tiebreak Ann 5 Bob 3
    """
    enter(ctx, "tiebreak", words)


def timeup(ctx: typer.Context) -> None:
    """Call time on this round at once.

    Recorded dice go in the called box, or the one that pays most. A player with no dice yet has
    the next ones placed in the same way.

    Example: yacht timeup
    """
    enter(ctx, "timeup", [])
