"""Results: finished games of which only the totals are known."""

from scorekeeper.engine import events
from scorekeeper.engine.game import Game, Player, total
from scorekeeper.engine.limits import least_to_come, most_to_come
from scorekeeper.engine.seats import seat_of
from scorekeeper.errors import illegal

_NEEDS_NO_BOXES = events.FixedTotal | events.TieBreak | events.Left | events.Renamed


def with_total(game: Game, seat: int, points: int) -> Game:
    """Give a player their total, if it lies between the least and the most that a card can pay."""
    player, rules = game.players[seat], game.rules
    blank = Player(player.name, player.card, player.id)
    least = total(blank, rules) + least_to_come(blank, rules)
    most = total(blank, rules) + most_to_come(blank, rules)
    if not least <= points <= most:
        raise illegal(
            "impossible_total",
            player=player.name,
            points=points,
            rules=rules.short_label,
            least=least,
            most=most,
        )
    return game.with_player(seat, player._replace(stated_total=points))


def fix_total(game: Game, seat: int, points: int) -> Game:
    if not game.is_result:
        raise illegal("total_is_from_boxes", player=game.players[seat].name)
    return with_total(game, seat, points)


def require_totals_for_all_or_none(game: Game) -> None:
    lacking = [player.name for player in game.players if player.stated_total is None]
    if 0 < len(lacking) < len(game.players):
        raise illegal("totals_for_some", players=lacking)


def require_no_boxes_needed(game: Game, event: events.Event) -> None:
    """Refuse an entry that a result cannot take. A newcomer would have no total."""
    is_a_return = isinstance(event, events.Joined) and seat_of(game, event.name) is not None
    if not (is_a_return or isinstance(event, _NEEDS_NO_BOXES)):
        raise illegal("only_totals")
