"""The game that the phones follow, their seats in it, and what each tap does. No HTTP is here."""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.log import Changes, Entry, Log
from scorekeeper.engine.order import waiting
from scorekeeper.engine.seats import seat_of
from scorekeeper.errors import MalformedError, StorageError
from scorekeeper.notation.names import read_typed_name
from scorekeeper.notation.refusals import Refusal
from scorekeeper.store.documents import Saved
from scorekeeper.table.authors import SCOREKEEPER, Author, EnteredTwiceError
from scorekeeper.table.clock import now
from scorekeeper.table.feed import GameGoneError, News, Notice
from scorekeeper.table.table import RepeatError, Table
from scorekeeper.web.access import Access, new_access, write_access
from scorekeeper.web.taps import Tap, entry_for, last_steps, revision_of
from scorekeeper.web.views import seat_view, table_view, takes_newcomers
from scorekeeper.web.words import PhoneError

_MOST_NOTICES = 20
_REMINDER_SECONDS = 5
_LAPSED = "The phones' key has lapsed after twelve hours; phones shows the new code."


class Moment(NamedTuple):
    """All that the pages depend on. While it is the same, they need no news."""

    saved: Saved
    access: Access
    clock: Clock
    has_rung: bool


class Picture(NamedTuple):
    """A moment as JSON, written once for all the phones."""

    moment: Moment
    table: str
    seats: dict[str, list[str]]
    """By phone."""

    def for_phone(self, phone: str) -> str:
        seats = ",".join(self.seats.get(phone, []))
        return f'{{"table":{self.table},"seats":[{seats}],"clock":{self.clock()}}}'

    def clock(self) -> str:
        """The seconds that are left, since a phone's own time of day may be wrong."""
        return _as_json(self.moment.clock.read(self.moment.saved.game, now())._asdict())


class Room:
    """Any thread may use it. Its lock is never held while an entry waits for the game's."""

    def __init__(self, table: Table, access: Access, path: Path) -> None:
        self._path, self._lock = path, threading.RLock()
        self._table, self._feed = table, table.feed()
        self._picture: Picture | None = None
        self._asked_at: dict[str, float] = {}
        self._is_closed = False
        self.notices: deque[Notice] = deque(maxlen=_MOST_NOTICES)
        """For the laptop, which takes them from the left."""
        self._keep(access)

    def move_to(self, table: Table) -> None:
        """Follow the laptop to another game, where each phone has the seats of the same names."""
        with self._lock:
            self._catch_up()
            self._table, self._feed = table, table.feed()
            self._keep_or_say(self.access._replace(game=table.number))

    def free(self, name: str) -> None:
        with self._lock:
            self._keep(self.access.with_holder(name, None))

    def close(self, forgets: bool) -> None:
        """Write no more. Unless it forgets them, the phones can come back to a later program."""
        with self._lock:
            self._is_closed = True
            if forgets:
                self.access = new_access(self._table.number)
                with suppress(OSError):
                    self._path.unlink()

    def picture(self) -> Picture:
        """The game as it is now. It is the same object until something changes."""
        with self._lock:
            self._catch_up()
            saved, clock = self._feed.saved, self._table.clock.read()
            has_rung = clock.read(saved.game, now()).phase == "rung"
            moment = Moment(saved, self.access, clock, has_rung)
            if self._picture is None or self._picture.moment != moment:
                self._picture = _picture_of(moment)
            return self._picture

    def seat(self, phone: str, tap: Tap) -> PhoneError | None:
        """Take, free or add a seat. Gives why not, or None once that is saved."""
        try:
            if tap.do == "sit":
                self._sit(phone, tap.seat)
            elif tap.do == "stand":
                self._stand(phone, tap.seat)
            else:
                self._join(phone, tap)
        except (PhoneError, StorageError) as error:
            return self._for_a_phone(error)
        return None

    def enter(self, taps: list[tuple[str, Tap]]) -> list[PhoneError | None]:
        """Make each phone's entry, all in one save. Gives for each why not, or None."""
        table = self._latest_table()
        try:
            with table.batch():  # nothing in here may catch up, or pages would see unsaved entries
                return [self._enter(phone, tap, table) for phone, tap in taps]
        except StorageError as error:
            return [self._for_a_phone(error)] * len(taps)

    def _latest_table(self) -> Table:
        with self._lock:
            self._catch_up()
            return self._table

    def _for_a_phone(self, error: PhoneError | StorageError) -> PhoneError:
        """The error without its frames, which hold a game, and without the laptop's paths."""
        if isinstance(error, PhoneError):
            return PhoneError(error.key, error.cause, **error.values)
        self.notices.append(Notice(f"A phone's entry was not saved. {error}", is_alarm=True))
        return PhoneError("not_saved")

    def _enter(self, phone: str, tap: Tap, table: Table) -> PhoneError | None:
        def read(log: Log) -> Entry:
            seat = seat_of(log.game, tap.seat)
            if seat is None:
                raise PhoneError("no_seat")
            if tap.revision != revision_of(table.number, log.game, seat, last_steps(log)[seat]):
                raise PhoneError("moved_on")
            return entry_for(tap, log, seat, table.clock.reading(log.game).phase == "rung")

        with self._lock:
            players, access = self._feed.saved.game.players, self.access
        if access.holder_of(tap.seat) != phone:
            return PhoneError("not_yours")
        own = frozenset(each.arrival for each in players if access.holder_of(each.name) == phone)
        try:
            result = table.submit_once(tap.receipt(phone), read, Author("This phone", own))
        except RepeatError:
            return None
        if not isinstance(result, Refusal):
            return None
        game = table.load().game
        is_awaited = tap.do == "undo" or seat_of(game, tap.seat) in waiting(game)
        return _phone_error(result, "against_rules" if is_awaited else "not_now")

    def _join(self, phone: str, tap: Tap) -> None:
        try:
            table, name = self._latest_table(), read_typed_name(tap.seat.strip())
        except MalformedError as error:
            raise PhoneError("bad_name", str(error)) from None

        def read(log: Log) -> Entry:
            if not takes_newcomers(log):
                raise PhoneError("begun")
            return events.Joined(name)

        saved, receipt = table.load(), tap.receipt(phone)
        if seat_of(saved.game, name) is None and receipt not in saved.memory.receipts:
            result = table.submit_once(receipt, read, SCOREKEEPER)
            if isinstance(result, Refusal):
                raise _phone_error(result, "table_full")
        self._sit(phone, name)

    def _sit(self, phone: str, name: str) -> None:
        with self._lock:
            self._catch_up()
            game = self._feed.saved.game
            if (seat := seat_of(game, name)) is None:
                raise PhoneError("no_seat")
            name = game.names[seat]
            if self.access.holder_of(name) is None:
                self._keep(self.access.with_holder(name, phone))
                self.notices.append(Notice(f"{name} is on a phone."))
            elif self.access.holder_of(name) != phone:
                self._say_that_it_is_wanted(name)
                raise PhoneError("taken", name=name)

    def _stand(self, phone: str, name: str) -> None:
        with self._lock:
            self._catch_up()
            if self.access.holder_of(name) != phone:
                raise PhoneError("not_yours")
            self.free(name)
            game = self._feed.saved.game
            if (seat := seat_of(game, name)) is not None:
                self.notices.append(Notice(f"{game.names[seat]} is no longer on a phone."))

    def _say_that_it_is_wanted(self, name: str) -> None:
        if time.time() - self._asked_at.get(name, 0) > _REMINDER_SECONDS:
            self._asked_at[name] = time.time()
            text = f"Another phone asks for {name}'s seat; phones free {name} lets it."
            self.notices.append(Notice(text, is_alarm=True))

    def _catch_up(self) -> None:
        if self.access.has_lapsed:
            self._keep_or_say(new_access(self._table.number))
            self.notices.append(Notice(_LAPSED, is_alarm=True))
        try:
            news = self._feed.news()
        except GameGoneError:  # the prompt says so, and any entry is refused
            return
        if isinstance(news, News):
            access = _after_renames(self.access, news.changes)
            if access != self.access:
                self._keep_or_say(access)

    def _keep(self, access: Access) -> None:
        if not self._is_closed:
            write_access(self._path, access)
        self.access = access

    def _keep_or_say(self, access: Access) -> None:
        """Make a change that cannot be refused, even if it will not outlast the program."""
        try:
            self._keep(access)
        except StorageError as error:
            self.access = access
            self.notices.append(Notice(str(error), is_alarm=True))


def _phone_error(refusal: Refusal, otherwise: str) -> PhoneError:
    """The table's refusal under its key. The engine's own have none, and get `otherwise`."""
    if refusal.kind is PhoneError:
        return PhoneError(str(refusal.reason))
    if refusal.kind is EnteredTwiceError:
        return PhoneError("entered_twice", str(refusal.reason))
    return PhoneError(otherwise, str(refusal.reason))


def _after_renames(access: Access, changes: Changes) -> Access:
    """A seat stays with its phone when its player's name changes, or changes back."""
    steps = [(event, after, before) for event, before, after in changes.undone]
    for event, old, new in [*steps, *changes.made]:
        if isinstance(event, events.Renamed):
            access = access.after_renaming(old.names[event.seat], new.names[event.seat])
    return access


def _picture_of(moment: Moment) -> Picture:
    saved, access, _, has_rung = moment
    seats: dict[str, list[str]] = {}
    for seat, last_step in enumerate(last_steps(saved.log)):
        if phone := access.holder_of(saved.game.players[seat].name):
            view = seat_view(saved, seat, last_step, has_rung)
            seats.setdefault(phone, []).append(_as_json(view))
    return Picture(moment, _as_json(table_view(saved, access)), seats)


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
