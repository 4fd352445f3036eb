"""What a command gives back, for a shell and the prompt to show alike."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine.log import Changes, Travel
from scorekeeper.files.destinations import FileContents
from scorekeeper.notation.refusals import Refusal
from scorekeeper.phrases import visible
from scorekeeper.records.people import doubts_about_step
from scorekeeper.session import Session
from scorekeeper.store.documents import Saved
from scorekeeper.table.feed import News, Notice
from scorekeeper.table.table import Entered
from scorekeeper.terminal.confirmations import (
    brief_confirmation,
    brief_news,
    full_confirmation,
    full_news,
)
from scorekeeper.terminal.moments import Moment, moments_of
from scorekeeper.terminal.widgets.palette import BAD, bold
from scorekeeper.terminal.widgets.text import Lines

View = Callable[[int], Lines]
"""Given the width, it gives the lines to show."""


class TextReply(NamedTuple):
    view: View
    is_saved: bool = False
    """It confirms a change that is on disk, so failing to show it is no failure of the command."""
    under_card: View | None = None
    """Its form on a full screen. Without one, a long reply takes the card's place there."""
    changes: Changes | None = None
    """The entries that it tells of."""
    is_card: bool = False
    """A full screen has the card already, and only turns to it."""
    is_invitation: bool = False
    """A full screen shows the phones' code in its place."""

    @property
    def moments(self) -> tuple[Moment, ...]:
        """What a full screen announces along with it."""
        return moments_of(self.changes.made[-1]) if self.changes and self.changes.made else ()


class Json(NamedTuple):
    value: object


Reply = TextReply | Json | FileContents


def report(view: View) -> TextReply:
    """Something to read, which changed nothing."""
    return TextReply(view)


def confirmation(lines: Lines, stays_under_card: bool = False) -> TextReply:
    """Word of a change that is on disk."""

    def view(width: int) -> Lines:
        return lines

    return TextReply(view, is_saved=True, under_card=view if stays_under_card else None)


def notice(text: str, is_alarm: bool = False) -> TextReply:
    """A sentence or two."""

    def view(width: int) -> Lines:
        return [Text(visible(text), bold(BAD) if is_alarm else "")]

    return TextReply(view, under_card=view)


def card_reply(saved: Saved) -> TextReply:
    from scorekeeper.terminal.card import card_overview  # which few entries show

    return TextReply(lambda width: card_overview(saved.game, saved.number, width), is_card=True)


def finish_view(session: Session, saved: Saved) -> View:
    """A finished game's finish, with any records that it has broken."""

    def view(width: int) -> Lines:
        from scorekeeper.records.book import records_broken  # only the last entry waits for these
        from scorekeeper.terminal.finish import finish_lines

        broken = records_broken(session.folder, saved, partial(session.with_progress, "Records"))
        return finish_lines(saved.game, saved.number, width, broken=broken)

    return view


def entry_reply(session: Session, result: Entered | Refusal, in_a_shell: bool = False) -> TextReply:
    """Confirm an entry, with a note on any name that it brings in, or raise its refusal."""
    if isinstance(result, Refusal):
        raise result.as_error(in_a_shell)
    entry, _, changes, saved = result
    if not isinstance(entry, Travel):
        for doubt in doubts_about_step(session, saved.number, changes.made[0]):
            session.listener.note(doubt)
    finish = finish_view(session, saved)
    return TextReply(
        lambda width: full_confirmation(entry, changes, saved, width, finish, in_a_shell),
        is_saved=True,
        under_card=lambda width: brief_confirmation(entry, changes),
        changes=changes,
    )


def news_reply(news: News | Notice) -> TextReply:
    if isinstance(news, Notice):
        return notice(*news)
    changes = news.changes
    return TextReply(
        lambda width: full_news(changes),
        under_card=lambda width: brief_news(changes),
        changes=changes,
    )


def as_text_reply(reply: Reply) -> TextReply:
    """Any reply as lines, for a screen that cannot be sent bytes."""
    if isinstance(reply, TextReply):
        return reply
    if isinstance(reply, Json):
        text = json.dumps(reply.value, ensure_ascii=False)
    else:
        text = reply.data.decode("utf-8-sig")
    return report(lambda width: [Text(line) for line in text.splitlines()])
