"""Who is at the table: starting a game, joining, leaving, renaming and reseating."""

import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

from scorekeeper.engine import order
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import MOST_PLAYERS
from scorekeeper.errors import IllegalError, illegal

_APOSTROPHES = str.maketrans("’‘ʼ´`“”", "'''''\"\"")


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, Unicode form or apostrophe."""
    plain = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES))
    return unicodedata.normalize("NFKD", plain.casefold())


def seat_of(game: Game, name: str) -> int | None:
    key = name_key(name)
    return next((s for s, player in enumerate(game.players) if name_key(player.name) == key), None)


def new_game(
    rules: Rules, names: Sequence[str], away: Collection[int] = (), ids: Sequence[str] = ()
) -> Game:
    """A game before its first entry. Those `away` have left already, as on some sheets.

    `ids` has one for each name, if the players have ids already.
    """
    if not names:
        raise illegal("no_players")
    game = Game(rules)
    for seat, name in enumerate(names):
        if (holder := seat_of(game, name)) is not None:
            raise _taken(game.players[holder])
        game = _take_seat(game, name, has_left=seat in away)
    if not game.seated:
        raise illegal("nobody_stayed")
    for seat, player_id in enumerate(ids):
        game = game.with_player(seat, game.players[seat]._replace(id=player_id))
    return game


def join(game: Game, name: str) -> Game:
    order.require_unfinished(game)
    return _take_seat(game, name)


def leave(game: Game, seat: int) -> Game:
    order.require_unfinished(game)
    order.require_present(game, seat)
    player = game.players[seat]
    if game.seated == [seat]:
        raise illegal("last_player", player=player.name)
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
            raise illegal("named_twice", player=game.players[seat].name)
    missing = [seat for seat in game.seated if seat not in seats]
    if missing:
        raise illegal("reseat_leaves_out", players=game.names_of(missing))
    new_order = [*seats, *(seat for seat in range(len(game.players)) if seat not in seats)]
    players = tuple(game.players[seat] for seat in new_order)
    return game._replace(players=players, touched=tuple(map(new_order.index, game.touched)))


def _take_seat(game: Game, name: str, has_left: bool = False) -> Game:
    seat = seat_of(game, name)
    if seat is not None and not game.players[seat].left:
        raise _taken(game.players[seat])
    if seat is None and len(game.players) == MOST_PLAYERS:
        raise illegal("too_many_players", most=MOST_PLAYERS, player=name)
    if len(game.seated) == game.rules.max_players and not has_left:
        raise illegal(
            "table_full", most=game.rules.max_players, rules=game.rules.short_label, player=name
        )
    if seat is None:
        newcomer = Player(name, game.rules.card, _new_id(game, name), left=has_left)
        return game.with_player(len(game.players), newcomer)
    return game.with_player(seat, game.players[seat]._replace(left=False))


def _new_id(game: Game, name: str) -> str:
    """A newcomer's id. It is made from the name, so nobody inherits it if the join is undone."""
    player_id = name_key(name)
    while game.seat_with(player_id) is not None:  # its first owner has been renamed
        player_id += "+"
    return player_id


def _taken(player: Player) -> IllegalError:
    return illegal("name_taken", player=player.name)
