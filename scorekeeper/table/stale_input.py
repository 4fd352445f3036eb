"""Noticing that the game moved on while an entry was being made."""

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.time_limit import current_period
from scorekeeper.errors import IllegalError, YachtError
from scorekeeper.notation.lines import VerbLine, names_nobody, read_line
from scorekeeper.reasons import Reason


class StaleInputError(IllegalError):
    """The line would land on another turn than the one that it was begun for."""


def require_same_target(entry: str | VerbLine | Entry, seen: Game, game: Game) -> None:
    """Refuse an entry that would act on something else now than in the game as it was seen."""
    meant, found = _target(entry, seen), _target(entry, game)
    if meant == found:
        return
    # A line that made no sense at its first key may simply have been ahead of the game.
    if meant is None and isinstance(entry, str | VerbLine) and not names_nobody(entry, game):
        return
    raise StaleInputError(Reason("game_moved_on"))


def _target(entry: str | VerbLine | Entry, game: Game) -> object:
    """What the entry would act on in that game; None if it makes no sense there."""
    try:
        return _acted_on(
            read_line(entry, game) if isinstance(entry, str | VerbLine) else entry, game
        )
    except (YachtError, IndexError):  # it may be for a seat that the game does not have
        return None


def _acted_on(entry: Entry, game: Game) -> object:
    players = game.players
    match entry:
        case events.Scored(seat, throw=None, points=None):  # it scores the last throw
            return players[seat].arrival, len(players[seat].turns), players[seat].throws[-1:]
        case events.Kept(seat):
            return players[seat].arrival, len(players[seat].turns), players[seat].throws
        case events.Threw(seat, throw) if throw.kept:  # its line may give only the new dice
            return players[seat].arrival, len(players[seat].turns), players[seat].throws, throw
        case events.Called(seat) | events.Threw(seat) | events.Scored(seat) | events.Placed(seat):
            return players[seat].arrival, len(players[seat].turns)
        case events.TieBreak(dice):
            return [(players[seat].arrival, players[seat].tie_break_dice) for seat, _ in dice]
        case events.TakenBack(seat) | events.FixedThrow(seat) | events.FixedCall(seat):
            player = players[seat]
            turn = player.call, player.throws, player.keeps, player.out_of_time
            return player.arrival, player.turns, turn
        case events.Fixed(seat, box, owner=owner):
            taker = None if owner is None else players[owner].arrival
            return players[seat].arrival, players[seat].filled.get(box), taker
        case events.Left(seat) | events.Renamed(seat) | events.FixedBonus(seat):
            return players[seat].arrival
        case events.Reseated(seats):
            return [players[seat].arrival for seat in seats]
        case events.Joined(name):
            holder = seat_of(game, name)
            return name if holder is None else players[holder].arrival
        case events.TimeUp():
            return [current_period(game)]
        case Travel():
            return game
