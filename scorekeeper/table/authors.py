"""Who makes an entry, and what they may enter."""

from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Device, Entry, Log, Travel
from scorekeeper.reasons import Reason


class Author(NamedTuple):
    """Who makes an entry."""

    name: str
    players: frozenset[str] | None = None
    """The ids of those whom they may enter for. None is everyone.

    Redoing, reseating, seating a newcomer, calling time and ending the game concern everyone.
    """
    passes_over: frozenset[str] = frozenset()
    """Those who enter their own turns. A line that names nobody goes to another, if it can."""
    device: Device = "laptop"


SCOREKEEPER = Author("The scorekeeper")


def why_forbidden(entry: Entry, author: Author, log: Log) -> Reason | None:
    if author.players is None:
        return None
    if entry == Travel("undo") and log.position:
        entry = log.steps[-1].event
    for seat in seats_concerned(entry, log.game):
        player = log.game.players[seat]
        if player.id not in author.players:
            return Reason("concerns_another", author=author.name, player=player.name)
    return None


def seats_concerned(entry: Entry, game: Game) -> list[int]:
    match entry:
        case Travel() | events.Reseated() | events.Joined() | events.TimeUp():
            return list(range(len(game.players)))
        case events.Ended() | events.PlayedOn():
            return list(range(len(game.players)))
        case events.TieBreak(dice):
            return [seat for seat, _ in dice]
        case events.Fixed(seat, owner=int(owner)):
            return [seat, owner]
        case _:
            return [entry.seat]
