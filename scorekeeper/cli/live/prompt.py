"""The prompt of `yacht play`, in whichever form the terminal allows."""

import sys
from contextlib import closing

from scorekeeper.actions.session import Session
from scorekeeper.cli import terminals
from scorekeeper.cli.live.clock_orders import ClockSettings
from scorekeeper.cli.live.line_by_line import run_line_by_line
from scorekeeper.cli.live.piped import run_piped
from scorekeeper.cli.live.sitting import Sitting


def sit_down(session: Session, clock: ClockSettings, notes: list[str]) -> bool:
    """Keep score until the scorekeeper stops. False if a piped line was refused.

    The notes have been printed already, and a full screen shows them again.
    """
    sitting = Sitting(session, clock, is_live=terminals.is_terminal(sys.stdin))
    with closing(sitting.commentator):
        if not sitting.is_live:
            return run_piped(sitting)
        if terminals.can_redraw(sys.stdout):
            from scorekeeper.cli.live.full_screen import run_full_screen  # slow to import

            run_full_screen(sitting, notes)
        else:
            run_line_by_line(sitting)
    return True
