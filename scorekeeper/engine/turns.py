"""The parts of a turn: the call, the throws, the keeps and the box."""

from scorekeeper.engine import jokers, order
from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Hand, Throw
from scorekeeper.engine.events import Kept, Placed, Scored
from scorekeeper.engine.game import Game, Keep, Player, Turn, pays_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import best_paying, with_call
from scorekeeper.engine.throws import (
    Result,
    Throws,
    by_dice,
    by_points,
    forced_joker,
    joker_objection,
    with_final_throw,
    with_keep,
    with_throw,
)
from scorekeeper.errors import IllegalError, illegal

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
        raise illegal("no_calls", rules=rules.short_label)


def require_callable(rules: Rules, name: str, boxes_filled: int) -> None:
    require_calls(rules)
    if not may_call(rules, boxes_filled):
        raise illegal("last_box_not_callable", player=name)


def _require_free_to_call(player: Player, box: Box, rules: Rules) -> None:
    require_callable(rules, player.name, len(player.turns))
    if player.call:
        raise illegal("already_called", player=player.name, call=player.call)
    if player.throws:
        raise illegal("call_after_throw", player=player.name)
    if player.out_of_time:
        raise illegal("call_after_time", player=player.name)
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
        raise illegal("no_throw_to_keep", player=player.name)
    last = player.throws[-1].dice
    if len(player.throws) == THROWS_PER_TURN:
        raise illegal("keep_after_last_throw", player=player.name, dice=last)
    if not last.includes(kept.dice):
        raise illegal("cannot_keep", player=player.name, kept=kept.dice, dice=last)
    if len(kept.dice) == HAND_SIZE:
        raise illegal("keep_ends_turn", dice=last)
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
            raise IllegalError(objection)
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
        raise illegal("no_yacht_bonus", rules=rules.short_label, yacht=rules.yacht_name)


def require_bonus_due(player: Player, rules: Rules) -> None:
    """Refuse a Yacht bonus that five alike would not earn in the player's next turn."""
    require_rules_with_bonus(rules)
    name = rules.yacht_name
    if not player.has_yacht:
        raise illegal("bonus_needs_yacht", player=player.name, yacht=name)


def require_five_alike(hand: Hand) -> None:
    if not is_five_alike(hand):
        raise illegal("bonus_needs_five_alike", dice=hand)


def _ends_on_last_throw(player: Player, scored: Scored, rules: Rules) -> bool:
    """Whether points stand for the last throw on record, rather than for a further one."""
    if scored.box is None or len(player.throws) == THROWS_PER_TURN:
        return True
    return by_dice(player, player.throws, scored.box, rules).undoubled == scored.points


def _require_joker_allows(player: Player, hand: Hand, box: Box | None, rules: Rules) -> None:
    if not is_five_alike(hand):  # other turns must not wait for the open boxes to be listed
        return
    if jokers.is_barred(hand, box, player.open_boxes, rules):
        raise IllegalError(forced_joker(player, hand, rules))


def _nothing_to_score(player: Player, box: Box | None, rules: Rules) -> IllegalError:
    if box:
        _chosen_box(player, box, rules)  # a box that cannot take the turn is the first cause
    if box := box or player.call:
        return illegal("no_dice_for_box", player=player.name, box=box)
    return illegal("no_dice_or_box", player=player.name)


def _chosen_box(player: Player, box: Box | None, rules: Rules) -> Box:
    if player.out_of_time and not player.call:
        raise illegal("box_after_time", player=player.name)
    box = box or player.call
    if box is None:
        raise _box_needed(player)
    if player.call and box != player.call:
        raise illegal("not_the_called_box", player=player.name, call=player.call)
    if box.is_yacht and rules.extra_yacht and player.has_yacht:
        raise illegal("yacht_filled", player=player.name, box=box, bonus=rules.extra_yacht)
    require_open(player, box)
    return box


def _box_needed(player: Player) -> IllegalError:
    if _has_few_open(player):
        return illegal("box_needed_among", player=player.name, boxes=player.open_boxes)
    return illegal("box_needed", player=player.name)


def _has_few_open(player: Player) -> bool:
    """Whether the open boxes are few enough to list in a refusal."""
    return 0 < len(player.open_boxes) <= _MOST_BOXES_LISTED


def require_on_card(player: Player, box: Box) -> None:
    if box not in player.card:
        raise illegal("not_on_card", box=box)


def require_open(player: Player, box: Box) -> None:
    require_on_card(player, box)
    if box not in player.filled:
        return
    if _has_few_open(player):
        raise illegal("box_filled_few_open", player=player.name, box=box, boxes=player.open_boxes)
    raise illegal("box_filled", player=player.name, box=box)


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
