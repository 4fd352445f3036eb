"""A plain dense solver that shares nothing with the coach.

One matrix product gives every keep's value, then each roll takes the maximum over its 32 keeps.
A call is solved as a whole turn of its own, where the coach uses a closed form.
"""

from itertools import combinations_with_replacement, product

import numpy as np

from tests.naive import BOXES, naive_score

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


def dense_solve(rules, calls=False, bonus=0, bonus_at=0, within=4095, batch=32):
    """The points to come by open boxes, among those `within`, and by upper points needed."""
    pays = np.array([[naive_score(roll, box, rules) for roll in ROLLS] for box in BOXES])
    table = np.zeros((4096, bonus_at + 1))
    for count in range(1, 13):
        layer = [mask for mask in range(4096) if mask.bit_count() == count and not mask & ~within]
        positions = np.array(list(product(layer, range(bonus_at + 1))))
        for start in range(0, len(positions), batch):
            masks, needs = positions[start : start + batch].T
            final = np.zeros((len(ROLLS), len(masks)))
            called = np.zeros(len(masks))
            for box in range(12):
                is_open = (masks >> box & 1).astype(bool)
                pay = pays[box][:, None]
                if box < 6 and bonus:
                    left = np.maximum(needs - pay, 0)
                    after = table[masks ^ 1 << box, left] + bonus * ((left == 0) & (needs > 0))
                else:
                    after = table[masks ^ 1 << box, needs]
                final = np.maximum(final, (pay + after) * is_open)
                if calls and count > 1:
                    called = np.maximum(called, turn_value(2 * pay + after) * is_open)
            table[masks, needs] = np.maximum(turn_value(final), called)
    return table
