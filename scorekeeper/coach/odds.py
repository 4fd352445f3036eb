"""Exact chances for the rest of one turn."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.lattice import ROW, keep_values_with, keeps_of, value_of
from scorekeeper.coach.pays import pay_table
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import FIVE_ALIKE, THROWS_PER_TURN, Dice, spaced
from scorekeeper.engine.game import Player, pays_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR
from scorekeeper.errors import IllegalError

# Three throws are at most fifteen dice. Counted in these parts, every average is a whole number
# small enough for double precision to hold exactly.
_PARTS = 6**15


class BoxOdds(NamedTuple):
    chance: Fraction
    """Of scoring above zero, when playing for that."""
    keep: Dice
    expected: Fraction
    """The average points, when playing for those."""
    keep_for_points: Dice


class Odds(NamedTuple):
    dice: Dice
    """Empty before the first throw."""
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
    """For every box, with no call or joker."""
    return _odds(list(rules.card), pay_table(rules), dice, throws, kept, wanted)


def odds_of_turn(
    player: Player, rules: Rules, kept: Dice | None = None, wanted: Sequence[Box] = ()
) -> Odds:
    """For the boxes that the turn in progress can end in, and what they would pay this player."""
    boxes = [player.call] if player.call else player.open_boxes
    throws = THROWS_PER_TURN - len(player.throws)
    if closed := [box for box in wanted if box not in boxes]:
        why = f"called {player.call.name}" if player.call else "has filled it"
        raise IllegalError(f"This turn cannot go in {closed[0].name}: {player.name} {why}.")
    if kept is not None and not (player.throws and throws):
        why = "has no throw left" if player.throws else "has not thrown yet"
        raise IllegalError(f"{player.name} {why}, so there is nothing to keep.")
    pays = pay_table(rules)[:, [rules.card.index(box) for box in boxes]]
    pays *= CALL_FACTOR if player.call else 1
    for hand in FIVE_ALIKE:
        allowed = pays_for(player, hand, rules)
        pays[ROW[hand]] = [allowed.get(box, 0) for box in boxes]
    dice = player.throws[-1].dice if player.throws else Dice()
    return _odds(boxes, pays, dice, throws, kept, wanted)


def _odds(
    card: list[Box], pays: Values, dice: Dice, throws: int, kept: Dice | None, wanted: Sequence[Box]
) -> Odds:
    if kept is not None and not dice.includes(kept):
        raise IllegalError(f"You cannot keep {spaced(kept)}: keep some of {spaced(dice)}.")
    makes_any = pays[:, [box in wanted for box in card]].any(axis=1)
    goals = np.column_stack([pays, pays > 0, makes_any]).astype(np.float64) * _PARTS
    if throws:
        keeps = keeps_of(dice) if kept is None else [kept]
        by_size = keep_values_with(throws, goals)
        columns = np.array([value_of(keep, by_size) for keep in keeps]).T
    else:
        keeps, columns = [Dice(dice)], goals[ROW[dice], :, None]
    *figures, any_chances = [[Fraction(int(n), _PARTS) for n in column] for column in columns]

    def box_odds(averages: list[Fraction], chances: list[Fraction]) -> BoxOdds:
        surest = max(range(len(keeps)), key=lambda i: (chances[i], averages[i]))
        richest = max(range(len(keeps)), key=lambda i: (averages[i], chances[i]))
        return BoxOdds(chances[surest], keeps[surest], averages[richest], keeps[richest])

    boxes = {
        box: box_odds(figures[index], figures[len(card) + index]) for index, box in enumerate(card)
    }
    best = max(any_chances)
    any_keep = keeps[any_chances.index(best)]
    return Odds(dice, throws, kept, boxes, list(dict.fromkeys(wanted)), best, any_keep)
