"""Corrections to a finished turn or to one in progress, and taking back one player's entry."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.events import Fixed, Scored
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import five_alike_paying, possible_points, with_call
from scorekeeper.engine.throws import (
    Result,
    Throws,
    by_dice,
    by_points,
    by_unknown_five_alike,
    ending_in,
    joker_objection,
    keeps_within,
    with_last_replaced,
)
from scorekeeper.engine.turns import (
    require_bonus_due,
    require_callable,
    require_calls,
    require_five_alike,
    require_on_card,
    require_open,
    score,
)
from scorekeeper.errors import IllegalError, illegal
from scorekeeper.reasons import Reason


def fix(game: Game, fixed: Fixed) -> Game:
    """Correct a turn. A copied card's Yacht bonus goes with its Yacht, as a played one's does."""
    after = _fixed(game, fixed)
    for seat, (old, new) in enumerate(zip(game.players, after.players, strict=True)):
        if old.has_yacht and not new.has_yacht and not fixed.as_written:
            after = after.with_player(seat, new._replace(copied_bonus=0))
    return after


def _fixed(game: Game, fixed: Fixed) -> Game:
    player = game.players[fixed.seat]
    boxes = [turn.box for turn in player.turns]
    if fixed.box not in boxes:
        raise illegal("nothing_to_fix", player=player.name, box=fixed.box)
    index = boxes.index(fixed.box)
    if fixed.to:
        require_on_card(player, fixed.to)
    if fixed.called:
        require_callable(game.rules, player.name, _fewest_turns_before(player, index))
    if fixed.owner is not None:
        return _give(game, fixed, index, fixed.owner)
    if fixed.to and fixed.to == player.call:
        raise illegal("fix_to_called_box", player=player.name, box=fixed.to)
    changes = {index: fixed}
    if fixed.to and fixed.to in boxes and fixed.to != fixed.box:
        changes[boxes.index(fixed.to)] = Fixed(
            fixed.seat, fixed.to, to=fixed.box, as_written=fixed.as_written
        )
    turns = list(player.turns)
    for at in sorted(changes):
        before = player.between_turns(tuple(turns[:at]))
        turns[at] = _corrected(before, turns[at], changes[at], game.rules)
    return game.with_player(fixed.seat, _with_turns(player, turns, game.rules))


def _fewest_turns_before(player: Player, index: int) -> int:
    """How many turns must have come before this one. A copied turn has no known round."""
    turn = player.turns[index]
    if turn.is_copied:
        return sum(other.called for other in player.turns if other is not turn)
    return index


def _with_turns(player: Player, turns: Iterable[Turn], rules: Rules) -> Player:
    """The player with these turns. Five alike is scored again, since it depends on the rest."""
    scored: list[Turn] = []
    for turn in turns:
        is_five = turn.said_five_alike or (turn.dice is not None and is_five_alike(turn.dice))
        if is_five and not turn.is_copied:
            turn = _scored_again(player.between_turns(tuple(scored)), turn, rules)
        scored.append(turn)
    return player._replace(turns=tuple(scored))


def _scored_again(before: Player, turn: Turn, rules: Rules) -> Turn:
    def refusal(cause: Reason) -> IllegalError:
        number = len(before.turns) + 1
        return illegal("fix_leaves_illegal_turn", round=number, box=turn.box, cause=cause)

    if turn.has_dice:
        result = by_dice(before, turn.throws, turn.box, rules)
    else:
        try:
            result = by_unknown_five_alike(before, turn.throws, turn.undoubled, turn.box, rules)
        except IllegalError as error:
            raise refusal(error.reason) from None
    if not turn.called and (objection := joker_objection(before, result, turn.box, rules)):
        raise refusal(objection)
    return _with_result(turn, result)


def _with_result(turn: Turn, result: Result) -> Turn:
    return turn._replace(
        throws=result.throws,
        points=with_call(result.undoubled, turn.called),
        has_dice=result.has_dice,
        yacht_bonus=result.yacht_bonus,
        is_joker=result.is_joker,
        said_five_alike=result.said_five_alike,
        earlier_throws=min(turn.earlier_throws, len(result.throws)),
    )


def _corrected(before: Player, turn: Turn, fixed: Fixed, rules: Rules) -> Turn:
    """The turn with the fix made. `before` has the turns that will come before it."""
    if turn.is_copied:  # which came before is unknown, and any bonus is already on the card
        if fixed.bonus is not None:
            raise illegal("copied_box_has_no_bonus", player=before.name, box=turn.box)
        before, fixed = before.between_turns(()), replace(fixed, as_written=True)
    box = fixed.to or turn.box
    called = turn.called if fixed.called is None else fixed.called
    if fixed.bonus:
        require_bonus_due(before, rules)
    result = _result(before, turn, fixed, box, rules)
    if fixed.bonus and result.has_dice:
        require_five_alike(result.throws[-1].dice)
    if fixed.bonus is False and result.yacht_bonus:
        raise illegal("bonus_is_earned", player=before.name, points=result.undoubled, box=box)
    return _with_result(turn._replace(box=box, called=called), result)


def _result(before: Player, turn: Turn, fixed: Fixed, box: Box, rules: Rules) -> Result:
    def by_its_points(throws: Throws, paid: int) -> Result:
        if fixed.bonus is None:  # what the player said stands, if five alike can pay these points
            said = turn.said_five_alike and bool(five_alike_paying(paid, box, rules))
        else:
            said = fixed.bonus
        return by_points(before, throws, paid, box, rules, said, fixed.as_written)

    name = before.name
    if fixed.throw and turn.has_dice:
        return by_dice(before, with_last_replaced(name, turn.throws, fixed.throw), box, rules)
    if fixed.throw:
        return by_dice(before, ending_in(name, turn.throws, fixed.throw), box, rules)
    if turn.has_dice:
        as_thrown = by_dice(before, turn.throws, box, rules)
        if fixed.points is None or fixed.points == as_thrown.undoubled:
            return as_thrown
        return by_its_points(turn.throws[:-1], fixed.points)
    if fixed.points is not None:
        return by_its_points(turn.throws, fixed.points)
    possible = possible_points(box, rules)
    if turn.undoubled not in possible:
        raise illegal(
            "no_dice_to_rescore",
            player=name,
            points=turn.undoubled,
            box=turn.box,
            to=box,
            possible=possible,
        )
    return by_its_points(turn.throws, turn.undoubled)


def _give(game: Game, fixed: Fixed, index: int, owner_seat: int) -> Game:
    """Give a turn to its real owner, whose own turn of that round comes back in exchange."""
    giver, owner, rules = game.players[fixed.seat], game.players[owner_seat], game.rules
    if owner_seat == fixed.seat:
        raise illegal("already_their_turn", player=giver.name)
    in_exchange = owner.turns[index : index + 1]
    has_no_round = any(turn.is_copied for turn in (giver.turns[index], *in_exchange))
    if has_no_round and not fixed.as_written:
        return _give_by_box(game, fixed, index, owner_seat)
    before = giver.between_turns(owner.turns[:index])  # the giver's name, and the owner's boxes
    turn = _corrected(before, giver.turns[index], fixed, rules)
    if in_exchange:
        game = game.with_player(owner_seat, _with_round(owner, index, (turn,), rules))
    else:
        owner = owner._replace(out_of_time=False)  # the dice that were awaited have come
        game = _give_as_next_turn(game.with_player(owner_seat, owner), owner_seat, turn)
    return game.with_player(fixed.seat, _with_round(giver, index, in_exchange, rules))


def _give_by_box(game: Game, fixed: Fixed, index: int, owner_seat: int) -> Game:
    """Give a copied turn, which has no round, in exchange for the owner's same box."""
    giver, owner, rules = game.players[fixed.seat], game.players[owner_seat], game.rules
    turn = _corrected(giver.between_turns(owner.turns), giver.turns[index], fixed, rules)
    boxes = [each.box for each in owner.turns]
    at = boxes.index(turn.box) if turn.box in boxes else len(boxes)
    in_exchange = owner.turns[at : at + 1]
    if owner.mid_turn and not in_exchange and len(owner.open_boxes) == 1:
        raise illegal("owner_playing_for_box", player=owner.name, box=turn.box)
    game = game.with_player(owner_seat, _with_round(owner, at, (turn,), rules))
    return game.with_player(fixed.seat, _with_round(giver, index, in_exchange, rules))


def _give_as_next_turn(game: Game, seat: int, turn: Turn) -> Game:
    """Add a turn to the owner's card. If they have begun one, it is the end of that."""
    owner = game.players[seat]
    if not owner.mid_turn:
        return game.with_player(seat, _with_round(owner, len(owner.turns), (turn,), game.rules))
    if turn.throw_by_throw:
        raise illegal("owner_has_other_entries", player=owner.name)
    if turn.has_dice:
        return score(game, Scored(seat, turn.throws[-1], turn.box, called=turn.called))
    bonus = turn.said_five_alike and owner.has_yacht
    by_its_points = Scored(seat, None, turn.box, turn.undoubled, turn.called, bonus)
    return score(game, replace(by_its_points, as_written=True))


def _with_round(player: Player, index: int, incoming: tuple[Turn, ...], rules: Rules) -> Player:
    """The player with one round's turn replaced by another, or by none."""
    before, after = player.turns[:index], player.turns[index + 1 :]
    for turn in incoming:
        if turn.box == player.call:
            raise illegal("owner_called_box", player=player.name, box=turn.box)
        if any(other.box == turn.box for other in (*before, *after)):
            raise illegal("owner_filled_box", player=player.name, box=turn.box)
    return _with_turns(player, (*before, *incoming, *after), rules)


def fix_throw(game: Game, seat: int, throw: Throw) -> Game:
    player = game.players[seat]
    if not player.throws:
        raise illegal("no_throw_to_fix", player=player.name)
    throws = with_last_replaced(player.name, player.throws, throw)
    keeps = keeps_within(player.keeps, throws)
    return game.with_player(seat, player._replace(throws=throws, keeps=keeps))


def fix_call(game: Game, seat: int, box: Box | None) -> Game:
    player = game.players[seat]
    if box:
        require_calls(game.rules)
    if not player.mid_turn:
        raise illegal("no_turn_in_progress", player=player.name)
    if box:
        require_callable(game.rules, player.name, len(player.turns))
        require_open(player, box)
    elif not player.call:
        raise illegal("no_call_to_remove", player=player.name)
    return _mended(game, seat, player._replace(call=box))


def take_back(game: Game, seat: int) -> Game:
    """Withdraw a player's latest entry. Time running out on them counts as one."""
    player = game.players[seat]
    if player.kept is not None:
        return _mended(game, seat, player._replace(keeps=player.keeps[:-1]))
    if player.throws:
        return _mended(game, seat, player._replace(throws=player.throws[:-1]))
    if player.out_of_time:
        return _mended(game, seat, player._replace(out_of_time=False))
    if player.call:
        return _mended(game, seat, player._replace(call=None))
    if not player.turns:
        raise illegal("nothing_to_take_back", player=player.name)
    return _mended(game, seat, _before_last_score(player))


def _before_last_score(player: Player) -> Player:
    turn = player.turns[-1]
    # A call that a fix added after throws were entered belongs before those throws.
    call_stands = turn.called and (turn.earlier_call or turn.throw_by_throw)
    throws = turn.throws[: turn.earlier_throws]
    return player._replace(
        turns=player.turns[:-1],
        call=turn.box if call_stands else None,
        throws=throws,
        keeps=keeps_within(turn.earlier_keeps, throws),
        out_of_time=turn.earlier_time_up,
    )


def _mended(game: Game, seat: int, player: Player) -> Game:
    """The game with the player changed, keeping a turn's place among those in progress."""
    if seat in game.touched and (player.call or player.throws):
        return game.with_player(seat, player)
    return game.with_turn_of(seat, player)
