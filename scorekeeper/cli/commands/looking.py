"""The commands that show a game without changing it."""

import json
from functools import partial
from typing import Annotated

import typer

from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import session_of, sitting_of
from scorekeeper.cli.commands.files import file_reply
from scorekeeper.cli.commands.options import argument, option
from scorekeeper.cli.registry import Topic, command
from scorekeeper.cli.replies import Json, Reply, TextReply, card_reply, report
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import YachtError
from scorekeeper.files.destinations import FileContents, deliver, require_ending
from scorekeeper.notation.rule_sets import write_toml
from scorekeeper.records.book import records_broken
from scorekeeper.records.stats import find_personal_best
from scorekeeper.terminal.reports.chances import chances_lines
from scorekeeper.terminal.reports.game import log_lines, rules_lines, standings_overview
from scorekeeper.terminal.widgets.text import fitted, without_ornaments

_WIDTH_IN_A_FILE = 80


@command(Topic.LOOK, examples=["card", "card --watch", "card --watch --chances"])
def card(
    ctx: typer.Context,
    watch: Annotated[
        bool, option("--watch", "", "Follow the game as it is entered, until Ctrl-C.")
    ] = False,
    chances: options.Chances = False,
) -> Reply | None:
    """Show the running card."""
    if sitting_of(ctx) and watch:
        raise YachtError("The card here is already live; run card --watch in another terminal.")
    if sitting_of(ctx) and chances:
        raise YachtError("Here, chances on keeps them with the card.")
    session = session_of(ctx)
    if watch:
        from scorekeeper.cli.prompt.second_screen import watch_card  # with Rich's console

        watch_card(session, chances)
        return None
    shown = card_reply(session.load())
    if not chances:
        return shown
    from scorekeeper.coach import asking

    found = asking.chances(session, target=None)
    return report(lambda width: [*shown.view(width), *chances_lines(found, width)])


@command(
    Topic.LOOK,
    examples=["standings", "standings -o result.txt", "standings --json"],
    synonyms=["total", "totals", "leaderboard"],
)
def standings(
    ctx: typer.Context,
    as_json: options.Json = False,
    file: options.Output = None,
    force: options.Force = False,
) -> Reply:
    """Show places, totals, tie-break dice and the winner."""
    session = session_of(ctx)
    saved = session.load()
    if file is not None:
        endings = [".json", ".txt"] if as_json else [".txt", ".md", ".json"]
        ending = require_ending(file, endings, "For a page to print, use print -o night.html.")
        as_json = as_json or ending == ".json"
    if as_json:
        reply: Json | TextReply = Json(summarise(saved.game, saved.number))
    else:
        best = find_personal_best(session.folder, saved)
        broken = records_broken(session.folder, saved, partial(session.with_progress, "Records"))
        reply = report(
            lambda width: standings_overview(saved.game, saved.number, width, best, broken)
        )
    if file is None:
        return reply
    what, made = f"the standings of game {saved.number}", _as_a_file(reply)
    return file_reply(deliver(session, made, what, "json" if as_json else "text", file, force))


def _as_a_file(reply: Json | TextReply) -> FileContents:
    """A reply as plain text, to paste into a chat."""
    if isinstance(reply, Json):
        lines = [json.dumps(reply.value)]
    else:
        drawn = fitted(without_ornaments(reply.view(_WIDTH_IN_A_FILE)), _WIDTH_IN_A_FILE)
        lines = [line.plain for line in drawn]
    return FileContents("".join(f"{line}\n" for line in lines).encode())


@command(Topic.LOOK, examples=["log"])
def log(ctx: typer.Context) -> Reply:
    """Show the game so far, turn by turn."""
    saved = session_of(ctx).load()
    return report(lambda width: log_lines(saved.log, width))


@command(Topic.LOOK, "[NAME|FILE]", examples=["rules", "rules classic --toml -o ours.toml"])
def rules(
    ctx: typer.Context,
    which: Annotated[str | None, argument("NAME|FILE")] = None,
    toml: Annotated[bool, option("--toml", "", "As a rules file to edit; -o saves it.")] = False,
    file: options.Output = None,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> Reply:
    """Explain what each box pays and which rules are on.

    These are the current game's rules, unless you name a built-in set, such as classic or yahtzee,
    or a .toml file.
    """
    session = session_of(ctx, encoding)
    rule_set = session.rules(which)
    if not toml and file is None:
        return report(lambda width: rules_lines(rule_set, width))
    if file is not None:
        require_ending(file, [".toml"])
    made = FileContents(write_toml(rule_set).encode())
    return file_reply(deliver(session, made, f"the rules {rule_set.name}", "toml", file, force))
