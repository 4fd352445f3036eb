"""What a kill would leave at each moment of a write, found without starting a process for each."""

import io
import os
import shutil
import sys
import threading
from contextlib import contextmanager

_CALLS = (open, os.open, os.write, os.replace, os.rename, os.unlink, os.remove, os.truncate)
_FILES = (io.FileIO, io.BufferedWriter, io.BufferedRandom, io.TextIOWrapper)


def _may_change_a_file(function):
    owner = getattr(function, "__self__", None)
    return function in _CALLS or isinstance(owner, _FILES)


@contextmanager
def copies_at_each_change(home):
    """Gives a list that gains a copy of the home whenever any code changes a file in it.

    A copy has what the system was given, and nothing that still waits in a buffer.
    """
    copies, seen = [], [None]

    def copy_if_changed():
        found = {it: it.stat() for it in home.rglob("*") if it.is_file() and it.suffix != ".lock"}
        stamps = {path: (it.st_ino, it.st_size, it.st_mtime_ns) for path, it in found.items()}
        if stamps != seen[0]:
            seen[0], copy = stamps, home.with_name(f"moment-{len(copies)}")
            copies.append(shutil.copytree(home, copy, ignore=shutil.ignore_patterns("*.lock")))

    def watch(frame, event, function):
        if event == "c_return" and _may_change_a_file(function):
            copy_if_changed()

    copy_if_changed()
    threading.setprofile(watch)
    sys.setprofile(watch)
    try:
        yield copies
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
