"""Everything that reaches the terminal: results on standard output, the rest on standard error."""

import errno
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from rich.text import Text

from scorekeeper.actions.replies import Confirmation, FileContents, Json, Reply
from scorekeeper.cli import stand_ins
from scorekeeper.cli.terminals import can_redraw, is_git_bash, is_terminal, wants_utf_8
from scorekeeper.disk import reason
from scorekeeper.errors import YachtError
from scorekeeper.phrases import visible
from scorekeeper.terminal.replies import for_shell
from scorekeeper.terminal.text import (
    Lines,
    Unbroken,
    fitted,
    styled_parts,
    without_ornaments,
    wrapped,
)

NEEDS_A_FILE = "A workbook cannot be shown here; name a file for it, as in export -o night.xlsx."

View = Callable[[Reply, int], Lines]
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
            stream.reconfigure(encoding=encoding, errors=stand_ins.ERROR_HANDLER)
    if isinstance(sys.stdin, io.TextIOWrapper) and is_git_bash(sys.stdin):
        sys.stdin.reconfigure(encoding="utf-8")


def forget_impossible_sizes() -> None:
    """Rich and Typer would fail on them, or fill the memory with padding."""
    for name in ("COLUMNS", "LINES", "TERMINAL_WIDTH"):
        if not re.fullmatch("[0-9]{1,4}", os.environ.get(name, "0")):
            del os.environ[name]


def encodable(text: str) -> str:
    """The text with stand-ins, for a library that does its own encoding."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, stand_ins.ERROR_HANDLER).decode(encoding)


def has_half_blocks() -> bool:
    return encodable("▀▄") == "▀▄"


def width() -> int:
    return max(shutil.get_terminal_size().columns, 24)


def show(reply: Reply, view: View = for_shell) -> None:
    if isinstance(reply, Json):
        _show_json(reply.value)
    elif isinstance(reply, FileContents):
        if not reply.is_text and is_terminal(sys.stdout):
            raise YachtError(NEEDS_A_FILE)
        _show_file(reply.data)
    elif isinstance(reply, Confirmation):
        with already_saved():
            show_lines(view(reply, width()))
    else:
        show_lines(view(reply, width()))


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
    """Failing to show a change is not failing to make it."""
    try:
        yield
    except ReaderLeftError:
        pass
    except OutputError as error:
        note(f"That is saved, but could not be shown. {error}")


def _show_json(value: object) -> None:
    """Escaped to ASCII, it comes through any encoding, and through PowerShell's pipes."""
    is_utf_8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    is_escaped = not is_utf_8 or (os.name == "nt" and not is_terminal(sys.stdout))
    _deliver(lambda: sys.stdout.write(json.dumps(value, ensure_ascii=is_escaped) + "\n"))


def _show_file(data: bytes) -> None:
    """A file's contents are UTF-8 wherever they are sent, except to a screen."""
    if is_terminal(sys.stdout):
        _deliver(lambda: sys.stdout.write(data.decode("utf-8-sig")))
    else:
        show_bytes(data)


def show_bytes(data: bytes) -> None:
    _deliver(lambda: sys.stdout.buffer.write(data))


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
        lines = [part for line in lines for part in wrapped(line, width())]
    _aside("\n".join(lines) + "\n")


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
