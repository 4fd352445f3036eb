"""Runs `yacht`, and kills it at the nth step of writing its files.

Usage: crashing.py N all|distinct ARGUMENT...
A kill after a random delay seldom falls inside a save; this one falls on every step of one. A step
that leaves the working folder as the one before left it is not distinct: a kill at either leaves
the same files behind.
"""

import os
import sys
from pathlib import Path

from scorekeeper import disk
from scorekeeper.__main__ import main

steps_left, which_steps = int(sys.argv.pop(1)), sys.argv.pop(1)
last_seen = None
write_atomically = disk.write_atomically


def files():
    found = {path: path.stat() for path in Path.cwd().rglob("*")}
    return {path: (it.st_size, it.st_mode, it.st_mtime_ns) for path, it in found.items()}


def count_down(frame, event, function):
    global steps_left, last_seen
    if frame.f_globals is vars(disk) and event in ("c_call", "c_return", "return"):
        seen = files()
        if which_steps == "all" or seen != last_seen:
            steps_left -= 1
        last_seen = seen
        if not steps_left:
            os.kill(os.getpid(), 9)  # SIGKILL or, on Windows, TerminateProcess


def write_step_by_step(*arguments, **options):
    sys.setprofile(count_down)
    try:
        write_atomically(*arguments, **options)
    finally:
        sys.setprofile(None)


assert "scorekeeper.store" not in sys.modules, "it has already taken the function to be replaced"
disk.write_atomically = write_step_by_step
main()
