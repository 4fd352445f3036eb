"""Noticing text that was spoilt on its way here, as it is by PowerShell's redirection and pipes."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from scorekeeper.phrases import quoted

_CODE_PAGES = tuple(
    f"cp{page}"
    for page in (437, 850, 1252, 852, 1250, 866, 1251, 857, 737, 775, 862, 720, 932, 936, 949, 950)
)
_MOST_WORDS_CHECKED = 1000


def without_garbled_mark(text: str) -> str:
    """Our CSV opens with a byte-order mark, which would otherwise spoil its first heading."""
    if not text[:1].isascii():
        for page in _CODE_PAGES:
            with suppress(UnicodeError):
                text = text.removeprefix(codecs.BOM_UTF8.decode(page))
    return text


def doubt_about_garbling(text: str, source: str) -> str:
    """A note if the text is plainly UTF-8 that was read in a code page, and saved like that."""
    if text.isascii():
        return ""
    for word in islice(_words_beyond_ascii(text), _MOST_WORDS_CHECKED):
        if meant := _ungarbled(word):
            return (
                f"{source} has {quoted(word)}, which looks like {quoted(meant)} garbled by the "
                "wrong encoding, as PowerShell does to output. Make such a file with -o FILE."
            )
    return ""


def doubt_about_losses(words: Iterable[str], source: str) -> str:
    """For piped text, since PowerShell sends a question mark for all that is not ASCII."""
    for word in words:
        if "?" in word and word != "?":
            return (
                f"{source} has {quoted(word)}, which may have lost letters to the wrong encoding "
                "in PowerShell's pipe. Name the file instead, as in yacht import game.txt."
            )
    return ""


def _words_beyond_ascii(text: str) -> Iterator[str]:
    words = (found[0] for found in re.finditer(r"""[^ \t\n,;:"'#]+""", text))
    return (word for word in words if not word.isascii())


def _ungarbled(word: str) -> str | None:
    """Where several code pages fit, the letters that Unicode lists first are the commoner."""
    readings = []
    for page in _CODE_PAGES:
        with suppress(UnicodeError):
            readings.append(word.encode(page).decode("utf-8"))
    likely = [meant for meant in readings if meant != word and _is_likelier(meant, word)]
    return min(likely, key=max, default=None)


def _is_likelier(meant: str, word: str) -> bool:
    """A real name, such as Íñigo or 小雪, can happen to be UTF-8 in some code page too."""
    if not all(char.isprintable() or char in "\u200c\u200d" for char in meant):
        return False
    if any(unicodedata.category(char)[0] not in "LM" for char in word if not char.isascii()):
        return True
    has_plain_letter = re.search("[A-Za-z]", meant) is not None
    beyond_ascii = [unicodedata.name(char, "") for char in meant if not char.isascii()]
    return has_plain_letter and all(name.startswith("LATIN") for name in beyond_ascii)
