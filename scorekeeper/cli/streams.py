"""What is at the other end of a standard stream, and ASCII for the characters that it lacks."""

import codecs
import os
import re
import sys
import unicodedata
from functools import cache
from itertools import count
from typing import TextIO

from rich.cells import cell_len

_GIT_BASH_PIPE = r"\\(msys|cygwin)-[0-9a-f]+-pty\d+-(from|to)-master"

if sys.platform == "win32":
    import ctypes
    import msvcrt
    import time

    _windows = ctypes.WinDLL("kernel32")
    _FILE_NAME_INFO = 2

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        """The stream's Windows handle, or null if it has none."""
        try:
            return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        except (OSError, ValueError):
            return ctypes.c_void_p()

    def _is_console(stream: TextIO) -> bool:
        """Whether the stream is a console. To `isatty`, NUL is a terminal too."""
        return bool(_windows.GetConsoleMode(_handle(stream), ctypes.byref(ctypes.c_ulong())))

    def _pipe_name(stream: TextIO) -> str:
        found = ctypes.create_string_buffer(1000)  # four bytes of length, and then the name
        _windows.GetFileInformationByHandleEx(_handle(stream), _FILE_NAME_INFO, found, len(found))
        return found.raw[4:].decode("utf-16-le", "replace")

    def wait_for_input(stream: TextIO) -> None:
        """Wait until a pipe has input. A thread that waited in a read would block NumPy's load."""
        waiting = ctypes.c_ulong()
        while _windows.PeekNamedPipe(_handle(stream), None, 0, None, ctypes.byref(waiting), None):
            if waiting.value:
                return
            time.sleep(0.01)

else:

    def _is_console(stream: TextIO) -> bool:
        return stream.isatty()

    def _pipe_name(stream: TextIO) -> str:
        return ""

    def wait_for_input(stream: TextIO) -> None:
        """Do nothing, since here the read itself may wait."""


def is_git_bash(stream: TextIO | None) -> bool:
    """Whether the stream is Git Bash's window, which is a pipe with a telling name."""
    return stream is not None and re.match(_GIT_BASH_PIPE, _pipe_name(stream)) is not None


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and (_is_console(stream) or is_git_bash(stream))


def can_redraw(stream: TextIO | None) -> bool:
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return stream is not None and _is_console(stream) and not is_dumb


def wants_utf_8(stream: TextIO | None) -> bool:
    """Whether Git Bash reads the stream. Python would give it the old code page."""
    is_from_git_bash = "MSYSTEM" in os.environ or is_git_bash(stream)
    return is_from_git_bash and "PYTHONIOENCODING" not in os.environ


ERROR_HANDLER = "stand_ins"

_FOR_MARKS = {
    **str.maketrans("─━╸╺┈│┃▐▌·…→×●★’‘“”▁▂▃▄▅▆▇█", "-=--.||||.~>xo*''\"\"_.,-=+*#"),
    **dict.fromkeys(map(ord, "╭╮╰╯┏┓┗┛┒┚├┤┨┬┰┴┸┼╂"), ord("+")),
}
_spellings_in_use: set[str] = set()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_FOR_MARKS)
    return re.sub(r"[^\0-\x7f]+", lambda word: _spelling(word[0]), text), error.end


@cache
def _spelling(word: str) -> str:
    """A word in ASCII, as Ivan for Иван. Of two that come out alike, one ends in a digit."""
    width = cell_len(word)
    spelling = _in_ascii(word, width)
    if width < 2 or unicodedata.normalize("NFD", word)[0].isascii():  # only accents were dropped
        return spelling
    numbers = map(str, count(2))
    while spelling in _spellings_in_use and len(number := next(numbers)) < width:
        spelling = spelling[: -len(number)] + number
    _spellings_in_use.add(spelling)
    return spelling


def _in_ascii(word: str, width: int) -> str:
    from anyascii import anyascii

    spelling = anyascii(word)
    if len(spelling) > width:
        spelling = "".join(anyascii(char).strip(":")[: cell_len(char)] for char in word)
    return spelling.ljust(width)[:width] if spelling else "?" * width


codecs.register_error(ERROR_HANDLER, _stand_in)
