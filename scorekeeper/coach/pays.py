"""What every hand pays in every box, as arrays. They are shared, so read-only."""

from functools import lru_cache

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.lattice import HANDS
from scorekeeper.engine.dice import FIVE_ALIKE, Hand
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points


@lru_cache(maxsize=1)
def pay_table(rules: Rules) -> Values:
    """What each hand (row) pays in each box (column), uncalled and with no joker."""
    return _table(HANDS, rules, is_wild=False)


def wild_pay_table(rules: Rules) -> Values:
    """The same for the six wild jokers."""
    return _table(list(FIVE_ALIKE), rules, is_wild=True)


def _table(hands: list[Hand], rules: Rules, is_wild: bool) -> Values:
    pays = [[points(hand, box, rules, is_wild=is_wild) for box in rules.card] for hand in hands]
    table = np.array(pays, dtype=np.float64)
    table.flags.writeable = False
    return table
