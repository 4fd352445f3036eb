"""The moves open to a player, each with the final total it leads to on average."""

from typing import Literal, NamedTuple

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.lattice import ROW, keep_values_with, keeps_of, value_of
from scorekeeper.coach.pays import pay_table
from scorekeeper.coach.positions import MATCHES, positions_of
from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.dice import FIVE_ALIKE, THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Game, Player, pays_for, total, yacht_bonus_for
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
        self._positions = positions_of(rules)
        self._pays = pay_table(rules)

    def expected(self, player: Player) -> float:
        """The final total under best play, from the start of the player's next turn."""
        return total(player, self.rules) + float(self._table[self._positions.of(player)])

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
        values = zip(scores, finals[ROW[dice]].tolist(), strict=True)
        options = {move: value for move, value in values if value > -np.inf}
        if throws_left:
            by_size = keep_values_with(throws_left, finals.max(axis=1, keepdims=True))
            for keep in keeps_of(dice)[1:]:  # keeping all five is stopping to score
                options[Move("keep", keep=keep)] = float(value_of(keep, by_size)[0])
        return _ranked(options)

    def _final_totals(self, player: Player, call: Box | None) -> Values:
        """The expected final total for each hand (row) in each box (column): the call, or else the
        open ones. It is minus infinity where a joker may not go.
        """
        boxes = [call] if call else player.open_boxes
        indices = [self.rules.card.index(box) for box in boxes]
        pays = self._pays[:, indices]
        earned = pays * CALL_FACTOR if call else pays
        for hand in FIVE_ALIKE:
            allowed = pays_for(player._replace(call=call), hand, self.rules)
            earned[ROW[hand]] = [allowed.get(box, -np.inf) for box in boxes]
            earned[ROW[hand]] += yacht_bonus_for(player, hand, self.rules)
        position = self._positions.of(player)
        to_come = np.column_stack([self._to_come(position, index) for index in indices])
        finals: Values = total(player, self.rules) + earned + to_come
        return finals

    def _to_come(self, position: tuple[int, int], index: int) -> Values:
        """For each hand in that box, any upper bonus that it wins and the points still to come."""
        (row, column), positions = position, self._positions
        if index < len(UPPER_BOXES):
            way = index, MATCHES[index], row
            to_come = self._table[positions.next_rows[way], column] + positions.bonus_won[way]
        else:
            has_points = (self._pays[:, index] > 0).astype(np.intp)
            columns = positions.next_columns[has_points, index - len(UPPER_BOXES), column]
            to_come = self._table[row, columns]
        return np.asarray(to_come)


def _ranked(options: Options) -> Options:
    """Best first. Equal moves get the very same figure, and keep the order they came in."""
    level, levelled = float("inf"), {}
    for move in sorted(options, key=lambda move: -options[move]):
        if options[move] < level - EQUAL:
            level = options[move]
        levelled[move] = level
    return {move: levelled[move] for move in sorted(options, key=lambda move: -levelled[move])}
