"""The time limit: what one run of the clock covers, and what happens when it runs out."""

from typing import NamedTuple

from scorekeeper.engine import order, turns
from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import cards_are_full
from scorekeeper.errors import IllegalError, illegal
from scorekeeper.reasons import Reason

DEFAULT_SECONDS = 45.0
LONGEST_SECONDS = 3600


def is_allowed_length(seconds: float) -> bool:
    return 0 < seconds <= LONGEST_SECONDS


class Period(NamedTuple):
    """What one run of the clock covers: a round or, where players take turns, one turn of it."""

    round: int
    player: int | None
    """Whose turn, by their `arrival`, so that a change of seats does not pass the clock on."""


class PeriodOverError(IllegalError):
    """The clock outlasted the round or turn that it was started for."""


def current_period(game: Game) -> Period | None:
    """The round or turn that is being played; None once every box is filled."""
    if cards_are_full(game):
        return None
    if game.rules.order == "any":
        return Period(order.current_round(game), None)
    return Period(order.current_round(game), game.players[order.who_is_up(game)].arrival)


def period_to_time(game: Game) -> Period:
    """The period that a clock started now would cover. Raises if there is nobody to hurry."""
    order.require_open_boxes(game)
    period = current_period(game)
    if period is None or not short_of_time(game):
        late = [player.name for player in game.players if player.out_of_time]
        raise illegal("time_already_up", players=late)
    return period


def is_running(game: Game, period: Period) -> bool:
    """Whether a clock started for that period still has anyone to hurry."""
    return period == current_period(game) and bool(short_of_time(game))


def require_running(game: Game, period: Period) -> None:
    if is_running(game, period):
        return
    if period.player is None:
        raise PeriodOverError(Reason("round_ended_in_time", round=period.round))
    raise PeriodOverError(Reason("turn_ended_in_time"))


def time_up_sparing(game: Game, arrivals: frozenset[int]) -> TimeUp:
    """The entry that calls time for all but those players."""
    spared = (seat for seat in short_of_time(game) if game.players[seat].arrival in arrivals)
    return TimeUp(tuple(spared))


def time_up(game: Game, spared: tuple[int, ...]) -> Game:
    period_to_time(game)
    if not all(seat < len(game.players) for seat in spared):
        raise illegal("no_seat_to_spare")
    seats = [seat for seat in short_of_time(game) if seat not in spared]
    if not seats:
        raise illegal("everyone_spared")
    for seat in seats:
        player = game.players[seat]
        if player.throws:
            game = turns.place(game, seat, player.throws)
        else:
            game = game.with_player(seat, player._replace(out_of_time=True))
    return game


def short_of_time(game: Game) -> list[int]:
    """The seats that a clock would hurry now."""
    if cards_are_full(game):
        return []
    seats = order.still_to_score(game) if game.rules.order == "any" else [order.who_is_up(game)]
    return [seat for seat in seats if not game.players[seat].out_of_time]
