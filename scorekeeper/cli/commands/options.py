"""Declaring flags and arguments, and those that several commands take."""

from contextlib import suppress
from typing import Annotated, Any

import typer

from scorekeeper.cli.commands.context import session_of
from scorekeeper.cli.completion import complete_in_shell
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import YachtError
from scorekeeper.files.incoming import Twins
from scorekeeper.records.ranking import By


def option(flag: str, value: str, meaning: str, **details: Any) -> Any:
    """A flag, or two names for one with a space between. A switch has no `value`."""

    def complete_value(ctx: typer.Context, incomplete: str) -> list[str]:
        command = COMMANDS.get(ctx.info_name or "")
        with suppress(YachtError):
            if command and flag in command.flag_slots:
                return complete_in_shell(session_of(ctx), command, [flag], incomplete)
        return []

    if value:
        details.update(metavar=value, autocompletion=complete_value)
    return typer.Option(*flag.split(), help=meaning, show_default=False, **details)


def argument(name: str, **details: Any) -> Any:
    """A command's own words. The name is for usage errors, and a shell's Tab completes them."""
    return typer.Argument(metavar=name, hidden=True, autocompletion=_complete, **details)


def _complete(ctx: typer.Context, incomplete: str) -> list[str]:
    command = COMMANDS[ctx.info_name or ""]
    given = [each for each in ctx.command.params if each.param_type_name == "argument"]
    with suppress(YachtError):
        if command.slots:
            words = ctx.params.get(given[0].name or "") or []
            return complete_in_shell(session_of(ctx), command, words, incomplete)
    return []


Json = Annotated[bool, option("--json", "", "Print JSON, for scripts.")]
Rules = Annotated[
    str | None, option("--rules", "NAME|FILE", f"{', '.join(RULE_SETS)} or a .toml file.")
]
Set = Annotated[
    list[str] | None, option("--set", "KEY=VALUE", "Change one setting; may be repeated.")
]
Encoding = Annotated[
    str | None, option("--encoding", "NAME", "For text that is not Unicode, such as cp1251.")
]
Day = Annotated[str | None, option("--date", "DATE", "The day it was played, such as 2026-12-18.")]
Occasion = Annotated[
    str | None, option("--event", "NAME", "File it under a night, holiday or league.")
]
NoOccasion = Annotated[bool, option("--no-event", "", "File it under no event.")]
First = Annotated[str | None, option("--first", "NAME", "Turn the seats so this player is first.")]
Shuffle = Annotated[bool, option("--shuffle", "", "Seat the players in random order.")]
TwinsOption = Annotated[
    Twins | None,
    option(
        "--twins",
        "replace|add",
        "What to do with a game that is nearly a saved one.",
        case_sensitive=False,
    ),
]
Period = Annotated[list[str] | None, argument("YEAR|MONTH")]
Since = Annotated[str | None, option("--since", "DATE", "Games from this day, month or year on.")]
Until = Annotated[
    str | None, option("--until", "DATE", "Games up to the end of this day, month or year.")
]
OfOccasion = Annotated[str | None, option("--event", "NAME", "Games filed under this event.")]
Numbers = Annotated[str | None, option("--games", "2-5,8", "Games by number.")]
All = Annotated[bool, option("--all", "", "Every game.")]
RankedBy = Annotated[
    By | None,
    option(
        "--by",
        "WHAT",
        "wins (then the sum; the default), points, total or average.",
        case_sensitive=False,
    ),
]
Scale = Annotated[str | None, option("--points", "10,6,3", "Place points on a scale of your own.")]
Best = Annotated[int | None, option("--best", "N", "Count each player's N best games.")]
MinGames = Annotated[int | None, option("--min-games", "N", "Give no place for fewer games.")]
Output = Annotated[str | None, option("--output -o", "FILE", "Where to write it.")]
Force = Annotated[bool, option("--force", "", "Replace an existing file.")]
Open = Annotated[bool, option("--open", "", "Write the page, and open it in the browser.")]
Chances = Annotated[bool, option("--chances", "", "Add each player's chance to win.")]
OnePlayer = Annotated[list[str] | None, argument("PLAYER")]


Listen = Annotated[
    str | None,
    option("--listen", "ADDRESS[:PORT]", "Where phones connect, if not on the home network."),
]
