"""Exact chances for the rest of one turn."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from scorekeeper.coach.answers import BoxOdds, Odds
from scorekeeper.coach.solver.lattice import ROW, keep_values, keeps_of, value_of
from scorekeeper.coach.solver.moves import endings_of
from scorekeeper.coach.solver.positions import pay_table
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice, spaced
from scorekeeper.engine.game import Player
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import IllegalError

# Three throws are at most fifteen dice. Counted in these parts, every average is a whole number
# small enough for double precision to hold exactly.
_PARTS = 6**15


def odds_of_turn(player: Player, rules: Rules, kept: Dice | None, wanted: Sequence[Box]) -> Odds:
    """The odds of the boxes that the player's turn can end in."""
    boxes = [player.call] if player.call else player.open_boxes
    throws = THROWS_PER_TURN - len(player.throws)
    if closed := [box for box in wanted if box not in boxes]:
        why = f"called {player.call.name}" if player.call else "has filled it"
        raise IllegalError(f"This turn cannot go in {closed[0].name}: {player.name} {why}.")
    if kept is not None and not (player.throws and throws):
        why = "has no throw left" if player.throws else "has not thrown yet"
        raise IllegalError(f"{player.name} {why}, so there is nothing to keep.")
    dice = player.throws[-1].dice if player.throws else Dice()
    return odds_for(rules, dice, throws, kept, wanted, player)


def odds_for(
    rules: Rules,
    dice: Dice,
    throws: int,
    kept: Dice | None,
    wanted: Sequence[Box],
    player: Player | None = None,
) -> Odds:
    """The odds of every box with no call or joker, or of a player's boxes as they would pay."""
    if kept is not None and not dice.includes(kept):
        raise IllegalError(f"You cannot keep {spaced(kept)}: keep some of {spaced(dice)}.")
    card, pays = list(rules.card), pay_table(rules)
    if player:
        endings = endings_of(player, player.call, rules)
        card, pays = endings.boxes, endings.paid.astype(np.float64)
    makes_any = pays[:, [box in wanted for box in card]].any(axis=1)
    finals = np.column_stack([pays, pays > 0, makes_any]).astype(np.float64) * _PARTS
    if throws:
        keeps = keeps_of(dice) if kept is None else [kept]
        by_size = keep_values(throws, finals)
        columns = np.array([value_of(keep, by_size) for keep in keeps]).T
    else:
        keeps, columns = [Dice(dice)], finals[ROW[dice], :, None]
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
    different = list(dict.fromkeys(wanted))
    return Odds(rules, player, dice, throws, kept, boxes, different, best, any_keep)
