"""The card on a second screen: `yacht card --watch`."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.text import Text

from scorekeeper.cli import output, streams
from scorekeeper.cli.prompt.bare_sitting import commentary_reply
from scorekeeper.cli.replies import TextReply, card_reply, news_reply
from scorekeeper.coach.answers import Topics
from scorekeeper.coach.commentary import Commentator
from scorekeeper.engine.standings import status
from scorekeeper.records.background import Finder
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.table.feed import POLL_SECONDS, Feed
from scorekeeper.table.table import Table
from scorekeeper.terminal.screens.scene import Scene, Screen, in_whole_seconds
from scorekeeper.terminal.screens.window import draw
from scorekeeper.terminal.widgets.names import is_in_doubt, pinned_parts
from scorekeeper.terminal.widgets.text import Lines, Room, styled_parts

_CLEAR_THE_REST = Control((ControlType.ERASE_IN_LINE, 0))


class _Update(NamedTuple):
    saved: Saved
    news: TextReply | None
    """The latest there has been of this game."""


def watch_card(session: Session, with_chances: bool) -> None:
    updates = _updates(session, Table(session.folder, session.number()).feed())
    with suppress(KeyboardInterrupt), closing(Commentator(session.folder.cache)) as commentator:
        commentator.topics = Topics(chances=with_chances)
        if streams.can_redraw(sys.stdout):
            _redraw(updates, session.folder, commentator)
        else:
            _reprint(updates, commentator)


def _updates(session: Session, feed: Feed) -> Iterator[_Update]:
    """The game and its news at every poll. A finished game gives way to the next."""
    news = None
    while True:
        yield _Update(feed.saved, news)
        time.sleep(POLL_SECONDS)
        if session.chosen is None and status(feed.saved.game) == "finished":
            current = session.folder.marked_current()
            if current and current != feed.saved.number:
                feed, news = Table(session.folder, current).feed(), None
        if latest := feed.news():
            news = news_reply(latest)


def _redraw(updates: Iterator[_Update], folder: Folder, commentator: Commentator) -> None:
    console, finder = Console(color_system="256"), Finder(folder)
    shown, room_shown = None, None
    painted: Lines = []
    with console.screen():
        for saved, news in updates:
            room = Room(*shutil.get_terminal_size(), output.has_half_blocks())
            reading = Table(folder, saved.number).clock.reading(saved.game)
            clock, personal_best = in_whole_seconds(reading), finder.personal_best(saved)
            commentary = commentator.about(saved.game)
            scene = Scene(saved, (), clock, personal_best, finder.evening(saved), commentary)
            scene = scene._replace(broken=finder.records_broken(saved))
            if (scene, news) != shown or room != room_shown:
                message = news.under_card(room.width) if news and news.under_card else []
                lines = draw(
                    Screen(scene._replace(moments=news.moments if news else ()), message), room
                )
                _paint(console, lines, painted if room == room_shown else [])
                shown, room_shown, painted = (scene, news), room, lines


def _paint(console: Console, lines: Lines, painted: Lines) -> None:
    """Clear and place each row on its own, so that no terminal's idea of a width can upset it."""
    is_sure = not any(is_in_doubt(line.plain) for line in lines)
    with console:  # all in one write
        for row, line in enumerate(lines):
            if is_sure and row < len(painted) and styled_parts(line) == styled_parts(painted[row]):
                continue
            segments = [Control.move_to(0, row).segment, _CLEAR_THE_REST.segment]
            for column, part, style in pinned_parts(line):
                if column is not None:
                    segments += [Control.move_to_column(column).segment, _CLEAR_THE_REST.segment]
                segments.append(Segment(part, style))
            console.print(Segments(segments), end="", crop=False)


def _reprint(updates: Iterator[_Update], commentator: Commentator) -> None:
    """Where nothing can be redrawn, print each new card, and stop when the game does."""
    shown = None
    for update in updates:
        if update != shown:
            shown = update
            if update.news:
                output.show(update.news)
            output.show(card_reply(update.saved))
            if commentary := commentator.about(update.saved.game, wait_seconds=None):
                output.show(commentary_reply(commentary))
            output.show_lines([Text()])
            if status(update.saved.game) == "finished":
                return
