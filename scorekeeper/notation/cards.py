"""The boxes setting as people write it: a whole card, or boxes to add and remove."""

import re
from collections.abc import Iterator

from scorekeeper.engine.cards import Keys, bad_card, require_card
from scorekeeper.engine.settings import spelt
from scorekeeper.notation.boxes import EVERY_BOX, boxes_fitting, closest_box, is_whole_spelling
from scorekeeper.phrases import listed, quoted

_WRAPPING = " \t\"'“”‘’[]()"


def read_card(value: object, so_far: Keys) -> Keys:
    """The value is a list from a rules file, or text."""
    items: list[object] = value if isinstance(value, list) else [value]
    named = [pair for item in items for pair in _signs_and_keys(_as_text(item))]
    signs = {sign for sign, _ in named}
    if not signs - {""}:
        keys = tuple(key for _, key in named)
    elif "" in signs:
        raise bad_card("takes either the whole card, or a + or - before every box")
    else:
        keys = _changed(so_far, named)
    require_card(keys)
    return keys


def _as_text(item: object) -> str:
    if isinstance(item, str):
        return item
    what = "a list or a table" if isinstance(item, list | dict) else quoted(spelt(item))
    raise bad_card(f"takes the names of boxes, and {what} is not one")


def _changed(keys: Keys, named: list[tuple[str, str]]) -> Keys:
    for sign, key in named:
        if sign == "+":
            keys = (*keys, key)
        elif key in keys:
            keys = tuple(other for other in keys if other != key)
        else:
            raise bad_card(f"cannot remove {key}, which is not on this card")
    return keys


def _signs_and_keys(text: str) -> Iterator[tuple[str, str]]:
    """A name may be several words, so spaces part boxes only where the whole is not one."""
    for piece in re.split(r"[,;]|\s(?=[-+])|(?=\+)", text):
        piece = piece.strip(_WRAPPING)
        sign = piece[0] if piece.startswith(("+", "-")) else ""
        name = piece.removeprefix(sign).strip()
        words = name.split()
        is_list = bool(words) and is_whole_spelling(words[0], EVERY_BOX)
        if is_list and not boxes_fitting(name, EVERY_BOX):
            yield from ((sign, _key(word)) for word in words)
        elif piece:
            yield sign, _key(name)


def _key(name: str) -> str:
    fits = boxes_fitting(name, EVERY_BOX)
    if len(fits) == 1:
        return fits[0].key
    if fits:
        keys = listed((box.key for box in fits), "or")
        raise bad_card(f"cannot have {quoted(name)}, which could be {keys}")
    guess = closest_box(name, EVERY_BOX)
    meant = f", but may be {guess.key} mistyped" if guess else ""
    raise bad_card(f"cannot have {quoted(name)}, which is not a box{meant}")
