"""Standard input as lines of text, read like a file, but as they arrive."""

import codecs
import queue
import re
import sys
import threading
import time
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.actions.feed import POLL_SECONDS
from scorekeeper.cli import terminals
from scorekeeper.disk import reason
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.notation import text_files
from scorekeeper.notation.garbling import doubt_about_garbling, doubt_about_losses
from scorekeeper.notation.text_files import LARGEST_FILE, LINE_END, NAME_THE_ENCODING
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import quoted

_CHUNK = 2**16
_LONGEST_MARK = 4


class Line(NamedTuple):
    number: int
    text: str
    refusal: YachtError | None = None
    """Why it cannot be read as text."""
    note: str = ""


def arrivals(named_encoding: str | None) -> Iterator[list[Line]]:
    """The lines that have come since the last time. While none come, an empty list each poll."""
    splitter = _Splitter(named_encoding)
    while True:
        for chunk in _next_chunk():
            yield [] if chunk is None else splitter.lines_in(chunk)
        if not chunk:
            return


def _next_chunk() -> Iterator[bytes | None]:
    """None at each poll until it is there. No system lets every kind of input be polled itself."""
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
    terminals.wait_for_input(sys.stdin)
    # Python cannot exit while a thread waits on the buffered stream, so the raw one is read.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    try:
        while (chunk := stream.read(_CHUNK)) is None:  # it was opened not to wait
            time.sleep(POLL_SECONDS)
    except OSError as error:
        return error
    return bytes(chunk)


class _Splitter:
    def __init__(self, named_encoding: str | None) -> None:
        self._named = named_encoding
        self._start = b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._encoding: str | None = None
        self._unfinished = ""
        self._ended_in_return = False
        self._count = 0
        self._looks_for_spoilt_text = not terminals.is_terminal(sys.stdin)

    def lines_in(self, chunk: bytes) -> list[Line]:
        """An empty chunk is the end of the input."""
        text = self._decode(chunk)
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
        return [self._noted_if_spoilt(self._line(each)) for each in whole]

    def _decode(self, chunk: bytes) -> str:
        is_last = not chunk
        if self._decoder is None:
            chunk = self._start = self._start + chunk
            if len(chunk) < _LONGEST_MARK and not is_last and not chunk.endswith((b"\n", b"\r")):
                return ""
            self._encoding = text_files.known_encoding(chunk, self._named)
            errors = "replace" if self._encoding else "surrogateescape"
            self._decoder = codecs.getincrementaldecoder(self._encoding or "utf-8")(errors)
        try:
            return self._decoder.decode(chunk, is_last)
        except UnicodeError:
            raise self._not_text("The input") from None

    def _line(self, text: str) -> Line:
        """With no known encoding each line is tried as UTF-8, since the rest cannot be seen yet."""
        self._count += 1
        if self._encoding:
            is_text = "\0" not in text and "\ufffd" not in text
            refusal = None if is_text else self._not_text("This line")
            return Line(self._count, text_files.tidy(text).strip(), refusal)
        data = text.encode(errors="surrogateescape")
        try:
            text = text_files.decode(data, "This line").strip()
        except YachtError as error:
            return Line(self._count, text, error)
        doubt = text_files.doubt_about(data, f"Line {self._count}", named=None)
        return Line(
            self._count, text, note=doubt and text_files.how_it_was_read(doubt, quoted(text))
        )

    def _noted_if_spoilt(self, line: Line) -> Line:
        """The first such line speaks for the rest."""
        if line.note or not self._looks_for_spoilt_text:
            return line
        text, source = without_comment(line.text), f"Line {line.number}"
        note = doubt_about_garbling(text, source)
        if not note and "import" not in text.casefold():  # there, ? is a wildcard
            note = doubt_about_losses(text.split(), source)
        self._looks_for_spoilt_text = not note
        return line._replace(note=note)

    def _not_text(self, what: str) -> YachtError:
        return MalformedError(f"{what} is not text in {self._encoding}; {NAME_THE_ENCODING}.")
