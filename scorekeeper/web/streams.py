"""Telling every open page what has changed, by server-sent events."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator

from scorekeeper.languages import Language
from scorekeeper.web.pictures import Picture
from scorekeeper.web.room import Room

MOST_STREAMS = 170
"""The rest of the connections are left for taps."""
_TICK_SECONDS = 0.05
_WATCHERS_A_TICK = 15
_BEAT_SECONDS = 2  # a page takes a longer silence for a dead stream
SILENCE_SECONDS = 12  # a page says every four seconds that it is still there


class _Stream:
    def __init__(self, phone: str) -> None:
        self.phone = phone
        self.shown: Picture | None = None
        self.sent_at = 0.0
        self.heard_at = time.monotonic()
        self.woken = asyncio.Event()

    @property
    def is_silent(self) -> bool:
        return time.monotonic() - self.heard_at > SILENCE_SECONDS


class Streams:
    """Players are told at once, and watchers a few at a time, so that they hold nobody up.

    A stream sends only the latest picture, so nothing piles up for a page that has stalled.
    """

    def __init__(self, room: Room) -> None:
        self._room, self._picture = room, room.picture()
        self._streams: list[_Stream] = []
        self._is_ending = False
        self.has_had_a_phone = False

    @property
    def phones(self) -> set[str]:
        """Those with a page open that has been heard from of late. Any thread may read it."""
        return {stream.phone for stream in self._streams.copy() if not stream.is_silent}

    def hear_from(self, phone: str) -> None:
        for stream in self._streams:
            if stream.phone == phone:
                stream.heard_at = time.monotonic()

    async def keep_up(self) -> None:
        """Follow the laptop and the clock, for as long as the server runs."""
        while True:
            self.tell_players()
            long_ago = time.monotonic() - _BEAT_SECONDS
            due = [
                stream
                for stream in self._streams
                if stream.shown is not self._picture or stream.sent_at < long_ago
                if not stream.woken.is_set()
            ]
            for stream in sorted(due, key=lambda stream: stream.sent_at)[:_WATCHERS_A_TICK]:
                stream.woken.set()
            await asyncio.sleep(_TICK_SECONDS)

    def tell_players(self) -> None:
        self._picture = self._room.picture()
        for stream in self._streams:
            if stream.phone in self._picture.seats and stream.shown is not self._picture:
                stream.woken.set()

    def end(self) -> None:
        self._is_ending = True
        for stream in self._streams:
            stream.woken.set()

    def make_room_for(self, phone: str) -> bool:
        """Whether another stream may open.

        At the limit, close a silent stream, or one of the phone that has most, or else a watcher's.
        """
        if len(self._streams) < MOST_STREAMS:
            return True
        if silent := next((stream for stream in self._streams if stream.is_silent), None):
            self._drop(silent)
            return True
        counts = Counter([phone, *(stream.phone for stream in self._streams)])

        def claim(whose: str) -> tuple[int, bool]:
            return -counts[whose], whose in self._picture.seats

        weakest = min(self._streams, key=lambda stream: claim(stream.phone))
        if claim(phone) <= claim(weakest.phone):
            return False
        self._drop(weakest)
        return True

    async def events_for(self, phone: str, language: Language) -> AsyncIterator[str]:
        self.tell_players()
        stream, key = _Stream(phone), self._room.access.key
        self._streams.append(stream)
        self.has_had_a_phone = True
        try:
            while stream in self._streams and not self._is_ending and key == self._room.access.key:
                stream.woken.clear()
                is_news = stream.shown is not self._picture
                stream.shown, stream.sent_at = self._picture, time.monotonic()
                if is_news:
                    yield f"data: {self._picture.for_phone(phone, language)}\n\n"
                else:
                    yield f"event: beat\ndata: {self._picture.clock()}\n\n"
                await stream.woken.wait()
            if key != self._room.access.key:
                yield "event: ended\ndata: {}\n\n"
            elif self._is_ending:  # a later program will let the same phones in
                yield "event: stopped\ndata: {}\n\n"
        finally:
            self._drop(stream)

    def _drop(self, stream: _Stream) -> None:
        if stream in self._streams:
            self._streams.remove(stream)
        stream.woken.set()
