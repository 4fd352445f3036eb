"""Scraps of English that every layer's messages share."""

import math
import re
import shlex
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import groupby, takewhile

_FEWEST_FOR_A_RANGE = 7


def listed(items: Iterable[object], last: str = "and") -> str:
    """'Ann', 'Ann and Bob', 'Ann, Bob and Cy'."""
    *others, final = [str(item) for item in items]
    return f"{', '.join(others)} {last} {final}" if others else final


def first_of(items: Sequence[str], most: int) -> str:
    """'Ann, Bob and 12 more'."""
    rest = len(items) - most
    return listed([*items[:most], f"{rest:,} more"] if rest > 0 else items)


def one_of(numbers: Sequence[int]) -> str:
    """Rising numbers: '0, 4 or 8', or '0 or 5 to 30' where many follow without a gap."""
    choices: list[object] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        if len(run) >= _FEWEST_FOR_A_RANGE:
            choices.append(f"{run[0]} to {run[-1]}")
        else:
            choices += run
    return listed(choices, "or")


def counted(number: int, noun: str) -> str:
    """'1 point', '16 points'."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def percent(chance: float, is_possible: bool, is_certain: bool, decimals: int = 1) -> str:
    """A chance in figures. Only the impossible is 0%, and only the certain 100%."""
    if is_certain or not is_possible:
        return "100%" if is_certain else "0%"
    if decimals == 1 and min(chance, 1 - chance) < 0.001:
        decimals = 2
    step = 0.01 / 10**decimals
    if chance < step:
        return f"<{step:.{decimals}%}"
    if chance > 1 - step:
        return f">{1 - step:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def margin_of(margin: float) -> str:
    """The margin of an estimated chance, in words."""
    return f"a margin of {margin_in_figures(margin)} percentage points either way"


def margin_in_figures(margin: float) -> str:
    """A margin in percentage points, rounded up."""
    return f"{math.ceil(1000 * margin) / 10:.1f}"


def visible(text: str) -> str:
    """Text with its control characters spelt out, so that a terminal does not obey them."""
    return "".join(
        char if char.isprintable() or char in "\u200c\u200d" else ascii(char)[1:-1] for char in text
    )


def quoted(text: str) -> str:
    """Someone's words, safe and short enough to stand in a message."""
    return f'"{visible(text if len(text) <= 60 else text[:57] + "...")}"'


def as_one_argument(text: str) -> str:
    """The text in the quotes, if any, that both a shell and the prompt take it in."""
    if re.fullmatch(r"[\w=+.,-]+|\d+\*", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def in_one_phrase(arguments: Iterable[str]) -> str:
    return " ".join(word for argument in arguments for word in argument.split())


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is plainly a typo of, if any. A far-fetched guess is worse."""
    typed = word.casefold()
    return most_like(word, [each for each in known if is_typo(typed, each.casefold())], cutoff=0)


def is_typo(typed: str, meant: str) -> bool:
    """Whether it is one slip, or two in a long word, and not in a digit or a short initial."""
    length = max(len(typed), len(meant))
    if abs(len(typed) - len(meant)) > 2 or length < 3 or _digits(typed) != _digits(meant):
        return False
    slips = slips_between(typed, meant)
    if typed[:1] != meant[:1]:
        return slips == 1 and length >= 5
    return slips <= (2 if length >= 7 else 1)


def slips_between(typed: str, meant: str) -> int:
    """How many letters are wrong, missing or extra. One that has moved counts once."""
    from rapidfuzz.distance import LCSseq  # which a well-typed line does not wait for

    return LCSseq.distance(typed, meant)


def one_slip_from(typed: str, words: Iterable[str], most: int = 1) -> list[str]:
    """The words that are one key, or up to `most`, from what was typed. A swap counts as one."""
    from rapidfuzz import distance, process

    scorer = distance.OSA.distance
    found = process.extract(typed, list(words), scorer=scorer, score_cutoff=most, limit=None)
    return [word for word, slips, _ in found if slips]


def _digits(text: str) -> list[str]:
    return [char for char in text if char.isdecimal()]


def most_like(word: str, known: Iterable[str], cutoff: float) -> str | None:
    """The known word that this most resembles, if their likeness, from 0 to 1, makes the cutoff."""
    spellings = {each.casefold(): each for each in known}
    matches = get_close_matches(word.casefold(), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def shared_start(texts: Sequence[str]) -> str:
    """What all the texts begin with."""
    alike = takewhile(lambda chars: len(set(chars)) == 1, zip(*texts, strict=False))
    return "".join(chars[0] for chars in alike)


def shortened_apart(names: Sequence[str], length: int) -> list[str]:
    """The names, each cut to about that length, but never before it differs from the others.

    A long start that it shares with another is left out instead, as in "Max… Obermeier".
    """
    shortened = []
    for name in names:
        shared = max((len(shared_start([name, it])) for it in names if it != name), default=0)
        if len(name) > length and shared + 2 >= length:
            word_start = name.rfind(" ", 0, shared)
            start = word_start if shared - word_start < length - 5 else shared - 2
            name = f"{name[:3]}…{name[start:]}"
        shortened.append(name if len(name) <= length else f"{name[: length - 1].rstrip()}…")
    return [
        it if shortened.count(it) == 1 else name for it, name in zip(shortened, names, strict=True)
    ]


def ordinal(number: int) -> str:
    """'1st', '12th', '22nd'."""
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def ranked(place: int | str, is_shared: bool) -> str:
    """'2' or '2nd', with = in front for a place that is shared."""
    return f"={place}" if is_shared else str(place)


def in_minutes(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"
