"""The fewest and the most points that a card can still earn, by any dice and any legal play."""

from functools import lru_cache

from scorekeeper.engine.boxes import UPPER_BOXES, Box, is_five_alike
from scorekeeper.engine.dice import FACES, FIVE_ALIKE, HAND_SIZE, every_hand
from scorekeeper.engine.game import Player, upper_sum
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR, points


def least_to_come(player: Player, rules: Rules) -> int:
    """The fewest further points, for which the Yacht box is left to the end and takes a zero."""
    extra = rules.extra_yacht if player.has_yacht else 0
    least = 0
    for box in player.open_boxes:
        ordinary, five_alike = _pays(box, rules)
        least += min(min(ordinary), min(five_alike) + extra)
    return least


def most_to_come(player: Player, rules: Rules) -> int:
    boxes, upper = tuple(player.open_boxes), upper_sum(player)
    open_faces = [face for face, box in zip(FACES, UPPER_BOXES, strict=True) if box in boxes]
    can_win_bonus = upper < rules.upper_bonus_at <= upper + HAND_SIZE * sum(open_faces)
    in_boxes = _most_in_boxes(boxes, player.has_yacht, rules)
    return in_boxes + (rules.upper_bonus if can_win_bonus else 0)


@lru_cache(maxsize=256)
def _most_in_boxes(boxes: tuple[Box, ...], has_yacht: bool, rules: Rules) -> int:
    """The most that those boxes can earn, without the upper bonus.

    The Yacht box is filled first, for its bonus, and then the upper ones, so that five alike is
    wild. Every box is called if the rules allow, except whichever is left to the end.
    """
    has_yacht_box = any(box.is_yacht for box in boxes)
    will_have_yacht = has_yacht or (has_yacht_box and rules.yacht > 0)

    def with_last(last: Box) -> int:
        waits_for_yacht = last.is_yacht and len(boxes) > 1
        extra = rules.extra_yacht if will_have_yacht and not waits_for_yacht else 0
        upper_left_open = last if last in UPPER_BOXES else None
        most = 0
        for box in boxes:
            ordinary, five_alike = _most_in(box, upper_left_open, waits_for_yacht, rules)
            if rules.calls and box is not last:
                ordinary, five_alike = CALL_FACTOR * ordinary, CALL_FACTOR * five_alike
            most += max(ordinary, five_alike + (0 if box.is_yacht else extra))
        return most

    return max(map(with_last, boxes), default=0)


@lru_cache(maxsize=256)
def _most_in(
    box: Box, upper_left_open: Box | None, is_yacht_open: bool, rules: Rules
) -> tuple[int, int]:
    """The most that an ordinary hand pays uncalled in the box, and that five alike does."""
    ordinary, five_alike = _pays(box, rules)
    if rules.joker != "none" and not is_yacht_open:
        five_alike = five_alike | {
            points(hand, box, rules, is_wild=True)
            for hand, own in zip(FIVE_ALIKE, UPPER_BOXES, strict=True)
            if own is not upper_left_open
        }
    return max(ordinary), max(five_alike)


@lru_cache(maxsize=256)
def _pays(box: Box, rules: Rules) -> tuple[frozenset[int], frozenset[int]]:
    """All that the ordinary hands pay in the box, and all that five alike does if not wild."""
    ordinary = (points(hand, box, rules) for hand in every_hand() if not is_five_alike(hand))
    return frozenset(ordinary), frozenset(points(hand, box, rules) for hand in FIVE_ALIKE)
