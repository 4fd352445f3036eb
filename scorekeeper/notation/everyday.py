"""The everyday words that a line may hold: other words for the verbs, and filler."""

from enum import Enum, auto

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
    "stick, sticks, stay, stays, that's it",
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
FILLERS = {word: sense for sense, words in _FILLER_WORDS.items() for word in words.split()}


def plain(word: str) -> str:
    """The word as the tables have it, without its capitals or closing punctuation."""
    return word.casefold().replace("’", "'").rstrip("!.")


def verb_meant(word: str) -> str:
    """The verb that a word stands for, or else the plain word."""
    return SYNONYMS.get(plain(word), plain(word))


def is_filler(word: str) -> bool:
    """Whether a turn reads the same without the word. Dice are a throw with no verb to say so."""
    return plain(word) in FILLERS or verb_meant(word) == "throw"
