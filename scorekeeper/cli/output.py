"""Everything that reaches the terminal: results on standard output, the rest on standard error."""

import codecs
import json
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.actions.replies import Confirmation, FileContents, Json, Reply
from scorekeeper.disk import reason
from scorekeeper.errors import YachtError
from scorekeeper.phrases import visible
from scorekeeper.views.replies import for_shell
from scorekeeper.views.text import Lines, Unbroken, fitted, styled_parts, without_ornaments, wrapped

NEEDS_A_FILE = "A workbook cannot be shown here; name a file for it, as in export -o night.xlsx."

View = Callable[[Reply, int], Lines]
_LOOK_ALIKES = {
    **str.maketrans("─━╸╺┈│┃▐▌·…→×●★’‘“”▁▂▃▄▅▆▇█", "-=--.||||.~>xo*''\"\"_.,-=+*#"),
    **dict.fromkeys(map(ord, "╭╮╰╯┏┓┗┛┒┚├┤┨┬┰┴┸┼╂"), ord("+")),
}


class OutputError(YachtError):
    """Standard output cannot be written."""


class ReaderLeftError(OutputError):
    """Whoever was reading the output has stopped, as `head` does. That is no failure."""


def _look_alike(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins as wide as the characters they replace, so that columns stay straight."""
    assert isinstance(error, UnicodeEncodeError)
    stand_ins = ""
    for char in error.object[error.start : error.end]:
        base = unicodedata.normalize("NFD", char.translate(_LOOK_ALIKES))[0]
        stand_ins += (base if base.isascii() else "?") * cell_len(char)
    return stand_ins, error.end


def prepare_streams() -> None:
    """Make output readable in any encoding, rather than an error."""
    codecs.register_error("look_alike", _look_alike)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="look_alike")


def forget_impossible_sizes() -> None:
    """Rich and Typer would fail on them, or fill the memory with padding."""
    for name in ("COLUMNS", "LINES", "TERMINAL_WIDTH"):
        if not re.fullmatch("[0-9]{1,4}", os.environ.get(name, "0")):
            del os.environ[name]


def encodable(text: str) -> str:
    """The text with those stand-ins, for a library that does its own encoding."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, "look_alike").decode(encoding)


def has_half_blocks() -> bool:
    return encodable("▀▄") == "▀▄"


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def can_redraw(stream: TextIO | None) -> bool:
    return is_terminal(stream) and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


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
    is_utf8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    _deliver(lambda: sys.stdout.write(json.dumps(value, ensure_ascii=not is_utf8) + "\n"))


def _show_file(data: bytes) -> None:
    """A file's contents are UTF-8 wherever they are sent, except to a screen."""
    if is_terminal(sys.stdout):
        _deliver(lambda: sys.stdout.write(data.decode("utf-8-sig")))
    else:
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
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise ReaderLeftError from None
        raise OutputError(
            f"Cannot write the output: {error.strerror}; send it elsewhere."
        ) from None


def _discard(stream: TextIO) -> None:
    """Point a failed stream at nothing, or Python would fail on it again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
