"""Whose turn it is."""

from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import owing_a_die, play_is_over, status
from scorekeeper.errors import illegal


def _fewest_boxes(game: Game) -> int:
    if game.is_result:
        return game.last_round
    return min([len(player.turns) for player in game.players if not player.left])


def current_round(game: Game) -> int:
    """The round of whoever is furthest behind, so a latecomer takes it back to 1."""
    return min(_fewest_boxes(game) + 1, game.last_round)


def still_to_score(game: Game) -> list[int]:
    """The seats that have not scored this round."""
    fewest = _fewest_boxes(game)
    if fewest == game.last_round:
        return []
    return [seat for seat in game.seated if len(game.players[seat].turns) == fewest]


def waiting(game: Game) -> list[int]:
    """The seats that may enter something now."""
    if play_is_over(game):
        return owing_a_die(game)
    begun = [seat for seat in game.seated if game.players[seat].mid_turn]
    if game.rules.order == "seats":
        return begun or still_to_score(game)[:1]
    return sorted({*begun, *still_to_score(game)})


def who_is_up(game: Game) -> int:
    """The seat that takes an entry which names nobody."""
    require_unfinished(game)
    seats = waiting(game)
    return next((seat for seat in reversed(game.touched) if seat in seats), seats[0])


def passing_over(game: Game, ids: frozenset[str]) -> Game:
    """The game with one of the other players up, if any of them may enter something now."""
    if not ids or (game.rules.order == "seats" and not play_is_over(game)):
        return game
    others = [seat for seat in waiting(game) if game.players[seat].id not in ids]
    touched = [seat for seat in game.touched if seat in others]
    if not others:
        return game
    return game._replace(touched=tuple(touched or others[:1]))


def require_unfinished(game: Game) -> None:
    if status(game) != "finished":
        return
    if game.is_result:
        raise illegal("only_totals")
    if game.ended_after:
        raise illegal("game_ended", round=game.ended_after)
    raise illegal("game_over")


def require_open_boxes(game: Game) -> None:
    if play_is_over(game):
        require_unfinished(game)
        owing = game.names_of(owing_a_die(game))
        raise illegal("only_tie_break_left", players=owing)


def require_present(game: Game, seat: int) -> None:
    player = game.players[seat]
    if player.left:
        raise illegal("has_left", player=player.name)


def require_turn(game: Game, seat: int) -> None:
    require_present(game, seat)
    player = game.players[seat]
    if player.mid_turn:
        return
    require_open_boxes(game)
    if seat in waiting(game):
        return
    if game.rules.order == "seats":
        up = game.players[who_is_up(game)].name
        raise illegal("not_their_turn", up=up, player=player.name)
    behind = game.names_of(still_to_score(game))
    raise illegal(
        "round_already_scored", player=player.name, round=current_round(game), behind=behind
    )
