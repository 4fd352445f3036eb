"""The moves open to a player, each with the final total it leads to on average."""

from typing import Literal, NamedTuple

import numpy as np

from scorekeeper.coach.lattice import ROW, Values, keep_values_with, keeps_of, value_of
from scorekeeper.coach.solver import bonus_won, pay_table
from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Game, Player, total, upper_sum
from scorekeeper.engine.order import require_present, who_is_up
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import CALL_FACTOR
from scorekeeper.engine.standings import cards_are_full
from scorekeeper.engine.turns import may_call
from scorekeeper.errors import IllegalError

EQUAL = 1e-4
"""Averages this close are the same: the solver's rounding is well below it."""


class Move(NamedTuple):
    action: Literal["call", "no_call", "keep", "score"]
    box: Box | None = None
    keep: Dice | None = None


Options = dict[Move, float]
"""Moves and their expected final totals, the best first."""


def seat_to_advise(game: Game, seat: int | None) -> int:
    """The seat asked about, or whoever is up, provided that they have a choice to make."""
    if seat is None:
        if cards_are_full(game):
            raise IllegalError("Every card is finished; review shows how they were played.")
        seat = who_is_up(game)
    require_present(game, seat)
    player = game.players[seat]
    if player.done:
        raise IllegalError(f"{player.name}'s card is finished; review shows how it was played.")
    if player.out_of_time:
        raise IllegalError(
            f"Time is up, so {player.name} has nothing to choose; enter the dice as they lie."
        )
    return seat


class Coach:
    def __init__(self, rules: Rules, table: Values) -> None:
        """The table is the solver's, for the same rules."""
        self.rules = rules
        self._table = table
        self._pays = pay_table(rules)

    def expected(self, player: Player) -> float:
        """The final total under best play, from the start of the player's next turn."""
        return total(player, self.rules) + float(self._table[self._position(player)])

    def hint(self, player: Player) -> Options:
        if player.throws:
            throws_left = THROWS_PER_TURN - len(player.throws)
            return self.after_throw(player, player.call, player.throws[-1].dice, throws_left)
        options = self.before_throw(player)
        if player.call:
            made = Move("call", player.call)
            return {made: options[made]}
        return options

    def before_throw(self, player: Player) -> Options:
        moves = [Move("no_call")]
        finals = [self._final_totals(player, None).max(axis=1, keepdims=True)]
        if may_call(self.rules, len(player.turns)):
            moves += [Move("call", box) for box in player.open_boxes]
            finals += [self._final_totals(player, box) for box in player.open_boxes]
        averages = value_of(Dice(), keep_values_with(THROWS_PER_TURN, np.hstack(finals)))
        return _ranked(dict(zip(moves, averages.tolist(), strict=True)))

    def after_throw(
        self, player: Player, call: Box | None, dice: Dice, throws_left: int
    ) -> Options:
        finals = self._final_totals(player, call)
        scores = [Move("score", box) for box in ([call] if call else player.open_boxes)]
        options = dict(zip(scores, finals[ROW[dice]].tolist(), strict=True))
        if throws_left:
            by_size = keep_values_with(throws_left, finals.max(axis=1, keepdims=True))
            for keep in keeps_of(dice)[1:]:  # keeping all five is stopping to score
                options[Move("keep", keep=keep)] = float(value_of(keep, by_size)[0])
        return _ranked(options)

    def _position(self, player: Player) -> tuple[int, int]:
        mask = sum(1 << self.rules.card.index(box) for box in player.open_boxes)
        need = self.rules.upper_bonus_at - upper_sum(player)
        return mask, max(need, 0) if self.rules.upper_bonus else 0

    def _final_totals(self, player: Player, call: Box | None) -> Values:
        """The expected final total for each hand (row) in each box that may take it (column)."""
        mask, need = self._position(player)
        boxes = [call] if call else player.open_boxes
        indices = np.array([self.rules.card.index(box) for box in boxes])
        pays = self._pays[:, indices]
        upper_points = np.where(indices < len(UPPER_BOXES), pays, 0)
        left = np.maximum(need - upper_points, 0).astype(np.intp)
        bonus = bonus_won(self.rules, need, left)
        to_come = self._table[mask ^ (1 << indices), left]
        paid = pays * CALL_FACTOR if call else pays
        finals: Values = total(player, self.rules) + paid + bonus + to_come
        return finals


def _ranked(options: Options) -> Options:
    """Best first. Equal moves get the very same figure, and keep the order they came in."""
    level, levelled = float("inf"), {}
    for move in sorted(options, key=lambda move: -options[move]):
        if options[move] < level - EQUAL:
            level = options[move]
        levelled[move] = level
    return {move: levelled[move] for move in sorted(options, key=lambda move: -levelled[move])}
