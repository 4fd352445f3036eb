"""Other spellings for a line: with its joined words apart, and with its slips mended."""

import re
from collections.abc import Iterator
from itertools import product

from scorekeeper.engine.game import Game
from scorekeeper.languages.files import foreign_languages
from scorekeeper.notation import names
from scorekeeper.notation.boxes import boxes_fitting, boxes_one_slip_from, closest_box
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.tokens import Lattice
from scorekeeper.notation.words import SYNONYMS, VERBS, Words, opening_verb, plain
from scorekeeper.phrases import closest, one_slip_from

_MOST_SLIPS = 2
_NEW_NAME_VERBS = {"join", "rename", *(it for it, verb in SYNONYMS.items() if verb == "join")}
_JOINED = re.compile(
    r"""(?x) (.+?)([*＊]|[!！]+)\.* | (--\w+)=(.*) | (\d+)([+＋]100)
    | (?!(?:one|two|three|four|five|six)\ds)([^\W\d]+)(\d[\d+]+|\d[skp]|\dx\d)  # not a stray digit
    | (\d{5})([A-Za-z]{2,}|.*[^\x00-\x7f].*) | (\D*[\u1100-\uffff])(\d)  # scripts without spaces
    """
)


def with_words_apart(words: Words, game: Game, has_verb: bool = False) -> Words:
    """The words with a12345 as a 12345 and 6s* as 6s *, unless they may be part of a name."""
    apart: list[str] = []
    for word in words:
        if word.startswith(("–", "—")) and word[1:2].isalpha():  # a word processor's dash
            word = f"--{word[1:]}"
        joined = None if word.isalpha() or word.isdecimal() else _JOINED.fullmatch(word)
        is_a_name = joined and names.runs_into_a_name(word, game.names)
        if joined and not (is_a_name or _is_a_slip(word, not apart, game)):
            apart += with_words_apart([part for part in joined.groups() if part], game)
        else:
            apart.append(word)
    if len(apart) == len(words):
        return apart
    player = None if has_verb else names.whole_name(words, game.names)  # who may be called Add
    has_a_new_name = any(plain(it) in _NEW_NAME_VERBS for it in (player.rest if player else words))
    return words if has_a_new_name else apart


def _is_a_slip(word: str, is_first: bool, game: Game) -> bool:
    """Whether it may have a stray key, as "keep e66" and "on3s" have, or lack Enter: fours55123."""
    if not is_first and re.fullmatch(r"[a-zA-Z]\d{2,4}", word):
        return True
    if word[-1].isalpha() and boxes_one_slip_from(word, game.rules.card):
        return True
    lead = word[:-5].casefold() if re.fullmatch(r"[^\W\d]{2,}\d{5}", word) else ""
    ends_a_turn = lead == "done" or (lead.isascii() and boxes_fitting(lead, game.rules.card))
    return bool(ends_a_turn and not names.may_open_a_name(lead, tuple(game.names)))


def unknown_words(lattice: Lattice) -> list[int]:
    """The places of the words that are no part of any meaning."""
    tokens = [(at, it) for at, each in enumerate(lattice) for it in each if it.kind != "text"]
    spans = [range(at, at + token.length) for at, token in tokens]
    return sorted(set(range(len(lattice))).difference(*spans))


def respellings(words: Words, unknown: list[int], game: Game) -> Iterator[tuple[Words, bool]]:
    """The line with each unknown word as each that it may be a slip for, and whether that is sure.

    It is sure if each is one slip from one box's word. Any other is only a guess.
    """
    unknown = [at for at in unknown if plain(words[at]) not in ("of", "kind")]  # "4 of a knid"
    if 0 < len(unknown) <= _MOST_SLIPS:
        for choice in product(*(_words_meant(words, at, game) for at in unknown)):
            meant = {at: word.split() for at, (word, _) in zip(unknown, choice, strict=True)}
            mended = [part for at, word in enumerate(words) for part in meant.get(at, [word])]
            yield mended, all(is_sure for _, is_sure in choice)


def _words_meant(words: Words, at: int, game: Game) -> list[tuple[str, bool]]:
    typed, card = plain(words[at]), game.rules.card
    if typed[-1:].isdecimal() and typed[-2:-1].isalpha():  # an 8 may be a star without Shift
        endings = ["", f" {typed[-1]}", *([" *"] if typed[-1] == "8" else [])]
        return [(typed[:-1] + ending, False) for ending in endings]
    boxes = boxes_one_slip_from(typed, card)
    is_sure = len({tuple(boxes_fitting(word, card)) for word in boxes}) == 1
    if has_faces(typed) or (words[at - 1 : at] == ["to"] and opening_verb(words)[0] != "fix"):
        is_sure = False  # "three2s" may be a count, and "to parr" Norwegian for Two Pairs
    meant = [(word, is_sure) for word in boxes]
    if len(typed) < 2 or (boxes and any(map(has_faces, words[:at]))):
        return meant  # no name or verb comes after the dice
    guesses = one_slip_from(typed, [*(name.casefold() for name in game.names), *VERBS, *SYNONYMS])
    guesses += filter(None, [closest(typed, game.names)])
    is_a_word = len(typed) > 3 and not (boxes or guesses or has_faces(typed))
    if is_a_word and (box := closest_box(typed, card, foreign_languages())):
        guesses.append(box.key)
    return [*meant, *((word, False) for word in guesses)]
