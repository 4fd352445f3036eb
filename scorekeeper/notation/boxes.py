"""Boxes as people type them. Only the boxes on the game's card can be meant."""

import unicodedata
from functools import lru_cache

from scorekeeper.engine.boxes import Box, Card
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.phrases import closest, listed, quoted

_BETWEEN_WORDS = str.maketrans("", "", " -_'’‐‑–—")


def _squash(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().translate(_BETWEEN_WORDS)


def _names(box: Box) -> set[str]:
    return {_squash(box.key), _squash(box.name)}


@lru_cache(maxsize=8)
def _spellings(card: Card) -> dict[str, list[Box]]:
    """Each whole name and short form, with the boxes that have it."""
    spellings: dict[str, list[Box]] = {}
    for box in card:
        for spelling in _names(box) | set(map(_squash, box.short_forms)):
            spellings.setdefault(spelling, []).append(box)
    return spellings


def boxes_fitting(text: str, card: Card) -> list[Box]:
    typed = _squash(text)
    if not typed:
        return []
    if typed in _spellings(card):
        return _spellings(card)[typed]
    return [box for box in card if any(name.startswith(typed) for name in _names(box))]


def is_whole_spelling(text: str, card: Card) -> bool:
    """Whether the text is a box's whole name or a short form, rather than only a start."""
    return _squash(text) in _spellings(card)


def closest_box(text: str, card: Card) -> Box | None:
    clear = {spelling: fits[0] for spelling, fits in _spellings(card).items() if len(fits) == 1}
    guess = closest(_squash(text), clear)
    return clear[guess] if guess else None


def read_box(text: str, card: Card) -> Box:
    fits = boxes_fitting(text, card)
    if len(fits) == 1:
        return fits[0]
    if fits:
        options = listed((f"{box.name} ({box.short_forms[0]})" for box in fits), "or")
        raise AmbiguousError(f"{quoted(text)} could be {options}; say which.")
    if text.strip().isdecimal():
        raise MalformedError(f"A bare number such as {quoted(text)} is not a box; Fours is 4s.")
    guess = closest_box(text, card)
    if guess:
        raise MalformedError(f"{quoted(text)} is not a box; did you mean {guess.name}?")
    boxes = listed((box.name for box in card), "or")
    raise MalformedError(f"{quoted(text)} is not a box; choose {boxes}.")
