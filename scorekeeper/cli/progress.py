"""Notes and progress bars on standard error, for work that takes a while."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from scorekeeper.cli import output, streams
from scorekeeper.session import Progress

PATIENCE_SECONDS = 0.4


class ErrorStreamListener:
    def note(self, message: str) -> None:
        output.note(message)

    @contextmanager
    def progress(self, label: str, known_slow: bool) -> Iterator[Progress]:
        """Show a bar, but only on a screen, and only once the work has proved slow."""
        slow_at = time.monotonic() + (0 if known_slow else PATIENCE_SECONDS)
        on_screen = streams.can_redraw(sys.stderr)
        bar: Progress | None = None
        with ExitStack() as stack:

            def report(done: int, total: int) -> None:
                nonlocal bar
                if bar is None and on_screen and time.monotonic() >= slow_at:
                    bar = stack.enter_context(_rich_bar(label))
                if bar:
                    bar(done, total)

            yield report


class RememberingListener(ErrorStreamListener):
    """Prints notes and keeps them too, for a full screen that is about to cover them."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def note(self, message: str) -> None:
        super().note(message)
        self.notes.append(message)


@contextmanager
def _rich_bar(label: str) -> Iterator[Progress]:
    from rich import console, progress

    on_stderr = console.Console(stderr=True)
    with progress.Progress(console=on_stderr, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label)
        yield lambda done, total: bar.update(task, completed=done, total=total)
