"""Running uvicorn quietly in a thread, with limits on how many may connect and for how long."""

import asyncio
import logging
import socket
import threading
from collections import Counter
from contextlib import suppress
from typing import cast

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from scorekeeper.web.guards import LARGEST_COOKIES, LARGEST_REQUEST
from scorekeeper.web.streams import Streams

MOST_CONNECTIONS = 200
PATIENCE_SECONDS = 5
_STOP_SECONDS = 5
_FULL = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class _Connection(H11Protocol):
    """uvicorn's own waits for ever for a request, and counts such a wait against its limit."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        with suppress(OSError):  # or each answer's second part would wait 40 ms
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._give_it_time()
        if len(self.connections) > MOST_CONNECTIONS:
            self._turn_one_away()

    def on_response_complete(self) -> None:
        self._give_it_time()
        super().on_response_complete()

    def pause_writing(self) -> None:
        self._give_it_time()
        super().pause_writing()

    @property
    def _is_stalled(self) -> bool:
        """Whether we are waiting for it to send a request, or to read its answer."""
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY) or self.flow.write_paused

    def _give_it_time(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(PATIENCE_SECONDS, self._drop_if_stalled)
        self._waiting_since = self.loop.time()

    def _drop_if_stalled(self) -> None:
        if self._is_stalled:
            self.transport.abort()

    def _turn_one_away(self) -> None:
        """Refuse the longest stalled connection of the device with the most. It may be this one."""
        stalled = [each for each in cast(set[_Connection], self.connections) if each._is_stalled]
        counts = Counter(each._device for each in stalled)
        one = min(stalled, key=lambda each: (-counts[each._device], each._waiting_since))
        self.connections.discard(one)
        one.transport.write(_FULL)
        one.transport.abort()

    @property
    def _device(self) -> str:
        return self.client[0] if self.client else ""


class Server:
    def __init__(self, app: ASGIApp, streams: Streams, listener: socket.socket) -> None:
        for name in ("uvicorn", "asyncio"):  # a logger with no handler prints over the card
            logging.getLogger(name).handlers = [logging.NullHandler()]
        config = uvicorn.Config(
            app,
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=LARGEST_COOKIES + 2 * LARGEST_REQUEST,
            timeout_graceful_shutdown=1,
        )
        self._server, self._streams, self._listener = uvicorn.Server(config), streams, listener
        # Windows' own loop closes the listening socket if a phone resets while it is accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    @property
    def is_listening(self) -> bool:
        return self._thread.is_alive() and self._listener.fileno() != -1

    def stop(self) -> None:
        with suppress(RuntimeError):  # the loop may have ended already
            self._loop.call_soon_threadsafe(self._streams.end)  # or uvicorn would wait for them
        self._server.should_exit = True
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        # A traceback would be printed over the card. The prompt says that listening has stopped.
        runner = asyncio.Runner(loop_factory=lambda: self._loop)
        with suppress(Exception), self._listener, runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        keeping_up = asyncio.create_task(self._streams.keep_up())
        await self._server.serve([self._listener])
        keeping_up.cancel()
