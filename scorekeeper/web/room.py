"""The game that the phones follow, their seats in it, and what each tap does. No HTTP is here."""

import threading
from collections import deque
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from scorekeeper.engine import events
from scorekeeper.engine.game import Player
from scorekeeper.engine.log import Entry, Log
from scorekeeper.engine.standings import status
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.notation.refusals import Refusal
from scorekeeper.store.folder import Folder
from scorekeeper.table.authors import Author
from scorekeeper.table.clock import now
from scorekeeper.table.feed import GameGoneError, Notice
from scorekeeper.table.table import RepeatError, Table
from scorekeeper.web import taps
from scorekeeper.web.access import Access, new_access, write_access
from scorekeeper.web.entries import call_of_time_to_take_back, entry_for, seat_for
from scorekeeper.web.moments import Moment, takes_newcomers
from scorekeeper.web.pictures import Picture
from scorekeeper.web.proposals import Proposals
from scorekeeper.web.words import PhoneError, as_phone_error

FOR_THE_TABLE = Author("This phone", device="phone")
"""The author of what a phone enters for the whole table, and not for its own seats."""
_MOST_NOTICES = 20
_LAPSED = "The phones' key has lapsed after twelve hours; phones shows the new code."


class Room:
    """Any thread may use it. Its lock is never held while an entry waits for the game's."""

    def __init__(self, folder: Folder, table: Table, access: Access, path: Path) -> None:
        self.folder, self._path, self.lock = folder, path, threading.RLock()
        self._table, self._feed = table, table.feed()
        self._picture: Picture | None = None
        self._is_closed = False
        self.proposals = Proposals()
        """To be used under the lock."""
        self.notices: deque[Notice] = deque(maxlen=_MOST_NOTICES)
        """For the laptop, which takes them from the left."""
        self._keep(access)

    @property
    def table(self) -> Table:
        with self.lock:
            self._catch_up()
            return self._table

    def move_to(self, table: Table) -> None:
        """Go to another game, where each phone has the seats of the same people."""
        with self.lock:
            self._catch_up()
            earlier = self._feed.saved.game
            self._table, self._feed = table, table.feed()
            self._keep_or_say(self.access.moved(earlier, self._feed.saved))

    def give_seat(self, player_id: str, phone: str | None) -> None:
        """Give the seat to the phone, whoever has it. Without a phone, free it."""
        with self.lock:
            self._keep(self.access.with_seat(player_id, phone))

    def close(self, forgets: bool) -> None:
        """Write no more. Unless it forgets them, the phones can come back to a later program."""
        with self.lock:
            self._is_closed = True
            if forgets:
                self.access = new_access(self._table.number)
                with suppress(OSError):
                    self._path.unlink()

    def picture(self) -> Picture:
        """The game as it is now. It is the same object until something changes."""
        with self.lock:
            self._catch_up()
            saved, clock, last = self._feed.saved, self._table.clock.read(), self._picture
            moment, proposals = (
                Moment(saved, self.access, clock, clock.has_rung(now())),
                self.proposals,
            )
            proposals.drop_lapsed(moment, has_changed=last is None or last.moment != moment)
            if last and (last.moment, last.proposals) == (moment, proposals.open):
                return last
            # A later program must count on from here, so it begins at the time of day.
            serial = last.serial + 1 if last else int(now() * 1000)
            self._picture = Picture(moment, proposals, serial)
            return self._picture

    def seat(self, phone: str, tap: taps.SeatTap) -> None:
        """Take a free seat, free one, or add one before play has begun. Raises why not."""
        if isinstance(tap, taps.Sit):
            self._sit(phone, tap.seat)
        elif isinstance(tap, taps.Stand):
            self._stand(phone, tap.seat)
        else:
            self._join(phone, tap)
        with self.lock:  # it may have asked for another's seat by a slip
            self.proposals.withdraw_request_for_a_seat(phone)

    def enter(self, sent: list[tuple[str, taps.EntryTap]]) -> list[PhoneError | None]:
        """Make each phone's entry, with one save for those of a game. Gives why not, or None."""
        runs = groupby(sent, key=lambda each: each[1].game)
        return [error for number, run in runs for error in self._enter_in(number, list(run))]

    def refusal_for(self, error: YachtError) -> PhoneError:
        """The error without its frames, which hold a game, and without the laptop's paths."""
        if not isinstance(error, StorageError):
            return as_phone_error(error.reason)
        self.notices.append(Notice(f"A phone's entry was not saved. {error}", is_alarm=True))
        return PhoneError("not_saved")

    def _enter_in(
        self, number: int, sent: list[tuple[str, taps.EntryTap]]
    ) -> list[PhoneError | None]:
        table = self.table
        if number not in self.access.games:
            return [PhoneError("game_moved_on")] * len(sent)
        if number != table.number:  # the taps were still on their way when the next game began
            table = Table(self.folder, number)
        try:
            with table.batch():  # nothing in here may catch up, or pages would see unsaved entries
                return [self._enter(phone, tap, table) for phone, tap in sent]
        except StorageError as error:
            return [self.refusal_for(error)] * len(sent)

    def _enter(self, phone: str, tap: taps.EntryTap, table: Table) -> PhoneError | None:
        def read(log: Log) -> Entry:
            if self.access.seats.get(tap.seat) != phone:
                raise PhoneError("not_yours")
            if status(log.game) == "finished":
                raise PhoneError("game_over")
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
        return as_phone_error(result.reason) if isinstance(result, Refusal) else None

    def _join(self, phone: str, tap: taps.Join) -> None:
        table, name = self.table, tap.read_name()

        def read(log: Log) -> Entry:
            if not takes_newcomers(log):
                raise PhoneError("game_moved_on")
            return events.Joined(name)

        receipt = tap.receipt(phone)
        with suppress(RepeatError):
            result = table.submit_once(receipt, read, FOR_THE_TABLE)
            if isinstance(result, Refusal):
                raise as_phone_error(result.reason)
        for step in table.load().log.steps:
            if step.origin.receipt == receipt:
                (seat,) = set(step.after.seated) - set(step.before.seated)
                self._sit(phone, step.after.players[seat].id)

    def _sit(self, phone: str, seat: str) -> None:
        with self.lock:
            name, holder = self._player_with(seat).name, self.access.seats.get(seat)
            if holder is None:
                self.give_seat(seat, phone)
                self.notices.append(Notice(f"{name} is on a phone."))
            elif holder != phone:
                raise PhoneError("taken", name=name)

    def _stand(self, phone: str, seat: str) -> None:
        with self.lock:
            name, holder = self._player_with(seat).name, self.access.seats.get(seat)
            if holder == phone:
                self.give_seat(seat, None)
                self.notices.append(Notice(f"{name} is no longer on a phone."))
            elif holder is not None:
                raise PhoneError("not_yours")

    def _player_with(self, player_id: str) -> Player:
        self._catch_up()
        game = self._feed.saved.game
        return game.players[seat_for(player_id, game)]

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
