"""The prompt for a person at a terminal that cannot be redrawn."""

import sys
from contextlib import suppress

from rich.text import Text

from scorekeeper.actions.replies import Entered, GameCard
from scorekeeper.cli import output, terminals
from scorekeeper.cli.prompt.input_lines import Line, arrivals
from scorekeeper.cli.prompt.printing import printer_of
from scorekeeper.cli.prompt.sitting import QuitError, Sitting
from scorekeeper.engine.game import Game
from scorekeeper.notation.words import without_comment
from scorekeeper.terminal.preview import preview_line

_COMMENTARY_WAIT_SECONDS = 0.3  # the terminal takes keys meanwhile; a slower one is printed later


def run_line_by_line(sitting: Sitting) -> None:
    printer_of(GameCard(sitting.saved))()
    if terminals.is_git_bash(sys.stdin):
        output.note("To keep the card on screen, use PowerShell, or run winpty yacht play here.")
    with suppress(QuitError, KeyboardInterrupt):
        shown = _ask(sitting)
        for lines in arrivals(sitting.session.encoding):
            sitting.catch_up()
            for line in lines:
                _take(sitting, line, shown)
                shown = _ask(sitting)
            if bell := sitting.ring_if_due():
                output.ring_bell()
                printer_of(bell)()
                _ask(sitting)  # a line may be half typed, so it still counts from the last prompt
            if commentary := sitting.commentator.news(sitting.game, wait_seconds=0):
                output.show_lines([Text()])
                printer_of(commentary)()
                _ask(sitting)
    sitting.reload()
    printer_of(sitting.deleted or GameCard(sitting.saved))()


def _ask(sitting: Sitting) -> Game:
    """Show the prompt, after any question or what an empty line would do; give its game."""
    if commentary := sitting.commentator.news(sitting.game, _COMMENTARY_WAIT_SECONDS):
        printer_of(commentary)()
    if sitting.question:
        output.note(sitting.question.in_full)
    elif preview := sitting.preview(""):
        output.show_lines([preview_line(preview, output.width())])
    output.ask(sitting.prompt)
    return sitting.game


def _take(sitting: Sitting, line: Line, shown: Game) -> None:
    try:
        if line.refusal:
            raise line.refusal
        if not line.text:
            reply = sitting.submit_empty_line()
        else:
            reply = sitting.submit(line.text, shown) if without_comment(line.text) else None
        if reply:
            printer_of(reply)()
        if isinstance(reply, Entered) and (evening := sitting.evening()):
            printer_of(evening)()
    except QuitError:
        raise
    except Exception as error:
        output.ring_bell()
        output.note(output.complaint(error))
