"""What is said about a joker or the Yacht bonus. Each note opens with a space."""

from scorekeeper.engine import jokers
from scorekeeper.engine.boxes import is_five_alike
from scorekeeper.engine.dice import every_hand
from scorekeeper.engine.game import Player, Turn, yacht_bonus_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points
from scorekeeper.notation.dice import write_dice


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


def bonus_note(was: Player, turn: Turn, rules: Rules) -> str:
    """For points that only five alike pay, where the dice would have earned a bonus."""
    if turn.has_dice or not (rules.extra_yacht and was.has_yacht):
        return ""
    hands = [hand for hand in every_hand() if points(hand, turn.box, rules) == turn.undoubled]
    if len(hands) != 1 or not is_five_alike(hands[0]):
        return ""
    line = f"fix {was.name} {turn.box.key} {write_dice(hands[0])}"
    return f" The bonus of {rules.extra_yacht} needs the dice: {line}."
