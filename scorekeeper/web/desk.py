"""Queueing the phones' taps for the room."""

import asyncio
from weakref import WeakValueDictionary

from scorekeeper.web.room import Room
from scorekeeper.web.taps import EntryTap, SeatTap, Tap
from scorekeeper.web.words import PhoneError


class Desk:
    """Entries that arrive during one save share the next, so eight at once cost about two."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._waiting: dict[asyncio.Future[PhoneError | None], tuple[str, EntryTap]] = {}
        self._saving = asyncio.Lock()
        self._queues = WeakValueDictionary[str, asyncio.Lock]()

    async def answer(self, phone: str, tap: Tap) -> PhoneError | None:
        """Why the tap is refused, or None once it is saved."""
        # A phone's taps go one at a time, so that its flood waits only behind itself.
        async with self._queues.setdefault(phone, asyncio.Lock()):
            if isinstance(tap, SeatTap):
                return await asyncio.to_thread(self._room.seat, phone, tap)
            answer: asyncio.Future[PhoneError | None] = asyncio.Future()
            self._waiting[answer] = (phone, tap)
            async with self._saving:
                if answer in self._waiting:  # or it has gone in with the one before it
                    await self._enter_all_that_wait()
            return answer.result()

    async def _enter_all_that_wait(self) -> None:
        waiting, self._waiting = self._waiting, {}
        errors = await asyncio.to_thread(self._room.enter, list(waiting.values()))
        for answer, error in zip(waiting, errors, strict=True):
            answer.set_result(error)
