"""The commands that begin the next game, or save one from its totals."""

from typing import Annotated

import typer
from rich.text import Text

from scorekeeper.cli.commands import doubts, options
from scorekeeper.cli.commands.context import (
    follow_current_game,
    is_in_a_terminal,
    live_sitting,
    session_of,
    sitting_of,
)
from scorekeeper.cli.commands.doubts import once_settled
from scorekeeper.cli.commands.options import argument
from scorekeeper.cli.prompt.bare_sitting import Question
from scorekeeper.cli.prompt.questions import ask_for_event, ask_for_same_rules
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.registry import Slot, Topic, command
from scorekeeper.cli.replies import Reply, TextReply, confirmation, finish_view, notice
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.engine.standings import owing_a_die, status
from scorekeeper.errors import MalformedError
from scorekeeper.files.incoming import Twins
from scorekeeper.notation.new_names import read_name_arguments, read_spoken_names
from scorekeeper.notation.result_lines import read_result
from scorekeeper.phrases import listed
from scorekeeper.records import games
from scorekeeper.records.history import known_names
from scorekeeper.records.results import replace_result, result_of, saved_like
from scorekeeper.records.tally_words import about_a_tie
from scorekeeper.session import Session
from scorekeeper.store.documents import Filing, Saved
from scorekeeper.terminal.filing import (
    how_to_begin,
    opening,
    unlike_the_last,
)
from scorekeeper.terminal.standings import whats_next
from scorekeeper.terminal.widgets.text import Lines


@command(
    Topic.START,
    "NAME...",
    examples=["new Ann Bob", 'new Ann "Mary Lou" --rules classic --set yacht=100'],
    slots=[Slot.PEOPLE],
)
def new(
    ctx: typer.Context,
    names: Annotated[list[str] | None, argument("NAME")] = None,
    rules: options.Rules = None,
    settings: options.Set = None,
    first: options.First = None,
    shuffle: options.Shuffle = False,
    encoding: options.Encoding = None,
    day: options.Day = None,
    occasion: options.Occasion = None,
    no_occasion: options.NoOccasion = False,
) -> Reply | None:
    """Start a game and make it current; earlier games are kept.

    At the prompt it keeps the rules and the event of the game on the table, unless flags say
    otherwise, and on its own it asks who is playing.
    """
    session, sitting = session_of(ctx, encoding), live_sitting(ctx)
    if not (names or sitting):
        ctx.fail("Missing argument 'NAME'.")
    rule_set, filing = _setting(session, sitting, rules, settings, day, occasion, no_occasion)
    kept = _what_is_kept(sitting, rules, occasion, filing)

    def start(players: list[str]) -> Reply:
        seats = games.in_order_of_play(players, first, shuffle)
        return _started(ctx, games.start_game(session, seats, rule_set, filing), kept)

    def start_if_meant(players: list[str]) -> Reply | None:
        found = doubts.about_the_names(sitting, players, is_rematch=False)
        found += doubts.about_the_event(session.folder, occasion and filing.occasion)
        found += doubts.about_an_older_table(sitting, occasion is not None or no_occasion)
        return once_settled(ctx, found, lambda: start(players))

    if names and not (sitting and names == ["game"]):
        return start_if_meant(read_name_arguments(names))
    assert sitting
    stayed = sitting.game.names_of(sitting.game.seated)
    sitting.question = Question(
        "Who is playing?",
        on_yes=lambda: start_if_meant(stayed),
        on_no=lambda: notice("No game was started."),
        gives_way_to=(),
        on_names=lambda text: start_if_meant(read_spoken_names(text)),
    )
    return None


def _setting(
    session: Session,
    sitting: Sitting | None,
    rules: str | None,
    settings: list[str] | None,
    day: str | None,
    occasion: str | None,
    no_occasion: bool,
) -> tuple[Rules, Filing]:
    """A new game's rules and filing. What the flags leave out is as at the live table, if any."""
    if occasion and no_occasion:
        raise MalformedError("Give --event or --no-event, not both.")
    filing = games.read_filing(day, occasion)
    if sitting and occasion is None and not no_occasion:
        filing = filing._replace(occasion=sitting.saved.filing.occasion)
    usual = sitting.game.rules if sitting else DEFAULT_RULES
    return games.rules_for(session, rules, settings or [], usual), filing


def _what_is_kept(
    sitting: Sitting | None, rules: str | None, occasion: str | None, filing: Filing
) -> str:
    """The sentence that says what a new game takes from the table's, if it takes anything."""
    kept = ["the rules"] if rules is None else []
    if occasion is None and filing.occasion:
        kept.append("the event")
    return f"It keeps {listed(kept)} of game {sitting.table.number}." if sitting and kept else ""


@command(
    Topic.START,
    "[NAME]...",
    examples=["rematch", "rematch Bob Ann Cy"],
    slots=[Slot.PEOPLE],
    synonyms=["again", "play again"],
)
def rematch(
    ctx: typer.Context,
    names: Annotated[list[str] | None, argument("NAME")] = None,
    first: options.First = None,
    shuffle: options.Shuffle = False,
) -> Reply | None:
    """Play again, with the same rules and event.

    With names, it is for all of those players, in that order. Without, it is for the same ones,
    the next seat first.
    """
    session, sitting = session_of(ctx), live_sitting(ctx)
    players = read_name_arguments(names or [])

    def start() -> Reply:
        last = session.load()
        if not (players or shuffle) and first is None:
            return _started(ctx, games.start_rematch(session.folder, last))
        seats = games.in_order_of_play(players or games.rematch_of(last.game).names, first, shuffle)
        filing = games.filing_for(None, last.filing.occasion)
        return _started(ctx, games.start_game(session, seats, last.game.rules, filing))

    found = doubts.about_the_names(sitting, players, is_rematch=True)
    found += doubts.about_an_older_table(sitting, is_event_given=False)
    if sitting is None or status(sitting.game) == "finished":
        return once_settled(ctx, found, start)
    number = sitting.table.number
    but = ", without the lines that are waiting" if sitting.held.open else ""
    sitting.question = Question(
        f"Game {number} is not finished, and stays saved{but}. Start a rematch now?",
        on_yes=lambda: once_settled(ctx, found, start),
        on_no=lambda: notice(f"No rematch; game {number} goes on."),
        gives_way_to=(),  # a newcomer would join the game that is about to be left
    )
    return None


def _started(ctx: typer.Context, saved: Saved, kept: str = "") -> Reply:
    follow_current_game(ctx, saved.number, is_new=True)
    if sitting_of(ctx):
        return confirmation([opening(saved, kept)], stays_under_card=True)
    return confirmation([opening(saved), whats_next(saved.game), how_to_begin(saved.game)])


@command(
    Topic.START,
    "NAME TOTAL [NAME TOTAL]...",
    examples=["result Mum 212 Dad 187", "result Mum 212 Dad 187 --date 2026-12-20 --event League"],
    slots=[Slot.PEOPLE],
)
def result(
    ctx: typer.Context,
    words: Annotated[list[str], argument("NAME TOTAL")],
    rules: options.Rules = None,
    settings: options.Set = None,
    encoding: options.Encoding = None,
    day: options.Day = None,
    occasion: options.Occasion = None,
    no_occasion: options.NoOccasion = False,
    twins: options.TwinsOption = None,
) -> Reply | None:
    """Save a finished game of which only the totals are known.

    It counts in all that needs no boxes or dice, and fix Mum total 213 mends it. At the prompt it
    keeps the rules and the event of the game on the table, as new does.
    """
    session, sitting = session_of(ctx, encoding), live_sitting(ctx)
    can_ask = is_in_a_terminal(ctx)
    rule_set, filing = _setting(session, sitting, rules, settings, day, occasion, no_occasion)
    totals, last = read_result(words, known_names(session)), games.last_game(session.folder)
    has_rules, has_event = rules is not None or bool(settings), occasion is not None or no_occasion
    if last and can_ask and not has_rules:
        rule_set = ask_for_same_rules(last)
    if last and can_ask and not has_event:
        filing = filing._replace(occasion=ask_for_event(last))
    game, kept = result_of(totals, rule_set), _what_is_kept(sitting, rules, occasion, filing)
    like = saved_like(session.folder, game, filing)

    def save() -> Reply:
        if twins is Twins.REPLACE:
            saved = replace_result(session.folder, like, game, filing)
            return _result_saved(ctx, saved, "It takes the place of the result that was there.")
        saved = games.save_new_game(session, game, filing)
        if last and not (sitting or can_ask):
            for note in unlike_the_last(saved, last, has_rules, has_event):
                session.listener.note(note)
        return _result_saved(ctx, saved, kept)

    found = doubts.about_the_event(session.folder, occasion and filing.occasion)
    found += doubts.about_an_older_table(sitting, has_event)
    found += doubts.about_a_results_date(filing.date)
    if like and twins is None:
        found.append(doubts.about_a_result_like(like))
    if sitting or can_ask:  # a script gets its note once the game is saved
        found += doubts.about_new_names(session, game.names)
    return once_settled(ctx, found, save)


def _result_saved(ctx: typer.Context, saved: Saved, remark: str) -> Reply:
    """Confirm a result. A live table in mid-game stays there, for its players' next entries."""
    sitting, game = live_sitting(ctx), saved.game
    lines = [opening(saved, remark)]
    if status(game) == "tiebreak":
        command = f"edit {saved.number} --set tie_break=false"
        lines.append(Text(f"If they shared the win, that is a house rule: {command}"))
    if prompt := sitting_of(ctx):
        prompt.reload()  # its own game may have been replaced
    if sitting and sitting.saved.log.position and status(sitting.game) != "finished":
        number = games.resume_game(sitting.session, sitting.table.number).number
        stays = Text(f"This table stays with game {number}; resume {saved.number} switches.")
        sitting.saved_elsewhere = saved.number
        owing = game.names_of(owing_a_die(game))
        outcome = Text(about_a_tie(saved.number, owing)) if owing else whats_next(game)
        return confirmation([*lines, outcome, stays], stays_under_card=True)
    follow_current_game(ctx, saved.number, is_new=True)
    finish = finish_view(session_of(ctx), saved)

    def view(width: int) -> Lines:
        if status(game) == "finished":
            return [*lines, Text(), *finish(width)]
        return [*lines, whats_next(game)]

    return TextReply(view, is_saved=True, under_card=lambda width: lines)
