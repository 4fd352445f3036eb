"""Best play for the average score, by backward induction from a full card to an empty one."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from scorekeeper.coach.arrays import Values, Workspace
from scorekeeper.coach.blocks import LARGEST_BLOCK, Block, blocks_by_boxes_open
from scorekeeper.coach.positions import positions_of
from scorekeeper.coach.turns import TurnSolver
from scorekeeper.engine.rules import Rules

Progress = Callable[[int, int], None]
"""Told how many positions are solved, and how many there are."""

_MOST_THREADS = 4  # NumPy lets threads overlap, but each needs Python's lock between its calls
_FEWEST_FOR_THREADS = 20_000
_KEPT_BYTES = 8_000_000


def solve(rules: Rules, progress: Progress | None = None) -> Values:
    """The average points still to come in each of `positions_of(rules)`."""
    _keep_freed_memory()
    solver, own = TurnSolver(rules), threading.local()

    def solve_block(block: Block) -> int:
        if not hasattr(own, "space"):
            own.space = Workspace(LARGEST_BLOCK, np.float32)
        solver.solve(block, own.space)
        return block.size

    layers = blocks_by_boxes_open(positions_of(rules))
    solved, total = 0, sum(block.size for blocks in layers for block in blocks)
    with _mapping(in_threads=total >= _FEWEST_FOR_THREADS) as for_each:
        for blocks in layers:
            for size in for_each(solve_block, blocks):
                solved += size
                if progress:
                    progress(solved, total)
    return solver.table


def _keep_freed_memory() -> None:
    """Spare each block from asking the system afresh for the memory that the last one freed.

    On Linux the C library keeps up to twice the largest array that it has yet seen freed.
    """
    np.empty(_KEPT_BYTES, dtype=np.uint8)


def _cores() -> int:
    """Those that this process may use, where the system says."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _mapping(in_threads: bool) -> Iterator[Callable[..., Iterator[int]]]:
    if not in_threads:
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor  # a small solve must not wait for this

    threads = ThreadPoolExecutor(min(_cores(), _MOST_THREADS))
    try:
        yield threads.map
    finally:
        threads.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the rest
