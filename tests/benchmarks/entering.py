"""How long an entry takes, as a command and at the prompt."""

import os
import statistics
import subprocess
from functools import partial

from tests.benchmarks.measuring import (
    EIGHT,
    MINIMAL,
    peak_memory,
    ratio,
    restorer,
    run,
    side_by_side,
    start_game,
    yacht,
)
from tests.terminal import Terminal


def measure(folder):
    early, late = folder / "round 1", folder / "round 12"
    start_game(early, rounds=0)
    start_game(late, rounds=11)
    reset = restorer(early / "games/1.json", late / "games/1.json")
    scores = [yacht(home, "score", "Ann", "44441", "yacht") for home in (early, late)]
    minimal, first, last = side_by_side(MINIMAL, *scores, runs=100, reset=reset)
    yield ratio("yacht score, round 1, to the minimal script", first, minimal, 2)
    yield ratio("yacht score, round 12, to the minimal script", last, minimal, 2)
    yield _ending_a_round_on_a_screen(folder / "last to go")
    reset()
    yield peak_memory("yacht score, peak memory", scores[1], 50)
    reset()
    with Terminal("play", "--home", early) as one, Terminal("play", "--home", late) as twelve:
        times = [[enter_to_redraw(one), enter_to_redraw(twelve)] for _ in range(40)]
    at_first, at_last = map(statistics.median, zip(*times, strict=True))
    yield ratio("Prompt, round 1, to yacht score", at_first, first, 0.15)
    yield ratio("Prompt, round 12, to yacht score", at_last, last, 0.15)
    yield ratio("Prompt, round 12, to round 1", at_last, at_first, 2)
    yield _taught(early)
    run(yacht(late, "rename", "Cy", "Zoë"))  # with a name that is not ASCII, it redraws everything
    with Terminal("play", "--home", late, columns=200, rows=50) as large:
        at_large = statistics.median(enter_to_redraw(large) for _ in range(40))
    yield ratio("Prompt at 200 by 50, round 12, to yacht score", at_large, last, 0.25)


def _taught(home):
    """An entry that the coach comments on, against the same one without."""
    with Terminal("play", "--home", home) as terminal:
        terminal.wait_for("Ann>")
        times = []
        for _ in range(20):
            terminal.enter("review on", "Reviews are on")
            taught = enter_to_redraw(terminal)
            terminal.enter("review off", "Reviews are off")
            times.append([taught, enter_to_redraw(terminal)])
    medians = map(statistics.median, zip(*times, strict=True))
    return ratio("Prompt with review on, round 1, to without", *medians, 3)


def _ending_a_round_on_a_screen(home):
    """The slowest entry: it prints the standings too, and in colour."""
    start_game(home, rounds=10)
    run(yacht(home, "play"), "\n".join(f"{name} 44441 yacht" for name in EIGHT[1:]))
    commands = [MINIMAL, yacht(home, "score", "Ann", "44441", "yacht")]
    minimal, score = side_by_side(
        *(partial(_run_on_a_screen, command) for command in commands),
        runs=100,
        reset=restorer(home / "games/1.json"),
    )
    what = "yacht score, ending round 11 in a terminal, to the minimal script"
    return ratio(what, score, minimal, 2)


def _run_on_a_screen(command):
    screen, program_side = os.openpty()
    subprocess.run(command, stdout=program_side, check=True)
    assert b"\x1b[" in os.read(screen, 65536), "the timed command printed no colour"
    os.close(screen)
    os.close(program_side)


def enter_to_redraw(terminal):
    terminal.wait_for("Ann>")
    terminal.type("66666 yacht", "> 66666 yacht")
    seconds = terminal.seconds_to_redraw("\r")
    assert terminal.row("Yacht")[0] == "50", "the timed redraw did not show the entry"
    terminal.enter("undo", "Undone")
    return seconds
