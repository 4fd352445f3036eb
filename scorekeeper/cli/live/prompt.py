"""The prompt of `yacht play`, in whichever form the terminal allows."""

import sys

from scorekeeper.actions.session import Session
from scorekeeper.cli import output
from scorekeeper.cli.live.clock_orders import ClockSettings
from scorekeeper.cli.live.line_by_line import run_line_by_line
from scorekeeper.cli.live.sitting import Sitting


def sit_down(session: Session, clock: ClockSettings) -> bool:
    """Keep score until the scorekeeper stops. False if a piped line was refused."""
    sitting = Sitting(session, clock, is_live=output.is_terminal(sys.stdin))
    if sitting.is_live and output.can_redraw(sys.stdout):
        from scorekeeper.cli.live.full_screen import run_full_screen  # slow to import

        run_full_screen(sitting)
        return True
    return run_line_by_line(sitting)
