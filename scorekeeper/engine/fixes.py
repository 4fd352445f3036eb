"""Corrections to finished turns."""

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.events import Fixed, Scored
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import possible_points, with_call
from scorekeeper.engine.throws import Result, by_dice, by_points, ending_in, with_last_replaced
from scorekeeper.engine.turns import require_callable, require_on_card, score
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed, one_of


def fix(game: Game, fixed: Fixed) -> Game:
    player = game.players[fixed.seat]
    boxes = [turn.box for turn in player.turns]
    if fixed.box not in boxes:
        filled = listed((box.name for box in boxes), "or") if boxes else "a box once it is filled"
        raise IllegalError(
            f"{player.name} has nothing in {fixed.box.name} yet; you can fix {filled}."
        )
    index = boxes.index(fixed.box)
    if fixed.to:
        require_on_card(player, fixed.to)
    if fixed.called:
        require_callable(game.rules, player.name, index)
    turn = _corrected(player.name, player.turns[index], fixed, game.rules)
    if fixed.owner is not None:
        return _give(game, fixed.seat, index, turn, fixed.owner)
    if fixed.to and fixed.to == player.call:
        raise IllegalError(
            f"{player.name} has called {fixed.to.name} this turn; "
            "score that turn first, and the two can swap."
        )
    turns = list(player.turns)
    if fixed.to and fixed.to in boxes and fixed.to != fixed.box:
        other = boxes.index(fixed.to)
        swap = Fixed(fixed.seat, fixed.to, to=fixed.box)
        turns[other] = _corrected(player.name, turns[other], swap, game.rules)
    turns[index] = turn
    return game.with_player(fixed.seat, player._replace(turns=tuple(turns)))


def _corrected(name: str, turn: Turn, fixed: Fixed, rules: Rules) -> Turn:
    box = fixed.to or turn.box
    called = turn.called if fixed.called is None else fixed.called
    result = _result(name, turn, fixed, box, rules)
    return turn._replace(
        box=box,
        throws=result.throws,
        called=called,
        points=with_call(result.undoubled, called),
        has_dice=result.has_dice,
        earlier_throws=min(turn.earlier_throws, len(result.throws)),
    )


def _result(name: str, turn: Turn, fixed: Fixed, box: Box, rules: Rules) -> Result:
    if fixed.throw and turn.has_dice:
        return by_dice(with_last_replaced(name, turn.throws, fixed.throw), box, rules)
    if fixed.throw:
        return by_dice(ending_in(name, turn.throws, fixed.throw), box, rules)
    if turn.has_dice:
        as_thrown = by_dice(turn.throws, box, rules)
        if fixed.points is None or fixed.points == as_thrown.undoubled:
            return as_thrown
        return by_points(name, turn.throws[:-1], fixed.points, box, rules)
    if fixed.points is not None:
        return by_points(name, turn.throws, fixed.points, box, rules)
    possible = possible_points(box, rules)
    if turn.undoubled not in possible:
        raise IllegalError(
            f"{name}'s {turn.undoubled} in {turn.box.name} has no dice to score again, and "
            f"{box.name} pays {one_of(possible)}; fix that turn with its dice or its new points."
        )
    return by_points(name, turn.throws, turn.undoubled, box, rules)


def _give(game: Game, seat: int, index: int, turn: Turn, owner_seat: int) -> Game:
    """The owner's own turn of that round, if there is one, comes back in exchange."""
    giver, owner = game.players[seat], game.players[owner_seat]
    if owner_seat == seat:
        raise IllegalError(f"That turn is already {giver.name}'s; name another player.")
    in_exchange = owner.turns[index : index + 1]
    if in_exchange:
        game = game.with_player(owner_seat, _with_round(owner, index, (turn,)))
    else:
        owner = owner._replace(out_of_time=False)  # the dice that were awaited have come
        game = _give_as_next_turn(game.with_player(owner_seat, owner), owner_seat, turn)
    return game.with_player(seat, _with_round(giver, index, in_exchange))


def _give_as_next_turn(game: Game, seat: int, turn: Turn) -> Game:
    """If the owner has begun a turn, the line that went astray was the end of it."""
    owner = game.players[seat]
    if not owner.mid_turn:
        return game.with_player(seat, _with_round(owner, len(owner.turns), (turn,)))
    if turn.throw_by_throw:
        raise IllegalError(
            f"{owner.name} has other entries for that turn; score it first, and the two can swap."
        )
    if turn.has_dice:
        return score(game, Scored(seat, turn.throws[-1], turn.box, called=turn.called))
    return score(game, Scored(seat, None, turn.box, turn.undoubled, turn.called))


def _with_round(player: Player, index: int, incoming: tuple[Turn, ...]) -> Player:
    """The player with one round's turn replaced by another, or by none."""
    before, after = player.turns[:index], player.turns[index + 1 :]
    for turn in incoming:
        if turn.box == player.call:
            raise IllegalError(
                f"{player.name} has called {turn.box.name} this turn, so cannot take another."
            )
        if any(other.box == turn.box for other in (*before, *after)):
            raise IllegalError(
                f"{player.name} filled {turn.box.name} in another round, so cannot take a second; "
                "fix the box of one of them first."
            )
    return player._replace(turns=(*before, *incoming, *after))
