"""What the commands share: their common parameters, and the session that each one runs in."""

import os
from contextlib import suppress
from typing import Annotated, Any

import typer

from scorekeeper.cli import output
from scorekeeper.cli.completion import complete_in_shell
from scorekeeper.cli.progress import ErrorStreamListener
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import YachtError
from scorekeeper.notation.text_files import read_encoding
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.store.homes import chosen_home, default_home
from scorekeeper.table.table import Table


def option(flag: str, value: str, meaning: str, **details: Any) -> Any:
    """A flag, or two names for one with a space between. A switch has no `value`."""
    return typer.Option(
        *flag.split(), metavar=value or None, help=meaning, show_default=False, **details
    )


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


JsonSwitch = Annotated[bool, option("--json", "", "Print JSON, for scripts.")]
RulesOption = Annotated[
    str | None, option("--rules", "NAME|FILE", f"{', '.join(RULE_SETS)} or a .toml file.")
]
SetOption = Annotated[
    list[str] | None, option("--set", "KEY=VALUE", "Change one setting; may be repeated.")
]
Encoding = Annotated[
    str | None, option("--encoding", "NAME", "For text that is not Unicode, such as cp1251.")
]
Day = Annotated[str | None, option("--date", "DATE", "The day it was played, such as 2026-12-18.")]
Occasion = Annotated[
    str | None, option("--event", "NAME", "File it under a night, holiday or league.")
]
Since = Annotated[str | None, option("--since", "DATE", "Games from this day, month or year on.")]
Until = Annotated[
    str | None, option("--until", "DATE", "Games up to the end of this day, month or year.")
]
OfOccasion = Annotated[str | None, option("--event", "NAME", "Games filed under this event.")]
Numbers = Annotated[str | None, option("--games", "2-5,8", "Games by number.")]
AllSwitch = Annotated[bool, option("--all", "", "Every game.")]
OutputFile = Annotated[str | None, option("--output -o", "FILE", "Where to write it.")]
Force = Annotated[bool, option("--force", "", "Replace an existing file.")]
Opens = Annotated[bool, option("--open", "", "Write the sheet, and open it in the browser.")]
WithChances = Annotated[bool, option("--chances", "", "Add each player's chance to win.")]
OnePlayer = Annotated[list[str] | None, argument("PLAYER")]


def sitting_of(ctx: typer.Context) -> Sitting | None:
    """The prompt that the command was typed at. None in a shell."""
    return ctx.find_object(Sitting)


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


def follow_current_game(ctx: typer.Context, number: int, is_new: bool = False) -> None:
    """Take the prompt to a game that has become current, or tell a shell that will not go."""
    if sitting := sitting_of(ctx):
        sitting.move_to(number, is_new)
    elif os.environ.get("YACHT_GAME", "") not in ("", str(number)):
        output.note(f"YACHT_GAME is set, so commands go to game {number} only once it says so.")
