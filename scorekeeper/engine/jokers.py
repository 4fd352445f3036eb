"""Jokers: five alike thrown when the Yacht box is already filled, with a zero or not."""

from collections.abc import Sequence

from scorekeeper.engine.boxes import UPPER_BOXES, Box, is_five_alike
from scorekeeper.engine.dice import Hand
from scorekeeper.engine.rules import Rules


def is_joker(hand: Hand, open_boxes: Sequence[Box], rules: Rules) -> bool:
    if rules.joker == "none" or not is_five_alike(hand):
        return False
    return not any(box.is_yacht for box in open_boxes)


def _own_box(hand: Hand) -> Box:
    return UPPER_BOXES[hand[0] - 1]


def is_wild(hand: Hand, open_boxes: Sequence[Box], rules: Rules) -> bool:
    """Whether the dice count as a Full House and as either straight."""
    return is_joker(hand, open_boxes, rules) and _own_box(hand) not in open_boxes


def is_forced(hand: Hand, open_boxes: Sequence[Box], rules: Rules) -> bool:
    return rules.joker == "forced" and is_joker(hand, open_boxes, rules)


def allowed_boxes(hand: Hand, open_boxes: Sequence[Box], rules: Rules) -> Sequence[Box]:
    """Where the dice may go in a turn with no call."""
    if not is_forced(hand, open_boxes, rules):
        return open_boxes
    if _own_box(hand) in open_boxes:
        return [_own_box(hand)]
    return [box for box in open_boxes if box not in UPPER_BOXES] or open_boxes


def is_barred(hand: Hand, box: Box | None, open_boxes: Sequence[Box], rules: Rules) -> bool:
    """Whether the dice are a forced joker that must go in another box."""
    return is_forced(hand, open_boxes, rules) and box not in allowed_boxes(hand, open_boxes, rules)
