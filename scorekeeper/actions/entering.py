"""Making an entry in a game: lock, load, read the words, apply, save."""

import os
from collections.abc import Callable, Mapping, Sequence

from scorekeeper.actions.replies import Entered
from scorekeeper.actions.session import Session
from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Travel
from scorekeeper.engine.time_limit import Period, is_running, require_running, short_of_time
from scorekeeper.errors import IllegalError
from scorekeeper.notation.fix_lines import read_fix
from scorekeeper.notation.flags import Flag
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.meanings import entry_of
from scorekeeper.notation.refusals import enter_or_advise
from scorekeeper.notation.verbs import VERBS
from scorekeeper.notation.words import argument_words
from scorekeeper.phrases import counted


class RedoAtStakeError(IllegalError):
    """A clock ran out while there were undone entries, which calling time would discard."""


def enter_words(session: Session, verb: str, arguments: Sequence[str]) -> Entered:
    """An entry whose verb is known, as it is in a shell."""
    read, words = VERBS[verb].read, argument_words(arguments)
    assert read, f"{verb} makes no entry"
    return _with_any_doubt(session, _enter(session, lambda log: entry_of(read(words, log.game))))


def fix(session: Session, arguments: Sequence[str], flags: Mapping[Flag, str]) -> Entered:
    words = argument_words(arguments)
    return _enter(session, lambda log: read_fix(words, log.game, flags))


def join(session: Session, name: str) -> Entered:
    """With a name that is known to be the one meant."""
    return _enter(session, lambda log: events.Joined(name))


def enter_line(
    session: Session, line: str, begun_on: Game | None = None, bell: Period | None = None
) -> Entered:
    """`begun_on` is the game at the line's first key, and `bell` the period whose time is up."""

    def read(log: Log) -> Entry:
        if begun_on is not None and begun_on != log.game:
            from scorekeeper.actions.overtaking import require_same_target

            require_same_target(line, begun_on, log.game)
        return read_under_bell(line, log.game, bell)

    return _with_any_doubt(session, _enter(session, read))


def read_under_bell(line: str, game: Game, bell: Period | None) -> Entry:
    """Once the bell has rung, dice without a box are the dice as they lie."""
    entry = read_line(line, game)
    is_rung = bell is not None and is_running(game, bell)
    if is_rung and isinstance(entry, events.Threw) and entry.seat in short_of_time(game):
        return events.Placed(entry.seat, entry.throw)
    return entry


def call_time(session: Session, period: Period, seen: Log, may_discard: int = 0) -> Entered:
    """End the period that a clock was started for, unless it has ended since the log was seen.

    Like any entry, it discards what redo would bring back, so that needs a person's word.
    """

    def read(log: Log) -> Entry:
        for step in log.changes_since(seen).made:  # a latecomer can bring a round's number back
            require_running(step.after, period)
        require_running(log.game, period)
        if log.steps_to_redo > may_discard:
            raise RedoAtStakeError(
                "Time is up, but was not called, because that would discard "
                f"{counted(log.steps_to_redo, 'undone step')} for good. "
                f"Use redo {log.steps_to_redo} to keep them, or timeup to call time."
            )
        return events.TimeUp()

    return _enter(session, read)


def _enter(session: Session, read: Callable[[Log], Entry]) -> Entered:
    """Words are read under the lock, because who is up depends on the latest entry."""
    number = session.number()
    with session.folder.editing(number) as saved:
        entry = read(saved.log)
        enter_or_advise(saved.log, entry)
    changes = saved.log.changes_by(entry)
    if os.path.lexists(session.folder.clock_path(number)):
        from scorekeeper.actions.timing import follow_entry  # most games never have a clock

        follow_entry(session.folder, number, None if isinstance(entry, Travel) else changes.made[0])
    return Entered(entry, changes, saved)


def _with_any_doubt(session: Session, entered: Entered) -> Entered:
    steps = [*entered.changes.undone, *entered.changes.made]
    if any(isinstance(step.event, events.Joined | events.Renamed) for step in steps):
        from scorekeeper.actions.new_names import follow_new_name  # a score must not wait for this

        follow_new_name(session, entered)
    return entered
