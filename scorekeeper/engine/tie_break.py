"""Throwing one die each for first place."""

from itertools import count

from scorekeeper.engine import order
from scorekeeper.engine.dice import require_face
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.standings import contenders, owing_a_die, play_is_over, tied_for_first
from scorekeeper.errors import illegal


def throw_die(game: Game, seat: int, die: int) -> Game:
    require_face(die)
    order.require_unfinished(game)
    if not play_is_over(game):
        up = game.players[order.who_is_up(game)].name
        raise illegal("tie_break_too_early", up=up)
    player = game.players[seat]
    owing = owing_a_die(game)
    if seat not in owing:
        raise illegal("no_die_owed", player=player.name, owing=game.names_of(owing))
    game = game.with_player(seat, player._replace(tie_break_dice=(*player.tie_break_dice, die)))
    was_last_to_throw = owing == [seat]
    return _only_the_highest_go_on(game) if was_last_to_throw else game


def _only_the_highest_go_on(game: Game) -> Game:
    dice = {seat: game.players[seat].tie_break_dice[-1] for seat in contenders(game)}
    return _without_the_lower(game, dice)


def _without_the_lower(game: Game, dice: dict[int, int]) -> Game:
    highest = max(dice.values())
    for seat, die in dice.items():
        if die < highest:
            game = game.with_player(seat, game.players[seat]._replace(lost_tie_break=True))
    return game


def with_losers_marked(game: Game) -> Game:
    """Compare the dice that the tied players hold, throw by throw, and mark those who lost."""
    for throw in count():
        held = {seat: game.players[seat].tie_break_dice[throw:] for seat in contenders(game)}
        if len(held) < 2 or not all(held.values()):
            break
        game = _without_the_lower(game, {seat: dice[0] for seat, dice in held.items()})
    return game


def has_dice(game: Game) -> bool:
    return any(player.tie_break_dice for player in game.players)


def were_set_aside(before: Game, after: Game) -> bool:
    return has_dice(before) and not has_dice(after)


def after_leaving(game: Game) -> Game:
    """The tie-break once a player has left. If it waited only for them, dice are compared."""
    if not has_dice(game):
        return game
    thrown = {len(game.players[seat].tie_break_dice) for seat in contenders(game)}
    all_have_thrown = len(thrown) == 1 and 0 not in thrown
    return _only_the_highest_go_on(game) if all_have_thrown else game


def after_joining(before: Game, after: Game) -> Game:
    """The tie-break once a player has come back, which changes nobody else's dice.

    A tied player is in it again if their own dice match the contenders' in every throw that has
    been decided, and otherwise they have lost it.
    """
    if not has_dice(before):
        return after
    (seat,) = set(after.seated) - set(before.seated)
    player, tied = after.players[seat], tied_for_first(after)
    if [other for other in tied if other != seat] != tied_for_first(before):
        return set_aside(after)
    if seat not in tied:  # a fix may have lowered their total while they were away
        return after.with_player(seat, _without_dice(player))
    decided = min((before.players[other].tie_break_dice for other in contenders(before)), key=len)
    has_lost = player.tie_break_dice[: len(decided)] != decided
    return after.with_player(seat, player._replace(lost_tie_break=has_lost))


def set_aside_if_outdated(before: Game, after: Game) -> Game:
    """Clear the tie-break dice if a correction has altered who is tied for first."""
    if not has_dice(before) or tied_for_first(before) == tied_for_first(after):
        return after
    return set_aside(after)


def set_aside(game: Game) -> Game:
    return game._replace(players=tuple(map(_without_dice, game.players)))


def _without_dice(player: Player) -> Player:
    return player._replace(tie_break_dice=(), lost_tie_break=False)
