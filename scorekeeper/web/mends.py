"""Mending a finished turn on a phone: the choices, what each would total, and their entries."""

from dataclasses import replace

from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.boxes import Box, box_on
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.scoring import best_paying, possible_points, with_call
from scorekeeper.web import taps
from scorekeeper.web.words import PhoneError, View


def box_with(key: str, game: Game) -> Box:
    if box := box_on(game.rules.card, key):
        return box
    raise PhoneError("malformed")


def mend_for(tap: taps.MendTap, game: Game, seat: int) -> events.Fixed:
    unchanged = events.Fixed(seat, box_with(tap.box, game))
    match tap:
        case taps.Move():
            mend = replace(unchanged, to=box_with(tap.to, game))
        case taps.MendPoints():
            to = box_with(tap.to, game) if tap.to else None
            mend = replace(unchanged, to=to, points=tap.points, bonus=tap.five_alike)
        case taps.MendCall():
            mend = replace(unchanged, called=tap.called)
        case taps.MendDice():
            return _placed_again(replace(unchanged, throw=Throw(tap.dice)), game)
    if {mend.box, mend.to} & _placed_by_the_bell(game, seat):
        raise PhoneError("placed_at_bell")
    return mend


def _placed_by_the_bell(game: Game, seat: int) -> set[Box]:
    return {turn.box for turn in game.players[seat].turns if turn.timed_out}


def _placed_again(mend: events.Fixed, game: Game) -> events.Fixed:
    """New dice for a turn. If the bell placed it, they go where the timer's rule now puts them."""
    player = game.players[mend.seat]
    if mend.box not in _placed_by_the_bell(game, mend.seat) or player.filled[mend.box].called:
        return mend
    pays = {}
    for box in game.rules.card:
        is_free = box == mend.box or box not in player.filled  # later turns stand
        if is_free and (after := outcome_of(game, replace(mend, to=box))):
            pays[box] = after.players[mend.seat].filled[box].points
    best = best_paying(pays, game.rules) if pays else mend.box
    return mend if best == mend.box else replace(mend, to=best)


def choices_for(game: Game, seat: int, box: Box, to: Box | None) -> View:
    """The mends that a filled box allows, each with the total that it would give.

    The amounts are for the box `to`, if the turn is being moved there and needs new points.
    """
    turn, placed = game.players[seat].filled.get(box), _placed_by_the_bell(game, seat)
    dice = turn.dice if turn and turn.dice else []
    if turn is None or box in placed:
        return {"dice": dice, "moves": {}, "amounts": [], "called": None}
    unchanged, moves = events.Fixed(seat, box), dict[str, int | None]()
    for other in game.rules.card:
        if other != box and other not in placed:
            moved = replace(unchanged, to=other)
            new_total = total_after(moved, game)
            if new_total is not None or (
                not turn.has_dice and total_after(replace(moved, points=0), game) is not None
            ):
                moves[other.key] = new_total  # None: its points do not fit there, so the page asks
    amounts = [
        amount_view(replace(unchanged, to=to, points=paid), turn.called, game)
        for paid in possible_points(to or box, game.rules)
    ]
    return {
        "dice": dice,
        "moves": moves,
        "amounts": [each for each in amounts if each["total"] is not None],
        "called": total_after(replace(unchanged, called=not turn.called), game),
    }


def amount_view(entry: events.Scored | events.Fixed, is_called: bool, game: Game) -> View:
    """The entry's points, what the card would show, and the total.

    `ifFiveAlike` is the total if they were five alike. It is None unless that makes a difference.
    """
    plain, five_alike = (total_after(replace(entry, bonus=it), game) for it in (False, True))
    must_ask = plain is not None and five_alike not in (None, plain)
    return {
        "points": entry.points,
        "shown": with_call(entry.points or 0, is_called),
        "total": plain if must_ask else total_after(entry, game),
        "ifFiveAlike": five_alike if must_ask else None,
    }


def total_after(entry: events.Scored | events.Fixed, game: Game) -> int | None:
    """The player's total after the entry; None if the rules refuse it."""
    after = outcome_of(game, entry)
    return total(after.players[entry.seat], game.rules) if after else None
