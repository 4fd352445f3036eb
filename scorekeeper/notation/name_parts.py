"""What may stand for a name: its start or any word of it, with or without its accents."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.engine.seats import name_key
from scorekeeper.notation.everyday import FILLERS


@lru_cache(maxsize=256)
def seats_fitting(key: str, names: tuple[str, ...]) -> list[int]:
    """Those whose name the key is without its accents, or else starts, or is a later word of."""
    key = key.removesuffix("'s") or key
    bare_key, bare_names = _without_accents(key), [_without_accents(name) for name in names]
    if whole := [seat for seat, bare in enumerate(bare_names) if bare == bare_key]:
        return whole
    seats = [seat for seat, name in enumerate(names) if name_key(name).startswith(key)]
    if not seats and bare_key:
        seats = [seat for seat, bare in enumerate(bare_names) if bare.startswith(bare_key)]
    by_a_later_word = [
        seat for seat, bare in enumerate(bare_names) if bare_key in _later_words(bare)
    ]
    return sorted({*seats, *by_a_later_word})


def may_be_part_of(typed: str, name: str) -> bool:
    """Whether the text could stand for the name, if it fitted no other."""
    return bool(seats_fitting(name_key(typed), (name,)))


def _later_words(name: str) -> list[str]:
    """Each word after the first, and each ending of several words. No initial or filler counts."""
    words = re.split("[ -]", name)[1:]
    parts = [*words, *(" ".join(words[at:]) for at in range(len(words)))]
    return [part for part in parts if len(part) > 1 and part not in FILLERS]


@lru_cache(maxsize=1024)
def _without_accents(name: str) -> str:
    """The name's key in plain letters where it is in Latin ones: bjorn for Bjørn, and obrien."""
    key = re.sub("[\u0300-\u036f]|(?<=\\w)['’](?=\\w)", "", name_key(name))
    if key.isascii():
        return key
    from anyascii import anyascii

    return "".join(
        anyascii(char) if unicodedata.name(char, "").startswith("LATIN") else char for char in key
    ).casefold()


def runs_into_a_name(word: str, names: Sequence[str]) -> bool:
    """Whether a word with digits in it starts a name, or starts with the first word of one."""
    key = name_key(word)
    firsts = (name_key(name).split()[0] for name in names)
    with_digits = [first for first in firsts if any(char.isdecimal() for char in first)]
    is_a_name = any(may_be_part_of(word, name) for name in names)
    return is_a_name or any(key.startswith(first) for first in with_digits)
