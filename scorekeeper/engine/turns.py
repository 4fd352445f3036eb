"""The parts of a turn: the call, the throws, the keeps and the box."""

from scorekeeper.engine import jokers, order
from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Hand, Throw, spaced
from scorekeeper.engine.events import Kept, Placed, Scored
from scorekeeper.engine.game import Game, Keep, Player, Turn, pays_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import best_paying, with_call
from scorekeeper.engine.throws import (
    Result,
    Throws,
    by_dice,
    by_points,
    joker_objection,
    with_final_throw,
    with_keep,
    with_throw,
)
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed

_MOST_BOXES_LISTED = 3


def call(game: Game, seat: int, box: Box) -> Game:
    require_calls(game.rules)
    order.require_turn(game, seat)
    player = game.players[seat]
    _require_free_to_call(player, box, game.rules)
    return game.with_turn_of(seat, player._replace(call=box))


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


def _require_free_to_call(player: Player, box: Box, rules: Rules) -> None:
    require_callable(rules, player.name, len(player.turns))
    if player.call:
        raise IllegalError(
            f"{player.name} has already called {player.call.name}, and a turn has one call."
        )
    if player.throws:
        raise IllegalError(
            f"{player.name} has already thrown, and a call comes before the first throw."
        )
    if player.out_of_time:
        raise IllegalError(f"Time is up, so {player.name} cannot call; enter the dice as they lie.")
    require_open(player, box)


def throw(game: Game, seat: int, thrown: Throw) -> Game:
    order.require_turn(game, seat)
    player = game.players[seat]
    throws = with_throw(player.name, player.throws, with_keep(player, thrown))
    if player.out_of_time:
        return place(game, seat, throws)
    return game.with_turn_of(seat, player._replace(throws=throws))


def keep(game: Game, kept: Kept) -> Game:
    order.require_turn(game, kept.seat)
    if kept.throw:
        game = throw(game, kept.seat, kept.throw)
    player = game.players[kept.seat]
    if not player.throws:
        raise IllegalError(f"{player.name} has no throw to keep dice from; enter all five first.")
    last = player.throws[-1].dice
    if len(player.throws) == THROWS_PER_TURN:
        raise IllegalError(
            f"{player.name} has had all three throws, so there is nothing to keep dice for; "
            f"name a box for {spaced(last)}."
        )
    if not last.includes(kept.dice):
        raise IllegalError(
            f"{player.name} cannot keep {spaced(kept.dice)}: "
            f"the kept dice must be among {spaced(last)}."
        )
    if len(kept.dice) == HAND_SIZE:
        raise IllegalError(f"Keeping all five ends the turn; name a box for {spaced(last)}.")
    keeps = (*player.keeps, Keep(len(player.throws), kept.dice))
    return game.with_turn_of(kept.seat, player._replace(keeps=keeps))


def score(game: Game, scored: Scored) -> Game:
    order.require_turn(game, scored.seat)
    player, rules = game.players[scored.seat], game.rules
    if scored.called and scored.box not in (None, player.call):
        _require_free_to_call(player, scored.box, rules)
    called = scored.called or player.call is not None
    if scored.bonus:
        require_bonus_due(player, rules)
    if scored.points is not None:
        if player.throws and not called and _ends_on_last_throw(player, scored, rules):
            _require_joker_allows(player, player.throws[-1].dice, scored.box, rules)
        box = _chosen_box(player, scored.box, rules)
        result = by_points(
            player, player.throws, scored.points, box, rules, scored.bonus, scored.as_written
        )
        if not called and (objection := joker_objection(player, result, box, rules)):
            raise IllegalError(f"{player.name}'s {objection}.")
    else:
        throws = with_final_throw(player, scored.throw) if scored.throw else player.throws
        if not throws:
            raise _nothing_to_score(player, scored.box, rules)
        if scored.bonus:
            require_five_alike(throws[-1].dice)
        if player.out_of_time:
            return place(game, scored.seat, throws)
        if not called:
            _require_joker_allows(player, throws[-1].dice, scored.box, rules)
        box = _chosen_box(player, scored.box, rules)
        result = by_dice(player, throws, box, rules)
    return _fill(game, scored.seat, box, result, called, timed_out=player.out_of_time)


def require_rules_with_bonus(rules: Rules) -> None:
    if not rules.has_yacht_bonus:
        raise IllegalError(f"The {rules.short_label} rules have no {rules.yacht_name} bonus.")


def require_bonus_due(player: Player, rules: Rules) -> None:
    """Refuse a Yacht bonus that five alike would not earn in the player's next turn."""
    require_rules_with_bonus(rules)
    name = rules.yacht_name
    if not player.has_yacht:
        raise IllegalError(
            f"{player.name} has no points in {name} before this turn, so it earns no bonus."
        )


def require_five_alike(hand: Hand) -> None:
    if not is_five_alike(hand):
        raise IllegalError(f"{spaced(hand)} is not five alike, so it earns no bonus.")


def _ends_on_last_throw(player: Player, scored: Scored, rules: Rules) -> bool:
    """Whether points stand for the last throw on record, rather than for a further one."""
    if scored.box is None or len(player.throws) == THROWS_PER_TURN:
        return True
    return by_dice(player, player.throws, scored.box, rules).undoubled == scored.points


def _require_joker_allows(player: Player, hand: Hand, box: Box | None, rules: Rules) -> None:
    if not is_five_alike(hand):  # other turns must not wait for the open boxes to be listed
        return
    if objection := jokers.objection(hand, box, player.open_boxes, rules):
        raise IllegalError(f"{player.name}'s {objection}.")


def _nothing_to_score(player: Player, box: Box | None, rules: Rules) -> IllegalError:
    if box:
        _chosen_box(player, box, rules)  # a box that cannot take the turn is the first cause
    box = box or player.call
    what = f"the dice or the points for {box.name}" if box else "the dice or the points, and a box"
    return IllegalError(f"{player.name} has no dice on record; give {what}.")


def _chosen_box(player: Player, box: Box | None, rules: Rules) -> Box:
    if player.out_of_time and not player.call:
        raise IllegalError(
            f"Time is up, so {player.name} cannot choose a box; enter the dice as they lie."
        )
    box = box or player.call
    if box is None:
        raise IllegalError(f"{player.name} made no call, so name a box{_if_few_are_open(player)}.")
    if player.call and box != player.call:
        called = player.call.name
        raise IllegalError(f"{player.name} called {called}, so these dice go in {called}.")
    if box.is_yacht and rules.extra_yacht and player.has_yacht:
        raise IllegalError(
            f"{player.name} has already filled {box.name}. For the bonus of {rules.extra_yacht}, "
            "enter the five dice in another box."
        )
    require_open(player, box)
    return box


def _if_few_are_open(player: Player) -> str:
    """The open boxes after a colon, or nothing if the list would be long."""
    names = [box.name for box in player.open_boxes]
    return f": {listed(names, 'or')}" if 0 < len(names) <= _MOST_BOXES_LISTED else ""


def require_on_card(player: Player, box: Box) -> None:
    if box not in player.card:
        raise IllegalError(f"{box.name} is not on this card.")


def require_open(player: Player, box: Box) -> None:
    require_on_card(player, box)
    if box in player.filled:
        raise IllegalError(
            f"{player.name} has already filled {box.name}; "
            f"choose an open box{_if_few_are_open(player)}."
        )


def place_as_they_lie(game: Game, placed: Placed) -> Game:
    order.require_turn(game, placed.seat)
    player = game.players[placed.seat]
    return place(game, placed.seat, with_final_throw(player, placed.throw))


def place(game: Game, seat: int, throws: Throws) -> Game:
    """Score dice for a player whose time is up."""
    player = game.players[seat]
    box = best_paying(pays_for(player, throws[-1].dice, game.rules), game.rules)
    result = by_dice(player, throws, box, game.rules)
    return _fill(game, seat, box, result, called=player.call is not None, timed_out=True)


def _fill(game: Game, seat: int, box: Box, result: Result, called: bool, timed_out: bool) -> Game:
    player = game.players[seat]
    turn = Turn(
        box,
        result.throws,
        called,
        with_call(result.undoubled, called),
        result.has_dice,
        timed_out,
        result.yacht_bonus,
        result.is_joker,
        result.said_five_alike,
        earlier_throws=len(player.throws),
        earlier_keeps=player.keeps,
        earlier_call=player.call is not None,
        earlier_time_up=player.out_of_time,
    )
    return game.with_turn_of(seat, player.between_turns((*player.turns, turn)))
