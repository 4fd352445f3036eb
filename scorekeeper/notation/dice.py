"""Dice as people type them."""

from scorekeeper.engine.dice import Dice, Throw
from scorekeeper.errors import MalformedError
from scorekeeper.phrases import quoted

_PIPS = "⚀⚁⚂⚃⚄⚅"
_PLUSES = "+＋"
_SEPARATORS = ",;-[]()，；、－［］（）–—\ufe0e\ufe0f"


def _is_face(char: str) -> bool:
    return char.isdecimal() or char in _PIPS


def _is_filler(char: str) -> bool:
    return char.isspace() or char in _SEPARATORS


def is_dice_text(text: str) -> bool:
    """Whether the text holds nothing but digits, pips and what may stand between them."""
    return all(_is_face(char) or _is_filler(char) or char in _PLUSES for char in text)


def has_faces(text: str) -> bool:
    return any(map(_is_face, text))


def count_faces(text: str) -> int:
    return sum(map(_is_face, text))


def read_dice(text: str) -> Dice:
    """Any number of dice."""
    if not all(_is_face(char) or _is_filler(char) for char in text):
        raise MalformedError(f"{quoted(text)} is not dice; type their faces, such as 44426.")
    return Dice(
        _PIPS.index(char) + 1 if char in _PIPS else int(char) for char in text if _is_face(char)
    )


def read_throw(text: str) -> Throw:
    """Five dice, or the kept dice, a plus and the newly thrown."""
    parts = [read_dice(part) for part in text.replace("＋", "+").split("+")]
    if len(parts) == 1:
        return Throw(parts[0])
    if len(parts) > 2:
        raise MalformedError("A throw has one + at most, between kept and new dice: 444+25.")
    kept, thrown = parts
    return Throw(kept + thrown, kept)


def read_die(text: str) -> int:
    dice = read_dice(text)
    if len(dice) != 1:
        raise MalformedError(f"A tie-break throw is one die, 1 to 6, not {quoted(text)}.")
    return dice[0]


def write_dice(dice: Dice) -> str:
    return "".join(map(str, dice))


def write_throw(throw: Throw) -> str:
    if throw.kept is None:
        return write_dice(throw.dice)
    return f"{write_dice(throw.kept)}+{write_dice(throw.dice.without(throw.kept))}"
