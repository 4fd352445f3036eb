"""What a line's figures can be: a throw, the new dice after a keep, or points."""

import re
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import HAND_SIZE, Dice, Throw
from scorekeeper.engine.game import Game
from scorekeeper.engine.offers import for_too_few_dice
from scorekeeper.engine.points import Number
from scorekeeper.errors import MalformedError, malformed
from scorekeeper.notation.dice import count_faces, read_dice, read_throw
from scorekeeper.notation.tokens import Said

_NUMBER = re.compile(r"\d|(?![0０])\d{2,4}")  # 04 is a die that was mistyped
_ENDS_FIGURES = ("box", "straight", "filler", "link", "pointer", "points", "thrown", "made")


class Figures(NamedTuple):
    """Dice or points that stand together in a line."""

    text: str
    number: Number | None = None
    """If they could be points."""


def figures_in(said: Said) -> list[Figures]:
    """The line's figures, with any dice in words as digits. Only a word parts two numbers."""
    found: list[Figures] = []
    goes_on, last = False, ""
    for at, (kind, value, *_) in enumerate(said.tokens):
        if kind in ("figures", "face", "count"):
            text = str(value.face) * value.dice if kind == "count" else value
            if goes_on or (found and kind == "face" and last != "box"):
                found[-1] = Figures(f"{found[-1].text} {text}")
            elif kind == "figures" and _NUMBER.fullmatch(text):
                found.append(Figures(text, _number(said, at)))
            else:
                found.append(Figures(text))
        goes_on = kind in ("figures", "face", "count") or (goes_on and kind not in _ENDS_FIGURES)
        last = kind
    return found


def _number(said: Said, at: int) -> Number:
    """The number at that place. With a star it is doubled, and beside a called box it is not."""
    value, following = int(said.tokens[at].value), said.tokens[at + 1 : at + 2]
    if following and following[0].value in ("*", "＊"):
        return Number(value, is_doubled=True, may_be_dice=False)
    is_doubled = False if said.has("called", "points_flag") else None
    return Number(value, is_doubled, may_be_dice=not said.has("points"))


def after_keeping(kept: Dice | None, figures: str) -> Throw | None:
    """The throw, if the figures are just the dice that were not kept."""
    if kept and len(kept) + count_faces(figures) == HAND_SIZE:
        with suppress(MalformedError):
            return Throw(kept + read_dice(figures), kept)
    return None


def read_next_throw(figures: str, seat: int, game: Game, box: Box | None = None) -> Throw:
    """All five dice, the kept and the new with a plus between, or the new ones after a keep."""
    player = game.players[seat]
    if throw := after_keeping(player.kept, figures.removeprefix("+")):
        return throw
    count = count_faces(figures)
    if "+" in figures or "＋" in figures or not 0 < count < HAND_SIZE:
        return read_throw(figures)
    if player.kept:
        wanted = HAND_SIZE - len(player.kept)
        refusal = malformed(
            "line_not_the_new_dice",
            player=player.name,
            kept=player.kept,
            wanted=wanted,
            count=count,
        )
    elif player.throws:
        refusal = malformed("line_keep_unknown", count=count)
    else:
        refusal = malformed("line_too_few_dice", count=count)
    raise refusal.offering(for_too_few_dice(read_dice(figures), seat, game, box))
