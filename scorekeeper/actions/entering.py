"""Making an entry in a game: lock, load, read the words, apply, save."""

import os
from collections.abc import Callable, Mapping, Sequence

from scorekeeper.actions.replies import Entered
from scorekeeper.actions.session import Session
from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.time_limit import (
    Period,
    current_period,
    is_running,
    require_running,
    short_of_time,
)
from scorekeeper.errors import IllegalError, YachtError
from scorekeeper.notation.fix_lines import read_fix
from scorekeeper.notation.flags import Flag
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.refusals import enter_or_advise
from scorekeeper.notation.verbs import VERBS
from scorekeeper.notation.words import argument_words


class OvertakenError(IllegalError):
    """The game moved on while a line was being typed, so it would land on another turn."""


def enter_words(session: Session, verb: str, arguments: Sequence[str]) -> Entered:
    """An entry whose verb is known, as it is in a shell."""
    read, words = VERBS[verb].read, argument_words(arguments)
    assert read, f"{verb} makes no entry"
    return _enter(session, lambda game: read(words, game))


def fix(session: Session, arguments: Sequence[str], flags: Mapping[Flag, str]) -> Entered:
    words = argument_words(arguments)
    return _enter(session, lambda game: read_fix(words, game, flags))


def enter_line(
    session: Session, line: str, begun_on: Game | None = None, bell: Period | None = None
) -> Entered:
    """`begun_on` is the game at the line's first key, and `bell` the period whose time is up."""

    def read(game: Game) -> Entry:
        if begun_on is not None and begun_on != game:
            _require_same_target(line, begun_on, game)
        return read_under_bell(line, game, bell)

    return _enter(session, read)


def read_under_bell(line: str, game: Game, bell: Period | None) -> Entry:
    """Once the bell has rung, dice without a box are the dice as they lie."""
    entry = read_line(line, game)
    is_rung = bell is not None and is_running(game, bell)
    if is_rung and isinstance(entry, events.Threw) and entry.seat in short_of_time(game):
        return events.Placed(entry.seat, entry.throw)
    return entry


def call_time(session: Session, period: Period) -> Entered:
    """End the period that a clock was started for, unless it has ended by itself."""

    def read(game: Game) -> Entry:
        require_running(game, period)
        return events.TimeUp()

    return _enter(session, read)


def _enter(session: Session, read: Callable[[Game], Entry]) -> Entered:
    """Words are read under the lock, because who is up depends on the latest entry."""
    number = session.number()
    with session.folder.editing(number) as saved:
        entry, earlier = read(saved.game), saved.log.copy()
        enter_or_advise(saved.log, entry)
    if os.path.lexists(session.folder.clock_path(number)):
        from scorekeeper.actions.timing import follow_entry  # most games never have a clock

        step = None if isinstance(entry, Travel) else saved.log.steps[-1]
        follow_entry(session.folder, number, step)
    return Entered(entry, saved.log.changes_since(earlier), saved)


def _require_same_target(line: str, begun_on: Game, game: Game) -> None:
    meant = _target(line, begun_on)
    if meant is not None and meant != _target(line, game):
        raise OvertakenError(
            "The game moved on while you typed, so this would land on another turn. "
            "Mend the last one with undo or fix, or enter the line again if it is right."
        )


def _target(line: str, game: Game) -> object:
    """What the line would act on in that game, where that depends on the moment."""
    try:
        entry = read_line(line, game)
    except YachtError:
        return None
    if isinstance(entry, events.TurnEvent):
        player = game.players[entry.seat]
        return player.arrival, len(player.turns)
    if isinstance(entry, events.TakenBack | events.FixedThrow | events.FixedCall):
        return game.players[entry.seat]
    if isinstance(entry, events.TimeUp):
        return current_period(game)
    return game if isinstance(entry, Travel) else None
