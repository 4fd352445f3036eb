"""Ending a game early, between two rounds, and taking that back."""

from scorekeeper.engine import order, tie_break
from scorekeeper.engine.game import Game
from scorekeeper.errors import illegal


def end(game: Game) -> Game:
    """Make the round that everyone has just played the game's last."""
    order.require_open_boxes(game)
    seated = [game.players[seat] for seat in game.seated]
    begun = max(len(player.turns) + player.mid_turn for player in seated)
    if behind := [player.name for player in seated if len(player.turns) < begun]:
        raise illegal("end_in_mid_round", round=begun, players=behind)
    if not begun:
        raise illegal("nothing_to_end")
    return game._replace(ended_after=begun)


def play_on(game: Game) -> Game:
    if not game.ended_after:
        raise illegal("not_ended")
    return tie_break.set_aside(game._replace(ended_after=None))


def require_within_the_end(game: Game) -> None:
    """Refuse a game in which a player at the table has played on past its early end."""
    for seat in game.seated:
        player = game.players[seat]
        if len(player.turns) + player.mid_turn > game.last_round:
            raise illegal("beyond_the_end", round=game.last_round, player=player.name)
