"""Standard input as lines of text: a redirected file whole, and a pipe as they arrive."""

import codecs
import io
import os
import queue
import re
import stat
import sys
import threading
import time
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from scorekeeper.cli import streams
from scorekeeper.disk import reason
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.notation import text_files
from scorekeeper.notation.text_files import LARGEST_FILE, LINE_END, NAME_THE_ENCODING, TextReader
from scorekeeper.notation.transcripts import LARGEST_EXPORT
from scorekeeper.table.feed import POLL_SECONDS

_CHUNK = 2**16
_LINES_AT_ONCE = 5000


class InputLine(NamedTuple):
    number: int
    text: str
    refusal: YachtError | None = None
    """Why it cannot be read as text."""


def arrivals(named_encoding: str | None) -> Iterator[list[InputLine]]:
    """The lines that have come since the last time. While none come, an empty list each poll."""
    if _is_a_file():
        yield from _lines_of_the_file(named_encoding)
        return
    splitter = _Splitter(named_encoding or "utf-8")
    while True:
        for chunk in _next_chunk():
            yield [] if chunk is None else splitter.lines_in(chunk)
        if not chunk:
            return


def _is_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
    except (OSError, ValueError, AttributeError):  # it is closed, or has no descriptor
        return False


def _lines_of_the_file(named_encoding: str | None) -> Iterator[list[InputLine]]:
    data = text_files.read_bytes("-", TextReader(), lambda start: LARGEST_EXPORT)
    text = text_files.decode(data, text_files.source_name("-"), named_encoding).text
    lines = (
        InputLine(number, line.strip()) for number, line in enumerate(io.StringIO(text), start=1)
    )
    while some := list(islice(lines, _LINES_AT_ONCE)):
        yield some


def _next_chunk() -> Iterator[bytes | None]:
    """Yield None at each poll, and then the next bytes. A thread reads, on every system."""
    result: queue.SimpleQueue[bytes | OSError] = queue.SimpleQueue()
    threading.Thread(target=lambda: result.put(_read()), daemon=True).start()
    while True:
        try:
            chunk = result.get(timeout=POLL_SECONDS)
        except queue.Empty:
            yield None
            continue
        if isinstance(chunk, OSError):
            raise StorageError(f"Cannot read standard input: {reason(chunk)}.")
        yield chunk
        return


def _read() -> bytes | OSError:
    if sys.stdin is None:
        return b""
    streams.wait_for_input(sys.stdin)
    # Python cannot exit while a thread waits on the buffered stream, so the raw one is read.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    try:
        while (chunk := stream.read(_CHUNK)) is None:  # it was opened not to wait
            time.sleep(POLL_SECONDS)
    except OSError as error:
        return error
    return bytes(chunk)


class _Splitter:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._unfinished = ""
        self._ended_in_return = False
        self._count = 0

    def lines_in(self, chunk: bytes) -> list[InputLine]:
        """The lines that this chunk completes. An empty chunk is the end of the input."""
        try:
            text = self._decoder.decode(chunk, final=not chunk)
        except UnicodeError:
            raise self._not_text("The input") from None
        if text:
            rest = text.removeprefix("\n") if self._ended_in_return else text
            text, self._ended_in_return = rest, text.endswith("\r")
        *whole, last = re.split(LINE_END, text)
        if whole:
            whole[0], self._unfinished = self._unfinished + whole[0], ""
        self._unfinished += last
        if len(self._unfinished) >= LARGEST_FILE:
            raise MalformedError("The input has a line of over 1 MB, so reading stopped there.")
        if not chunk and self._unfinished:
            whole.append(self._unfinished)
        return [self._line(each) for each in whole]

    def _line(self, text: str) -> InputLine:
        self._count += 1
        is_text = "\0" not in text and "\ufffd" not in text
        refusal = None if is_text else self._not_text("This line")
        return InputLine(self._count, text_files.tidy(text).strip(), refusal)

    def _not_text(self, what: str) -> YachtError:
        return MalformedError(f"{what} is not text in {self._encoding}; {NAME_THE_ENCODING}.")
