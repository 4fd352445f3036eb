"""A line as words, and the everyday ones among them: other words for the verbs, and filler."""

import re
from collections.abc import Iterable, Sequence

from scorekeeper.errors import malformed

Words = Sequence[str]

LONGEST_LINE = 1000
LONGEST_LIST_LINE = 20_000
"""For a line that names every player. A name's 40 letters may each be four code points."""

EDGE = ""
"""Marks the edge of a quoted command argument."""
BREAKS = (",", ";", EDGE)
"""No name runs across one of these, so a comma can always show where a name ends."""
HEADER_KEYS = ("players", "rules", "date", "event", "set", "copied", "merged", "mended", "begun")
"""A line that opens with one of these and a colon belongs to a transcript's header."""

_WORD = re.compile(r"[,;]|[^\s,;]+")


def require_short(line: str, lists_players: bool = False) -> None:
    if len(line) <= LONGEST_LINE:
        return
    words = _WORD.findall(without_comment(line[:LONGEST_LINE]).casefold())
    limit = LONGEST_LIST_LINE if lists_players or "reseat" in words else LONGEST_LINE
    if len(line) > limit:
        raise malformed("line_too_long", limit=limit)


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


def skip_breaks(words: Words) -> Words:
    start = 0
    while start < len(words) and words[start] in BREAKS:
        start += 1
    return words[start:]


def no_breaks(words: Words) -> list[str]:
    return [word for word in words if word not in BREAKS]


def text_of(words: Words) -> str:
    return " ".join(word for word in words if word != EDGE).replace(" ,", ",").replace(" ;", ";")


def _by_phrase(phrases: dict[str, str]) -> dict[str, str]:
    """Turn a table of meanings, each with its phrases, into one of each phrase's meaning."""
    return {phrase: key for key, listed in phrases.items() for phrase in listed.split(", ")}


VERBS = (
    *("call", "throw", "keep", "score", "scratch", "tiebreak", "timeup", "end"),
    *("undo", "redo", "fix", "join", "leave", "rename", "reseat"),
)
"""The verbs that make an entry. Each is a command too."""
_THROW_AGAIN = "reroll, rerolls, rerolled, re-roll, re-rolls, re-rolled, rethrow, rethrows"
THROW_AGAIN = _THROW_AGAIN.split(", ")
"""Each says in one word what "throw" and "again" say in two."""
ALREADY_THROWN = ("threw", "rolled")
"""These tell how the dice fell, where "throw" may tell which are about to be thrown again."""
SYNONYMS = _by_phrase(
    {
        "call": "calls, calling",
        "throw": f"throws, threw, thrown, roll, rolls, rolled, {_THROW_AGAIN}",
        "keep": "keeps, kept, keeping, hold, holds, held, holding, saves, saving",
        "score": "scores, scored, scoring, done, take, takes, took, taking, put, puts, "
        "stick, sticks, stay, stays, that's it, stop and score",
        "scratch": "scratches, scratched, zero, zeroes, zeros, strike, strikes, struck, "
        "strike out, strikes out, cross, crosses, cross out, crosses out, crossed out, "
        "cross off, crosses off",
        "tiebreak": "tie-break, tie break, tiebreaker",
        "timeup": "time up, time's up, times up, time is up, call time, calling time",
        "end": "end game, end the game, end early",
        "undo": "oops, whoops, back, go back, take back, take that back, scratch that, strike that",
        "fix": "change, correct, correction",
        "join": "joins, joined, add, is back, comes back, returns",
        "leave": "leaves, left, has left, is leaving, quits, remove",
    }
)
"""The verb that each phrase stands for."""
CORRECTIONS = (
    *("no ,", "oops", "whoops", "sorry", "actually", "wait"),
    *("i meant", "make that", "no that", "that was"),
)
"""A line that goes on after one of these is about the line before it."""
FILLERS = _by_phrase(
    {
        "filler": "for, with, to, it, is, was, i, i'll, i'm, i've, she, he, will, just, now, then, "
        "so, ok, okay, please",
        "link": "in, into, on, as, under",
        "pointer": "the, my, her, his, their",
        "article": "a, an",
        "and": "and, &",
        "again": "again",
        "points": "point, points, pt, pts",
        "made": "got, get, gets, has, have, had, made, makes",
        "more": "more, another",
    }
)
"""The kind of token for each word that may stand anywhere in a turn. A link leads up to a box."""
KEYWORDS = _by_phrase(
    {
        "called": "called, --called, *, ＊",
        "cheer": "!, ！, !!, !!!",
        "not_called": "not called, no call, not-called, uncalled, --not-called",
        "as_written": "as written",
        "dice_flag": "--dice",
        "points_flag": "--points",
        "to": "to, --to",
        "to_player": "--player",
        "from": "from",
        "total": "total",
        "end": "end, the end",
        "all": "all, everything, both, all of, both of",
        "but": "but, except",
        "none": "none, nothing",
        "rest": "rest, others",
        "no": "no",
    }
)
"""The kind of token for each of the grammar's other words."""
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def plain(word: str) -> str:
    """The word as the tables have it, without its capitals or closing punctuation."""
    return word.casefold().replace("’", "'").rstrip("!！.")


def opening_verb(words: Words) -> tuple[str, Words]:
    """The verb that the words open with, or "", and the words after it.

    "reroll" is "throw" and "again" in one, so after it the words end in "again".
    """
    for length in range(min(len(words), 3), 0, -1):
        phrase = " ".join(map(plain, words[:length]))
        if phrase in THROW_AGAIN:
            return "throw", [*words[length:], "again"]
        if phrase in SYNONYMS or phrase in VERBS:
            return SYNONYMS.get(phrase, phrase), words[length:]
    return "", words
