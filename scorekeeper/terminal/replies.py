"""Which view shows each reply."""

import json

from rich.text import Text

from scorekeeper.actions import replies
from scorekeeper.actions.replies import Reply
from scorekeeper.phrases import visible
from scorekeeper.terminal import confirmations, filing
from scorekeeper.terminal.moments import Moment, moments_of
from scorekeeper.terminal.palette import BAD, bold
from scorekeeper.terminal.standings import whats_next
from scorekeeper.terminal.text import Lines


def for_shell(reply: Reply, width: int) -> Lines:
    """A command ends as soon as it has replied, so it says what to do next."""
    lines = for_prompt(reply, width)
    match reply:
        case replies.Started(saved):
            return [*lines, whats_next(saved.game), filing.how_to_begin(saved.game)]
        case replies.Resumed(saved):
            return [*lines, whats_next(saved.game)]
    return lines


def for_screen(reply: Reply, width: int) -> Lines:
    """Where the card is in view, entries take few lines."""
    match reply:
        case replies.Entered(entry, changes):
            return confirmations.brief_confirmation(entry, changes)
        case replies.News(changes):
            return confirmations.brief_news(changes)
    return for_prompt(reply, width)


def moments_in(reply: Reply | None) -> tuple[Moment, ...]:
    """What a screen announces along with the reply."""
    if isinstance(reply, replies.Entered | replies.News) and reply.changes.made:
        return moments_of(reply.changes.made[-1])
    return ()


def for_prompt(reply: Reply, width: int) -> Lines:
    match reply:
        case replies.Entered(entry, changes, saved):
            return confirmations.full_confirmation(entry, changes, saved, width)
        case replies.News(changes):
            return confirmations.full_news(changes)
        case replies.Started(saved):
            return [filing.opening(saved)]
        case replies.Resumed(saved):
            return [filing.resumed(saved)]
        case replies.Deleted(number, outline):
            return [Text(f"Deleted game {number} ({filing.in_a_line(outline)}).")]
        case replies.Imported():
            return filing.imported(reply)
        case replies.Edited(edits):
            return [line for edit in edits for line in filing.edited(edit)]
        case replies.Merged((name, into), is_undone):
            now = "on their own again" if is_undone else f"as {into} in statistics and tallies"
            return [Text(f"{name} now counts {now}. No game is changed.")]
        case replies.Exported(what, file, kind):
            return [Text(f"Wrote {what} to {visible(file)} ({kind}).")]
        case replies.Printed(what, file, is_opened):
            return filing.printed(what, file, is_opened)
        case replies.GameCard(saved):
            from scorekeeper.terminal.card import card_overview  # an entry must not wait for this

            return card_overview(saved.game, saved.number, width)
        case replies.Notice(text, is_alarm):
            return [Text(visible(text), bold(BAD) if is_alarm else "")]
        case replies.FileContents(data):
            return [Text(line) for line in data.decode("utf-8-sig").splitlines()]
        case replies.Json(value):
            return [Text(json.dumps(value, ensure_ascii=False))]
        case _ if isinstance(reply, replies.Coaching):
            # An entry must not wait for this.
            from scorekeeper.terminal.coaching.replies import coaching_lines

            return coaching_lines(reply, width)
        case report:
            from scorekeeper.terminal.reports import report_lines  # an entry must not wait for this

            return report_lines(report, width)
