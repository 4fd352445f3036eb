"""Timing things side by side, and the games they are timed on."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.naive import BOXES
from tests.running import COMMAND

MINIMAL = [sys.executable, str(Path(__file__).with_name("minimal.py"))]
EIGHT = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
# A child starts out as large as its parent, so memory is read through a small go-between.
_GO_BETWEEN = """
import os, resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
"""


class Figure(NamedTuple):
    what: str
    value: float
    target: float
    unit: str = "x"
    detail: str = ""
    at_least: bool = False

    @property
    def met(self):
        return self.value >= self.target if self.at_least else self.value <= self.target


def ratio(what, seconds, baseline, target, at_least=False):
    detail = f"{seconds * 1000:,.1f} ms / {baseline * 1000:,.1f} ms"
    return Figure(what, seconds / baseline, target, "x", detail, at_least)


def yacht(home, *arguments):
    return [*COMMAND, "--home", str(home), *map(str, arguments)]


def run(command, stdin=""):
    subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)


def timed(action):
    started = time.perf_counter()
    action() if callable(action) else run(action)
    return time.perf_counter() - started


def side_by_side(*actions, runs, reset=lambda: None):
    """The median seconds of each function or command line, taking turns, after one warm-up."""
    rounds = []
    for _ in range(runs + 1):
        reset()
        rounds.append([timed(action) for action in actions])
    return _medians_after_warm_up(rounds)


def on_one_core(*commands, runs):
    """The median processor seconds of each command line, when all run at once on the same core.

    A shared machine's speed drifts from one second to the next, so long commands that take turns
    can differ by half. Sharing a core, they meet the same drift. Time spent waiting is not counted.
    """
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    rounds = []
    for _ in range(runs + 1):
        started = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
        rounds.append([_processor_seconds(process) for process in started])
    os.sched_setaffinity(0, cores)
    return _medians_after_warm_up(rounds)


def _processor_seconds(process):
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return usage.ru_utime + usage.ru_stime


def _medians_after_warm_up(rounds):
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def peak_memory(what, command, target):
    measured = subprocess.check_output([sys.executable, "-c", _GO_BETWEEN, *command])
    return Figure(what, float(measured), target, " MB")


def called_rounds(rounds, names=EIGHT):
    """The longest that rounds can be: a call and three throws in every turn."""
    return [
        f"{name} {part}"
        for box in BOXES[:rounds]
        for name in names
        for part in (f"call {box}", "44426", "444+25", f"444+41 {box}")
    ]


def start_game(home, rounds):
    run(
        yacht(home, "import", "-"),
        "\n".join([f"players: {','.join(EIGHT)}", *called_rounds(rounds)]),
    )


def restorer(*paths):
    """A function that puts the files back as they are now."""
    saved = {path: path.read_bytes() for path in paths}
    return lambda: [path.write_bytes(data) for path, data in saved.items()]
