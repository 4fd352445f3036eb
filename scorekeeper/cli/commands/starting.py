"""The commands that open, explain and close the prompt."""

import sys
from typing import Annotated

import typer

from scorekeeper.cli import streams
from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import session_of, sitting_of
from scorekeeper.cli.commands.doubts import about_the_event, once_settled
from scorekeeper.cli.commands.options import argument, option
from scorekeeper.cli.listeners import RememberingListener
from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.help import help_on, help_overview
from scorekeeper.cli.prompt.line_by_line import run_line_by_line
from scorekeeper.cli.prompt.piped import run_piped
from scorekeeper.cli.prompt.questions import (
    ask_for_event,
    ask_for_game,
    game_to_go_back_to,
    game_to_go_on_with,
)
from scorekeeper.cli.prompt.typed_commands import QuitError
from scorekeeper.cli.registry import Slot, Topic, command, opening_command
from scorekeeper.cli.replies import Reply, report
from scorekeeper.engine.time_limit import LONGEST_SECONDS, is_allowed_length
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.new_names import read_name_arguments
from scorekeeper.phrases import quoted
from scorekeeper.records.games import (
    in_order_of_play,
    last_game,
    read_filing,
    resume_game,
    rules_for,
    start_game,
)
from scorekeeper.session import Session
from scorekeeper.table.clock import ClockSettings
from scorekeeper.terminal.filing import unlike_the_last


@command(
    Topic.START, "[NAME]...", examples=["play", "play Ann Bob Cy --timer"], slots=[Slot.PEOPLE]
)
def play(
    ctx: typer.Context,
    names: Annotated[list[str] | None, argument("NAME")] = None,
    rules: options.Rules = None,
    settings: options.Set = None,
    first: options.First = None,
    shuffle: options.Shuffle = False,
    encoding: options.Encoding = None,
    day: options.Day = None,
    occasion: options.Occasion = None,
    timer: Annotated[bool, option("--timer", "", "Run the clock every round.")] = False,
    seconds: Annotated[
        float | None, option("--seconds", "N", "Seconds on the clock, if not 45.")
    ] = None,
    phones: Annotated[bool, option("--phones", "", "Let players enter from their phones.")] = False,
    listen: options.Listen = None,
) -> None:
    """Keep score at a live table, with the card on screen.

    With names it starts a game. Without, it goes back to the current one, or asks who is playing.
    """
    if sitting_of(ctx):
        raise YachtError("You are already at the table; new Ann Bob starts another game.")
    if seconds is not None and not is_allowed_length(seconds):
        problem = f"give more than 0 seconds, and at most {LONGEST_SECONDS}."
        raise typer.BadParameter(problem, param_hint="--seconds")
    session, settings, notes = session_of(ctx, encoding), settings or [], RememberingListener()
    read_filing(day, occasion)  # a bad one is refused before any question is asked
    if phones or listen is not None:
        from scorekeeper.web.phones import require_somewhere_to_listen  # with the web libraries

        listen = listen or ""
        require_somewhere_to_listen(listen)
    wants_new = bool(names or shuffle or settings) or {rules, first, day, occasion} != {None}
    number = None if wants_new else game_to_go_back_to(session)
    if names and not day and streams.is_terminal(sys.stdin):
        asked_for = rules_for(session, rules, settings) if rules or settings else None
        if number := game_to_go_on_with(session, names, asked_for):
            resume_game(session, number)
    if number is None:
        last = last_game(session.folder)
        if names:
            players, rule_set = read_name_arguments(names), rules_for(session, rules, settings)
        else:
            players, rule_set = ask_for_game(session, rules, settings, last)
            occasion = occasion or ask_for_event(last)
        seats, filing = in_order_of_play(players, first, shuffle), read_filing(day, occasion)
        once_settled(ctx, about_the_event(session.folder, filing.occasion), lambda: None)
        saved = start_game(session._replace(listener=notes), seats, rule_set, filing)
        number = saved.number
        if names and last and streams.is_terminal(sys.stdin):
            for note in unlike_the_last(saved, last, bool(rules or settings), bool(occasion)):
                notes.note(note)
    setup = Setup(ClockSettings(timer, seconds), listen)
    _open_prompt(session._replace(chosen=number), setup, notes.notes)


def _open_prompt(session: Session, setup: Setup, notes: list[str]) -> None:
    """Keep score in whichever form the terminal allows. A full screen shows the notes again."""
    if not streams.is_terminal(sys.stdin):
        if not run_piped(session, setup):
            raise typer.Exit(1)
    elif streams.can_redraw(sys.stdout):
        from scorekeeper.cli.prompt.full_screen import run_full_screen  # with prompt_toolkit

        run_full_screen(session, setup, notes)
    else:
        run_line_by_line(session, setup)


@command(
    Topic.PROMPT,
    "[COMMAND]",
    name="help",
    examples=["help fix"],
    slots=[Slot.COMMAND],
    synonyms=["?"],
)
def help_(
    ctx: typer.Context, words: Annotated[list[str] | None, argument("COMMAND")] = None
) -> Reply | None:
    """List what can be typed, or explain one command."""
    asked, _ = opening_command(words or [])
    if words and not asked:
        raise MalformedError(f"{quoted(words[0])} is not a command; help on its own lists them.")
    if sitting := sitting_of(ctx):
        card = sitting.game.rules.card
        return report(lambda width: help_on(asked, width) if asked else help_overview(card, width))
    about = ctx.find_root()
    if asked:
        about = asked.in_typer.make_context(asked.name, [], about, resilient_parsing=True)
    typer.echo(about.get_help())
    return None


@command(Topic.PROMPT, name="quit", examples=["quit"], synonyms=["exit"])
def quit_(ctx: typer.Context) -> None:
    """Leave the table. Every entry is saved, and yacht play comes back."""
    if sitting_of(ctx):
        raise QuitError
    raise YachtError("quit leaves the prompt of yacht play; here, every entry is saved already.")
