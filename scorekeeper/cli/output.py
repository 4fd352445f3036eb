"""Everything that reaches the terminal: results on standard output, the rest on standard error."""

import codecs
import errno
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TextIO

from rich.text import Text

from scorekeeper.cli import streams
from scorekeeper.cli.replies import Json, Reply, TextReply, report
from scorekeeper.cli.streams import can_redraw, is_git_bash, is_terminal, wants_utf_8
from scorekeeper.disk import reason
from scorekeeper.errors import OFFER_INDENT, YachtError
from scorekeeper.files.destinations import FileContents
from scorekeeper.phrases import visible
from scorekeeper.terminal.widgets.text import (
    Lines,
    Unbroken,
    fitted,
    styled_parts,
    without_ornaments,
    wrapped,
)

NEEDS_A_FILE = "A workbook cannot be shown here; name a file for it, as in export -o night.xlsx."

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)


class OutputError(YachtError):
    """Standard output cannot be written."""


class ReaderLeftError(OutputError):
    """Whoever was reading the output has stopped, as `head` does. That is no failure."""


def prepare_streams() -> None:
    """Make output readable in any encoding, rather than an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if wants_utf_8(stream) else None
            stream.reconfigure(encoding=encoding, errors=streams.ERROR_HANDLER)
    if isinstance(sys.stdin, io.TextIOWrapper) and is_git_bash(sys.stdin):
        sys.stdin.reconfigure(encoding="utf-8")


def forget_impossible_sizes() -> None:
    """Drop a window size from the environment if Rich and Typer would fail on it."""
    for name in ("COLUMNS", "LINES", "TERMINAL_WIDTH"):
        if not re.fullmatch("[0-9]{1,4}", os.environ.get(name, "0")):
            del os.environ[name]


def encodable(text: str) -> str:
    """The text with stand-ins, for a library that does its own encoding."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, streams.ERROR_HANDLER).decode(encoding)


def has_half_blocks() -> bool:
    return encodable("▀▄") == "▀▄"


def width() -> int:
    return max(shutil.get_terminal_size().columns, 24)


def show(reply: Reply) -> None:
    if isinstance(reply, Json):
        _show_json(reply.value)
    elif isinstance(reply, FileContents):
        _show_file(reply)
    else:
        with already_saved() if reply.is_saved else nullcontext():
            show_lines(reply.view(width()))


def printer_of(reply: Reply) -> Callable[[], None]:
    """A function that prints the reply as it stands now, at a prompt. Play goes on if it fails."""
    if isinstance(reply, FileContents):  # amid other output, a byte-order mark is only noise
        reply = FileContents(reply.data.removeprefix(codecs.BOM_UTF8))
    elif isinstance(reply, TextReply):
        lines = reply.view(width())
        reply = report(lambda width: lines)

    def print_it() -> None:
        with already_saved():
            show(reply)

    return print_it


def show_lines(lines: Lines) -> None:
    if not (can_redraw(sys.stdout) and has_half_blocks()):
        lines = without_ornaments(lines)
    columns = width()
    lines = [
        part
        for line in lines
        for part in ([line] if isinstance(line, Unbroken) else fitted([line], columns))
    ]
    if not can_redraw(sys.stdout):
        _deliver(lambda: sys.stdout.writelines(f"{line.plain}\n" for line in lines))
    elif os.name == "nt":  # only Rich's console can colour the older Windows terminals
        from rich.console import Console

        _deliver(lambda: Console().print(Text("\n").join(lines), soft_wrap=True))
    else:  # importing that console would add a twentieth to an entry's time
        _deliver(lambda: sys.stdout.writelines(f"{_with_escapes(line)}\n" for line in lines))


def _with_escapes(line: Text) -> str:
    if os.environ.get("NO_COLOR"):
        return "".join(style.without_color.render(part) for part, style in styled_parts(line))
    return "".join(style.render(part) for part, style in styled_parts(line))


@contextmanager
def already_saved() -> Iterator[None]:
    """Turn a failure to print into a note, since the change that it tells of is made."""
    try:
        yield
    except ReaderLeftError:
        pass
    except OutputError as error:
        note(f"That is saved, but could not be shown. {error}")


def _show_json(value: object) -> None:
    """Print JSON, escaped to ASCII where the encoding or PowerShell's pipes would spoil it."""
    is_utf_8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    is_escaped = not is_utf_8 or (os.name == "nt" and not is_terminal(sys.stdout))
    _deliver(lambda: sys.stdout.write(json.dumps(value, ensure_ascii=is_escaped) + "\n"))


def _show_file(file: FileContents) -> None:
    """Send a file's bytes as they are, or its text to a screen."""
    if not is_terminal(sys.stdout):
        _deliver(lambda: sys.stdout.buffer.write(file.data))
    elif file.is_text:
        _deliver(lambda: sys.stdout.write(file.data.decode("utf-8-sig")))
    else:
        raise YachtError(NEEDS_A_FILE)


def complaint(error: Exception) -> str:
    """What to tell the user. With YACHT_DEBUG set, an unexpected error is raised again instead."""
    if isinstance(error, YachtError):
        return str(error)
    if isinstance(error, OSError) and error.filename:  # from a library, as in --install-completion
        return f"Cannot use {error.filename}: {reason(error)}; check it, then try again."
    if os.environ.get("YACHT_DEBUG"):
        raise error
    return (
        f"Something unexpected went wrong: {error!r}. Every confirmed entry is saved, and "
        "yacht log shows them. Set YACHT_DEBUG=1 to see the details."
    )


def note(message: str) -> None:
    lines = [visible(line) for line in message.split("\n")]
    if is_terminal(sys.stderr):
        lines = [part for line in lines for part in _rows_of(line, width())]
    _aside("\n".join(lines) + "\n")


def _rows_of(line: str, columns: int) -> list[str]:
    """Wrap a note's line. An offer stays on one row, without its comment if that is too wide."""
    rows = wrapped(line, columns)
    if len(rows) > 1 and line.startswith(OFFER_INDENT):
        return [line.partition("   # if ")[0]]
    return rows


def ask(prompt: str) -> None:
    _aside(prompt)


def overwrite_line(text: str) -> None:
    """Put a passing status in place of the last one, where a terminal can."""
    if can_redraw(sys.stderr):
        _aside(f"\r{text.ljust(width() - 1)[: width() - 1]}\r")


def ring_bell() -> None:
    if is_terminal(sys.stderr):
        _aside("\a")


def _aside(text: str) -> None:
    if sys.stderr is None:
        return
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:
        _discard(sys.stderr)


def _deliver(write: Callable[[], object]) -> None:
    if sys.stdout is None:
        raise ReaderLeftError
    try:
        write()
        sys.stdout.flush()
    except OSError as error:
        if has_reader_left(error):
            raise ReaderLeftError from None
        _discard(sys.stdout)
        raise OutputError(
            f"Cannot write the output: {error.strerror}; send it elsewhere."
        ) from None


def has_reader_left(error: Exception) -> bool:
    """Whether the error is from a closed pipe, which Windows calls an invalid argument."""
    if isinstance(error, OSError) and error.errno in _CLOSED_PIPE and not error.filename:
        _discard(sys.stdout)
        return True
    return isinstance(error, ReaderLeftError)


def _discard(stream: TextIO) -> None:
    """Point a failed stream at nothing, or Python would fail on it again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
