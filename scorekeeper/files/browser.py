"""Opening a file in the user's browser, if they have one."""

import os
import subprocess
import sys
import threading
from pathlib import Path

_SECONDS_TO_FAIL = 1
# In a process of its own, a browser can neither print over the card nor make the prompt wait.
_OPENER = """
import os, sys, webbrowser
print("ready", flush=True)
os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
sys.exit(not webbrowser.open(sys.argv[1]))
"""


def open_in_browser(path: Path) -> bool:
    """Whether a browser took the file. One that is still running after a moment has."""
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    try:
        opener = subprocess.Popen(  # without TERM, it passes over browsers that need a terminal
            [sys.executable, "-I", "-c", _OPENER, path.resolve().as_uri()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            cwd=Path(sys.executable).anchor,  # Windows cannot remove a folder that a program is in
            start_new_session=True,
        )
    except OSError:
        return False
    assert opener.stdout
    with opener.stdout:
        opener.stdout.readline()
    try:
        return opener.wait(_SECONDS_TO_FAIL) == 0
    except subprocess.TimeoutExpired:
        threading.Thread(target=opener.wait, daemon=True).start()
        return True
