"""The other languages' words, as they are matched: whatever their case, accents and spacing."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from scorekeeper.engine.boxes import BOXES, Card, box_on
from scorekeeper.errors import AmbiguousError
from scorekeeper.languages import Language, chosen
from scorekeeper.languages.files import foreign_languages
from scorekeeper.notation.names import without_accents
from scorekeeper.phrases import listed, quoted

_ON_AN_ENGLISH_KEYBOARD = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})


@lru_cache(maxsize=4096)
def spelling_key(text: str) -> str:
    """What all the ways of typing a word share. Große Straße is grossestrasse."""
    return re.sub(r"[\s_'.・·‐–—-]", "", without_accents(text))


def spelling_keys(spellings: Iterable[str]) -> set[str]:
    """The keys of words in a language's file, where Fünfer stands for Fuenfer too."""
    keys = set()
    for spelling in spellings:
        small = unicodedata.normalize("NFC", spelling).lower()
        keys |= {spelling_key(each) for each in {small, small.translate(_ON_AN_ENGLISH_KEYBOARD)}}
    return keys


@cache
def box_spellings(language: Language) -> dict[str, list[str]]:
    """By the key of each spelling, the keys of the boxes that have it."""
    boxes: dict[str, list[str]] = {}
    for box, spellings in language.boxes.items():
        for key in spelling_keys(spellings):
            boxes.setdefault(key, []).append(box)
    return boxes


def box_meanings(text: str, languages: Iterable[Language]) -> dict[str, list[Language]]:
    """The key of each box that the text is a whole name of, with the languages in which it is."""
    key = spelling_key(text)
    meanings: dict[str, list[Language]] = {}
    for language in languages:
        for box in box_spellings(language).get(key, []):
            meanings.setdefault(box, []).append(language)
    return meanings


def is_in_the_chosen_language(text: str) -> bool:
    language = chosen()
    return language is not None and bool(box_meanings(text, [language]))


def is_a_number(text: str, languages: Iterable[Language]) -> bool:
    """Whether the word is a number, as Trois and kolme are, and so could count dice."""
    key = spelling_key(text)
    return any(key in spelling_keys(language.numbers) for language in languages)


def foreign_box(text: str, card: Card) -> str | None:
    """The key of the box that the text names in the chosen language, or else in any other.

    A word that has two meanings is the box that is shown with it. Which boxes the card has does
    not settle it.
    """
    language = chosen()
    meanings = box_meanings(text, [language] if language else [])
    for key in meanings:
        if spelling_key(BOXES[key].name) == spelling_key(text):
            return key
    meanings = meanings or box_meanings(text, foreign_languages())
    if len(meanings) <= 1:
        return next(iter(meanings), None)
    boxes = [box_on(card, key) or BOXES[key] for key in meanings]
    options = listed((box.name_and_short_form for box in boxes), "or")
    languages = [each for theirs in meanings.values() for each in theirs]
    would_settle_it = language is None and len(set(languages)) == len(languages)
    advice = ", or give --language" if would_settle_it else ""
    raise AmbiguousError(f"{quoted(text)} could be {options}; say which{advice}.")
