"""The door to one game: entries go in, and confirmations, refusals and news come out."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Changes, Entry, Log, Origin, Travel
from scorekeeper.engine.order import passing_over
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.time_limit import (
    Period,
    hurried_by,
    require_running,
    short_of_time,
    time_up_for,
)
from scorekeeper.errors import IllegalError, illegal, malformed
from scorekeeper.notation.lines import VerbLine, read_line
from scorekeeper.notation.names import read_name, write_name
from scorekeeper.notation.refusals import Refusal, enter_or_refuse
from scorekeeper.reasons import Reason
from scorekeeper.store.catalogue import forget_if_catalogued
from scorekeeper.store.codec import reads_back
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.table.authors import SCOREKEEPER, Author, seats_concerned, why_forbidden
from scorekeeper.table.clock import GameClock
from scorekeeper.table.feed import Feed
from scorekeeper.table.previews import Effect, Lack, preview_entry
from scorekeeper.table.repeats import EnteredTwiceError, RepeatGuard
from scorekeeper.table.stale_input import require_same_target


class RepeatError(Exception):
    """The entry with this receipt is saved already."""


class Entered(NamedTuple):
    """An entry that is on disk."""

    entry: Entry
    author: Author
    changes: Changes
    saved: Saved


class Table:
    """One saved game. Any number of threads may share a table, and any number of tables a game.

    The save is the game's only state. An entry locks it, reads it, changes it and writes it back.
    """

    def __init__(self, folder: Folder, number: int) -> None:
        self.number = number
        self.clock = GameClock(folder, number)
        self._repeats = RepeatGuard(folder.cache / "repeats")
        self._folder = folder
        self._lock = threading.RLock()  # threads queue here, so they need not poll the file's lock

    def load(self) -> Saved:
        return self._folder.load(self.number)

    def feed(self) -> Feed:
        """The news of every entry from now on, for one reader."""
        return Feed(self._folder, self.number)

    def preview(
        self, line: str, author: Author = SCOREKEEPER, seen: Log | None = None
    ) -> Effect | Lack:
        """What a line would do to the game as it was seen, or as it is. Nothing is saved."""
        log = seen or self.load().log
        preview = preview_entry(log, line, self._read)
        if isinstance(preview, Effect) and (why := self._objection(preview.entry, author, log)):
            return Lack(str(why))
        return preview

    def submit(
        self, entry: str | VerbLine | Entry, author: Author = SCOREKEEPER, seen: Log | None = None
    ) -> Entered | Refusal:
        """Make an entry and save it, or say why not. Raises StorageError if the disk fails.

        `seen` is the game as its author saw it. If that has since moved on, so that the entry
        would land on another turn, it is refused. An event names a seat, and seats can change, so
        send `seen` with any event.
        """

        def read(log: Log) -> Entry:
            game = passing_over(log.game, author.passes_over)
            if seen is not None and seen.game != game:
                require_same_target(entry, seen.game, game)
            return self._read(entry, game)

        typed = " ".join(entry.arguments) if isinstance(entry, VerbLine) else entry
        return self._enter(read, author, typed=typed if isinstance(typed, str) else "")

    def submit_once(
        self, receipt: str, read: Callable[[Log], Entry], author: Author
    ) -> Entered | Refusal:
        """Make an entry that may be sent more than once. Raises RepeatError if it was made before.

        `read` gives the entry for the game as it is under the lock. The receipt is one word, and is
        saved in the same write, so no crash can come between the two.
        """
        return self._enter(lambda log: self._read(read(log), log.game), author, receipt)

    def call_time(
        self, period: Period, seen: Log, spared: frozenset[str] = frozenset()
    ) -> Entered | Refusal:
        """Call time on the period whose bell has rung, for all but those whose ids are spared.

        It is refused if the period has ended since its author saw the log, or if it would discard
        more undone steps than they knew of.
        """

        def read(log: Log) -> Entry:
            for step in log.changes_since(seen).made:  # a take-back can open the period again
                require_running(step.after, period)
            require_running(log.game, period)
            if log.steps_to_redo > seen.steps_to_redo:
                raise illegal("time_would_discard", steps=log.steps_to_redo)
            return time_up_for(log.game, period, spared)

        return self._enter(read, SCOREKEEPER)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Save this thread's entries once, at the end. None may be confirmed before then."""
        with self._lock, self._folder.holding(self.number):
            yield

    def _enter(
        self, read: Callable[[Log], Entry], author: Author, receipt: str = "", typed: str = ""
    ) -> Entered | Refusal:
        """Read the entry under the lock, since who is up depends on the latest one, and save it."""

        def allowed(entry: Entry, log: Log) -> Entry:
            if objection := self._objection(entry, author, log, receipt):
                if isinstance(objection, EnteredTwiceError) and objection.question:
                    self._repeats.note_asked(objection.question, receipt)
                raise objection
            return entry

        with self._lock:
            with self._folder.holding(self.number) as held:
                log, memory = held.saved.log, held.saved.memory
                if receipt and held.saved.has_receipt(receipt):
                    raise RepeatError
                origin = Origin(author.device, int(time.time()), receipt)
                undone = [step.origin.receipt for step in log.undone_steps]
                entry = enter_or_refuse(log, lambda game: allowed(read(log), log), typed, origin)
                if isinstance(entry, Refusal):
                    return _advising_only_what_is_allowed(entry, author, log)
                # An undo is no step of the log, and any other entry discards the undone steps.
                not_in_the_log = [receipt] if isinstance(entry, Travel) else undone
                held.saved = held.saved._replace(memory=memory.with_receipts(not_in_the_log))
                held.is_edited = True
            changes = log.changes_by(entry)
            self.clock.follow(None if isinstance(entry, Travel) else changes.made[0])
        steps = [*changes.undone, *changes.made]
        if any(isinstance(step.event, events.Joined | events.Renamed) for step in steps):
            forget_if_catalogued(self._folder, self.number)
        return Entered(entry, author, changes, held.saved)

    def _read(self, given: str | VerbLine | Entry, game: Game) -> Entry:
        """The entry that a line stands for, or an event once it is checked."""
        if isinstance(given, str | VerbLine):
            entry = read_line(given, game)
        else:
            entry = given
            _require_well_formed(entry, game)
        return self._for_the_clock(entry, game) if isinstance(entry, events.TimeUp) else entry

    def _for_the_clock(self, entry: events.TimeUp, game: Game) -> events.TimeUp:
        """Call time on the players whom the clock was started for, and not on a latecomer."""
        period = self.clock.read().timed_period(game)
        if period is None or hurried_by(game, period) in ([], short_of_time(game)):
            return entry
        return time_up_for(game, period, frozenset(game.players[it].id for it in entry.spared))

    def _objection(
        self, entry: Entry, author: Author, log: Log, receipt: str = ""
    ) -> IllegalError | None:
        if why := why_forbidden(entry, author, log) or _why_it_strands_a_bonus(entry, log.game):
            return IllegalError(why)
        return self._repeats.objection_to(entry, author, log, receipt)


def _why_it_strands_a_bonus(entry: Entry, game: Game) -> Reason | None:
    """The objection to opening a Yacht box that a sheet's bonus rests on.

    The engine allows it, since saved games that did so must keep their totals.
    """
    if not isinstance(entry, events.TakenBack):
        return None
    player = game.players[entry.seat]
    if player.mid_turn or not (player.copied_bonus and player.turns):
        return None
    box = player.turns[-1].box
    if not box.is_yacht:
        return None
    return Reason("bonus_rests_on_box", player=player.name, bonus=player.copied_bonus, box=box)


def _require_well_formed(entry: Entry, game: Game) -> None:
    """Refuse an event that no line could give. Saving it might leave the game unreadable."""
    for seat in seats_concerned(entry, game):
        if not 0 <= seat < len(game.players):
            raise illegal("no_such_seat", seat=seat)
    if isinstance(entry, events.Joined | events.Renamed) and seat_of(game, entry.name) is None:
        read_name(write_name(entry.name))
    if not isinstance(entry, Travel) and not reads_back(entry, game.rules.card):
        raise malformed("cannot_be_saved", entry=str(entry))


def _advising_only_what_is_allowed(refusal: Refusal, author: Author, log: Log) -> Refusal:
    advice = [each for each in refusal.advice if not why_forbidden(each.entry, author, log)]
    return refusal._replace(advice=tuple(advice))
