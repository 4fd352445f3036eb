"""A terminal with a screen that can be read: a real pseudo-terminal, or on Windows `console.py`."""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time

import pexpect
import pyte

from tests.running import COMMAND, ROOT, card_row

UP, RIGHT, LEFT, PAGE_DOWN = "\x1b[A", "\x1b[C", "\x1b[D", "\x1b[6~"
CTRL_C, CTRL_D, CTRL_T, CTRL_U, BACKSPACE = "\x03", "\x04", "\x14", "\x15", "\x7f"
_DRAWING_ENDS = b"\x1b[?25h"  # prompt_toolkit shows the cursor again as the last step of a redraw


def _obey_signals():
    """Tests run in the background, or under nohup, would otherwise pass on their deafness."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


def _in_a_pseudo_terminal(arguments, columns, rows, env):
    child = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *arguments],
        dimensions=(rows, columns),
        env=env,
        preexec_fn=_obey_signals,
    )
    child.delaybeforesend = None
    child.ptyproc.delayafterclose = 0.01
    return child


class OnPipes:
    """As much of pexpect's child as the tests use."""

    def __init__(self, arguments, columns, rows, env):
        console = [sys.executable, ROOT / "tests/console.py", str(columns), str(rows)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self._process = subprocess.Popen([*console, *arguments], env=env, bufsize=0, **pipes)
        self._chunks = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self._process.stdout as screen:
            while chunk := screen.read(65536):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def read_nonblocking(self, size, timeout):
        try:
            chunk = self._chunks.get(timeout=timeout)
        except queue.Empty:
            raise pexpect.TIMEOUT("nothing came") from None
        if not chunk:
            self._chunks.put(b"")
            raise pexpect.EOF("the program has ended")
        return chunk

    def send(self, keys):
        if keys:
            self._process.stdin.write(keys.encode())

    def setwinsize(self, rows, columns):
        self.send(f"\x1b[8;{rows};{columns}t")

    def kill(self, signal_number):
        self._process.kill()

    def wait(self):
        self.exitstatus = self._process.wait(60)

    def close(self, force=False):
        if force:
            self._process.kill()
        self.wait()
        self._process.stdin.close()


spawn = OnPipes if os.name == "nt" else _in_a_pseudo_terminal


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, env=(), screen=pyte.Screen, spawn=spawn):
        self.screen = screen(columns, rows)
        self.received = b""
        self._lines = {}  # by row, as last read from the screen
        self._stream = pyte.ByteStream(self.screen)
        self.child = spawn(list(map(str, arguments)), columns, rows, {**os.environ, **dict(env)})

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.kill(9)  # left to itself, pexpect sends gentler signals and sleeps after each
        self.child.close(force=True)
        assert b"Traceback" not in self.received, self.text

    @property
    def lines(self):
        cells, columns = self.screen.buffer, range(self.screen.columns)
        while self.screen.dirty:
            y = self.screen.dirty.pop()
            self._lines[y] = "".join(cells[y][x].data for x in columns).rstrip()
        return [self._lines[y] for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text without its padding, frames and rules."""
        return " ".join(re.sub("[─-╿]", " ", self.text).split())

    def row(self, label):
        """The cells of the card's row with that label."""
        return card_row(self.lines, label)

    def cell(self, text, line_with=""):
        """How the first character of the text is drawn, in the first line that has both."""
        y = next(y for y, line in enumerate(self.lines) if text in line and line_with in line)
        return self.screen.buffer[y][self.lines[y].index(text)]

    def read(self, timeout):
        try:
            self.feed(self.child.read_nonblocking(65536, timeout))
        except pexpect.TIMEOUT:
            return False
        return True

    def feed(self, data):
        self.received += data
        self._stream.feed(data)

    def wait_for(self, expected):
        """Until the screen shows the text, or the function is true."""
        seen = expected if callable(expected) else lambda: expected in self.words
        give_up = time.monotonic() + 60
        while not seen():
            assert time.monotonic() < give_up, f"never saw {expected!r} on:\n{self.text}"
            self.read(0.05)
        while self.read(0.01):
            pass

    def type(self, keys, expecting=None):
        self.child.send(keys)
        if expecting:
            self.wait_for(expecting)

    def seconds_to_redraw(self, keys):
        started, data = time.perf_counter(), b""
        self.type(keys)
        while _DRAWING_ENDS not in data:
            data += self.child.read_nonblocking(65536, 10)
        seconds = time.perf_counter() - started
        self.feed(data)
        return seconds

    def enter(self, line, expecting):
        self.type(f"{line}\r", expecting)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def finish(self, keys=""):
        """The exit code, once the program has ended."""
        self.type(keys)
        try:
            self.wait_for(lambda: False)
        except pexpect.EOF:
            self.child.wait()
        return self.child.exitstatus
