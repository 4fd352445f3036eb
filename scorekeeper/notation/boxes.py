"""Boxes as people type them. Only the boxes on the game's card can be meant."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate

from scorekeeper.engine.boxes import (
    BIG_STRAIGHT,
    BOXES,
    LITTLE_STRAIGHT,
    RENAMED,
    UPPER_BOXES,
    Box,
    Card,
    box_on,
)
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import AmbiguousError, MalformedError, malformed
from scorekeeper.languages import Language, chosen
from scorekeeper.languages.files import foreign_languages
from scorekeeper.notation.spellings import (
    box_spellings,
    foreign_meanings,
    is_a_number,
    is_in_the_chosen_language,
    spelling_key,
    spelling_keys,
    starts_of_boxes,
)
from scorekeeper.notation.words import FILLERS, NUMBERS, plain
from scorekeeper.phrases import is_typo, one_slip_from, slips_between
from scorekeeper.reasons import Reason

EVERY_BOX = tuple(BOXES.values())
_WITH_EVERY_NAME = (*EVERY_BOX, *RENAMED)
_ANY_PAD = re.compile("|".join(box.on_pads for box in _WITH_EVERY_NAME if box.on_pads))
_SHORTEST_TELLING_START = 4
_BETWEEN_WORDS = str.maketrans("", "", " -_'’‐‑–—")
_MISSPELLINGS = {
    **dict.fromkeys(("yatch", "yaht", "yaught", "yaucht", "yahtsee", "yahtzie", "yatze"), "yacht"),
    **dict.fromkeys(("strait", "straigt", "straigth", "streight", "strate"), "straight"),
    **{"choise": "choice", "threek": "3k", "fourk": "4k", "fivek": "5k"},
}


@lru_cache(maxsize=1024)
def _squash(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().translate(_BETWEEN_WORDS)


@lru_cache(maxsize=16)
def _spellings(card: Card) -> dict[str, list[Box]]:
    """Each whole name and short form, with the boxes that have it."""
    return _by_spelling(card, lambda box: [box.key, box.english_name, *box.short_forms])


@lru_cache(maxsize=16)
def _starts(card: Card) -> dict[str, list[Box]]:
    """Each start of a name, with the boxes that have it."""
    return _by_spelling(card, lambda box: [*accumulate(box.key), *accumulate(box.english_name)])


def _by_spelling(card: Card, spellings: Callable[[Box], list[str]]) -> dict[str, list[Box]]:
    boxes: dict[str, list[Box]] = {}
    for box in card:
        for spelling in set(map(_squash, spellings(box))):
            boxes.setdefault(spelling, []).append(box)
    return boxes


_ENGLISH_STARTS = {start for it in _spellings(_WITH_EVERY_NAME) for start in accumulate(it)}


def may_start_a_box(text: str, in_any_language: bool) -> bool:
    """Whether more words could make a box's name of the text."""
    typed = _squash(text).replace(".", "")
    if typed and (typed in _ENGLISH_STARTS or boxes_spelt(f"{typed}straight", EVERY_BOX)):
        return True
    return in_any_language and spelling_key(text) in starts_of_boxes()


def boxes_fitting(text: str, card: Card) -> list[Box]:
    """The boxes that the text could be: in English, or as the start of the name that is shown.

    Such a start is in doubt if it starts any of the language's names for another box too. A number
    starts an upper box or nothing: kolme is three, and not short for Kolme samaa.
    """
    fits, language = english_boxes_fitting(text, card), chosen()
    if language is None or plain(text) in FILLERS or boxes_spelt(text, card):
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


def english_boxes_fitting(text: str, card: Card) -> list[Box]:
    typed = _squash(text)
    return _spellings(card).get(typed) or _starts(card).get(typed) or boxes_spelt(text, card)


def boxes_named(text: str, card: Card, in_any_language: bool = True) -> tuple[list[Box], bool]:
    """The boxes that the text could be, and whether it is a whole name in another language.

    A box that only other cards have is given if none on this card fits.
    """
    fits = boxes_fitting(text, card)
    elsewhere = [] if fits else english_boxes_fitting(text, EVERY_BOX)
    if is_in_the_chosen_language(text) or (in_any_language and not (fits or elsewhere)):
        return [box_on(card, key) or BOXES[key] for key in foreign_meanings(text)], True
    return fits or elsewhere, False


def doubt_about(text: str, boxes: list[Box], card: Card) -> Reason | None:
    """Why the text does not settle on one box of the card, if it does not."""
    if len(boxes) > 1:
        options = [Reason("line_box_and_form", box=box, form=box.short_forms[0]) for box in boxes]
        meanings = {} if english_boxes_fitting(text, card) or chosen() else foreign_meanings(text)
        languages = [language for each in meanings.values() for language in each]
        if languages and len(set(languages)) == len(languages):
            return Reason("line_box_by_language", text=text, boxes=options)
        return Reason("line_several_boxes", text=text, boxes=options)
    if boxes and boxes[0] not in card:
        key = boxes[0].key
        rules = [name for name, rules in RULE_SETS.items() if key in rules.boxes]
        return Reason("line_box_elsewhere", box=boxes[0], key=key, rules=rules)
    return None


def boxes_spelt(text: str, card: Card) -> list[Box]:
    """The boxes that a heading could be. It is never just the start of a name."""
    typed = _squash(text).replace(".", "")
    if typed in _spellings(card) or not _ANY_PAD.fullmatch(typed):
        return _spellings(card).get(typed, [])
    return [box for box in card if box.on_pads and re.fullmatch(box.on_pads, typed)]


def is_whole_spelling(text: str, card: Card) -> bool:
    """Whether the text is a box's whole name or a short form, rather than only a start."""
    return _squash(text) in _spellings(card)


def closest_box(text: str, card: Card, languages: Iterable[Language] = ()) -> Box | None:
    """The box that the text is a typo of, in English or those languages, unless two are as near."""
    english = _MISSPELLINGS.get(_squash(text), _squash(text))
    spellings = [(english, *each) for each in _spellings(card).items()]
    for language in (it for it in languages if not is_a_number(text, [it])):
        typed, known = spelling_key(text), box_spellings(language)
        for spelling in known:
            if spelling[0] == typed[:1]:  # among so many, some are one letter from any word
                fits = [box for key in known[spelling] if (box := box_on(card, key))]
                spellings.append((typed, spelling, fits))
    by_slips: dict[int, set[Box]] = {}
    for typed, spelling, fits in spellings:
        if len(fits) == 1 and len(typed) >= _SHORTEST_TELLING_START and spelling.startswith(typed):
            by_slips.setdefault(0, set()).add(fits[0])  # viererp is no typo of Vierer
        elif len(fits) == 1 and _is_typo_of(typed, spelling, fits[0]):
            by_slips.setdefault(slips_between(typed, spelling), set()).add(fits[0])
    nearest = by_slips[min(by_slips)] if by_slips else set()
    return nearest.pop() if len(nearest) == 1 else None


def _is_typo_of(typed: str, spelling: str, box: Box) -> bool:
    """Whether it is a typo. Two slips can turn a straight round: stor is large, not short."""
    if not is_typo(typed, spelling):
        return False
    is_a_straight = box.key in (LITTLE_STRAIGHT.key, BIG_STRAIGHT.key)
    return not is_a_straight or typed[:3] == spelling[:3] or slips_between(typed, spelling) == 1


def boxes_one_slip_from(word: str, card: Card) -> list[str]:
    """The words of boxes that the word is one slip from, or the one that it commonly misspells."""
    typed = _squash(word)
    if typed in _MISSPELLINGS:
        return [_MISSPELLINGS[typed]]
    return one_slip_from(typed, _long_words(card)) if len(typed) >= _SHORTEST_TELLING_START else []


@lru_cache(maxsize=16)
def _long_words(card: Card) -> list[str]:
    names = [name for box in card for name in (box.key, box.english_name.lower(), *box.short_forms)]
    words = {*_spellings(card), *(part for name in names for part in re.split("[ _]", name))}
    return sorted(it for it in words if len(it) > 2 and it not in NUMBERS)


def read_box(text: str, card: Card) -> Box:
    """Read a box's name that stands alone, in any language."""
    boxes, _ = boxes_named(text, card)
    if doubt := doubt_about(text, boxes, card):
        raise AmbiguousError(doubt) if len(boxes) > 1 else MalformedError(doubt)
    if boxes:
        return boxes[0]
    if text.strip().isdecimal():
        raise malformed("line_number_for_a_box", text=text)
    if guess := closest_box(text, card, foreign_languages()):
        raise malformed("line_near_a_box", text=text, box=guess)
    raise malformed("line_not_a_box", text=text)
