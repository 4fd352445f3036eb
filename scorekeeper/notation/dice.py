"""Dice as people type them."""

import re

from scorekeeper.engine.dice import Dice, Throw
from scorekeeper.errors import malformed

_PIPS = "⚀⚁⚂⚃⚄⚅"
_BETWEEN_DICE = r"\s,;\-\[\]()，；、－［］（）–—\ufe0e\ufe0f"
_FACE = re.compile(rf"[\d{_PIPS}]")
_DICE = re.compile(rf"[\d{_PIPS}{_BETWEEN_DICE}]*")
_THROW = re.compile(rf"[\d{_PIPS}{_BETWEEN_DICE}+＋]*")


def is_dice_text(text: str) -> bool:
    """Whether the text holds nothing but digits, pips and what may stand between them."""
    return _THROW.fullmatch(text) is not None


def has_faces(text: str) -> bool:
    return _FACE.search(text) is not None


def count_faces(text: str) -> int:
    return len(_FACE.findall(text))


def read_dice(text: str) -> Dice:
    """Any number of dice."""
    return Dice(_faces(text))


def _faces(text: str) -> list[int]:
    if not _DICE.fullmatch(text):
        raise malformed("line_not_dice", text=text)
    return [_PIPS.index(char) + 1 if char in _PIPS else int(char) for char in _FACE.findall(text)]


def read_throw(text: str) -> Throw:
    """Five dice, or the kept dice, a plus and the newly thrown."""
    parts = [_faces(part) for part in text.replace("＋", "+").split("+")]
    if len(parts) == 1:
        return Throw(parts[0])
    if len(parts) > 2:
        raise malformed("line_two_pluses")
    kept, thrown = parts
    return Throw(kept + thrown, kept)


def read_die(text: str) -> int:
    dice = read_dice(text)
    if len(dice) != 1:
        raise malformed("line_not_one_die", text=text)
    return dice[0]


def write_dice(dice: Dice) -> str:
    return "".join(map(str, dice))


def write_throw(throw: Throw) -> str:
    if throw.kept is None:
        return write_dice(throw.dice)
    return f"{write_dice(throw.kept)}+{write_dice(throw.dice.without(throw.kept))}"
