"""The live table: `yacht play`."""

import sys

from scorekeeper.cli import output
from scorekeeper.cli.session import Session


def sit_down(session: Session, every_round: bool, seconds: float) -> bool:
    """Keep score until the scorekeeper stops. False if a piped line was refused."""
    from scorekeeper.cli.prompt.sitting import Sitting

    sitting = Sitting(session, every_round, seconds)
    if output.is_terminal(sys.stdin) and output.can_redraw(sys.stdout):
        from scorekeeper.cli.prompt.terminal import run_full_screen  # slow to import

        run_full_screen(sitting)
        return True
    from scorekeeper.cli.prompt.plain import run_line_by_line

    return run_line_by_line(sitting)
