"""Runs `yacht`, and kills it just before its nth step of work on a file.

Usage: crashing.py N ARGUMENT...
A kill after a random delay seldom falls inside a save; this one falls on every step of one.
"""

import os
import sys
import threading

from scorekeeper.cli.app import run

steps_left = int(sys.argv[1])


def count_down(frame, event, function):
    global steps_left
    in_a_save = frame.f_globals["__name__"] == "scorekeeper.disk"
    if in_a_save and event in ("c_call", "c_return", "return"):
        steps_left -= 1
        if not steps_left:
            os.kill(os.getpid(), 9)  # SIGKILL or, on Windows, TerminateProcess


threading.setprofile(count_down)
sys.setprofile(count_down)
sys.exit(run(sys.argv[2:]))
