"""Sharing a solve among threads, each with its own memory, and saying how far it has come."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from scorekeeper.coach.arrays import Workspace

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how much is done, and of how much. It may raise, to stop the work."""

_MOST_THREADS = 4  # NumPy lets threads overlap, but each needs Python's lock between its calls
_KEPT_BYTES = 8_000_000


class Workers:
    def __init__(
        self,
        total: int,
        progress: Progress | None,
        fewest_for_threads: int,
        most_columns: int,
        precision: type[np.floating[Any]] = np.float64,
    ) -> None:
        self._done, self._total, self._progress = 0, total, progress
        self._wants_threads = total >= fewest_for_threads
        self.most_columns, self._precision = most_columns, precision
        self._own = threading.local()
        self._threads: ThreadPoolExecutor | None = None

    def __enter__(self) -> "Workers":
        _keep_freed_memory()
        if self._wants_threads:
            from concurrent.futures import ThreadPoolExecutor  # a small solve must not wait for it

            self._threads = ThreadPoolExecutor(min(_cores(), _MOST_THREADS))
        return self

    def __exit__(self, *error: object) -> None:
        if self._threads:
            self._threads.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the rest

    @property
    def space(self) -> Workspace:
        """That of the thread which asks."""
        if not hasattr(self._own, "space"):
            self._own.space = Workspace(self.most_columns, self._precision)
        space: Workspace = self._own.space
        return space

    def run(self, work: Callable[[T], int], pieces: Iterable[T]) -> None:
        """The work says how much of the total each piece was."""
        for size in self._threads.map(work, pieces) if self._threads else map(work, pieces):
            self._done += size
            if self._progress:
                self._progress(self._done, self._total)


def slices(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def _keep_freed_memory() -> None:
    """Spare each block from asking the system afresh for the memory that the last one freed.

    On Linux the C library keeps up to twice the largest array that it has yet seen freed.
    """
    np.empty(_KEPT_BYTES, dtype=np.uint8)


def _cores() -> int:
    """Those that this process may use, where the system says."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
