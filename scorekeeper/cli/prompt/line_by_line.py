"""The prompt for a person at a terminal that cannot be redrawn."""

import sys
from contextlib import closing, suppress

from rich.text import Text

from scorekeeper.cli import output, streams
from scorekeeper.cli.output import printer_of
from scorekeeper.cli.prompt.bare_sitting import Setup, commentary_reply
from scorekeeper.cli.prompt.input_lines import InputLine, arrivals
from scorekeeper.cli.prompt.invitation import invitation_reply
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.prompt.slips import holds_an_entry
from scorekeeper.cli.prompt.typed_commands import QuitError
from scorekeeper.cli.replies import TextReply, card_reply, notice
from scorekeeper.engine.log import Log
from scorekeeper.session import Session
from scorekeeper.terminal.confirmations import preview_line
from scorekeeper.terminal.screens.open_lines import never_entered_in_full, open_in_words

_COMMENTARY_WAIT_SECONDS = 0.3  # the terminal takes keys meanwhile; a slower one is printed later


def run_line_by_line(session: Session, setup: Setup) -> None:
    sitting = Sitting(session, setup, is_live=True)
    printer_of(card_reply(sitting.saved))()
    if streams.is_git_bash(sys.stdin):
        output.note("To keep the card on screen, use PowerShell, or run winpty yacht play here.")
    try:
        _take_all(sitting)
    finally:
        _name_lines_given_up(sitting)
    sitting.reload()
    printer_of(sitting.deleted or card_reply(sitting.saved))()


def _take_all(sitting: Sitting) -> None:
    with suppress(QuitError, KeyboardInterrupt), closing(sitting):
        if sitting.phones.on:
            printer_of(invitation_reply(sitting.phones.on, sitting.game))()
        shown = _ask(sitting)
        for lines in arrivals(sitting.session.reader.encoding):
            if news := sitting.catch_up():
                _interrupt(sitting, news)
            for line in lines:
                _take(sitting, line, shown)
                shown = _ask(sitting)
            if rematch := sitting.follow_the_phones():
                _interrupt(sitting, rematch)
            if told := sitting.news_of_a_proposal() or sitting.phones.next_notice(sitting.game):
                _interrupt(sitting, notice(*told))
            if bell := sitting.ring_if_due():
                output.ring_bell()
                _interrupt(sitting, bell)
            if commentary := sitting.commentator.news(sitting.game, wait_seconds=0):
                _interrupt(sitting, commentary_reply(commentary))


def _name_lines_given_up(sitting: Sitting) -> None:
    if lines := sitting.held.newly_given_up():
        output.note(never_entered_in_full(lines))


def _ask(sitting: Sitting) -> Log:
    """Show the prompt, after any open line, question or preview of Enter; give its game."""
    if commentary := sitting.commentator.news(sitting.game, _COMMENTARY_WAIT_SECONDS):
        printer_of(commentary_reply(commentary))()
    _name_lines_given_up(sitting)
    if view := sitting.open_view():
        output.note(open_in_words(view, output.width(), sitting.question is not None))
    if sitting.question:
        output.note(sitting.question.in_full)
    elif preview := sitting.preview(""):
        output.show_lines([preview_line(preview, output.width())])
    output.ask(sitting.prompt)
    return sitting.saved.log


def _interrupt(sitting: Sitting, reply: TextReply) -> None:
    """Print below the prompt. A line may be half typed, so it still counts from that prompt."""
    output.show_lines([Text()])
    printer_of(reply)()
    _ask(sitting)


def _take(sitting: Sitting, line: InputLine, shown: Log) -> None:
    try:
        if line.refusal and not holds_an_entry(line.text, sitting.game):
            raise line.refusal  # a garbled entry goes on, to be refused and hold its place
        outcome = sitting.submit(line.text, shown) if line.text else sitting.submit_empty_line()
        for reply in outcome.replies:
            printer_of(reply)()
        has_entered = any(isinstance(it, TextReply) and it.changes for it in outcome.replies)
        if has_entered and (evening := sitting.evening()):
            printer_of(evening)()
        if outcome.beeps:
            output.ring_bell()
        if outcome.refusal:
            output.note(str(outcome.refusal.as_error()))
    except QuitError:
        raise
    except Exception as error:
        output.ring_bell()
        output.note(output.complaint(error))
