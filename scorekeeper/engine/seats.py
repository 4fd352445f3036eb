"""Who is at the table: starting a game, joining, leaving, renaming and reseating."""

import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

from scorekeeper.engine import order
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import MOST_PLAYERS
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed

_APOSTROPHES = str.maketrans("’‘ʼ´`“”", "'''''\"\"")


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, Unicode form or apostrophe."""
    plain = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES))
    return unicodedata.normalize("NFKD", plain.casefold())


def seat_of(game: Game, name: str) -> int | None:
    key = name_key(name)
    return next((s for s, player in enumerate(game.players) if name_key(player.name) == key), None)


def new_game(rules: Rules, names: Sequence[str], away: Collection[int] = ()) -> Game:
    """A game before its first entry. Those `away` have left already, as on some sheets."""
    if not names:
        raise IllegalError("A game needs at least one player, such as Ann.")
    game = Game(rules)
    for seat, name in enumerate(names):
        if (holder := seat_of(game, name)) is not None:
            raise _taken(game.players[holder])
        game = _take_seat(game, name, has_left=seat in away)
    if not game.seated:
        raise IllegalError("Everyone is marked as having left, and a game needs one who stayed.")
    return game


def join(game: Game, name: str) -> Game:
    order.require_unfinished(game)
    return _take_seat(game, name)


def leave(game: Game, seat: int) -> Game:
    order.require_unfinished(game)
    order.require_present(game, seat)
    player = game.players[seat]
    if game.seated == [seat]:
        raise IllegalError(
            f"{player.name} is the last player and cannot leave; the game is saved, so just stop."
        )
    return game.with_player(seat, player._replace(left=True))


def rename(game: Game, seat: int, name: str) -> Game:
    holder = seat_of(game, name)
    if holder is not None and holder != seat:
        raise _taken(game.players[holder])
    return game.with_player(seat, game.players[seat]._replace(name=name))


def reseat(game: Game, seats: Sequence[int]) -> Game:
    """Change the order of play. Leavers who are not among the seats go to the end."""
    order.require_unfinished(game)
    for seat in seats:
        if seats.count(seat) > 1:
            raise IllegalError(f"{game.players[seat].name} is named twice; name each player once.")
    missing = [seat for seat in game.seated if seat not in seats]
    if missing:
        raise IllegalError(
            f"That leaves out {listed(game.names_of(missing))}; name everyone, in the new order."
        )
    new_order = [*seats, *(seat for seat in range(len(game.players)) if seat not in seats)]
    players = tuple(game.players[seat] for seat in new_order)
    return Game(game.rules, players, tuple(new_order.index(seat) for seat in game.touched))


def _take_seat(game: Game, name: str, has_left: bool = False) -> Game:
    seat = seat_of(game, name)
    if seat is not None and not game.players[seat].left:
        raise _taken(game.players[seat])
    if seat is None and len(game.players) == MOST_PLAYERS:
        raise IllegalError(
            f"A game holds at most {MOST_PLAYERS} players, so {name} needs another table."
        )
    if len(game.seated) == game.rules.max_players and not has_left:
        raise IllegalError(
            f"The table is full at {game.rules.max_players} under the {game.rules.short_label} "
            f"rules, so there is no seat for {name}; a new game can raise max_players."
        )
    if seat is None:
        arrival = len(game.players)
        return game.with_player(arrival, Player(name, game.rules.card, arrival, left=has_left))
    return game.with_player(seat, game.players[seat]._replace(left=False))


def _taken(player: Player) -> IllegalError:
    return IllegalError(f"{player.name} is already in this game; give each player their own name.")
