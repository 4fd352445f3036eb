"""The other languages' words, as they are matched: whatever their case, accents and spacing."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from scorekeeper.engine.boxes import BOXES
from scorekeeper.languages import Language, chosen
from scorekeeper.languages.files import foreign_languages
from scorekeeper.notation.names import without_accents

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


def _box_meanings(text: str, languages: Iterable[Language]) -> dict[str, list[Language]]:
    """The key of each box that the text is a whole name of, with the languages in which it is."""
    key = spelling_key(text)
    meanings: dict[str, list[Language]] = {}
    for language in languages:
        for box in box_spellings(language).get(key, []):
            meanings.setdefault(box, []).append(language)
    return meanings


def is_in_the_chosen_language(text: str) -> bool:
    language = chosen()
    return language is not None and bool(_box_meanings(text, [language]))


def is_a_number(text: str, languages: Iterable[Language] | None = None) -> bool:
    """Whether the word is a number in those languages or in any, as Trois and kolme are."""
    return any(spelling_key(text) in _numbers(each) for each in languages or foreign_languages())


@cache
def _numbers(language: Language) -> set[str]:
    return spelling_keys(language.numbers)


@cache
def starts_of_boxes() -> set[str]:
    """The key of every start of a box's name in any other language."""
    keys = [key for language in foreign_languages() for key in box_spellings(language)]
    return {key[:length] for key in keys for length in range(1, len(key))}


def foreign_meanings(text: str) -> dict[str, list[Language]]:
    """The boxes that the text names in the chosen language, or else in any other.

    A word that has two meanings is the box that is shown with it. Which boxes the card has does
    not settle it.
    """
    language = chosen()
    meanings = _box_meanings(text, [language] if language else [])
    for key in meanings:
        if spelling_key(BOXES[key].name) == spelling_key(text):
            return {key: meanings[key]}
    return meanings or _box_meanings(text, foreign_languages())
