"""A game as plain data: the standings that scripts read, and the card stored in a save."""

from typing import NotRequired, TypedDict

from scorekeeper.engine.game import Game, bonus, yacht_bonus
from scorekeeper.engine.order import current_round, waiting
from scorekeeper.engine.standings import Standing, standings, status, winners


class BoxSummary(TypedDict):
    dice: list[int]
    called: bool
    points: int


class PlayerSummary(TypedDict):
    name: str
    place: int | None
    total: int
    bonus: int
    yacht_bonus: int
    left: bool
    call: str | None
    throws: list[list[int]]
    kept: list[int] | None
    tiebreak: list[int]
    boxes: dict[str, BoxSummary]


class Summary(TypedDict):
    game: int | None
    rules: str
    status: str
    round: int
    waiting: list[str]
    winners: list[str]
    players: list[PlayerSummary]
    totals_only: NotRequired[bool]
    ended_after: NotRequired[int]


def summarise(game: Game, number: int | None = None) -> Summary:
    summary: Summary = {
        "game": number,
        "rules": game.rules.label,
        "status": status(game),
        "round": current_round(game),
        "waiting": game.names_of(waiting(game)),
        "winners": game.names_of(winners(game)),
        "players": [_summarise_player(row, game) for row in standings(game)],
    }
    if game.is_result:
        summary["totals_only"] = True
    if game.ended_after:
        summary["ended_after"] = game.ended_after
    return summary


def _summarise_player(row: Standing, game: Game) -> PlayerSummary:
    player = row.player
    return {
        "name": player.name,
        "place": row.place,
        "total": row.total,
        "bonus": bonus(player, game.rules),
        "yacht_bonus": yacht_bonus(player),
        "left": player.left,
        "call": player.call.key if player.call else None,
        "throws": [list(throw.dice) for throw in player.throws],
        "kept": None if player.kept is None else list(player.kept),
        "tiebreak": list(player.tie_break_dice),
        "boxes": {
            turn.box.key: {
                "dice": list(turn.dice or ()),
                "called": turn.called,
                "points": turn.points,
            }
            for turn in player.turns
        },
    }
