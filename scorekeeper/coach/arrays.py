"""Arrays with a column for each position, and quick ways to work on their rows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

CACHE_LINE = 64
"""In bytes. Rows that start on one are added up a third faster."""
_MOST_GATHERED = 1024
_MOST_ROWS = 2048
_MOST_BYTES_IN_ONE_STEP = 750_000  # gathering more at once would overflow the processor's cache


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
        """They hold whatever was there before."""
        self._used += count
        assert self._used <= _MOST_ROWS
        return self._rows[self._used - count : self._used]

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """The rows that are taken meanwhile are given back."""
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


class Choices:
    """For each row of a result, the rows of a source that it takes the best of."""

    def __init__(self, options: Sequence[Sequence[int]]) -> None:
        """Rows with more options must come first, so that each pass covers an unbroken run."""
        self._passes = [
            np.array([row[nth] for row in options if len(row) > nth], dtype=np.intp)
            for nth in range(len(options[0]))
        ]

    def raise_to_best(self, result: Values, source: Values, space: Workspace) -> None:
        for rows in self._passes:
            run = result[: len(rows)]
            np.maximum(run, space.gathered(source, rows), out=run)
