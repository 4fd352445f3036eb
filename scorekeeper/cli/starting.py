"""The commands that start a game."""

import random
from typing import Annotated

import typer

from scorekeeper import table
from scorekeeper.cli import output
from scorekeeper.cli.options import DEFAULT_SECONDS, RulesOption, check_seconds
from scorekeeper.cli.session import Session, session_of
from scorekeeper.engine.rules import DEFAULT_RULES
from scorekeeper.errors import YachtError
from scorekeeper.notation.names import read_name, read_player
from scorekeeper.notation.rule_sets import read_rules, with_assignments
from scorekeeper.notation.words import argument_words
from scorekeeper.store.documents import Saved
from scorekeeper.views.overview import opening

Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one setting; may be repeated."),
]
First = Annotated[
    str | None, typer.Option(metavar="NAME", help="Turn the seats so this player is first.")
]
Shuffle = Annotated[bool, typer.Option("--shuffle", help="Seat the players in random order.")]


def _start(
    session: Session,
    names: list[str],
    rules: str | None,
    settings: list[str] | None,
    first: str | None,
    shuffle: bool,
) -> Saved:
    base = DEFAULT_RULES if rules is None else read_rules(rules)
    rule_set = with_assignments(base, settings or [])
    seats = [read_name(name) for name in names]
    if shuffle:
        random.shuffle(seats)
    if first is not None:
        seat = read_player(argument_words([first]), seats)
        seats = seats[seat:] + seats[:seat]
    return table.start(session.folder, rule_set, seats)


def _announce(session: Session, saved: Saved) -> None:
    session.switch_to(saved.number)
    output.confirm(opening(saved, session.at_prompt))


def new(
    ctx: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", hidden=True)],
    rules: RulesOption = None,
    settings: Settings = None,
    first: First = None,
    shuffle: Shuffle = False,
) -> None:
    """Start a game and make it current; earlier games are kept.

    Examples:
      yacht new Ann Bob "Mary Lou"
      yacht new Ann Bob --rules classic --set yacht=100
    """
    session = session_of(ctx)
    _announce(session, _start(session, names, rules, settings, first, shuffle))


def rematch(ctx: typer.Context) -> None:
    """Play again: same players and rules, the next seat first.

    Example: yacht rematch
    """
    session = session_of(ctx)
    _announce(session, table.rematch(session.folder, session.number()))


def play(
    ctx: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", hidden=True)] = None,
    rules: RulesOption = None,
    settings: Settings = None,
    first: First = None,
    shuffle: Shuffle = False,
    timer: Annotated[bool, typer.Option("--timer", help="Run the clock every round.")] = False,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="N", callback=check_seconds, help="Seconds on the clock, if not 45."),
    ] = None,
) -> None:
    """Keep score at a live table, with the card on screen.

    With names it starts a game; without, it resumes the current one, or asks who is playing.

    Examples:
      yacht play
      yacht play Ann Bob Cy --timer
    """
    from scorekeeper.cli.prompt import questions, sit_down

    session = session_of(ctx)
    if session.at_prompt:
        raise YachtError("You are already at the table; new Ann Bob starts another game.")
    wants_new = rules is not None or settings or first is not None or shuffle
    if not names and (wants_new or not session.has_game()):
        questions.require_someone_to_ask(session, about_new_game=bool(wants_new))
        names, rules = questions.ask_for_game(rules, settings or [])
    number = _start(session, names, rules, settings, first, shuffle).number if names else None
    session.game, session.at_prompt = number or session.number(), True
    if not sit_down(session, timer, seconds or DEFAULT_SECONDS):
        raise typer.Exit(1)
