"""The commands that show a game without changing it."""

from typing import Annotated

import typer

from scorekeeper.cli import output
from scorekeeper.cli.options import Json
from scorekeeper.cli.session import session_of
from scorekeeper.cli.watching import watch_card
from scorekeeper.engine.summary import summarise
from scorekeeper.notation.rule_sets import write_toml
from scorekeeper.views.log import log_lines
from scorekeeper.views.overview import card_overview, standings_overview
from scorekeeper.views.rules import rules_lines


def card(
    ctx: typer.Context,
    watch: Annotated[
        bool, typer.Option("--watch", help="Follow the game as it is entered, until Ctrl-C.")
    ] = False,
) -> None:
    """Show the running card.

    Example: yacht card --watch
    """
    session = session_of(ctx)
    if watch:
        watch_card(session)
    else:
        saved = session.load()
        output.show(card_overview(saved.game, saved.number, output.width()))


def standings(ctx: typer.Context, json: Json = False) -> None:
    """Show places, totals, tie-break dice and the winner.

    Example: yacht standings --json
    """
    saved = session_of(ctx).load()
    if json:
        output.show_json(summarise(saved.game, saved.number))
    else:
        output.show(standings_overview(saved.game, saved.number, output.width()))


def log(ctx: typer.Context) -> None:
    """Show the game so far, turn by turn.

    Example: yacht log
    """
    output.show(log_lines(session_of(ctx).load().log, output.width()))


def rules(
    ctx: typer.Context,
    which: Annotated[str | None, typer.Argument(metavar="[NAME|FILE.toml]", hidden=True)] = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print a rules file to edit.")] = False,
) -> None:
    """Explain what each box pays and which rules are on.

    These are the current game's rules, unless you name calls, classic, yacht-dice or a file.

    Examples:
      yacht rules classic
      yacht rules --toml > ours.toml
    """
    rule_set = session_of(ctx).rules(which)
    if toml:
        output.show_file(write_toml(rule_set).encode())
    else:
        output.show(rules_lines(rule_set, output.width()))
