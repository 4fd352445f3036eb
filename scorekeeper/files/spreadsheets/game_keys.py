"""What the rows of one game have in common, however each spells its number and its date."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from scorekeeper.errors import YachtError
from scorekeeper.notation.filing import read_date


def number_key(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold()
    found = re.fullmatch(r"(?:game)? ?#? ?0*(\d+)(?:[.,]0+)?", plain)
    return found[1] if found else plain


@lru_cache(maxsize=256)
def day_key(text: str) -> str:
    with suppress(YachtError):
        return read_date(text).isoformat()
    return re.sub(r"[ T]\d\d?:\d\d.*", "", text).casefold()
