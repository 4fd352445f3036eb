"""The game that the phones follow, their seats in it, and what each tap does. No HTTP is here."""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.game import Player
from scorekeeper.engine.log import Entry, Log
from scorekeeper.engine.order import waiting
from scorekeeper.engine.seats import seat_of
from scorekeeper.errors import MalformedError, StorageError
from scorekeeper.notation.names import read_typed_name
from scorekeeper.notation.refusals import Refusal
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.table.authors import Author
from scorekeeper.table.clock import now
from scorekeeper.table.feed import GameGoneError, Notice
from scorekeeper.table.repeats import EnteredTwiceError
from scorekeeper.table.stale_input import StaleInputError
from scorekeeper.table.table import RepeatError, Table
from scorekeeper.web import taps
from scorekeeper.web.access import Access, new_access, write_access
from scorekeeper.web.entries import call_of_time_to_take_back, entry_for
from scorekeeper.web.views import seat_view, table_view, takes_newcomers
from scorekeeper.web.words import PhoneError

_NEWCOMER = Author("This phone", device="phone")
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
    serial: int
    """It rises with each picture, so that a page never goes back to an older one."""
    table: str
    seats: dict[str, list[str]]
    """By phone."""

    def for_phone(self, phone: str) -> str:
        seats = ",".join(self.seats.get(phone, []))
        own = f'"seats":[{seats}],"clock":{self.clock()}'
        return f'{{"serial":{self.serial},"table":{self.table},{own}}}'

    def clock(self) -> str:
        """The seconds that are left, since a phone's own time of day may be wrong."""
        return _as_json(self.moment.clock.read(self.moment.saved.game, now())._asdict())


class Room:
    """Any thread may use it. Its lock is never held while an entry waits for the game's."""

    def __init__(self, folder: Folder, table: Table, access: Access, path: Path) -> None:
        self._folder, self._path, self._lock = folder, path, threading.RLock()
        self._table, self._feed = table, table.feed()
        self._picture: Picture | None = None
        self._asked_at: dict[str, float] = {}
        self._is_closed = False
        self.notices: deque[Notice] = deque(maxlen=_MOST_NOTICES)
        """For the laptop, which takes them from the left."""
        self._keep(access)

    def move_to(self, table: Table) -> None:
        """Follow the laptop to another game, where each phone has the seats of the same people."""
        with self._lock:
            self._catch_up()
            earlier = self._feed.saved.game
            self._table, self._feed = table, table.feed()
            self._keep_or_say(self.access.moved(earlier, self._feed.saved))

    def free(self, player_id: str) -> None:
        with self._lock:
            self._keep(self.access.with_seat(player_id, None))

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
            moment = Moment(saved, self.access, clock, clock.has_rung(now()))
            if self._picture is None or self._picture.moment != moment:
                # A later program must count on from here, so it begins at the time of day.
                serial = self._picture.serial + 1 if self._picture else int(now() * 1000)
                self._picture = _picture_of(moment, serial)
            return self._picture

    def seat(self, phone: str, tap: taps.SeatTap) -> PhoneError | None:
        """Take, free or add a seat. Gives why not, or None once that is saved."""
        try:
            if isinstance(tap, taps.Sit):
                self._sit(phone, tap.seat)
            elif isinstance(tap, taps.Stand):
                self._stand(phone, tap.seat)
            else:
                self._join(phone, tap)
        except (PhoneError, StorageError) as error:
            return self._for_a_phone(error)
        return None

    def enter(self, sent: list[tuple[str, taps.EntryTap]]) -> list[PhoneError | None]:
        """Make each phone's entry, with one save for those of a game. Gives why not, or None."""
        runs = groupby(sent, key=lambda each: each[1].game)
        return [error for number, run in runs for error in self._enter_in(number, list(run))]

    def _enter_in(
        self, number: int, sent: list[tuple[str, taps.EntryTap]]
    ) -> list[PhoneError | None]:
        table = self._latest_table()
        if number not in self.access.games:
            return [PhoneError("moved_on")] * len(sent)
        if number != table.number:  # the taps were still on their way when the next game began
            table = Table(self._folder, number)
        try:
            with table.batch():  # nothing in here may catch up, or pages would see unsaved entries
                return [self._enter(phone, tap, table) for phone, tap in sent]
        except StorageError as error:
            return [self._for_a_phone(error)] * len(sent)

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

    def _enter(self, phone: str, tap: taps.EntryTap, table: Table) -> PhoneError | None:
        def read(log: Log) -> Entry:
            if self.access.seats.get(tap.seat) != phone:
                raise PhoneError("not_yours")
            return entry_for(tap, log, table.clock.read(), now())

        author = Author("This phone", frozenset([tap.seat]), device="phone")
        if tap.waited and self.access.seats.get(tap.seat) == phone:
            saved = table.load()
            first = call_of_time_to_take_back(tap, saved.log, table.clock.read(), now())
            if first and not saved.has_receipt(tap.receipt(phone)):
                table.submit(first, author)
        try:
            result = table.submit_once(tap.receipt(phone), read, author)
        except RepeatError:
            return None
        if not isinstance(result, Refusal):
            return None
        game = table.load().game
        is_early = isinstance(tap, taps.TurnTap) and game.seat_with(tap.seat) not in waiting(game)
        return _phone_error(result, "not_now" if is_early else "against_rules")

    def _join(self, phone: str, tap: taps.Join) -> None:
        try:
            table, name = self._latest_table(), read_typed_name(tap.name.strip())
        except MalformedError as error:
            raise PhoneError("bad_name", str(error)) from None

        def read(log: Log) -> Entry:
            if seat_of(log.game, name) is not None:
                raise PhoneError("name_taken")
            if not takes_newcomers(log):
                raise PhoneError("begun")
            return events.Joined(name)

        receipt = tap.receipt(phone)
        with suppress(RepeatError):
            result = table.submit_once(receipt, read, _NEWCOMER)
            if isinstance(result, Refusal):
                raise _phone_error(result, "table_full")
        for step in table.load().log.steps:
            if step.origin.receipt == receipt:
                self._sit(phone, step.after.players[-1].id)

    def _sit(self, phone: str, seat: str) -> None:
        with self._lock:
            name, holder = self._player_with(seat).name, self.access.seats.get(seat)
            if holder is None:
                self._keep(self.access.with_seat(seat, phone))
                self.notices.append(Notice(f"{name} is on a phone."))
            elif holder != phone:
                self._say_that_it_is_wanted(name)
                raise PhoneError("taken", name=name)

    def _stand(self, phone: str, seat: str) -> None:
        with self._lock:
            name, holder = self._player_with(seat).name, self.access.seats.get(seat)
            if holder == phone:
                self.free(seat)
                self.notices.append(Notice(f"{name} is no longer on a phone."))
            elif holder is not None:
                raise PhoneError("not_yours")

    def _player_with(self, player_id: str) -> Player:
        self._catch_up()
        game = self._feed.saved.game
        if (seat := game.seat_with(player_id)) is None:
            raise PhoneError("no_seat")
        return game.players[seat]

    def _say_that_it_is_wanted(self, name: str) -> None:
        if time.time() - self._asked_at.get(name, 0) > _REMINDER_SECONDS:
            self._asked_at[name] = time.time()
            text = f"Another phone asks for {name}'s seat; phones free {name} lets it."
            self.notices.append(Notice(text, is_alarm=True))

    def _catch_up(self) -> None:
        if self.access.has_lapsed:
            self._keep_or_say(new_access(self._table.number))
            self.notices.append(Notice(_LAPSED, is_alarm=True))
        with suppress(GameGoneError):  # the prompt says so, and any entry is refused
            self._feed.news()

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
    if refusal.kind is StaleInputError:
        return PhoneError("moved_on")
    if refusal.kind is EnteredTwiceError:
        return PhoneError("entered_twice", str(refusal.reason))
    return PhoneError(otherwise, str(refusal.reason))


def _picture_of(moment: Moment, serial: int) -> Picture:
    saved, access, clock, _ = moment
    seats: dict[str, list[str]] = {}
    for seat, player in enumerate(saved.game.players):
        if phone := access.seats.get(player.id):
            seats.setdefault(phone, []).append(_as_json(seat_view(saved.log, seat, clock, now())))
    return Picture(moment, serial, _as_json(table_view(saved, access)), seats)


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
