"""Names that are accepted as typed, but may not be what was meant."""

from scorekeeper.engine.events import Joined
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry
from scorekeeper.engine.seats import name_key, seat_of
from scorekeeper.notation.name_lists import may_be_two
from scorekeeper.notation.name_parts import may_be_part_of
from scorekeeper.phrases import closest, listed, quoted


def leavers_meant(entry: Entry, game: Game) -> list[str]:
    """For a newcomer: those who have left, and whose name this shortens, extends or mistypes."""
    if not isinstance(entry, Joined) or seat_of(game, entry.name) is not None:
        return []
    typed = name_key(entry.name)
    leavers = {name_key(player.name): player.name for player in game.players if player.left}
    return [
        name
        for key, name in leavers.items()
        if may_be_part_of(entry.name, name) or typed.startswith(key) or closest(typed, [key])
    ]


def doubt_about_entry(entry: Entry, game: Game) -> str:
    """A note on an entry that was made in that game; empty if there is no doubt."""
    if not isinstance(entry, Joined) or seat_of(game, entry.name) is not None:
        return ""
    if leavers := leavers_meant(entry, game):
        return (
            f"{quoted(entry.name)} is seated as a new player. If {listed(leavers, 'or')} is coming "
            f"back instead, undo this, and use the whole name: join {leavers[0]}."
        )
    if may_be_two(entry.name):
        return f"{quoted(entry.name)} is seated as one player. For two, undo this, and join each."
    return ""


def doubts_about_players(game: Game) -> list[str]:
    return [
        f"{quoted(name)} is seated as one player. For two, put a comma between them."
        for name in game.names
        if may_be_two(name)
    ]
