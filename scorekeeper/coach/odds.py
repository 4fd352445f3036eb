"""Exact chances for the rest of one turn."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.lattice import keep_values_with, keeps_of, value_of
from scorekeeper.coach.pays import pay_table
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Dice, spaced
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import IllegalError

# Two throws are at most ten dice. Counted in these parts, every average is a whole number small
# enough for double precision to hold exactly.
_PARTS = 6**10


class BoxOdds(NamedTuple):
    chance: Fraction
    """Of scoring above zero, when playing for that."""
    keep: Dice
    expected: Fraction
    """The average points, when playing for those."""
    keep_for_points: Dice


class Odds(NamedTuple):
    dice: Dice
    throws: int
    kept: Dice | None
    boxes: dict[Box, BoxOdds]
    wanted: list[Box]
    any_chance: Fraction
    """Of making at least one wanted box."""
    any_keep: Dice


def odds_for(
    rules: Rules, dice: Dice, throws: int, kept: Dice | None = None, wanted: Sequence[Box] = ()
) -> Odds:
    if kept is not None and not dice.includes(kept):
        raise IllegalError(f"You cannot keep {spaced(kept)}: keep some of {spaced(dice)}.")
    keeps = keeps_of(dice) if kept is None else [kept]
    pays = pay_table(rules)
    makes_any = pays[:, [box in wanted for box in rules.card]].any(axis=1)
    goals = np.column_stack([pays, pays > 0, makes_any]).astype(np.float64)
    by_size = keep_values_with(throws, goals * _PARTS)
    columns = np.array([value_of(keep, by_size) for keep in keeps]).T
    *figures, any_chances = [[Fraction(int(n), _PARTS) for n in column] for column in columns]

    def box_odds(averages: list[Fraction], chances: list[Fraction]) -> BoxOdds:
        surest = max(range(len(keeps)), key=lambda i: (chances[i], averages[i]))
        richest = max(range(len(keeps)), key=lambda i: (averages[i], chances[i]))
        return BoxOdds(chances[surest], keeps[surest], averages[richest], keeps[richest])

    boxes = {
        box: box_odds(figures[index], figures[len(rules.card) + index])
        for index, box in enumerate(rules.card)
    }
    best = max(any_chances)
    any_keep = keeps[any_chances.index(best)]
    return Odds(dice, throws, kept, boxes, list(dict.fromkeys(wanted)), best, any_keep)
