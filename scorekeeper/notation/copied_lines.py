"""A card copied from a sheet, as a transcript's header has it: `Ann, ones 3, twos 4 called`."""

from scorekeeper.engine.copied import CopiedBox, CopiedCard, copied_card, with_copied_card
from scorekeeper.engine.game import Game, Player
from scorekeeper.errors import MalformedError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.figures import impossible_points, points_meant
from scorekeeper.notation.names import read_player
from scorekeeper.notation.parts import split_parts
from scorekeeper.notation.words import line_words
from scorekeeper.phrases import quoted

_BONUS = "yacht_bonus"
_LEFT = "left"


def leaver_in(text: str, names: list[str]) -> int | None:
    """The seat whose card this is, if the line says that they left."""
    name, *pieces = text.split(",")
    return read_player(line_words(name), names) if any(map(_says_left, pieces)) else None


def _says_left(piece: str) -> bool:
    return piece.strip().casefold() == _LEFT


def with_copied_line(game: Game, text: str) -> Game:
    name, *pieces = text.split(",")
    seat = read_player(line_words(name), game.names)
    boxes, bonus = [], 0
    for piece in pieces:
        if _says_left(piece):
            continue
        parts = split_parts(piece.split())
        if not (parts.box and parts.figures.isdecimal()):
            raise MalformedError(f"{quoted(piece.strip())} is not a box and its points: fours 12.")
        if parts.box == _BONUS:
            bonus = int(parts.figures)
            continue
        box = read_box(parts.box, game.rules.card)
        if not parts.has_number:
            raise MalformedError(f"A copied card has points, and no dice: {quoted(piece.strip())}.")
        points = points_meant(parts, box, game.rules, parts.called)
        if points is None:
            raise impossible_points(parts, box, game.rules)
        boxes.append(CopiedBox(box, points, parts.called))
    return with_copied_card(game, seat, CopiedCard(tuple(boxes), bonus))


def write_copied_line(player: Player) -> str:
    card = copied_card(player)
    pieces = [
        f"{box.key} {points} called" if called else f"{box.key} {points}"
        for box, points, called in card.boxes
    ]
    if card.yacht_bonus:
        pieces.append(f"{_BONUS} {card.yacht_bonus}")
    if player.left:
        pieces.append(_LEFT)
    return ", ".join([player.name, *pieces])
