"""Text files as people save them, read up to a limit."""

import codecs
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from scorekeeper import disk
from scorekeeper.errors import MalformedError, MisuseError, StorageError
from scorekeeper.notation.code_pages import code_page
from scorekeeper.phrases import quoted, visible

LARGEST_FILE = disk.MB
NAME_THE_ENCODING = "name the encoding, as in --encoding cp1251, cp1250, cp1252 or gbk"

LINE_END = "\r\n|[\n\r\x85\u2028\u2029]"
_UNICODE = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


class TextReader(NamedTuple):
    """How the files of one command are read."""

    encoding: str | None = None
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
    if source == "-" and not reader.takes_streams:
        raise MisuseError("Nothing can be read from standard input here; name a file.")
    try:
        if source == "-":
            return _read_up_to_limit(sys.stdin.buffer, name, limit_for) if sys.stdin else b""
        path = Path(source).expanduser()
        is_a_stream = reader.takes_streams and not (path.is_file() or path.is_dir())
        with path.open("rb") if is_a_stream else disk.open_file(path) as file:
            return _read_up_to_limit(file, name, limit_for)
    except (OSError, ValueError, RuntimeError) as error:
        advice = disk.CLOSE_IT if isinstance(error, disk.HeldOpenError) else "check the file's name"
        raise StorageError(f"Cannot read {name}: {disk.reason(error)}; {advice}.") from None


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
        is_known = text.isascii() and codecs.lookup(text).name not in _NOT_FOR_FILES
        if is_known:
            "a".encode(text)  # which a codec for bytes, such as hex, refuses
    except (LookupError, ValueError):
        is_known = False
    if not is_known:
        raise MalformedError(
            f"{quoted(text)} is not an encoding; try one such as cp1251, cp1250, gbk or shift_jis."
        )
    return text


class Decoded(NamedTuple):
    text: str
    code_page: str
    """The code page that it was taken to be in; empty for Unicode, or a named encoding."""


def decode(data: bytes, name: str, named: str | None = None) -> Decoded:
    """A whole file: in the encoding that the user named, in Unicode or in their own code page."""
    encoding = named or _likeliest_encoding(data)
    with suppress(UnicodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            is_sure = named or data.isascii() or "utf" in encoding.casefold()
            return Decoded(tidy(text), "" if is_sure else code_page())
    if named:
        raise MalformedError(f"{name} is not text in {visible(named)}; try another --encoding.")
    raise MalformedError(f"{name} is not plain text; save it as UTF-8, or {NAME_THE_ENCODING}.")


def _likeliest_encoding(data: bytes) -> str | None:
    """The encoding that chardet finds, or None if the bytes are no text."""
    import chardet  # slow to import, and most commands read no file

    page = code_page()
    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, page),
        no_match_encoding=page,
        compat_names=False,
    )["encoding"]


def tidy(text: str) -> str:
    """Text with one kind of line end, and without the invisible marks that editors leave."""
    for line_end in ("\r\n", *"\r\x85\u2028\u2029"):
        text = text.replace(line_end, "\n")
    return re.sub("[\ufeff\u200b]", "", text).removesuffix("\x1a")
