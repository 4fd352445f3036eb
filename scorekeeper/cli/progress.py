"""A progress bar on standard error, for work that turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from scorekeeper.cli import output

T = TypeVar("T")
Report = Callable[[int, int], None]
PATIENCE_SECONDS = 0.4


@contextmanager
def progress_bar(label: str, patience: float) -> Iterator[Report]:
    """Gives a function to tell how much is done, and of how much."""
    slow_at = time.monotonic() + patience
    on_screen = output.can_redraw(sys.stderr)
    bar: Report | None = None
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and on_screen and time.monotonic() >= slow_at:
                bar = stack.enter_context(_rich_bar(label))
            if bar:
                bar(done, total)

        yield report


def tracked(items: Sequence[T], label: str) -> Iterator[T]:
    with progress_bar(label, PATIENCE_SECONDS) as report:
        for done, item in enumerate(items):
            report(done, len(items))
            yield item


@contextmanager
def _rich_bar(label: str) -> Iterator[Report]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label)
        yield lambda done, total: progress.update(task, completed=done, total=total)
