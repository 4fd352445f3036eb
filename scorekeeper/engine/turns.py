"""The parts of a turn: the call, the throws and the box."""

from scorekeeper.engine import order
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN, Throw, spaced
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import best_paying, points
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed


def call(game: Game, seat: int, box: Box) -> Game:
    player = game.players[seat]
    require_calls(game.rules)
    order.require_turn(game, seat)
    require_callable(game.rules, player.name, len(player.turns))
    if player.call:
        raise IllegalError(
            f"{player.name} has already called {player.call.name}, and a turn has one call; "
            "undo takes it back."
        )
    if player.throws:
        raise IllegalError(
            f"{player.name} has already thrown, and a call comes before the first throw; "
            "score this turn uncalled."
        )
    if player.out_of_time:
        raise IllegalError(f"Time is up, so {player.name} cannot call; enter the dice as they lie.")
    _require_open(player, box)
    return _touch(game, seat, player._replace(call=box))


def may_call(rules: Rules, boxes_filled: int) -> bool:
    return rules.calls and boxes_filled < rules.rounds - 1


def require_calls(rules: Rules) -> None:
    if not rules.calls:
        raise IllegalError(
            f"The {rules.short_label} rules have no calls; enter the dice and a box."
        )


def require_callable(rules: Rules, name: str, boxes_filled: int) -> None:
    require_calls(rules)
    if not may_call(rules, boxes_filled):
        raise IllegalError(f"{name}'s last open box cannot be called; score that turn uncalled.")


def throw(game: Game, seat: int, thrown: Throw) -> Game:
    order.require_turn(game, seat)
    player = game.players[seat]
    throws = with_throw(player.name, player.throws, thrown)
    if player.out_of_time:
        return place(game, seat, throws)
    return _touch(game, seat, player._replace(throws=throws))


def score(game: Game, seat: int, thrown: Throw | None, box: Box | None) -> Game:
    order.require_turn(game, seat)
    player = game.players[seat]
    throws = player.throws
    if thrown and not _repeats_last(throws, thrown):
        throws = with_throw(player.name, throws, thrown)
    if not throws:
        likely = box or player.call or player.open_boxes[0]
        raise IllegalError(
            f"{player.name} has no dice to score; give them too, "
            f"as in {player.name} 44441 {likely.key}."
        )
    if player.out_of_time:
        return place(game, seat, throws)
    box = box or player.call
    if box is None:
        raise IllegalError(f"{player.name} made no call, so name a box: {_open_list(player)}.")
    if player.call and box != player.call:
        called = player.call.name
        raise IllegalError(f"{player.name} called {called}, so these dice go in {called}.")
    _require_open(player, box)
    return _fill(game, seat, throws, box, timed_out=False)


def with_throw(name: str, throws: tuple[Throw, ...], thrown: Throw) -> tuple[Throw, ...]:
    if len(throws) == THROWS_PER_TURN:
        raise IllegalError(
            f"{name} has had all three throws; name a box for {spaced(throws[-1].dice)}, or undo."
        )
    if not throws:
        if thrown.kept:
            raise IllegalError(
                f"{name} has no earlier throw to keep dice from; enter all five without the +."
            )
        return (Throw(thrown.dice),)
    if thrown.kept and not throws[-1].dice.includes(thrown.kept):
        raise IllegalError(
            f"{name} cannot keep {spaced(thrown.kept)}: "
            f"the kept dice must be among {spaced(throws[-1].dice)}."
        )
    return (*throws, thrown)


def _repeats_last(throws: tuple[Throw, ...], thrown: Throw) -> bool:
    """Whether dice given with a box only restate the last throw.

    A new keep says that dice were thrown, even if they fell the same way again. After the third
    throw there can have been no other.
    """
    if not throws or thrown.dice != throws[-1].dice:
        return False
    return thrown.kept in (None, throws[-1].kept) or len(throws) == THROWS_PER_TURN


def _open_list(player: Player) -> str:
    return listed((box.name for box in player.open_boxes), "or")


def require_on_card(player: Player, box: Box) -> None:
    if box not in player.card:
        raise IllegalError(f"{box.name} is not on this card.")


def _require_open(player: Player, box: Box) -> None:
    require_on_card(player, box)
    if box in player.filled:
        raise IllegalError(
            f"{player.name} has already filled {box.name}; choose {_open_list(player)}."
        )


def _touch(game: Game, seat: int, player: Player) -> Game:
    touched = (*[other for other in game.touched if other != seat], seat)
    return Game(game.rules, game.with_player(seat, player).players, touched)


def place(game: Game, seat: int, throws: tuple[Throw, ...]) -> Game:
    """Score dice for a player whose time is up."""
    player = game.players[seat]
    box = player.call or best_paying(throws[-1].dice, player.open_boxes, game.rules)
    return _fill(game, seat, throws, box, timed_out=True)


def _fill(game: Game, seat: int, throws: tuple[Throw, ...], box: Box, timed_out: bool) -> Game:
    player = game.players[seat]
    called = player.call is not None
    paid = points(throws[-1].dice, box, game.rules, called)
    turn = Turn(box, throws, called, paid, timed_out, throw_by_throw=bool(player.throws))
    players = game.with_player(
        seat, Player(player.name, player.card, (*player.turns, turn))
    ).players
    return Game(game.rules, players, tuple(other for other in game.touched if other != seat))
