"""Arguments and options that several commands share."""

from typing import Annotated, Any

import typer

from scorekeeper.cli.session import Session
from scorekeeper.errors import YachtError

DEFAULT_SECONDS = 45.0
LONGEST_TIMER = 3600


def _complete_entry(ctx: typer.Context, incomplete: str) -> list[str]:
    from scorekeeper.notation.completing import complete

    where = ctx.find_root().params
    line = " ".join([ctx.info_name or "", *(ctx.params.get("words") or ()), incomplete])
    try:
        return complete(line, Session(where["home"], where["game"]).load_game()).options
    except YachtError:
        return []


def words_argument(metavar: str, about: str = "") -> Any:
    """All of a command's arguments, for the entry parser to read."""
    return typer.Argument(
        metavar=metavar, help=about, hidden=not about, autocompletion=_complete_entry
    )


def check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= LONGEST_TIMER:
        raise typer.BadParameter(f"give more than 0 seconds, and at most {LONGEST_TIMER}.")
    return seconds


Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
OnePlayer = Annotated[list[str] | None, words_argument("[PLAYER]")]
RulesOption = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME|FILE.toml", help="calls, classic, yacht-dice or a file."),
]
