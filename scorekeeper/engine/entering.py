"""Making a log for a game of which a file gives only the cards as they ended."""

from contextlib import suppress

from scorekeeper.engine import tie_break
from scorekeeper.engine.copied import copied_card, require_cards_that_agree, with_copied_card
from scorekeeper.engine.game import Game, Player, yacht_bonus
from scorekeeper.engine.log import Log
from scorekeeper.engine.other_rules import from_the_cards
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.standings import tied_for_first, winners
from scorekeeper.errors import IllegalError, illegal


def log_of(game: Game) -> Log:
    """The game with its turns entered round by round, and then its tie-break.

    That may end otherwise than the game did, as when a player left during the tie-break. Then the
    log has no entries, and starts from copied cards that hold the leavers and the tie-break dice.
    """
    with suppress(IllegalError):
        log = from_the_cards(game, game.rules)
        if all(map(_ends_alike, game.players, log.game.players)):
            return log
    return _copied(game)


def _ends_alike(written: Player, entered: Player) -> bool:
    has_same_points = [it.points for it in written.turns] == [it.points for it in entered.turns]
    has_same_dice = written.tie_break_dice == entered.tie_break_dice
    is_wrongly_in = written.lost_tie_break and not entered.lost_tie_break
    return has_same_points and has_same_dice and written.left == entered.left and not is_wrongly_in


def _copied(game: Game) -> Log:
    away = [seat for seat, player in enumerate(game.players) if player.left]
    start = new_game(game.rules, game.names, away)._replace(ended_after=game.ended_after)
    for seat, player in enumerate(game.players):
        card = copied_card(player)._replace(yacht_bonus=yacht_bonus(played_alone(game, player)))
        start = with_copied_card(start, seat, card)
    _require_a_tie_for_the_dice(start)
    start = tie_break.with_losers_marked(start)
    require_cards_that_agree(start)
    if not game.ended_after:
        return Log(start)
    log = from_the_cards(start, game.rules)  # an early end is an entry, which the dice must follow
    if winners(log.game) != winners(start):
        raise illegal("tie_break_not_entered")
    return log


def played_alone(game: Game, player: Player) -> Player:
    """A card with its turns scored by the game's rules. Raises if dice pay other points."""
    alone = Game(game.rules, (player._replace(left=False),))
    (entered,) = from_the_cards(alone, game.rules).game.players
    for written, turn in zip(player.turns, entered.turns, strict=True):
        if written.points != turn.points:
            raise illegal(
                "dice_pay_otherwise",
                player=player.name,
                dice=turn.dice,
                pays=turn.points,
                box=turn.box,
                rules=game.rules.short_label,
                points=written.points,
            )
    return entered


def _require_a_tie_for_the_dice(game: Game) -> None:
    """Refuse tie-break dice that nothing called for. A player who left may have been in the tie."""
    threw = {seat for seat, player in enumerate(game.players) if player.tie_break_dice}
    if threw and not game.rules.tie_break:
        raise illegal("rules_without_tie_break", rules=game.rules.short_label)
    tied, has_leavers = tied_for_first(game), len(game.seated) < len(game.players)
    if threw and not has_leavers and (len(tied) < 2 or not threw.issubset(tied)):
        raise illegal("dice_without_a_tie")
