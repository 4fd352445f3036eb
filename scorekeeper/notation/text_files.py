"""Text files as people save them, read up to a limit."""

import codecs
import re
import sys
from pathlib import Path

from scorekeeper.errors import MalformedError, StorageError
from scorekeeper.phrases import visible

LARGEST_FILE = 2**20
TOO_LARGE = "is over the limit of 1 MB; a whole game is a few thousand bytes."
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins like the UTF-16 mark, so it comes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def source_name(source: str | Path) -> str:
    return "standard input" if source == "-" else visible(str(source))


def read_text(source: str | Path) -> str:
    """The text of a file, or of standard input for the string "-". A Path is always a file."""
    name = source_name(source)
    try:
        if source == "-":
            data = sys.stdin.buffer.read(LARGEST_FILE + 1) if sys.stdin else b""
        else:
            with Path(source).expanduser().open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot read {name}: {reason}; check the file's name.") from None
    if len(data) > LARGEST_FILE:
        raise MalformedError(f"{name} {TOO_LARGE}")
    return decode(data, name)


def decode(data: bytes, name: str) -> str:
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy(text)
    raise MalformedError(f"{name} is not plain text; save it as text, in UTF-8.")


def tidy(text: str) -> str:
    """Text with one kind of line end, and without the invisible marks that editors leave."""
    text = re.sub("\r\n|[\r\x85\u2028\u2029]", "\n", text)
    return re.sub("[\ufeff\u200b]", "", text).removesuffix("\x1a")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if data.count(0) > len(data) // 8:  # UTF-16 without a mark: every other byte of ASCII is zero
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]
