"""Runs `yacht` on pipes as if they were a terminal, for Windows, which has no pseudo-terminals.

Usage: console.py COLUMNS ROWS ARGUMENT...
Keys reach the prompt through prompt_toolkit's pipe input, an emoji as two halves, as on Windows.
"""

import _thread
import codecs
import io
import os
import queue
import re
import shutil
import sys
import threading
from contextlib import contextmanager

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from scorekeeper.cli import streams
from scorekeeper.cli.app import run

_RESIZE = re.compile(r"\x1b\[8;(\d+);(\d+)t")


def halves(press):
    if len(press.data) != 1 or ord(press.data) < 0x10000:
        return [press]
    data = press.data.encode("utf-16-be")
    return [KeyPress(chr(int.from_bytes(half))) for half in (data[:2], data[2:])]


class Keyboard(io.RawIOBase):
    """Keys go to the prompt while it is open. Otherwise they are echoed, and read by the line."""

    def __init__(self, pipe, session):
        self._session = session
        self._pipe, self._is_raw, self._line = pipe, False, ""
        self._lines, self._lock = queue.SimpleQueue(), threading.Lock()
        read_keys = pipe.read_keys

        def read_halves():
            with self._lock:
                return [half for press in read_keys() for half in halves(press)]

        pipe.raw_mode, pipe.read_keys = self._raw_mode, read_halves
        threading.Thread(target=self._listen, args=[sys.stdin.buffer.raw], daemon=True).start()

    @contextmanager
    def _raw_mode(self):
        with self._lock:
            self._is_raw, ahead = True, b""
            while not self._lines.empty():
                ahead += self._lines.get()
            self._pipe.send_text(ahead.decode() + self._line)
            self._line = ""
        try:
            yield
        finally:
            self._is_raw = False

    def _listen(self, keys):
        decoder = codecs.getincrementaldecoder("utf-8")()
        while True:
            streams.wait_for_input(keys)
            if not (data := keys.read(65536)):
                return
            text = _RESIZE.sub(self._resize, decoder.decode(data))
            with self._lock:
                if self._is_raw:
                    self._pipe.send_text(text)
                else:
                    self._cook(text)

    def _resize(self, size):
        os.environ.update(LINES=size[1], COLUMNS=size[2])
        if self._session.app:
            self._session.app.invalidate()
        return ""

    def _cook(self, text):
        for key in text:
            if key == "\x03":
                _thread.interrupt_main()
            elif key == "\x04":
                self._lines.put(b"")
            else:
                os.write(1, key.replace("\r", "\r\n").encode())
                self._line += key.replace("\r", "\n")
            if self._line.endswith("\n"):
                self._lines.put(self._line.encode())
                self._line = ""

    def readable(self):
        return True

    def readinto(self, buffer):
        while True:
            try:
                line = self._lines.get(timeout=0.05)  # a wait without end could not be interrupted
            except queue.Empty:
                continue
            buffer[: len(line)] = line
            return len(line)


def size():
    columns, rows = shutil.get_terminal_size()
    return Size(rows, columns)


def use_escape_codes():
    """Rich would otherwise find no console, or an old one that is painted by system calls."""
    from rich import console

    console.detect_legacy_windows = lambda: False
    os.environ["FORCE_COLOR"] = "1"


def main(columns, rows, *arguments):
    os.environ.update(COLUMNS=columns, LINES=rows)
    use_escape_codes()
    streams._is_console = lambda stream: True
    sys.stdout.reconfigure(newline="\r\n")
    sys.stderr.reconfigure(newline="\r\n")
    screen = Vt100_Output(
        sys.stdout, size, os.environ["TERM"], ColorDepth.from_env(), enable_cpr=False
    )
    with create_pipe_input() as pipe, create_app_session(pipe, screen) as session:
        keyboard = Keyboard(pipe, session)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8")
        try:
            return run(list(arguments))
        except KeyboardInterrupt:
            return 130


if __name__ == "__main__":
    code = main(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(code)  # the listener still holds standard input
