"""The commands that correct a game, or change who is at the table."""

from typing import Annotated

import typer

from scorekeeper.cli.entries import enter
from scorekeeper.cli.options import words_argument
from scorekeeper.notation.names import require_printable

Steps = Annotated[int, typer.Argument(metavar="[STEPS]", min=1, hidden=True)]


def undo(ctx: typer.Context, steps: Steps = 1) -> None:
    """Take back the last entry, or the last few.

    Example: yacht undo
    """
    enter(ctx, "undo", [str(steps)])


def redo(ctx: typer.Context, steps: Steps = 1) -> None:
    """Bring back what undo took away.

    Example: yacht redo
    """
    enter(ctx, "redo", [str(steps)])


def fix(
    ctx: typer.Context,
    words: Annotated[list[str], words_argument("PLAYER CATEGORY")],
    dice: Annotated[
        str | None, typer.Option("--dice", metavar="DICE", help="The right final dice.")
    ] = None,
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="CATEGORY", help="The right box; swaps if it is filled."),
    ] = None,
    called: Annotated[bool, typer.Option("--called", help="The turn was called.")] = False,
    not_called: Annotated[bool, typer.Option("--not-called", help="It was not.")] = False,
) -> None:
    """Correct any earlier turn, even after the game has ended.

    Examples:
      yacht fix Ann fours --dice 44442
      yacht fix Ann fours --to choice
    """
    given = {"--dice": dice, "--to": to}
    options = [part for pair in given.items() if pair[1] is not None for part in map(str, pair)]
    enter(ctx, "fix", [*words, *options, *["--called"] * called, *["--not-called"] * not_called])


def join(ctx: typer.Context, words: Annotated[list[str], words_argument("NAME")]) -> None:
    """Seat a latecomer, or a player who left, to catch up.

    Example: yacht join Cy
    """
    require_printable(" ".join(words))
    enter(ctx, "join", words)


def leave(ctx: typer.Context, words: Annotated[list[str], words_argument("PLAYER")]) -> None:
    """Let a player leave; their card is kept.

    Example: yacht leave Bob
    """
    enter(ctx, "leave", words)


def rename(ctx: typer.Context, words: Annotated[list[str], words_argument("PLAYER NAME")]) -> None:
    """Change a player's name.

    Example: yacht rename Ann Annie
    """
    require_printable(" ".join(words))
    enter(ctx, "rename", words)
