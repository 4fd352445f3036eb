"""The card on a second screen: `yacht card --watch`."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.text import Text

from scorekeeper.actions.feed import POLL_SECONDS, Feed
from scorekeeper.actions.replies import GameCard, Reply
from scorekeeper.actions.session import Session
from scorekeeper.actions.timing import GameClock, now
from scorekeeper.cli import output
from scorekeeper.engine.standings import status
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.views.clock import clock_face
from scorekeeper.views.replies import for_screen
from scorekeeper.views.screen import Screen, draw
from scorekeeper.views.text import Lines
from scorekeeper.views.widths import pinned_parts

_CLEAR_THE_REST = Control((ControlType.ERASE_IN_LINE, 0))


class _Update(NamedTuple):
    saved: Saved
    news: Reply | None
    """The latest there has been of this game."""


def watch_card(session: Session) -> None:
    updates = _updates(session, Feed(session.folder, session.number()))
    with suppress(KeyboardInterrupt):
        if output.can_redraw(sys.stdout):
            _redraw(updates, session.folder)
        else:
            _reprint(updates)


def _updates(session: Session, feed: Feed) -> Iterator[_Update]:
    """One at every poll. A finished game gives way to the next."""
    news: Reply | None = None
    while True:
        yield _Update(feed.saved, news)
        time.sleep(POLL_SECONDS)
        if session.chosen is None and status(feed.saved.game) == "finished":
            current = session.folder.marked_current()
            if current and current != feed.saved.number:
                feed, news = Feed(session.folder, current), None
        news = feed.news() or news


def _redraw(updates: Iterator[_Update], folder: Folder) -> None:
    shown, console = None, Console()
    with console.screen():
        for update in updates:
            size = shutil.get_terminal_size()
            clock = GameClock(folder, update.saved.number).read()
            face = clock_face(clock.read(update.saved.game, now()))
            if (update, size, face) != shown:
                shown = update, size, face
                message = for_screen(update.news, size.columns) if update.news else []
                screen = Screen(update.saved, message, clock=face)
                _paint(console, draw(screen, size.columns, size.lines))


def _paint(console: Console, lines: Lines) -> None:
    """Each row is cleared and placed on its own, so no terminal's idea of a width can upset it."""
    with console:  # all in one write
        for row, line in enumerate(lines):
            console.control(Control.move_to(0, row), _CLEAR_THE_REST)
            for column, part, style in pinned_parts(line):
                if column is not None:
                    console.control(Control.move_to_column(column), _CLEAR_THE_REST)
                console.print(Segments([Segment(part, style)]), end="", crop=False)


def _reprint(updates: Iterator[_Update]) -> None:
    """Where nothing can be redrawn, print each new card, and stop when the game does."""
    shown = None
    for update in updates:
        if update != shown:
            shown = update
            if update.news:
                output.show(update.news)
            output.show(GameCard(update.saved))
            output.show_lines([Text()])
            if status(update.saved.game) == "finished":
                return
