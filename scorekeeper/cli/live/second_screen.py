"""The card on a second screen: `yacht card --watch`."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rich.live import Live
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
        news = feed.news() or news
        if session.chosen is None and status(feed.saved.game) == "finished":
            current = session.folder.marked_current()
            if current and current != feed.saved.number:
                feed, news = Feed(session.folder, current), None


def _redraw(updates: Iterator[_Update], folder: Folder) -> None:
    shown = None
    with Live(screen=True, auto_refresh=False) as live:
        for update in updates:
            size = shutil.get_terminal_size()
            clock = GameClock(folder, update.saved.number).read()
            face = clock_face(clock.read(update.saved.game, now()))
            if (update, size, face) != shown:
                shown = update, size, face
                message = for_screen(update.news, size.columns) if update.news else []
                lines = draw(Screen(update.saved, message, clock=face), size.columns, size.lines)
                live.update(Text("\n", no_wrap=True).join(lines), refresh=True)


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
