"""The parts of a turn: the call, the throws, the box, and time running out."""

from scorekeeper.engine import order
from scorekeeper.engine.categories import ROUNDS, Category
from scorekeeper.engine.dice import THROWS_PER_TURN, Throw, contains, spaced
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import best_paying, points
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed


def call(game: Game, seat: int, category: Category) -> Game:
    player = game.players[seat]
    require_calls(game.rules)
    order.require_turn(game, seat)
    require_callable(game.rules, player.name, len(player.turns))
    if player.call:
        raise IllegalError(
            f"{player.name} has already called {player.call.label}, and a turn has one call; "
            "undo takes it back."
        )
    if player.throws:
        raise IllegalError(
            f"{player.name} has already thrown, and a call comes before the first throw; "
            "score this turn uncalled."
        )
    if player.out_of_time:
        raise IllegalError(f"Time is up, so {player.name} cannot call; enter the dice as they lie.")
    _require_open(player, category)
    return _touch(game, seat, player._replace(call=category))


def may_call(rules: Rules, boxes_filled: int) -> bool:
    return rules.calls and boxes_filled < ROUNDS - 1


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
        return _place(game, seat, throws)
    return _touch(game, seat, player._replace(throws=throws))


def score(game: Game, seat: int, thrown: Throw | None, category: Category | None) -> Game:
    order.require_turn(game, seat)
    player = game.players[seat]
    throws = player.throws
    if thrown and not _repeats_last(throws, thrown):
        throws = with_throw(player.name, throws, thrown)
    if not throws:
        box = category or player.call or player.open_boxes[0]
        raise IllegalError(
            f"{player.name} has no dice to score; give them too, as in {player.name} 44441 {box}."
        )
    if player.out_of_time:
        return _place(game, seat, throws)
    category = category or player.call
    if category is None:
        raise IllegalError(f"{player.name} made no call, so name a box: {_open_list(player)}.")
    if player.call and category != player.call:
        called = player.call.label
        raise IllegalError(f"{player.name} called {called}, so these dice go in {called}.")
    _require_open(player, category)
    return _fill(game, seat, throws, category, timed_out=False)


def short_of_time(game: Game) -> list[int]:
    """The seats that calling time now would affect."""
    one_at_a_time = game.rules.order == "seats"
    seats = [order.who_is_up(game)] if one_at_a_time else order.still_to_score(game)
    return [seat for seat in seats if not game.players[seat].out_of_time]


def require_time_left(game: Game) -> None:
    order.require_open_boxes(game)
    if not short_of_time(game):
        late = listed(player.name for player in game.players if player.out_of_time)
        raise IllegalError(f"Time is already up; enter the dice as they lie for {late}.")


def time_up(game: Game) -> Game:
    require_time_left(game)
    for seat in short_of_time(game):
        player = game.players[seat]
        if player.throws:
            game = _place(game, seat, player.throws)
        else:
            game = game.with_player(seat, player._replace(out_of_time=True))
    return game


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
    if thrown.kept and not contains(throws[-1].dice, thrown.kept):
        raise IllegalError(
            f"{name} cannot keep {spaced(thrown.kept)}: "
            f"the kept dice must be among {spaced(throws[-1].dice)}."
        )
    return (*throws, thrown)


def _repeats_last(throws: tuple[Throw, ...], thrown: Throw) -> bool:
    """Whether dice given with a box only restate the last throw.

    A new keep says that dice were thrown, even if they fell the same way again.
    """
    if not throws or thrown.dice != throws[-1].dice:
        return False
    return thrown.kept in (None, throws[-1].kept) or len(throws) == THROWS_PER_TURN


def _open_list(player: Player) -> str:
    return listed((box.label for box in player.open_boxes), "or")


def _require_open(player: Player, category: Category) -> None:
    if category in player.boxes:
        raise IllegalError(
            f"{player.name} has already filled {category.label}; choose {_open_list(player)}."
        )


def _touch(game: Game, seat: int, player: Player) -> Game:
    touched = (*[other for other in game.touched if other != seat], seat)
    return Game(game.rules, game.with_player(seat, player).players, touched)


def _place(game: Game, seat: int, throws: tuple[Throw, ...]) -> Game:
    """Score dice for a player whose time is up."""
    player = game.players[seat]
    category = player.call or best_paying(throws[-1].dice, player.open_boxes, game.rules)
    return _fill(game, seat, throws, category, timed_out=True)


def _fill(
    game: Game, seat: int, throws: tuple[Throw, ...], category: Category, timed_out: bool
) -> Game:
    player = game.players[seat]
    called = player.call is not None
    paid = points(throws[-1].dice, category, game.rules, called)
    turn = Turn(category, throws, called, paid, timed_out, throw_by_throw=bool(player.throws))
    players = game.with_player(seat, Player(player.name, (*player.turns, turn))).players
    return Game(game.rules, players, tuple(other for other in game.touched if other != seat))
