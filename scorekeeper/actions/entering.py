"""Making an entry in a game: lock, load, read the words, apply, save."""

import os
from collections.abc import Callable, Mapping, Sequence

from scorekeeper.actions.replies import Entered
from scorekeeper.actions.session import Session
from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Travel
from scorekeeper.engine.time_limit import Period, require_running
from scorekeeper.errors import IllegalError
from scorekeeper.notation.fix_lines import read_fix
from scorekeeper.notation.flags import Flag
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.meanings import entry_of
from scorekeeper.notation.refusals import enter_or_advise
from scorekeeper.notation.verbs import VERBS
from scorekeeper.notation.words import argument_words
from scorekeeper.phrases import counted


def enter_words(session: Session, verb: str, arguments: Sequence[str]) -> Entered:
    """An entry whose verb is known, as it is in a shell."""
    read, words = VERBS[verb].read, argument_words(arguments)
    assert read, f"{verb} makes no entry"
    entered = _enter(session, lambda log: entry_of(read(words, log.game)), in_a_shell=True)
    return _with_any_doubt(session, entered)


def fix(session: Session, arguments: Sequence[str], flags: Mapping[Flag, str]) -> Entered:
    words = argument_words(arguments)
    return _enter(session, lambda log: read_fix(words, log.game, flags), in_a_shell=True)


def join(session: Session, name: str) -> Entered:
    """With a name that is known to be the one meant."""
    return _enter(session, lambda log: events.Joined(name))


def enter_line(session: Session, line: str, begun_on: Game | None = None) -> Entered:
    """Enter a typed line. `begun_on` is the game as it was at the line's first key."""

    def read(log: Log) -> Entry:
        if begun_on is not None and begun_on != log.game:
            from scorekeeper.actions.overtaking import require_same_target

            require_same_target(line, begun_on, log.game)
        return read_line(line, log.game)

    return _with_any_doubt(session, _enter(session, read))


def call_time(session: Session, period: Period, seen: Log) -> Entered:
    """Call time on the period whose bell has rung, as the person saw it in that log.

    It is refused if the period has ended since, or if more would be discarded than they were told.
    """

    def read(log: Log) -> Entry:
        for step in log.changes_since(seen).made:  # a latecomer can bring a round's number back
            require_running(step.after, period)
        require_running(log.game, period)
        if log.steps_to_redo > seen.steps_to_redo:
            raise IllegalError(
                f"Time was not called: that would now discard "
                f"{counted(log.steps_to_redo, 'undone step')}, which redo can bring back."
            )
        return events.TimeUp()

    return _enter(session, read)


def _enter(session: Session, read: Callable[[Log], Entry], in_a_shell: bool = False) -> Entered:
    """Words are read under the lock, because who is up depends on the latest entry."""
    number = session.number()
    with session.folder.editing(number) as saved:
        entry = enter_or_advise(saved.log, lambda game: read(saved.log), in_a_shell)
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
