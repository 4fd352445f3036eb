"""A line as words, and the everyday ones among them: other words for the verbs, and filler."""

import re
import shlex
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from scorekeeper.errors import MalformedError

Words = Sequence[str]

LONGEST_LINE = 1000
LONGEST_LIST_LINE = 20_000
"""For a line that names every player. A name's 40 letters may each be four code points."""

EDGE = ""
"""Marks the edge of a quoted command argument."""
BREAKS = (",", ";", EDGE)
"""No name runs across one of these, so a comma can always show where a name ends."""
HEADER_KEYS = ("players", "rules", "date", "event", "set", "copied")
"""A line that opens with one of these and a colon belongs to a transcript's header."""

_WORD = re.compile(r"[,;]|[^\s,;]+")
_PLAIN_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")


def require_short(line: str, lists_players: bool = False) -> None:
    if len(line) <= LONGEST_LINE:
        return
    words = _WORD.findall(without_comment(line[:LONGEST_LINE]).casefold())
    limit = LONGEST_LIST_LINE if lists_players or "reseat" in words else LONGEST_LINE
    if len(line) > limit:
        raise MalformedError(f"A line holds at most {limit:,} characters; shorten this one.")


def without_comment(line: str) -> str:
    """The line up to a # that starts a word, so that Bob#2 is never read as Bob."""
    if "#" in line:
        line = re.split(r"(?:^|\s)#", line, maxsplit=1)[0]
    return line.strip()


def line_words(line: str) -> list[str]:
    require_short(line)
    return _WORD.findall(without_comment(line))


def argument_words(arguments: Iterable[str]) -> list[str]:
    arguments = list(arguments)
    require_short(" ".join(arguments))
    words: list[str] = []
    for argument in arguments:
        found = _WORD.findall(argument)
        words += [EDGE, *found, EDGE] if len(found) > 1 else found
    return words


def as_one_argument(text: str) -> str:
    """The text in the quotes, if any, that both a shell and the prompt take it in."""
    if re.fullmatch(r"[\w=+.,-]+|\d+\*", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def in_one_phrase(arguments: Iterable[str]) -> str:
    return " ".join(word for argument in arguments for word in argument.split())


def skip_breaks(words: Words) -> Words:
    start = 0
    while start < len(words) and words[start] in BREAKS:
        start += 1
    return words[start:]


def no_breaks(words: Words) -> list[str]:
    return [word for word in words if word not in BREAKS]


def text_of(words: Words) -> str:
    return " ".join(word for word in words if word != EDGE).replace(" ,", ",").replace(" ;", ";")


THROW_AGAIN = (
    "reroll",
    "rerolls",
    "rerolled",
    "re-roll",
    "re-rolls",
    "re-rolled",
    "rethrow",
    "rethrows",
)
"""Each says in one word what "throw" and "again" say in two."""
_OTHER_WORDS = {
    "call": "calls, calling",
    "throw": "throws, threw, thrown, roll, rolls, rolled, " + ", ".join(THROW_AGAIN),
    "keep": "keeps, kept, keeping, hold, holds, held, holding, saves, saving",
    "score": "scores, scored, scoring, done, take, takes, took, taking, put, puts, "
    "stick, sticks, stay, stays, that's it, stop and score",
    "scratch": "scratches, scratched, zero, zeroes, zeros, strike, strikes, struck, strike out, "
    "strikes out, cross, crosses, cross out, crosses out, crossed out, cross off, crosses off",
    "tiebreak": "tie-break, tie break, tiebreaker",
    "timeup": "time up, time's up, times up, time is up",
    "undo": "oops, whoops, back, go back, take back, take that back, scratch that, strike that",
    "fix": "change, correct, correction",
    "join": "joins, joined, add, is back, comes back, returns",
    "leave": "leaves, left, has left, is leaving, quits, remove",
}
SYNONYMS = {
    phrase: verb for verb, phrases in _OTHER_WORDS.items() for phrase in phrases.split(", ")
}
"""The verb that each phrase stands for."""
LONGEST_SYNONYM = max(len(phrase.split()) for phrase in SYNONYMS)
ONLY_AT_THE_START = ("back",)
"""After a name, this may as well mean that the player has come back."""
CORRECTIONS = (
    *("no ,", "oops", "whoops", "sorry", "actually", "wait"),
    *("i meant", "make that", "no that", "that was"),
)
"""A line that goes on after one of these is about the line before it."""
ALREADY_THROWN = ("threw", "rolled")
"""These tell how the dice fell, where "throw" may tell which are about to be thrown again."""
POINTING_WORDS = ("the", "my", "her", "his", "their")
"""Straight after "throw", one of these points at dice that already lie on the table."""


class Sense(Enum):
    """What a filler word tells of the words around it."""

    NOTHING = auto()
    ONE = auto()
    """What follows is one thing, so "a five" is a die."""
    AND = auto()
    POINTS = auto()
    """The number is points."""
    MADE = auto()
    """The dice have what the box needs."""
    MORE = auto()
    """The dice are new ones, beside those that were kept."""


_FILLER_WORDS = {
    Sense.NOTHING: "in into on for as under with to the my her his their it is was i i'll i'm i've "
    "she he will just now then so ok okay please again",
    Sense.ONE: "a an",
    Sense.AND: "and &",
    Sense.POINTS: "point points pt pts",
    Sense.MADE: "got get gets has have had made makes",
    Sense.MORE: "more another",
}
BEFORE_A_BOX = ("in", "into", "on", "for", "as", "under")
"""After one of these fillers, a box is to be expected."""
FILLERS = {word: sense for sense, words in _FILLER_WORDS.items() for word in words.split()}


def with_plain_digits(text: str) -> str:
    """The text with any full-width digits as ordinary ones."""
    return text.translate(_PLAIN_DIGITS)


def plain(word: str) -> str:
    """The word as the tables have it, without its capitals or closing punctuation."""
    return word.casefold().replace("’", "'").rstrip("!.")


def verb_meant(word: str) -> str:
    """The verb that a word stands for, or else the plain word."""
    return SYNONYMS.get(plain(word), plain(word))


def is_filler(word: str) -> bool:
    """Whether a turn reads the same without the word. Dice are a throw with no verb to say so."""
    return plain(word) in FILLERS or verb_meant(word) == "throw"
