"""Players' names: which are allowed, and finding one, or a part of one, in a line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.errors import ambiguous, malformed
from scorekeeper.notation.dice import has_faces, is_dice_text
from scorekeeper.notation.words import BREAKS, FILLERS, Words, argument_words, skip_breaks, text_of
from scorekeeper.phrases import closest
from scorekeeper.reasons import Reason

LONGEST_NAME = 40
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling, and of emoji

OTHER_COMMAS = "，；、､﹐﹑﹔،؛፣፤"
QUOTED_NAME = f'"([^",;\\t{OTHER_COMMAS}]*[{OTHER_COMMAS}][^",;\\t]*)"'
IN_QUOTES = r"""(?:["“][^"“”]+["”]|['‘]\S(?:.*?\S)??['’])"""
"""A phrase in double or single quotes. The single kind may hold an apostrophe."""


class Match(NamedTuple):
    seat: int
    rest: Words
    """The words after the name."""


def require_printable(text: str) -> None:
    if any(
        unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS
        for char in text
    ):
        raise malformed("line_control_character", text=text)


def read_label(text: str) -> str:
    """A name for a player or a rule set, as typed but for its spacing."""
    require_printable(text)
    label = " ".join(text.split())
    length = len(unicodedata.normalize("NFC", label))
    if not label.strip(_JOINERS + " ") or length > LONGEST_NAME:
        raise malformed("line_name_length", text=text, most=LONGEST_NAME)
    if "#" in label:
        raise malformed("line_name_with_a_hash", text=label)
    return label


def read_name(text: str) -> str:
    """Check a new player's name. One that holds another script's comma stands in quotes."""
    in_quotes = re.fullmatch(QUOTED_NAME, text.strip())
    name = read_label(in_quotes[1] if in_quotes else text)
    if "," in name or ";" in name or (has_other_commas(name) and not in_quotes):
        raise malformed("line_name_with_a_comma", text=name)
    if is_dice_text(name) and has_faces(name):
        raise malformed("line_name_like_dice", text=name)
    return name


def read_typed_name(text: str) -> str:
    """A new name in a line, where quotes round the whole of it are no part of it."""
    in_quotes = re.fullmatch(IN_QUOTES, text)
    if in_quotes and not re.fullmatch(QUOTED_NAME, text):
        return read_name(text[1:-1])
    return read_name(text)


def write_typed_name(name: str) -> str:
    """A new name, as `read_typed_name` reads it back."""
    written = write_name(name)
    return f"'{written}'" if re.fullmatch(IN_QUOTES, name) else written


def has_other_commas(text: str) -> bool:
    return not set(text).isdisjoint(OTHER_COMMAS)


def with_plain_commas(text: str) -> str:
    return re.sub(f"[{OTHER_COMMAS}]", ",", text)


def with_commas_between_words(line: str, names: Sequence[str]) -> str:
    """The line with other scripts' commas as plain ones, unless a name holds such a comma."""
    if line.isascii() or not has_other_commas(line):
        return line
    if any(map(has_other_commas, names)) or re.search(QUOTED_NAME, line):
        return line
    return with_plain_commas(line)


def write_name(name: str) -> str:
    """A new player's name, as `read_name` reads it back."""
    return f'"{name}"' if has_other_commas(name) else name


def _openings(words: Words) -> Iterator[tuple[str, Words]]:
    """Each run of words that a line opens with, as a name's key, and the words after it."""
    words = skip_breaks(words)
    for count, word in enumerate(words[: LONGEST_NAME // 2], start=1):
        if word in BREAKS:
            return
        yield name_key(" ".join(words[:count])), words[count:]


@lru_cache(maxsize=8)
def _directory(names: tuple[str, ...]) -> tuple[dict[str, int], int]:
    """Each name's seat by its key, and the most words in any name."""
    seats = {name_key(name): seat for seat, name in enumerate(names)}
    return seats, max(len(name.split()) for name in names)


def whole_name(words: Words, names: Sequence[str]) -> Match | None:
    """The longest name that the words open with. It may be in quotes, or end in : or 's."""
    seats, most_words = _directory(tuple(names))
    found = None
    for key, rest in islice(_openings(words), most_words):
        unquoted = key[1:-1] if key[:1] in ("'", '"') and key[0] == key[-1] else key
        for spelling in (key, key.removesuffix(":"), key.removesuffix("'s"), unquoted):
            if spelling in seats:
                found = Match(seats[spelling], rest)
                break
    return found


def name_prefixes(words: Words, names: Sequence[str]) -> list[Match]:
    """Every way the words open with part of a name, those using the most words last."""
    matches: list[Match] = []
    for key, rest in _openings(words):
        seats = seats_fitting(key, tuple(names))
        if not seats:
            break
        if not (is_dice_text(key) and has_faces(key)):
            matches += [Match(seat, rest) for seat in seats]
    return matches


@lru_cache(maxsize=16384)
def may_open_a_name(word: str, names: tuple[str, ...]) -> bool:
    """A quick test that is false for most words that open neither a name nor a part of one."""
    key = name_key(word)
    if key.isdecimal():
        return any(name_key(name)[0].isdecimal() for name in names)
    return key[:1] in ("'", '"') or bool(seats_fitting(key.removesuffix(":"), names))


def read_player(words: Words, names: Sequence[str]) -> int:
    """The player whom the words name, with nothing left over."""
    whole = whole_name(words, names)
    for matches in ([whole] if whole else [], name_prefixes(words, names)):
        fitting = [match.seat for match in matches if not skip_breaks(match.rest)]
        if len(fitting) > 1:
            players = [names[seat] for seat in fitting]
            raise ambiguous("line_several_players", text=text_of(words), players=players)
        if fitting:
            return fitting[0]
    typed = text_of(words)
    if not typed:
        raise malformed("line_no_player", players=_some_names(names))
    if guess := closest(typed, names):
        raise malformed("line_near_a_player", text=typed, player=guess)
    raise malformed("line_not_a_player", text=typed, players=_some_names(names))


def _some_names(names: Sequence[str]) -> Sequence[str | Reason]:
    return names if len(names) <= 8 else [*names[:7], Reason("line_another_player")]


def read_any_player(arguments: Sequence[str], names: Sequence[str]) -> int | None:
    """The player whom a command's words name, or None if it has no words."""
    return read_player(argument_words(arguments), names) if arguments else None


@lru_cache(maxsize=4096)
def seats_fitting(key: str, names: tuple[str, ...]) -> list[int]:
    """The seats whose name is the key but for accents, or else starts with it or has it later."""
    key = key.removesuffix("'s") or key
    bare_key, bare_names = without_accents(key), [without_accents(name) for name in names]
    if whole := [seat for seat, bare in enumerate(bare_names) if bare == bare_key]:
        return whole
    seats = [seat for seat, name in enumerate(names) if name_key(name).startswith(key)]
    if not seats and bare_key:
        seats = [seat for seat, bare in enumerate(bare_names) if bare.startswith(bare_key)]
    later = [seat for seat, bare in enumerate(bare_names) if bare_key in _later_words(bare)]
    return sorted({*seats, *later})


def may_be_part_of(typed: str, name: str) -> bool:
    """Whether the text could stand for the name, if it fitted no other."""
    return bool(seats_fitting(name_key(typed), (name,)))


def _later_words(name: str) -> list[str]:
    """Each word after the first, and each ending of several words. No initial or filler counts."""
    words = re.split("[ -]", name)[1:]
    parts = [*words, *(" ".join(words[at:]) for at in range(len(words)))]
    return [part for part in parts if len(part) > 1 and part not in FILLERS]


@lru_cache(maxsize=1024)
def without_accents(name: str) -> str:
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
