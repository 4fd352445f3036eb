"""How long an entry takes, as a command and at the prompt."""

import statistics
import time

from tests.benchmarks.measuring import (
    MINIMAL,
    peak_memory,
    ratio,
    restorer,
    side_by_side,
    start_game,
    yacht,
)
from tests.terminal import Terminal

_DRAWING_ENDS = b"\x1b[?25h"  # prompt_toolkit shows the cursor again as the last step of a redraw


def measure(folder):
    early, late = folder / "round 1", folder / "round 12"
    start_game(early, rounds=0)
    start_game(late, rounds=11)
    reset = restorer(early / "games/1.json", late / "games/1.json")
    scores = [yacht(home, "score", "Ann", "44441", "yacht") for home in (early, late)]
    minimal, first, last = side_by_side(MINIMAL, *scores, runs=40, reset=reset)
    yield ratio("yacht score, round 1, to the minimal script", first, minimal, 1.25)
    yield ratio("yacht score, round 12, to the minimal script", last, minimal, 1.25)
    reset()
    yield peak_memory("yacht score, peak memory", scores[1], 50)
    reset()
    with Terminal("play", "--home", early) as one, Terminal("play", "--home", late) as twelve:
        times = [[_enter_to_redraw(one), _enter_to_redraw(twelve)] for _ in range(40)]
    at_first, at_last = map(statistics.median, zip(*times, strict=True))
    yield ratio("Prompt, round 1, to yacht score", at_first, first, 0.25)
    yield ratio("Prompt, round 12, to yacht score", at_last, last, 0.25)
    yield ratio("Prompt, round 12, to round 1", at_last, at_first, 2)


def _enter_to_redraw(terminal):
    terminal.wait_for("Ann>")
    terminal.type("66666 yacht", "> 66666 yacht")
    started, data = time.perf_counter(), b""
    terminal.type("\r")
    while _DRAWING_ENDS not in data:
        data += terminal.child.read_nonblocking(65536, 10)
    seconds = time.perf_counter() - started
    terminal.feed(data)
    assert terminal.row("Yacht")[0] == "50", "the timed redraw did not show the entry"
    terminal.enter("undo", "Undone")
    return seconds
