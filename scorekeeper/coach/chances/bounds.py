"""The lowest and highest totals that a card can still reach, by any dice and any legal play."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.solver.lattice import FIVE_ALIKE_ROWS, ROW
from scorekeeper.coach.solver.moves import endings_of
from scorekeeper.coach.solver.positions import pay_table
from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.dice import FACES, HAND_SIZE, THROWS_PER_TURN
from scorekeeper.engine.game import Player, Turn, total, upper_sum
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR


class Bounds(NamedTuple):
    least: int
    most: int


def bounds_of(player: Player, rules: Rules) -> Bounds:
    so_far = total(player, rules)
    if player.left:
        return Bounds(so_far, so_far)
    afterwards = _after_turn(player, rules) if player.mid_turn else [(0, player)]
    return Bounds(
        so_far + min(earned + _least_to_come(after, rules) for earned, after in afterwards),
        so_far + max(earned + _most_to_come(after, rules) for earned, after in afterwards),
    )


def _after_turn(player: Player, rules: Rules) -> list[tuple[int, Player]]:
    """What the turn in progress can still earn, each with the card that it would leave."""
    endings = endings_of(player, player.call, rules)
    rows, columns = np.nonzero(endings.is_allowed)
    if player.out_of_time:
        rows, columns = np.arange(len(endings.paid)), endings.placed_at_once(rules)
    elif len(player.throws) == THROWS_PER_TURN:
        is_on_the_table = rows == ROW[player.throws[-1].dice]
        rows, columns = rows[is_on_the_table], columns[is_on_the_table]
    scores = np.column_stack([columns, endings.paid[rows, columns], endings.earned[rows, columns]])
    afterwards = []
    for column, paid, earned in set(map(tuple, scores.tolist())):
        turn = Turn(endings.boxes[column], (), bool(player.call), paid)
        afterwards.append((earned, player.between_turns((*player.turns, turn))))
    return afterwards


def _least_to_come(player: Player, rules: Rules) -> int:
    """The fewest further points, for which the Yacht box is left to the end and takes a zero."""
    has_yacht = player.has_yacht
    return sum(_least_in(box, has_yacht, rules) for box in player.open_boxes)


@lru_cache(maxsize=64)
def _least_in(box: Box, has_yacht: bool, rules: Rules) -> int:
    pays = pay_table(rules)[:, rules.card.index(box)].copy()
    pays[FIVE_ALIKE_ROWS] += rules.extra_yacht if has_yacht else 0
    return int(pays.min())


def _most_to_come(player: Player, rules: Rules) -> int:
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
    column = rules.card.index(box)
    pays = pay_table(rules)[:, column].tolist()
    five_alike = pays[FIVE_ALIKE_ROWS]
    if rules.joker != "none" and not is_yacht_open:
        wild = zip(UPPER_BOXES, pay_table(rules, is_wild=True)[:, column].tolist(), strict=True)
        five_alike += [paid for own, paid in wild if own is not upper_left_open]
    return int(max(pays[: FIVE_ALIKE_ROWS.start])), int(max(five_alike))
