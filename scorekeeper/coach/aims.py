"""What a keep is aiming for: the boxes that the turn's good outcomes go in."""

import numpy as np

from scorekeeper.coach.arrays import Values, Workspace
from scorekeeper.coach.endings import Endings
from scorekeeper.coach.keeps import final_hands, first_best
from scorekeeper.coach.moves import Move, Worth
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import Player

_MOST_AIMS = 2
_BEST_PART = 1 / 3
_LEAST_SHARE = 0.2
_NOISE = 1e-9
"""As a part of the best hand's worth."""


def aims_of(
    player: Player, moves: list[Move], endings: Endings, worth: Worth
) -> dict[Move, list[Box]]:
    """The likeliest box of the best outcomes, and then those that add most to the keep's worth."""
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
        likeliest = np.bincount(columns, _best_outcomes(chances, finals) * pays)
        gains = np.bincount(columns, chances * pays * (finals - chances @ finals - noise).clip(0))
        richest = np.argsort(-gains, kind="stable")
        found = richest[gains[richest] > _LEAST_SHARE * gains.sum()].tolist()
        if likeliest.any():
            found.insert(0, int(likeliest.argmax()))
        aims[move] = [endings.boxes[at] for at in dict.fromkeys(found)][:_MOST_AIMS]
    return aims


def _best_outcomes(chances: Values, finals: Values) -> Values:
    """The chances of the best hands, as far as they add up to the best part of all outcomes."""
    order = np.argsort(-finals, kind="stable")
    kept = np.empty_like(chances)
    kept[order] = np.diff(chances[order].cumsum().clip(max=_BEST_PART), prepend=0)
    return kept
