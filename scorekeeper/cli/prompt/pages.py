"""A command's reply and its notes, kept for the full screen to show."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from rich.text import Text

from scorekeeper.cli.progress import PATIENCE_SECONDS
from scorekeeper.cli.replies import View
from scorekeeper.phrases import visible
from scorekeeper.session import Progress
from scorekeeper.terminal.widgets.palette import ACTIVE, QUIET
from scorekeeper.terminal.widgets.text import Lines
from scorekeeper.terminal.widgets.widths import sure_width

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
            self._stop_if_asked()
            length = _BAR_WIDTH * done // total if total else 0
            if length > shown and time.monotonic() >= slow_at:
                shown = length
                bar = [("━" * length, ACTIVE), ("─" * (_BAR_WIDTH - length), QUIET)]
                self._draw_now([Text.assemble(f"{label} ", *bar, f" {length / _BAR_WIDTH:.0%}")])

        return nullcontext(report)

    def take(self) -> Lines:
        notes, self._notes = self._notes, []
        return [Text(visible(note), QUIET) for note in notes]


class Page:
    """A report that takes the card's place. It is laid out again if the window changes width."""

    def __init__(self, notes: Lines, view: View) -> None:
        self._notes, self._view = notes, view
        self._by_width: dict[int, Lines] = {}

    def lines(self, width: int) -> Lines:
        if width not in self._by_width:
            lines = self._view(width)
            if (narrower := sure_width(lines, width)) < width:
                lines = self._view(narrower)
            self._by_width = {width: [*self._notes, *lines]}
        return self._by_width[width]
