"""What calls are worth to the solver: a turn played for one box alone, and the rest of the card."""

from math import comb

import numpy as np

from scorekeeper.coach.arrays import Values, Workspace
from scorekeeper.coach.blocks import Afterwards, Block
from scorekeeper.coach.lattice import FIVE_ALIKE_ROWS, HANDS, keep_values_with, turn_values
from scorekeeper.coach.pays import pay_table, wild_pay_table
from scorekeeper.coach.positions import MATCHES, NOWHERE, UPPER_POINTS, positions_of
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR

# A called upper box is best played by keeping every matching die, so each die has three tries.
_HIT = 1 - (5 / 6) ** THROWS_PER_TURN
_MATCH_CHANCES = np.array(
    [comb(HAND_SIZE, n) * _HIT**n * (1 - _HIT) ** (HAND_SIZE - n) for n in range(HAND_SIZE + 1)]
)


def _turn_averages(final_values: Values) -> Values:
    """The first axis is the hands, and the others are kept."""
    averages = keep_values_with(THROWS_PER_TURN, final_values.reshape(len(HANDS), -1))[0]
    return averages.reshape(final_values.shape[1:])


class Calls:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._positions = positions_of(rules)
        self._pays = pay_table(rules)[:, len(UPPER_POINTS) :]
        self._chances = _turn_averages(np.sign(self._pays))[:, None]
        """Of points in each lower box. Only the Yacht's matters, and it has but one way to pay."""
        kinds = map(self._positions.kind_of, self._positions.lower)
        self._averages = {
            flags: self._lower_averages(*flags)
            for flags in {(kind.has_joker, kind.has_yacht) for kind in kinds}
        }

    def best(self, after: Afterwards, block: Block, space: Workspace) -> Values:
        by_row = self._averages[block.kind.has_joker, block.kind.has_yacht][:, block.rows]
        earned = np.repeat(by_row, block.shape[1], axis=1)
        lower = earned + after.zeroed + self._chances * (after.paid - after.zeroed)
        finals = after.upper + (CALL_FACTOR - 1) * UPPER_POINTS[:, :, None]
        if block.kind.has_yacht:
            upper = self._upper_with_yacht_bonus(finals, block, space)
        else:
            upper = np.einsum("m,bmp->bp", _MATCH_CHANCES, finals)
        best: Values = np.concatenate([upper, lower]).max(axis=0)
        return best

    def _upper_with_yacht_bonus(self, finals: Values, block: Block, space: Workspace) -> Values:
        """Five of another face is now worth playing for too, so each box needs a whole turn."""
        values = finals[:, 0].copy()
        is_ever_open = (self._positions.next_rows[:, 0, block.rows] != NOWHERE).any(axis=1)
        for box in np.flatnonzero(is_ever_open):
            space.clear(block.padded_size)
            gains, hands = (
                block.laid_out(finals[box], finals[box, 0], space),
                space.rows(len(HANDS)),
            )
            gains.take(MATCHES[box], axis=0, out=hands, mode="clip")
            hands[FIVE_ALIKE_ROWS] += self._rules.extra_yacht
            values[box] += turn_values(hands, space)[: block.size]
        return values

    def _lower_averages(self, has_joker: bool, has_yacht: bool) -> Values:
        """By lower box and row, what a turn earns on average when that box is called."""
        masks = np.array([state.open_boxes for state in self._positions.upper])
        pays = self._pays[:, :, None].copy()
        if has_joker:  # which faces are wild depends on the open upper boxes, so each mask differs
            every_mask = np.arange(1 << len(UPPER_POINTS))
            is_wild = (every_mask >> np.arange(len(UPPER_POINTS))[:, None, None] & 1) == 0
            wild = wild_pay_table(self._rules)[:, len(UPPER_POINTS) :, None]
            pays = np.repeat(pays, len(every_mask), axis=2)
            pays[FIVE_ALIKE_ROWS] = np.where(is_wild, wild, pays[FIVE_ALIKE_ROWS])
        earned = CALL_FACTOR * pays
        if has_yacht:
            earned[FIVE_ALIKE_ROWS] += self._rules.extra_yacht
        return _turn_averages(earned)[:, masks if has_joker else np.zeros_like(masks)]
