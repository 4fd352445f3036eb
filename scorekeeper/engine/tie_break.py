"""Throwing one die each for first place."""

from scorekeeper.engine import order
from scorekeeper.engine.dice import require_face
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import cards_are_full, contenders, owing_a_die, tied_for_first
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed


def throw_die(game: Game, seat: int, die: int) -> Game:
    require_face(die)
    order.require_unfinished(game)
    if not cards_are_full(game):
        raise IllegalError(
            "No tie-break die is owed until every box is filled; "
            f"{game.players[order.who_is_up(game)].name} is up."
        )
    player = game.players[seat]
    owing = owing_a_die(game)
    if seat not in owing:
        others = listed(game.names_of(owing))
        raise IllegalError(f"{player.name} owes no tie-break die now; enter one for {others}.")
    game = game.with_player(seat, player._replace(tie_break_dice=(*player.tie_break_dice, die)))
    was_last_to_throw = owing == [seat]
    return _only_the_highest_go_on(game) if was_last_to_throw else game


def _only_the_highest_go_on(game: Game) -> Game:
    dice = {seat: game.players[seat].tie_break_dice[-1] for seat in contenders(game)}
    highest = max(dice.values())
    for seat, die in dice.items():
        if die < highest:
            game = game.with_player(seat, game.players[seat]._replace(lost_tie_break=True))
    return game


def set_aside_if_outdated(before: Game, after: Game) -> Game:
    """The dice thrown so far count for nothing once a change alters who is tied for first."""
    if tied_for_first(before) == tied_for_first(after):
        return after
    afresh = (player._replace(tie_break_dice=(), lost_tie_break=False) for player in after.players)
    return after._replace(players=tuple(afresh))
