"""A plain dense solver that shares nothing with the coach.

One matrix product gives every keep's value, then each roll takes the maximum over its 32 keeps.
A call is solved as a whole turn of its own, where the coach uses a closed form.
"""

from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from tests.naive import naive_score, naive_turn

ROLLS = list(combinations_with_replacement(range(1, 7), 5))
KEEPS = [keep for size in range(6) for keep in combinations_with_replacement(range(1, 7), size)]
_ROLL = {roll: index for index, roll in enumerate(ROLLS)}
_KEEP = {keep: index for index, keep in enumerate(KEEPS)}

CHANCE = np.zeros((len(KEEPS), len(ROLLS)))
for _keep in KEEPS:
    for _thrown in product(range(1, 7), repeat=5 - len(_keep)):
        CHANCE[_KEEP[_keep], _ROLL[tuple(sorted(_keep + _thrown))]] += 6.0 ** -len(_thrown)
KEEPS_OF = np.array(
    [
        [_KEEP[tuple(die for at, die in enumerate(roll) if held >> at & 1)] for held in range(32)]
        for roll in ROLLS
    ]
)


def turn_value(final):
    """The average of a turn, given what each roll (row) is worth in each position (column)."""
    for _ in range(2):
        final = (CHANCE @ final)[KEEPS_OF].max(axis=1)
    return CHANCE[0] @ final


FIVE_ALIKE = [_ROLL[(face,) * 5] for face in range(1, 7)]


def dense_solve(rules, within=None, batch=32):
    """The points to come by open boxes (among those `within`), upper points needed, and whether
    the Yacht box has points.
    """
    boxes = rules["boxes"]
    every = (1 << len(boxes)) - 1
    within = every if within is None else within
    bonus = rules["upper_bonus"]
    shape = (rules["upper_bonus_at"] + 1 if bonus else 1, 2 if rules["extra_yacht"] else 1)
    has_five_alike_rules = rules["extra_yacht"] or rules["joker"] != "none"
    pays = np.array([[naive_score(roll, box, rules) for roll in ROLLS] for box in boxes])
    table = np.zeros((every + 1, *shape))

    @cache
    def five_alike(box, mask, has_yacht, called):
        """What each face's five earn in the box. Where they may not go, it is far below zero."""
        filled = {key: has_yacht for at, key in enumerate(boxes) if not mask >> at & 1}
        turns = [naive_turn(ROLLS[roll], boxes[box], filled, rules, called) for roll in FIVE_ALIKE]
        return [turn[0] * (1 + called) + turn[1] if turn else -1e9 for turn in turns]

    def final_values(box, masks, needs, yachts, called):
        pay = pays[box][:, None]
        left = np.maximum(needs - pay, 0) if box < 6 and bonus else needs
        scores_yacht = (pay > 0) & (shape[1] - 1) if boxes[box] == "yacht" else 0
        after = table[masks ^ 1 << box, left, yachts | scores_yacht]
        earned = pay * (1 + called)
        if has_five_alike_rules:
            earned = earned.repeat(len(masks), axis=1)
            states = zip(masks.tolist(), yachts.tolist(), strict=True)
            earned[FIVE_ALIKE] = np.array([five_alike(box, *each, called) for each in states]).T
        return earned + (after + bonus * ((left == 0) & (needs > 0)))

    for count in range(1, within.bit_count() + 1):
        layer = [
            mask for mask in range(every + 1) if mask.bit_count() == count and not mask & ~within
        ]
        positions = np.array(list(product(layer, *map(range, shape))))
        for start in range(0, len(positions), batch):
            masks, needs, yachts = positions[start : start + batch].T
            final = np.zeros((len(ROLLS), len(masks)))
            called = np.zeros(len(masks))
            for box in range(len(boxes)):
                is_open = (masks >> box & 1).astype(bool)
                final = np.maximum(final, final_values(box, masks, needs, yachts, False) * is_open)
                if rules["calls"] and count > 1:
                    in_box = final_values(box, masks, needs, yachts, True)
                    called = np.maximum(called, turn_value(in_box) * is_open)
            table[masks, needs, yachts] = np.maximum(turn_value(final), called)
    return table
