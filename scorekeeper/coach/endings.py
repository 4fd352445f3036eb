"""How one player's turn can end, as the engine would score it."""

from typing import NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Flags, Indices, Values
from scorekeeper.coach.lattice import ROW
from scorekeeper.coach.positions import Positions
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import FIVE_ALIKE
from scorekeeper.engine.game import Player, pays_for, yacht_bonus_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR


class Endings(NamedTuple):
    """Each array has a row for each hand, and a column for each of the boxes."""

    boxes: list[Box]
    paid: Indices
    """What the box would show."""
    earned: Indices
    """The same with any bonus."""
    positions: Indices
    """Where the card then stands."""
    is_allowed: Flags
    """False where a joker may not go."""

    def where_allowed(self, values: Values) -> Values:
        return np.where(self.is_allowed, values, -np.inf)


def endings_of(
    player: Player, call: Box | None, rules: Rules, positions: Positions, pays: Values
) -> Endings:
    """The boxes are the called one, or else those that are open."""
    boxes = [call] if call else player.open_boxes
    indices = np.array([rules.card.index(box) for box in boxes])
    undoubled = pays[:, indices].astype(np.intp)
    after, earned = positions.after(np.array(positions.number_of(player)), indices, undoubled)
    paid = undoubled * CALL_FACTOR if call else undoubled
    is_allowed = np.ones(paid.shape, dtype=bool)
    with_call = player._replace(call=call)
    for hand in FIVE_ALIKE:
        allowed = pays_for(with_call, hand, rules)
        is_allowed[ROW[hand]] = [box in allowed for box in boxes]
        paid[ROW[hand]] = [allowed.get(box, 0) for box in boxes]
        earned[ROW[hand]] += yacht_bonus_for(player, hand, rules)
    return Endings(boxes, paid, earned + paid, after, is_allowed)
