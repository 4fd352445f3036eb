"""What a keep is aiming for: the boxes that the turn's good outcomes go in."""

import numpy as np

from scorekeeper.coach.arrays import Workspace
from scorekeeper.coach.endings import Endings
from scorekeeper.coach.keeps import final_hands, first_best
from scorekeeper.coach.moves import Move, Worth
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import Player

_MOST_AIMS = 2
_LEAST_SHARE = 0.2
_NOISE = 1e-9
"""As a part of the best hand's worth."""


def aims_of(
    player: Player, moves: list[Move], endings: Endings, worth: Worth
) -> dict[Move, list[Box]]:
    """Of the outcomes that beat the keep's own worth: the likeliest box, then the richest."""
    keeps = {move: move.keep for move in moves if move.keep is not None}
    if not keeps:
        return {}
    values = worth(player.call)
    noise = _NOISE * float(values.max())
    columns, finals = first_best(values.T, noise)
    hands = final_hands(
        np.repeat(finals[:, None], len(keeps), axis=1),
        list(keeps.values()),
        THROWS_PER_TURN - len(player.throws),
        noise,
        Workspace(len(keeps), np.float64),
    )
    pays = endings.paid[np.arange(len(columns)), columns] > 0
    aims = {}
    for move, chances in zip(keeps, hands.T, strict=True):
        gains = finals - chances @ finals
        if (chances * gains).max() <= noise:  # every outcome is as good as any
            gains = np.ones_like(gains)
        good = chances * (gains > 0) * pays
        by_chance, by_gain = (
            np.bincount(columns, it, len(endings.boxes)) for it in (good, good * gains)
        )
        richest = np.argsort(-by_gain, kind="stable")
        notable = richest[by_gain[richest] >= _LEAST_SHARE * by_gain.sum()].tolist()
        chosen = dict.fromkeys([int(by_chance.argmax()), *notable]) if good.any() else {}
        aims[move] = [endings.boxes[at] for at in chosen][:_MOST_AIMS]
    return aims
