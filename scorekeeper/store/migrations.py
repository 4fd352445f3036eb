"""How a game saved by an earlier release is brought up to date, each time it is read.

The file itself changes only when something is next entered in that game.
"""

from collections.abc import Callable
from typing import Any

from scorekeeper.store.database import Document

FORMAT = 4


def _from_format_1(document: Document) -> Document:
    """Mark each leave and join to restart a tie-break, as they did in format 1."""
    if not any(entry.get("do") == "tiebreak" for entry in _entries_of(document)):
        return document
    return _marked(document, "restarts_tie_break", lambda it: it.get("do") in ("leave", "join"))


def _from_format_2(document: Document) -> Document:
    """Mark points to count as written, since in format 2 they never stand for five alike.

    A fix is marked too. It can move such points to another box, and in format 2 it leaves a
    copied bonus alone and swaps copied boxes by their place on the card.
    """
    has_points = any("points" in entry for entry in _entries_of(document))
    if not has_points and not document.get("copied"):
        return document
    return _marked(document, "as_written", lambda it: "points" in it or it.get("do") == "fix")


def _from_format_3(document: Document) -> Document:
    """Drop the receipts, which are of taps that no page sends any more."""
    return {key: value for key, value in document.items() if key != "receipts"}


def _entries_of(document: Document) -> list[dict[str, Any]]:
    """The entries that stand and that were undone. Damage is left for decoding to name."""
    lists = (document.get(key) for key in ("entries", "undone"))
    entries = (entry for each in lists if isinstance(each, list) for entry in each)
    return [entry for entry in entries if isinstance(entry, dict)]


def _marked(document: Document, mark: str, needs_it: Callable[[dict[str, Any]], bool]) -> Document:
    changed = dict(document)
    for key in ("entries", "undone"):
        if isinstance(document.get(key), list):
            changed[key] = [
                entry | {mark: True} if isinstance(entry, dict) and needs_it(entry) else entry
                for entry in document[key]
            ]
    return changed


MIGRATIONS: dict[int, Callable[[Document], Document]] = {
    1: _from_format_1,
    2: _from_format_2,
    3: _from_format_3,
}
"""For each earlier format, the function that gives the same game in the next one.

One that changes how a game is scored or summarised drops the stored `card`, so that lists replay
the game instead of trusting it.
"""

_UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
_STRAIGHTS = ["little_straight", "big_straight"]
# What a game was played under if its save does not say. A new setting gets a line here, with the
# value that describes play before it existed. No line is ever changed.
_DEFAULTS: dict[str, Any] = {
    "calls": True,
    "order": "any",
    "tie_break": True,
    "max_players": 8,
    "four_of_a_kind": "matching",
    "yacht_is_full_house": False,
    "straights": "fixed",
    "little_straight": 30,
    "big_straight": 30,
    "yacht": 50,
    "upper_bonus": 0,
    "upper_bonus_at": 63,
    "boxes": [*_UPPER, "full_house", "four_of_a_kind", *_STRAIGHTS, "choice", "yacht"],
    "three_of_a_kind": "all",
    "full_house": "all",
    "extra_yacht": 0,
    "joker": "none",
}
_CLASSIC: dict[str, Any] = {
    "calls": False,
    "order": "seats",
    "tie_break": False,
    "max_players": 100,
    "four_of_a_kind": "all",
}
_PAIRS = ["one_pair", "two_pairs"]
_KINDS = ["three_of_a_kind", "four_of_a_kind"]
_YAHTZEE: dict[str, Any] = {
    "boxes": [*_UPPER, *_KINDS, "full_house", *_STRAIGHTS, "yacht", "choice"],
    "full_house": 25,
    "straights": "runs",
    "big_straight": 40,
    "upper_bonus": 35,
    "extra_yacht": 100,
    "joker": "forced",
}
_YATZY: dict[str, Any] = {
    "boxes": [*_UPPER, *_PAIRS, *_KINDS, *_STRAIGHTS, "full_house", "choice", "yacht"],
    "three_of_a_kind": "matching",
    "four_of_a_kind": "matching",
    "little_straight": 15,
    "big_straight": 20,
    "upper_bonus": 50,
}
_DIFFERENCES_BY_BASE: dict[str, dict[str, Any]] = {
    "classic": _CLASSIC,
    "yacht-dice": _CLASSIC | {"straights": "runs", "little_straight": 15, "upper_bonus": 35},
    "yahtzee": _CLASSIC | _YAHTZEE,
    "yatzy": _CLASSIC | _YATZY,
}


class NewerFormatError(Exception):
    """The document was written by a later release."""


def migrate(document: Document) -> Document:
    """The document in today's format. Raises ValueError if it names no format."""
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise ValueError("it has no format version")
    if version > FORMAT:
        raise NewerFormatError(version)
    for older in range(version, FORMAT):
        document = MIGRATIONS[older](document) | {"format": older + 1}
    return document


def frozen_defaults(base: str) -> dict[str, Any]:
    return _DEFAULTS | _DIFFERENCES_BY_BASE.get(base, {})
