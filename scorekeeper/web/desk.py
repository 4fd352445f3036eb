"""Queueing the phones' taps, and sending each to where it is taken."""

import asyncio
from typing import Literal
from weakref import WeakValueDictionary

from scorekeeper.errors import YachtError
from scorekeeper.web import taps
from scorekeeper.web.agreements import Agreements
from scorekeeper.web.room import Room
from scorekeeper.web.words import PhoneError

Answer = Literal["saved", "proposed"] | PhoneError


class Desk:
    """Entries that arrive during one save share the next, so eight at once cost about two."""

    def __init__(self, room: Room, agreements: Agreements) -> None:
        self._room, self._agreements = room, agreements
        self._waiting: dict[asyncio.Future[PhoneError | None], tuple[str, taps.EntryTap]] = {}
        self._saving = asyncio.Lock()
        self._queues = WeakValueDictionary[str, asyncio.Lock]()

    async def answer(self, phone: str, tap: taps.Tap) -> Answer:
        # A phone's taps go one at a time, so that its flood waits only behind itself.
        async with self._queues.setdefault(phone, asyncio.Lock()):
            try:
                return await self._take(phone, tap)
            except YachtError as error:
                return self._room.refusal_for(error)

    async def _take(self, phone: str, tap: taps.Tap) -> Answer:
        if isinstance(tap, taps.Agree):
            await asyncio.to_thread(self._agreements.agree, tap.proposal, phone)
        elif isinstance(tap, taps.Decline):
            await asyncio.to_thread(self._agreements.decline, tap.proposal, phone)
        elif self._agreements.propose_if_needed(phone, tap):
            return "proposed"
        elif isinstance(tap, taps.SeatTap):
            await asyncio.to_thread(self._room.seat, phone, tap)
        elif isinstance(tap, taps.EntryTap):
            return await self._enter(phone, tap) or "saved"
        return "saved"

    async def _enter(self, phone: str, tap: taps.EntryTap) -> PhoneError | None:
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
