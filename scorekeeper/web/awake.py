"""Keeping the laptop from going to sleep while the phones need it."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

_LOOK_SECONDS = 1.0
_STOP_SECONDS = 2


class Awake:
    """Holds off sleep whenever `is_needed` says so, until it is closed.

    It has a thread of its own, since asking the system can be slow, and Windows ties the request
    to the thread that made it.
    """

    def __init__(self, is_needed: Callable[[], bool]) -> None:
        self._is_needed, self._closed = is_needed, threading.Event()
        self._thread = threading.Thread(target=self._run, name="awake", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        logging.getLogger("wakepy").handlers = [logging.NullHandler()]  # or it prints over the card
        with suppress(Exception):  # the game goes on even if the laptop may sleep
            from wakepy import keep

            while self._wait_until(is_needed=True):
                with keep.running(on_fail="pass"):
                    self._wait_until(is_needed=False)

    def _wait_until(self, is_needed: bool) -> bool:
        """Wait for that answer. Returns False if it is closed first."""
        while not self._closed.is_set():
            if self._is_needed() == is_needed:
                return True
            self._closed.wait(_LOOK_SECONDS)
        return False
