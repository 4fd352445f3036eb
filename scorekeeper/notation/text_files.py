"""Text files as people save them, read up to a limit."""

import codecs
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from scorekeeper import disk
from scorekeeper.errors import MalformedError, StorageError
from scorekeeper.notation.garbling import without_garbled_mark
from scorekeeper.phrases import quoted, visible

LARGEST_FILE = disk.MB
GUESSED_ENCODING = "Windows-1252"
NAME_THE_ENCODING = "name the encoding, as in --encoding cp1251 for Cyrillic"

_OTHER_LINE_ENDS = "\r\n|[\r\x85\u2028\u2029]"
LINE_END = f"{_OTHER_LINE_ENDS}|\n"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins like the UTF-16 mark, so it comes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


class TextReader(NamedTuple):
    """How the files of one command are read, and who is told of any doubt about them."""

    encoding: str | None = None
    note: Callable[[str], None] = lambda message: None
    takes_streams: bool = True
    """Pipes and devices too, which only a person at a shell can safely ask for."""


def source_name(source: str | Path) -> str:
    return "standard input" if source == "-" else visible(str(source))


def too_large(name: str, limit: int) -> MalformedError:
    return MalformedError(
        f"{name} is over the limit of {limit // disk.MB} MB; a whole game is a few thousand bytes."
    )


def read_bytes(
    source: str | Path, reader: TextReader, limit_for: Callable[[bytes], int] | None = None
) -> bytes:
    """A file, or standard input for the string "-". A Path is always a file.

    `limit_for` is shown the start of a file that is over the usual limit, and may allow more.
    """
    name = source_name(source)
    try:
        if source == "-":
            return _read_up_to_limit(sys.stdin.buffer, name, limit_for) if sys.stdin else b""
        path = Path(source).expanduser()
        with disk.open_stream(path) if reader.takes_streams else disk.open_file(path) as file:
            data = _read_up_to_limit(file, name, limit_for)
    except (OSError, ValueError, RuntimeError) as error:
        advice = disk.CLOSE_IT if isinstance(error, disk.HeldOpenError) else "check the file's name"
        raise StorageError(f"Cannot read {name}: {disk.reason(error)}; {advice}.") from None
    if not data and path.is_fifo():
        raise StorageError(f"Cannot read {name}: it is a pipe, and nothing was written to it.")
    return data


def _read_up_to_limit(file: BinaryIO, name: str, limit_for: Callable[[bytes], int] | None) -> bytes:
    data, limit = file.read(LARGEST_FILE + 1) or b"", LARGEST_FILE
    if len(data) > limit and limit_for:
        limit = limit_for(data)
        data += file.read(limit - LARGEST_FILE) or b""
    if len(data) > limit:
        raise too_large(name, limit)
    return data


def read_encoding(text: str) -> str:
    try:
        "a".encode(text)
        is_known = codecs.lookup(text).name not in _NOT_FOR_FILES
    except (LookupError, ValueError):
        is_known = False
    if not is_known:
        raise MalformedError(
            f"{quoted(text)} is not an encoding; try one such as cp1251, cp1250, gbk or shift_jis."
        )
    return text


def known_encoding(start: bytes, named: str | None) -> str | None:
    """What a byte-order mark, the user or the pattern of zeros says; None if nothing does."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    is_wide = start.count(0) > len(start) // 8  # in UTF-16, every other byte of ASCII is zero
    if named and not (is_wide and codecs.lookup(named).name == "utf-16"):
        return named
    if is_wide:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return None


def decode(data: bytes, name: str, named: str | None = None) -> str:
    encoding = known_encoding(data, named) or ("utf-8" if _is_utf_8(data) else GUESSED_ENCODING)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = None
    if text is not None and "\0" not in text:
        return without_garbled_mark(tidy(text))
    if encoding == named:
        raise MalformedError(f"{name} is not text in {visible(encoding)}; try another --encoding.")
    raise MalformedError(f"{name} is not plain text; save it as UTF-8, or {NAME_THE_ENCODING}.")


def doubt_about(data: bytes, name: str, named: str | None) -> str:
    """The start of a sentence, if the text may have been read in the wrong encoding."""
    encoding = known_encoding(data, named)
    if encoding is None and not _is_utf_8(data):
        return f"{name} is not Unicode, so it was read as {GUESSED_ENCODING}"
    if named and encoding == named and _is_utf_8(data) and data.decode() != data.decode(named):
        return f"{name} looks like UTF-8, but was read as {visible(named)}"
    return ""


def how_it_was_read(doubt: str, what: str) -> str:
    return f"{doubt}, which gives {what}. If that looks wrong, {NAME_THE_ENCODING}."


def _is_utf_8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def tidy(text: str) -> str:
    """Text with one kind of line end, and without the invisible marks that editors leave."""
    text = re.sub(_OTHER_LINE_ENDS, "\n", text)
    return re.sub("[\ufeff\u200b]", "", text).removesuffix("\x1a")
