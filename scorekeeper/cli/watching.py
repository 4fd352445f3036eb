"""The card on a second screen."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from rich.text import Text

from scorekeeper.cli import output
from scorekeeper.cli.following import POLL_SECONDS, Follower
from scorekeeper.cli.session import Session
from scorekeeper.engine.standings import status
from scorekeeper.errors import YachtError
from scorekeeper.store.documents import Saved
from scorekeeper.views.grid import Lines
from scorekeeper.views.overview import card_overview
from scorekeeper.views.screen import Screen, draw


def watch_card(session: Session) -> None:
    if session.at_prompt:
        raise YachtError("The card here is already live; run card --watch in another terminal.")
    follower = Follower(session.folder, session.number())
    with suppress(KeyboardInterrupt):
        if output.can_redraw(sys.stdout):
            _redraw(_updates(session, follower))
        else:
            _reprint(_updates(session, follower))


def _updates(session: Session, follower: Follower) -> Iterator[tuple[Saved, Lines]]:
    """The game and the latest news of it, at every poll. A finished game gives way to the next."""
    news: Lines = []
    while True:
        yield follower.saved, news
        time.sleep(POLL_SECONDS)
        news = follower.news() or news
        if session.game is None and status(follower.game) == "finished":
            current = session.folder.marked_current()
            if current and current != follower.saved.number:
                follower, news = Follower(session.folder, current), []


def _redraw(updates: Iterator[tuple[Saved, Lines]]) -> None:
    from rich.live import Live

    shown = None
    with Live(screen=True, auto_refresh=False) as live:
        for saved, news in updates:
            size = shutil.get_terminal_size()
            if (saved, news, size) != shown:
                shown = saved, news, size
                lines = draw(Screen(saved, news), size.columns, size.lines)
                live.update(Text("\n", no_wrap=True).join(lines), refresh=True)


def _reprint(updates: Iterator[tuple[Saved, Lines]]) -> None:
    """Where nothing can be redrawn, print each new card, and stop when the game does."""
    shown = None
    for saved, news in updates:
        if (saved, news) != shown:
            shown, game = (saved, news), saved.game
            output.show([*news, *card_overview(game, saved.number, output.width()), Text()])
            if status(game) == "finished":
                return
