"""The lowest and highest totals that a card can still reach, by any dice and any legal play."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.advice import Coach
from scorekeeper.coach.arrays import Indices
from scorekeeper.coach.endings import Endings
from scorekeeper.coach.lattice import FIVE_ALIKE_ROWS, ROW
from scorekeeper.coach.pays import pay_table, wild_pay_table
from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.dice import FACES, HAND_SIZE, THROWS_PER_TURN
from scorekeeper.engine.game import Player, total, upper_sum
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import best_paying, with_call, without_call


class Bounds(NamedTuple):
    least: int
    most: int


class _Card(NamedTuple):
    """All that the bounds depend on, between turns."""

    open_boxes: tuple[Box, ...]
    has_yacht: bool
    upper_sum: int

    def after(self, box: Box, paid: int) -> "_Card":
        return _Card(
            tuple(each for each in self.open_boxes if each is not box),
            self.has_yacht or (box.is_yacht and paid > 0),
            self.upper_sum + (paid if box in UPPER_BOXES else 0),
        )


def bounds_of(coach: Coach, player: Player) -> Bounds:
    rules, so_far = coach.rules, total(player, coach.rules)
    if player.left:
        return Bounds(so_far, so_far)
    card = _Card(tuple(player.open_boxes), player.has_yacht, upper_sum(player))
    if not player.mid_turn:
        return Bounds(so_far + _least_to_come(card, rules), so_far + _most_to_come(card, rules))
    endings = coach.endings(player, player.call)
    rows, columns = _still_possible(player, endings, rules)
    outcomes = zip(
        *(each.tolist() for each in (columns, endings.paid[rows, columns])),
        endings.earned[rows, columns].tolist(),
        strict=True,
    )
    afterwards = [
        (earned, card.after(endings.boxes[column], without_call(paid, bool(player.call))))
        for column, paid, earned in set(outcomes)
    ]
    return Bounds(
        so_far + min(earned + _least_to_come(after, rules) for earned, after in afterwards),
        so_far + max(earned + _most_to_come(after, rules) for earned, after in afterwards),
    )


def placed_at_once(endings: Endings, rules: Rules) -> Indices:
    """The column that each hand goes in once time is up."""
    columns = []
    for paid, is_allowed in zip(endings.paid.tolist(), endings.is_allowed.tolist(), strict=True):
        pays = {box: paid[at] for at, box in enumerate(endings.boxes) if is_allowed[at]}
        columns.append(endings.boxes.index(best_paying(pays, rules)))
    return np.array(columns)


def _still_possible(player: Player, endings: Endings, rules: Rules) -> tuple[Indices, Indices]:
    """The rows and columns of those endings."""
    if player.out_of_time:
        return np.arange(len(endings.paid)), placed_at_once(endings, rules)
    rows, columns = np.nonzero(endings.is_allowed)
    if len(player.throws) == THROWS_PER_TURN:
        is_on_the_table = rows == ROW[player.throws[-1].dice]
        return rows[is_on_the_table], columns[is_on_the_table]
    return rows, columns


def _least_to_come(card: _Card, rules: Rules) -> int:
    """The Yacht box is left to the end, and takes a zero."""
    return sum(_least_in(box, card.has_yacht, rules) for box in card.open_boxes)


@lru_cache(maxsize=64)
def _least_in(box: Box, has_yacht: bool, rules: Rules) -> int:
    pays = pay_table(rules)[:, rules.card.index(box)].copy()
    pays[FIVE_ALIKE_ROWS] += rules.extra_yacht if has_yacht else 0
    return int(pays.min())


def _most_to_come(card: _Card, rules: Rules) -> int:
    five_of_each = sum(
        HAND_SIZE * face
        for face, box in zip(FACES, UPPER_BOXES, strict=True)
        if box in card.open_boxes
    )
    can_win_bonus = card.upper_sum < rules.upper_bonus_at <= card.upper_sum + five_of_each
    in_boxes = _most_in_boxes(card.open_boxes, card.has_yacht, rules)
    return in_boxes + (rules.upper_bonus if can_win_bonus else 0)


@lru_cache(maxsize=256)
def _most_in_boxes(boxes: tuple[Box, ...], has_yacht: bool, rules: Rules) -> int:
    """The Yacht box is filled first, for its bonus, and then the upper ones, so that five alike is
    wild. Every box is called if the rules allow, except whichever is left to the end.
    """
    has_yacht_box = any(box.is_yacht for box in boxes)
    will_have_yacht = has_yacht or (has_yacht_box and rules.yacht > 0)

    def with_last(last: Box) -> int:
        waits_for_yacht = last.is_yacht and len(boxes) > 1
        extra = rules.extra_yacht if will_have_yacht and not waits_for_yacht else 0
        most = 0
        for box in boxes:
            by_call = _most_in(box, last if last in UPPER_BOXES else None, waits_for_yacht, rules)
            ordinary, five_alike = by_call[rules.calls and box is not last]
            most += max(ordinary, five_alike + (0 if box.is_yacht else extra))
        return most

    if not boxes:
        return 0
    return max(map(with_last, boxes))


@lru_cache(maxsize=256)
def _most_in(
    box: Box, upper_left_open: Box | None, is_yacht_open: bool, rules: Rules
) -> list[tuple[int, int]]:
    """Uncalled and then called: the most that other hands pay there, and that five alike does."""
    column = rules.card.index(box)
    pays = pay_table(rules)[:, column].tolist()
    five_alike = pays[FIVE_ALIKE_ROWS]
    if rules.joker != "none" and not is_yacht_open:
        wild = zip(UPPER_BOXES, wild_pay_table(rules)[:, column].tolist(), strict=True)
        five_alike += [paid for own, paid in wild if own is not upper_left_open]
    ordinary = max(pays[: FIVE_ALIKE_ROWS.start])
    return [
        (with_call(int(ordinary), called), with_call(int(max(five_alike)), called))
        for called in (False, True)
    ]
