"""The time limit: what one run of the clock covers, and what happens when it runs out."""

from typing import NamedTuple

from scorekeeper.engine import order, turns
from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import play_is_over
from scorekeeper.errors import IllegalError, illegal
from scorekeeper.reasons import Reason

DEFAULT_SECONDS = 45.0
LONGEST_SECONDS = 3600


def is_allowed_length(seconds: float) -> bool:
    return 0 < seconds <= LONGEST_SECONDS


class Period(NamedTuple):
    """What one run of the clock covers: one round's turn for each of some players.

    It does not depend on who is up, so a step back for one player, or a latecomer, leaves it be.
    """

    round: int
    players: tuple[str, ...]
    """The ids of all at the table when it began or, in seat order, of the one who was up."""


class PeriodOverError(IllegalError):
    """The table is no longer at the round or turn that the clock was started for."""


def period_of_turn(game: Game, seat: int) -> Period:
    """The period of the turn that this seat is playing, or will play next."""
    seats = game.seated if game.rules.order == "any" else [seat]
    ids = sorted(game.players[each].id for each in seats)
    return Period(len(game.players[seat].turns) + 1, tuple(ids))


def current_period(game: Game) -> Period | None:
    """The round or turn that the table is waiting for; None once play is over."""
    if play_is_over(game):
        return None
    is_any_order = game.rules.order == "any"
    seat = order.still_to_score(game)[0] if is_any_order else order.who_is_up(game)
    return period_of_turn(game, seat)


def period_to_time(game: Game) -> Period:
    """The period that a clock started now would cover. Raises if there is nobody to hurry."""
    order.require_open_boxes(game)
    period = current_period(game)
    if period is None or not short_of_time(game):
        late = [player.name for player in game.players if player.out_of_time]
        raise illegal("time_already_up", players=late)
    return period


def hurried_by(game: Game, period: Period) -> list[int]:
    """The seats that are at their turn of that period, and have not had time called on them."""
    return [
        seat
        for seat in _yet_to_finish(game, period)
        if len(game.players[seat].turns) + 1 == period.round
    ]


def is_over(game: Game, period: Period) -> bool:
    """Whether all of the period's players have had their turn in it."""
    return not _yet_to_finish(game, period)


def _yet_to_finish(game: Game, period: Period) -> list[int]:
    if period.round > game.last_round:
        return []
    return [
        seat
        for seat, player in enumerate(game.players)
        if player.id in period.players and not player.left
        if len(player.turns) + player.out_of_time < period.round
    ]


def is_running(game: Game, period: Period) -> bool:
    """Whether a clock started for that period has anyone to hurry now."""
    return bool(hurried_by(game, period))


def require_running(game: Game, period: Period) -> None:
    if is_running(game, period):
        return
    if game.rules.order == "any":
        raise PeriodOverError(Reason("round_ended_in_time", round=period.round))
    raise PeriodOverError(Reason("turn_ended_in_time"))


def time_up_for(game: Game, period: Period, spared: frozenset[str] = frozenset()) -> TimeUp:
    """The entry that calls time on the period's players, except those whose ids are `spared`."""
    hurried, behind = hurried_by(game, period), short_of_time(game)
    called = [seat for seat in hurried if game.players[seat].id not in spared]
    if any(seat in behind for seat in called):
        return TimeUp(tuple(seat for seat in behind if seat not in called))
    ahead = _playing_ahead(game)
    if called and not any(seat in ahead for seat in called):
        raise PeriodOverError(Reason("must_catch_up", players=game.names_of(order.waiting(game))))
    return TimeUp(tuple(seat for seat in (*behind, *ahead) if seat not in called))


def _playing_ahead(game: Game) -> list[int]:
    """The seats in mid-turn that are waiting for a latecomer, or for a turn to be entered again."""
    behind = short_of_time(game)
    return [
        seat
        for seat in game.seated
        if game.players[seat].mid_turn and not game.players[seat].out_of_time and seat not in behind
    ]


def time_up(game: Game, spared: tuple[int, ...]) -> Game:
    """Call time on those whom the table is waiting for or, if all are spared, on any ahead."""
    period_to_time(game)
    if not all(seat < len(game.players) for seat in spared):
        raise illegal("no_seat_to_spare")
    seats = [seat for seat in short_of_time(game) if seat not in spared]
    if not seats:
        seats = [seat for seat in _playing_ahead(game) if seat not in spared]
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
    """The seats that a clock started now would hurry."""
    if play_is_over(game):
        return []
    seats = order.still_to_score(game) if game.rules.order == "any" else [order.who_is_up(game)]
    return [seat for seat in seats if not game.players[seat].out_of_time]
