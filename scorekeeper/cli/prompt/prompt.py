"""The prompt of `yacht play`, in whichever form the terminal allows."""

import sys
from contextlib import closing

from scorekeeper.actions.session import Session
from scorekeeper.cli import terminals
from scorekeeper.cli.prompt.clock_orders import ClockSettings
from scorekeeper.cli.prompt.line_by_line import run_line_by_line
from scorekeeper.cli.prompt.piped import run_piped
from scorekeeper.cli.prompt.sitting import Sitting


def sit_down(session: Session, clock: ClockSettings, notes: list[str]) -> bool:
    """Keep score until the scorekeeper stops. False if a piped line was refused.

    The notes have been printed already, and a full screen shows them again.
    """
    sitting = Sitting(session, clock, is_live=terminals.is_terminal(sys.stdin))
    with closing(sitting.commentator):
        if not sitting.is_live:
            return run_piped(sitting)
        if terminals.can_redraw(sys.stdout):
            from scorekeeper.cli.prompt.full_screen import run_full_screen  # slow to import

            run_full_screen(sitting, notes)
        else:
            run_line_by_line(sitting)
    return True
