"""The one way a game changes: `apply` checks an entry and gives the next game."""

from scorekeeper.engine import (
    copied,
    ending,
    events,
    fixes,
    results,
    seats,
    tie_break,
    time_limit,
    turns,
)
from scorekeeper.engine.game import Game
from scorekeeper.errors import IllegalError


def apply(game: Game, event: events.Event) -> Game:
    if game.is_result:
        results.require_no_boxes_needed(game, event)
    after = _next_game(game, event)
    if after.ended_after:
        ending.require_within_the_end(after)
    return after


def _next_game(game: Game, event: events.Event) -> Game:
    match event:
        case events.Threw():
            return turns.throw(game, event.seat, event.throw)
        case events.Kept():
            return turns.keep(game, event)
        case events.Scored():
            return turns.score(game, event)
        case events.Called():
            return turns.call(game, event.seat, event.box)
        case events.Placed():
            return turns.place_as_they_lie(game, event)
        case events.TimeUp():
            return time_limit.time_up(game, event.spared)
        case events.Ended():
            return ending.end(game)
        case events.PlayedOn():
            return ending.play_on(game)
        case events.TieBreak():
            for seat, die in event.dice:
                game = tie_break.throw_die(game, seat, die)
            return game
        case events.Fixed():
            return tie_break.set_aside_if_outdated(game, fixes.fix(game, event))
        case events.FixedBonus():
            fixed = copied.fix_bonus(game, event.seat, event.points)
            return tie_break.set_aside_if_outdated(game, fixed)
        case events.FixedTotal():
            fixed = results.fix_total(game, event.seat, event.points)
            return tie_break.set_aside_if_outdated(game, fixed)
        case events.FixedThrow():
            return fixes.fix_throw(game, event.seat, event.throw)
        case events.FixedCall():
            return fixes.fix_call(game, event.seat, event.box)
        case events.TakenBack():
            return tie_break.set_aside_if_outdated(game, fixes.take_back(game, event.seat))
        case events.Joined(restarts_tie_break=True):
            return tie_break.set_aside_if_outdated(game, seats.join(game, event.name))
        case events.Left(restarts_tie_break=True):
            return tie_break.set_aside_if_outdated(game, seats.leave(game, event.seat))
        case events.Joined():
            return tie_break.after_joining(game, seats.join(game, event.name))
        case events.Left():
            return tie_break.after_leaving(seats.leave(game, event.seat))
        case events.Renamed():
            return seats.rename(game, event.seat, event.name)
        case events.Reseated():
            return seats.reseat(game, event.seats)


def outcome_of(game: Game, event: events.Event) -> Game | None:
    """The next game, or None if the rules refuse the entry."""
    try:
        return apply(game, event)
    except IllegalError:
        return None


def is_legal(game: Game, event: events.Event) -> bool:
    return outcome_of(game, event) is not None
