"""Boxes as people type them. Only the boxes on the game's card can be meant."""

import re
import unicodedata
from functools import lru_cache

from scorekeeper.engine.boxes import BOXES, Box, Card
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.phrases import closest, listed, quoted

EVERY_BOX = tuple(BOXES.values())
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
    begun = [box for box in card if any(name.startswith(typed) for name in _names(box))]
    return begun or _as_on_a_pad(typed.replace(".", ""), card)


def boxes_spelt(text: str, card: Card) -> list[Box]:
    """The boxes that a heading could be. It is never just the start of a name."""
    return _as_on_a_pad(_squash(text).replace(".", ""), card)


def _as_on_a_pad(typed: str, card: Card) -> list[Box]:
    if typed in _spellings(card):
        return _spellings(card)[typed]
    return [box for box in card if box.on_pads and re.fullmatch(box.on_pads, typed)]


def box_off_the_card(text: str, card: Card) -> Box | None:
    """The box that the text would be on another card, if it is none on this one."""
    fits = [] if boxes_fitting(text, card) else boxes_fitting(text, EVERY_BOX)
    return fits[0] if len(fits) == 1 else None


def _not_on_the_card(box: Box) -> MalformedError:
    names = [name for name, rules in RULE_SETS.items() if box.key in rules.boxes]
    return MalformedError(
        f"{box.name} is not on this card; the {listed(names)} rules have it, "
        f"and edit --set boxes=+{box.key} adds it."
    )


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
    if elsewhere := box_off_the_card(text, card):
        raise _not_on_the_card(elsewhere)
    guess = closest_box(text, card)
    if guess:
        raise MalformedError(f"{quoted(text)} is not a box; did you mean {guess.name}?")
    if any(boxes_spelt(word, card) for word in text.split()):
        raise MalformedError(
            f"{quoted(text)} is not one box; give all five dice or the points, and one box."
        )
    raise MalformedError(f"{quoted(text)} is not a box; help lists them.")
