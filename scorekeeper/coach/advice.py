"""Best play for the average: the final total that each move leads to."""

from functools import partial

from scorekeeper.coach import moves
from scorekeeper.coach.arrays import Values
from scorekeeper.coach.endings import Endings, endings_of
from scorekeeper.coach.moves import Options, Worth
from scorekeeper.coach.pays import pay_table
from scorekeeper.coach.positions import positions_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game, Player, total
from scorekeeper.engine.order import require_present, who_is_up
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import cards_are_full
from scorekeeper.errors import IllegalError

EQUAL = 1e-4
"""Averages this close are the same: the solver's rounding is well below it."""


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
    """Its options are expected final totals, the best first."""

    def __init__(self, rules: Rules, table: Values) -> None:
        """The table is the solver's, for the same rules."""
        self.rules = rules
        self.positions = positions_of(rules)
        self.to_come = table.ravel()
        """The average points still to come, by the position's number."""
        self._pays = pay_table(rules)

    def expected(self, player: Player) -> float:
        """The final total under best play, from the start of the player's next turn."""
        return total(player, self.rules) + float(self.to_come[self.positions.number_of(player)])

    def hint(self, player: Player) -> Options:
        return _ranked(moves.open_now(player, self.rules, self.worth(player)))

    def before_throw(self, player: Player) -> Options:
        return _ranked(moves.before_throw(player, self.rules, self.worth(player)))

    def after_throw(
        self, player: Player, call: Box | None, dice: Dice, throws_left: int
    ) -> Options:
        return _ranked(moves.after_throw(player, call, dice, throws_left, self.worth(player)))

    def endings(self, player: Player, call: Box | None) -> Endings:
        return endings_of(player, call, self.rules, self.positions, self._pays)

    def worth(self, player: Player) -> Worth:
        return partial(self._final_totals, player)

    def _final_totals(self, player: Player, call: Box | None) -> Values:
        endings = self.endings(player, call)
        so_far = total(player, self.rules) + endings.earned
        return endings.where_allowed(so_far + self.to_come[endings.positions])


def _ranked(options: Options) -> Options:
    return moves.best_first(options, lambda best: best - EQUAL)
