"""Noticing that the game moved on while an entry was being made, at the prompt or on a phone."""

import hashlib

from scorekeeper.engine import events
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.time_limit import current_period
from scorekeeper.errors import IllegalError, YachtError
from scorekeeper.notation.lines import VerbLine, names_nobody, read_line
from scorekeeper.reasons import Reason


class StaleInputError(IllegalError):
    """The entry would land on another turn than the one that it was begun for."""


def digest(*values: object) -> str:
    """A short token that stands for those values."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:12]


def revision_for(entry: Entry, game: Game) -> str:
    """A token for what the entry would act on. A phone sends it in place of the game it saw."""
    return digest(game.rules.label, _acted_on(entry, game))


def turn_revision(game: Game, seat: int) -> str:
    """The revision for any call, throw, box or tie-break die of that seat."""
    return revision_for(events.Scored(seat), game)


def require_revision(entry: Entry, revision: str, game: Game) -> None:
    if revision != revision_for(entry, game):
        raise StaleInputError(Reason("game_moved_on"))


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


def _turn_of(player: Player) -> object:
    """Which turn the player is at, and what is on record of it.

    Time running out is left out, since dice that are being entered still stand after it.
    """
    on_record = player.call, player.throws, player.keeps, player.tie_break_dice
    return player.id, len(player.turns), on_record


def _acted_on(entry: Entry, game: Game) -> object:
    players = game.players
    if isinstance(entry, events.TurnEvent | events.FixedThrow | events.FixedCall):
        return [_turn_of(players[entry.seat])]
    match entry:
        case events.TieBreak(dice):
            return [_turn_of(players[seat]) for seat, _ in dice]
        case events.TakenBack(seat):
            return _turn_of(players[seat]), players[seat].turns, players[seat].out_of_time
        case events.Fixed(seat, owner=owner):
            taker = None if owner is None else players[owner].id
            return players[seat].id, players[seat].turns, taker
        case events.Left(seat) | events.Renamed(seat) | events.FixedBonus(seat):
            return players[seat].id
        case events.FixedTotal(seat):
            return players[seat].id
        case events.Reseated(seats):
            return [players[seat].id for seat in seats]
        case events.Joined(name):
            holder = seat_of(game, name)
            return name if holder is None else players[holder].id
        case events.TimeUp():
            return [current_period(game)]
        case Travel() | events.Ended() | events.PlayedOn():
            return game.players
