"""Places, the tie-break and the end of the game."""

from typing import Literal, NamedTuple

from scorekeeper.engine.game import Game, Player, total

Status = Literal["playing", "tiebreak", "finished"]


class Standing(NamedTuple):
    seat: int
    player: Player
    place: int | None
    """None for a player who left."""
    total: int


def cards_are_full(game: Game) -> bool:
    return all(player.done or player.left for player in game.players)


def tied_for_first(game: Game) -> list[int]:
    """The seats with the highest total, once every card is full."""
    if not cards_are_full(game):
        return []
    totals = {seat: total(game.players[seat], game.rules) for seat in game.seated}
    best = max(totals.values())
    return [seat for seat, points in totals.items() if points == best]


def _tie_break(game: Game) -> tuple[list[int], list[int]]:
    """Who can still win, and which of them owe a die."""
    seats = tied_for_first(game)
    throw = 0
    while game.rules.tie_break and len(seats) > 1:
        owing = [seat for seat in seats if len(game.players[seat].tiebreak) <= throw]
        if owing:
            return seats, owing
        dice = {seat: game.players[seat].tiebreak[throw] for seat in seats}
        highest = max(dice.values())
        seats = [seat for seat in seats if dice[seat] == highest]
        throw += 1
    return seats, []


def owing_a_die(game: Game) -> list[int]:
    return _tie_break(game)[1]


def status(game: Game) -> Status:
    if not cards_are_full(game):
        return "playing"
    return "tiebreak" if owing_a_die(game) else "finished"


def winners(game: Game) -> list[int]:
    contenders, owing = _tie_break(game)
    return [] if owing else contenders


def standings(game: Game) -> list[Standing]:
    """Everyone by place, then seat, with those who left last."""
    totals = [total(player, game.rules) for player in game.players]
    seated = game.seated
    lost_tie_break = set(tied_for_first(game)) - set(_tie_break(game)[0])

    def place(seat: int) -> int | None:
        if game.players[seat].left:
            return None
        if seat in lost_tie_break:
            return 2
        return 1 + sum(totals[other] > totals[seat] for other in seated)

    rows = [Standing(s, player, place(s), totals[s]) for s, player in enumerate(game.players)]
    return sorted(rows, key=lambda row: (row.place is None, row.place or 0, row.seat))
