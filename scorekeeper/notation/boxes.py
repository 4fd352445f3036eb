"""Boxes as people type them. Only the boxes on the game's card can be meant."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Self

from scorekeeper.engine.boxes import (
    BIG_STRAIGHT,
    BOXES,
    LITTLE_STRAIGHT,
    UPPER_BOXES,
    Box,
    Card,
    box_on,
)
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.languages import Language, chosen
from scorekeeper.languages.files import foreign_languages
from scorekeeper.notation.spellings import (
    box_spellings,
    foreign_box,
    is_a_number,
    is_in_the_chosen_language,
    spelling_key,
    spelling_keys,
)
from scorekeeper.notation.words import is_filler
from scorekeeper.phrases import is_typo, listed, quoted, slips_between

EVERY_BOX = tuple(BOXES.values())
_SHORTEST_TELLING_START = 4
_BETWEEN_WORDS = str.maketrans("", "", " -_'’‐‑–—")


class UnknownBoxError(MalformedError):
    """Words that stand where a box should are none."""

    text = ""

    def about(self, text: str) -> Self:
        self.text = text
        return self


@lru_cache(maxsize=1024)
def _squash(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().translate(_BETWEEN_WORDS)


@cache
def _names(box: Box) -> tuple[str, ...]:
    return _squash(box.key), _squash(box.english_name)


@lru_cache(maxsize=8)
def _spellings(card: Card) -> dict[str, list[Box]]:
    """Each whole name and short form, with the boxes that have it."""
    spellings: dict[str, list[Box]] = {}
    for box in card:
        for spelling in {*_names(box), *map(_squash, box.short_forms)}:
            spellings.setdefault(spelling, []).append(box)
    return spellings


def boxes_fitting(text: str, card: Card) -> list[Box]:
    """The boxes that the text could be: in English, or as the start of the name that is shown.

    Such a start is in doubt if it starts any of the language's names for another box too. A number
    starts an upper box or nothing: kolme is three, and not short for Kolme samaa.
    """
    fits, language = english_boxes_fitting(text, card), chosen()
    if language is None or is_filler(text) or boxes_spelt(text, card):
        return fits
    shown = UPPER_BOXES if is_a_number(text, [language]) else card
    if not _starts_any(text, [box.name for box in shown]):
        return fits
    return [
        box for box in card if box in fits or _starts_any(text, language.boxes.get(box.key, []))
    ]


def _starts_any(text: str, names: list[str]) -> bool:
    typed = spelling_key(text)
    return bool(typed) and any(key.startswith(typed) for key in spelling_keys(names))


@lru_cache(maxsize=1024)  # a line in another language asks about each word many times
def english_boxes_fitting(text: str, card: Card) -> list[Box]:
    typed = _squash(text)
    if not typed:
        return []
    if typed in _spellings(card):
        return _spellings(card)[typed]
    begun = [box for box in card if any(name.startswith(typed) for name in _names(box))]
    return begun or _as_on_a_pad(typed.replace(".", ""), card)


def in_english(text: str, card: Card) -> str:
    """A box's name that stands alone, as its key if it is in another language."""
    if english_boxes_fitting(text, EVERY_BOX) and not is_in_the_chosen_language(text):
        return text
    return foreign_box(text, card) or text


def boxes_spelt(text: str, card: Card) -> list[Box]:
    """The boxes that a heading could be. It is never just the start of a name."""
    return _as_on_a_pad(_squash(text).replace(".", ""), card)


def _as_on_a_pad(typed: str, card: Card) -> list[Box]:
    if typed in _spellings(card):
        return _spellings(card)[typed]
    return [box for box in card if box.on_pads and re.fullmatch(box.on_pads, typed)]


def box_off_the_card(text: str, card: Card) -> Box | None:
    """The box that the text would be on another card, if it is none on this one."""
    fits = [] if boxes_fitting(text, card) else english_boxes_fitting(text, EVERY_BOX)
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


def closest_box(text: str, card: Card, languages: Iterable[Language] = ()) -> Box | None:
    """The box that the text is a typo of, in English or those languages, unless two are as near."""
    spellings = [(_squash(text), *each) for each in _spellings(card).items()]
    for language in (it for it in languages if not is_a_number(text, [it])):
        typed = spelling_key(text)
        for spelling, keys in box_spellings(language).items():
            if spelling[0] == typed[:1]:  # among so many, some are one letter from any word
                fits = [box for key in keys if (box := box_on(card, key))]
                spellings.append((typed, spelling, fits))
    by_slips: dict[int, set[Box]] = {}
    for typed, spelling, fits in spellings:
        if len(fits) != 1:
            continue
        if len(typed) >= _SHORTEST_TELLING_START and spelling.startswith(typed):
            by_slips.setdefault(0, set()).add(fits[0])  # viererp is no typo of Vierer
        elif _is_typo_of(typed, spelling, fits[0]):
            by_slips.setdefault(slips_between(typed, spelling), set()).add(fits[0])
    nearest = by_slips[min(by_slips)] if by_slips else set()
    return nearest.pop() if len(nearest) == 1 else None


def _is_typo_of(typed: str, spelling: str, box: Box) -> bool:
    """Whether it is a typo. Two slips can turn a straight round: stor is large, not short."""
    if not is_typo(typed, spelling):
        return False
    is_a_straight = box.key in (LITTLE_STRAIGHT.key, BIG_STRAIGHT.key)
    return not is_a_straight or typed[:3] == spelling[:3] or slips_between(typed, spelling) == 1


def read_box(text: str, card: Card) -> Box:
    fits = boxes_fitting(text, card)
    if len(fits) == 1:
        return fits[0]
    if fits:
        options = listed((box.name_and_short_form for box in fits), "or")
        raise AmbiguousError(f"{quoted(text)} could be {options}; say which.")
    if text.strip().isdecimal():
        raise MalformedError(f"A bare number such as {quoted(text)} is not a box; Fours is 4s.")
    if elsewhere := box_off_the_card(text, card):
        raise _not_on_the_card(elsewhere)
    raise UnknownBoxError(why_not_a_box(text, card)).about(text)


def why_not_a_box(text: str, card: Card, languages: Iterable[Language] = ()) -> str:
    if guess := closest_box(text, card, languages):
        return f"{quoted(text)} is not a box; did you mean {guess.name}?"
    if any(boxes_spelt(word, card) for word in text.split()):
        return f"{quoted(text)} is not one box; give all five dice or the points, and one box."
    return f"{quoted(text)} is not a box; help lists them."


def read_box_in_any_language(text: str, card: Card) -> Box:
    """Read a box's name that stands alone. For one in a line, see `translating`."""
    try:
        return read_box(in_english(text, card), card)
    except UnknownBoxError:
        raise MalformedError(why_not_a_box(text, card, foreign_languages())) from None
