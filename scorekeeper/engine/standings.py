"""Places, who is tied for first, and the end of the game."""

from typing import Literal, NamedTuple

from scorekeeper.engine.game import Game, Player, total

Status = Literal["playing", "tiebreak", "finished"]


class Standing(NamedTuple):
    seat: int
    player: Player
    place: int | None
    """None for a player who left."""
    total: int


def play_is_over(game: Game) -> bool:
    """Whether no turn is left to play. A tie-break may still be owed."""
    return all(game.has_played_out(player) or player.left for player in game.players)


def tied_for_first(game: Game) -> list[int]:
    """The seats with the highest total, once play is over."""
    if not play_is_over(game):
        return []
    totals = {seat: total(game.players[seat], game.rules) for seat in game.seated}
    best = max(totals.values())
    return [seat for seat, points in totals.items() if points == best]


def contenders(game: Game) -> list[int]:
    """The seats tied for first that can still win."""
    return [seat for seat in tied_for_first(game) if not game.players[seat].lost_tie_break]


def owing_a_die(game: Game) -> list[int]:
    thrown = {seat: len(game.players[seat].tie_break_dice) for seat in contenders(game)}
    if not game.rules.tie_break or len(thrown) < 2:
        return []
    fewest = min(thrown.values())
    return [seat for seat, count in thrown.items() if count == fewest]


def status(game: Game) -> Status:
    if not play_is_over(game):
        return "playing"
    return "tiebreak" if owing_a_die(game) else "finished"


def winners(game: Game) -> list[int]:
    return [] if owing_a_die(game) else contenders(game)


def standings(game: Game) -> list[Standing]:
    """Everyone by place, then seat, with those who left last."""
    totals = [total(player, game.rules) for player in game.players]
    seated = game.seated

    def place(seat: int) -> int | None:
        if game.players[seat].left:
            return None
        if game.players[seat].lost_tie_break:
            return 2
        return 1 + sum(totals[other] > totals[seat] for other in seated)

    rows = [Standing(s, player, place(s), totals[s]) for s, player in enumerate(game.players)]
    return sorted(rows, key=lambda row: (row.place is None, row.place or 0, row.seat))
