"""Mending what one player entered last, and leaving everyone else's entries alone."""

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.throws import keeps_within, with_last_replaced
from scorekeeper.engine.turns import require_callable, require_calls, require_open
from scorekeeper.errors import IllegalError


def fix_throw(game: Game, seat: int, throw: Throw) -> Game:
    player = game.players[seat]
    if not player.throws:
        raise IllegalError(f"{player.name} has no throw in progress to fix.")
    throws = with_last_replaced(player.name, player.throws, throw)
    keeps = keeps_within(player.keeps, throws)
    return game.with_player(seat, player._replace(throws=throws, keeps=keeps))


def fix_call(game: Game, seat: int, box: Box | None) -> Game:
    player = game.players[seat]
    if box:
        require_calls(game.rules)
    if not player.mid_turn:
        raise IllegalError(f"{player.name} has no turn in progress, so no call to fix.")
    if box:
        require_callable(game.rules, player.name, len(player.turns))
        require_open(player, box)
    elif not player.call:
        raise IllegalError(f"{player.name} has made no call this turn, so there is none to remove.")
    return _mended(game, seat, player._replace(call=box))


def take_back(game: Game, seat: int) -> Game:
    """Withdraw a player's latest entry. Time running out on them counts as one."""
    player = game.players[seat]
    if player.kept is not None:
        return _mended(game, seat, player._replace(keeps=player.keeps[:-1]))
    if player.throws:
        return _mended(game, seat, player._replace(throws=player.throws[:-1]))
    if player.out_of_time:
        return _mended(game, seat, player._replace(out_of_time=False))
    if player.call:
        return _mended(game, seat, player._replace(call=None))
    if not player.turns:
        raise IllegalError(f"{player.name} has no call, throw or score to take back.")
    return _mended(game, seat, _before_last_score(player))


def _before_last_score(player: Player) -> Player:
    turn = player.turns[-1]
    # A call that a fix added after throws were entered belongs before those throws.
    call_stands = turn.called and (turn.earlier_call or turn.throw_by_throw)
    throws = turn.throws[: turn.earlier_throws]
    return player._replace(
        turns=player.turns[:-1],
        call=turn.box if call_stands else None,
        throws=throws,
        keeps=keeps_within(turn.earlier_keeps, throws),
        out_of_time=turn.earlier_time_up,
    )


def _mended(game: Game, seat: int, player: Player) -> Game:
    """The game with the player changed, keeping a turn's place among those in progress."""
    if seat in game.touched and (player.call or player.throws):
        return game.with_player(seat, player)
    return game.with_turn_of(seat, player)
