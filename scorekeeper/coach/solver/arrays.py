"""Arrays with a column for each position, quick ways to work on their rows, and threads to help."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from scorekeeper.session import Progress

T = TypeVar("T")
Values = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

BARRED = -1e9
"""The value of a choice that cannot be made: too low ever to be the best."""
CACHE_LINE = 64
"""In bytes. Rows that start on one are added up a third faster."""
_MOST_GATHERED = 1024
_MOST_ROWS = 2048
_MOST_BYTES_IN_ONE_STEP = 750_000  # gathering more at once would overflow the processor's cache
_MOST_THREADS = 4  # NumPy lets threads overlap, but each needs Python's lock between its calls
_KEPT_BYTES = 8_000_000


class Workspace:
    """Memory that is used again and again. Fresh arrays would cost as much as the work on them."""

    def __init__(self, most_columns: int, precision: type[np.floating[Any]]) -> None:
        size = _MOST_ROWS * most_columns * np.dtype(precision).itemsize
        memory = np.empty(size + CACHE_LINE, dtype=np.uint8)
        start = -memory.ctypes.data % CACHE_LINE
        self._memory = memory[start : start + size].view(precision)
        self.clear(most_columns)

    def clear(self, columns: int) -> None:
        self._rows = self._memory[: _MOST_ROWS * columns].reshape(_MOST_ROWS, columns)
        self._used = _MOST_GATHERED

    def rows(self, count: int) -> Values:
        """Take that many rows, which hold whatever was there before."""
        self._used += count
        assert self._used <= _MOST_ROWS
        return self._rows[self._used - count : self._used]

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Give back, at the end, the rows that are taken meanwhile."""
        used = self._used
        yield
        self._used = used

    def gathered(self, source: Values, rows: Indices) -> Values:
        """Those rows of the source, until others are gathered."""
        # In any mode but the usual one, NumPy writes straight into `out`.
        return source.take(rows, axis=0, out=self._rows[: len(rows)], mode="clip")

    def summed(self, source: Values, terms: Indices) -> Values:
        """New rows, each the sum of the source's rows that one column of the terms names."""
        total = self.rows(terms.shape[1])
        if total.nbytes * len(terms) <= _MOST_BYTES_IN_ONE_STEP:
            by_term = self.gathered(source, terms.ravel()).reshape(len(terms), *total.shape)
            np.add.reduce(by_term, axis=0, out=total)
        else:
            source.take(terms[0], axis=0, out=total, mode="clip")
            for rows in terms[1:]:
                total += self.gathered(source, rows)
        return total


class BestOf:
    """For each row of a result, the rows of a source that it takes the best of."""

    def __init__(self, options: Sequence[Sequence[int]]) -> None:
        """Take each row's options. Those with more come first, so a pass covers an unbroken run."""
        self.count = len(options)
        self._passes = [
            np.array([row[nth] for row in options if len(row) > nth], dtype=np.intp)
            for nth in range(len(options[0]))
        ]

    def raise_to_best(self, result: Values, source: Values, space: Workspace) -> None:
        for rows in self._passes:
            run = result[: len(rows)]
            np.maximum(run, space.gathered(source, rows), out=run)


def first_best(values: Values, equal: float) -> tuple[Indices, Values]:
    """Along the first axis, the first value that is as good as any, and the very best."""
    best = values.max(axis=0)
    # Counting down and taking the maximum is several times quicker than argmax on this axis.
    countdown = np.arange(len(values), 0, -1, dtype=np.uint8).reshape(-1, *[1] * best.ndim)
    from_the_end = ((values >= best - equal) * countdown).max(axis=0)
    return len(values) - from_the_end.astype(np.intp), best


class Workers:
    """Shares a solve among threads, each with its own workspace, and says how far it has come."""

    def __init__(
        self,
        total: int,
        progress: Progress | None,
        fewest_for_threads: int,
        most_columns: int,
        precision: type[np.floating[Any]] = np.float32,
    ) -> None:
        """Get ready for that much work in total. The progress may raise, to stop it."""
        self._done, self._total, self._progress = 0, total, progress
        self.most_columns, self._precision = most_columns, precision
        self._own = threading.local()
        self._threads = None
        if total >= fewest_for_threads:
            self._threads = ThreadPoolExecutor(min(_cores(), _MOST_THREADS))

    def __enter__(self) -> Self:
        # On Linux the C library keeps up to twice the largest array that it has yet seen freed.
        # This spares each block from asking the system afresh for what the last one freed.
        np.empty(_KEPT_BYTES, dtype=np.uint8)
        return self

    def __exit__(self, *error: object) -> None:
        if self._threads:
            self._threads.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the rest

    @property
    def space(self) -> Workspace:
        """The workspace of the thread that asks."""
        if not hasattr(self._own, "space"):
            self._own.space = Workspace(self.most_columns, self._precision)
        space: Workspace = self._own.space
        return space

    def run(self, work: Callable[[T], int], pieces: Iterable[T]) -> None:
        """Do the work on every piece. It returns how much of the total the piece was."""
        for size in self._threads.map(work, pieces) if self._threads else map(work, pieces):
            self._done += size
            if self._progress:
                self._progress(self._done, self._total)


def slices(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def _cores() -> int:
    """How many cores this process may use, where the system says."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
