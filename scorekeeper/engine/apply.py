"""The one way a game changes: `apply` checks an entry and gives the next game."""

from scorekeeper.engine import events, fixes, order, seats, turns
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import cards_are_full, owing_a_die, tied_for_first
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed


def apply(game: Game, event: events.Event) -> Game:
    match event:
        case events.Threw():
            return turns.throw(game, event.seat, event.throw)
        case events.Scored():
            return turns.score(game, event.seat, event.throw, event.category)
        case events.Called():
            return turns.call(game, event.seat, event.category)
        case events.TimeUp():
            return turns.time_up(game)
        case events.TieBreak():
            for seat, die in event.dice:
                game = _throw_tie_break_die(game, seat, die)
            return game
        case events.Fixed():
            return _settle_tie(game, fixes.fix(game, event))
        case events.Joined():
            return _settle_tie(game, seats.join(game, event.name))
        case events.Left():
            return _settle_tie(game, seats.leave(game, event.seat))
        case events.Renamed():
            return seats.rename(game, event.seat, event.name)


def _throw_tie_break_die(game: Game, seat: int, die: int) -> Game:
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
    return game.with_player(seat, player._replace(tiebreak=(*player.tiebreak, die)))


def _settle_tie(before: Game, after: Game) -> Game:
    """Set the tie-break dice aside when a change alters who is tied for first."""
    if tied_for_first(before) == tied_for_first(after):
        return after
    return after._replace(players=tuple(player._replace(tiebreak=()) for player in after.players))
