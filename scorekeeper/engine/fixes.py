"""Corrections to finished turns."""

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.events import Fixed
from scorekeeper.engine.game import Game, Turn
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points
from scorekeeper.engine.turns import require_callable, require_on_card, with_throw
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import listed


def fix(game: Game, fixed: Fixed) -> Game:
    player = game.players[fixed.seat]
    boxes = [turn.box for turn in player.turns]
    if fixed.box not in boxes:
        filled = listed((box.name for box in boxes), "or") if boxes else "a box once it is filled"
        raise IllegalError(
            f"{player.name} has nothing in {fixed.box.name} yet; you can fix {filled}."
        )
    if fixed.to:
        require_on_card(player, fixed.to)
    if player.call and fixed.to == player.call:
        raise IllegalError(
            f"{player.name} has called {player.call.name} this turn; "
            "score that turn first, and the two can swap."
        )
    turns = list(player.turns)
    index = boxes.index(fixed.box)
    if fixed.called:
        require_callable(game.rules, player.name, index)
    if fixed.called is not None:
        turns[index] = turns[index]._replace(called=fixed.called)
    if fixed.throw:
        turns[index] = _with_final_throw(player.name, turns[index], fixed.throw)
    if fixed.to and fixed.to in boxes:
        other = boxes.index(fixed.to)
        turns[other] = _scored_in(fixed.box, turns[other], game.rules)
    turns[index] = _scored_in(fixed.to or fixed.box, turns[index], game.rules)
    return game.with_player(fixed.seat, player._replace(turns=tuple(turns)))


def _scored_in(box: Box, turn: Turn, rules: Rules) -> Turn:
    return turn._replace(box=box, points=points(turn.dice, box, rules, turn.called))


def _with_final_throw(name: str, turn: Turn, throw: Throw) -> Turn:
    kept = turn.throws[-1].kept
    if throw.kept is None and kept is not None and throw.dice.includes(kept):
        throw = Throw(throw.dice, kept)  # the recorded keep still fits, so it stands
    return turn._replace(throws=with_throw(name, turn.throws[:-1], throw))
