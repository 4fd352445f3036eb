"""What is said about a joker or the Yacht bonus."""

from scorekeeper.engine import jokers
from scorekeeper.engine.game import Player, Turn, yacht_bonus_for
from scorekeeper.engine.rules import Rules


def five_alike_marks(turn: Turn) -> list[str]:
    """For beside the name of the turn's box."""
    marks = ["joker"] if turn.is_joker else []
    if turn.yacht_bonus:
        marks.append(f"bonus of {turn.yacht_bonus}")
    return marks


def joker_note(player: Player, rules: Rules) -> str:
    hand, open_boxes = player.throws[-1].dice, player.open_boxes
    bonus_due = yacht_bonus_for(player, hand, rules)
    with_bonus = f", with a bonus of {bonus_due}" if bonus_due else ""
    if player.call or not jokers.is_joker(hand, open_boxes, rules):
        return f" Five alike{with_bonus}." if bonus_due else ""
    allowed = jokers.allowed_boxes(hand, open_boxes, rules)
    if len(allowed) == 1:
        return f" A joker: it must go in {allowed[0].name}{with_bonus}."
    where = "any open box" if len(allowed) == len(open_boxes) else "an open lower box"
    return f" A joker: it goes in {where}{with_bonus}."
