"""Showing an action's notes and progress: on standard error, or on a full screen."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from rich.text import Text

from scorekeeper.cli import output, streams
from scorekeeper.phrases import visible
from scorekeeper.session import Progress
from scorekeeper.terminal.widgets.palette import ACTIVE, QUIET
from scorekeeper.terminal.widgets.text import Lines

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


_BAR_WIDTH = 20


class HeldNotes:
    """Keeps an action's notes to show with its reply, since nothing may print over the screen."""

    def __init__(
        self, draw_now: Callable[[Lines], None], stop_if_asked: Callable[[], None]
    ) -> None:
        self._notes: list[str] = []
        self._draw_now, self._stop_if_asked = draw_now, stop_if_asked

    def note(self, message: str) -> None:
        self._notes.append(message)

    def progress(self, label: str, known_slow: bool) -> AbstractContextManager[Progress]:
        """Show a bar in the message's place, drawing it again only when it has grown."""
        shown, slow_at = -1, time.monotonic() + (0 if known_slow else PATIENCE_SECONDS)

        def report(done: int, total: int) -> None:
            nonlocal shown
            if time.monotonic() < slow_at:
                return
            self._stop_if_asked()
            length = _BAR_WIDTH * done // total if total else 0
            if length > shown:
                shown = length
                bar = [("━" * length, ACTIVE), ("─" * (_BAR_WIDTH - length), QUIET)]
                self._draw_now([Text.assemble(f"{label} ", *bar, f" {length / _BAR_WIDTH:.0%}")])

        return nullcontext(report)

    def take(self) -> Lines:
        notes, self._notes = self._notes, []
        return [Text(visible(note), QUIET) for note in notes]
