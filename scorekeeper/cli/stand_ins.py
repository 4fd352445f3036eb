"""ASCII for the characters that an encoding lacks. Each is as wide, so columns stay straight."""

import codecs
import re
import unicodedata
from functools import cache
from itertools import count

from rich.cells import cell_len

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
    """Ivan for Иван. Of two words that would come out alike, the later ends in a digit."""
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
