"""The mends that would put a refused entry right. Each is tried before it is offered."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine import events, jokers, order
from scorekeeper.engine.apply import apply
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import Game, Player
from scorekeeper.errors import IllegalError

_TurnInProgressFix = events.FixedThrow | events.FixedCall
_MOST_PLAYERS_TO_RESEAT = 12  # a longer line is no help in a message


class Remedy(NamedTuple):
    condition: str
    """What must have happened at the table for this to be right, such as "it was misheard"."""
    entry: events.Event
    is_instead: bool = False
    """Whether it takes the refused entry's place, rather than clearing the way for it."""


def remedies(game: Game, refused: events.Event) -> list[Remedy]:
    return [remedy for remedy in _candidates(game, refused) if _works(remedy, game, refused)]


def _works(remedy: Remedy, game: Game, refused: events.Event) -> bool:
    try:
        mended = apply(game, remedy.entry)
        if not remedy.is_instead:
            apply(mended, _after(remedy.entry, refused))
    except IllegalError:
        return False
    return mended != game


def _after(mend: events.Event, refused: events.Event) -> events.Event:
    """The refused entry, for the same player once the mend is made."""
    if isinstance(mend, events.Reseated) and isinstance(refused, events.TurnEvent):
        return refused._replace(seat=mend.seats.index(refused.seat))
    return refused


def _candidates(game: Game, refused: events.Event) -> Iterator[Remedy]:
    if not isinstance(refused, events.TurnEvent | events.Fixed | _TurnInProgressFix):
        return
    seat, player = refused.seat, game.players[refused.seat]
    if isinstance(refused, events.Scored):
        yield from _for_a_forced_joker(game, refused)
    if isinstance(refused, events.Fixed):
        yield from _for_the_turn_in_progress(player, refused)
    elif isinstance(refused, _TurnInProgressFix):
        yield from _for_the_last_turn(player, refused)
    elif player.mid_turn:
        yield from _in_mid_turn(player, refused)
    elif seat in order.still_to_score(game):
        yield from _out_of_order(game, seat)
    elif player.turns:
        yield from _after_scoring(game, refused)


def _for_a_forced_joker(game: Game, refused: events.Scored) -> Iterator[Remedy]:
    """Where several boxes would do, the choice is the player's, and none is suggested."""
    player = game.players[refused.seat]
    throw = refused.throw or (player.throws[-1] if player.throws else None)
    if throw is None or player.call or refused.called:
        return
    allowed = jokers.allowed_boxes(throw.dice, player.open_boxes, game.rules)
    if len(allowed) == 1 and jokers.is_forced(throw.dice, player.open_boxes, game.rules):
        scored = events.Scored(refused.seat, refused.throw, allowed[0])
        yield Remedy("those are the final dice", scored, is_instead=True)


def _in_mid_turn(player: Player, refused: events.TurnEvent) -> Iterator[Remedy]:
    seat = refused.seat
    about_the_call = "the call was misheard" if player.call else "it was called in time"
    has_thrown_all = len(player.throws) == THROWS_PER_TURN
    if isinstance(refused, events.Called):
        yield Remedy(about_the_call, events.FixedCall(seat, refused.box), is_instead=True)
        return
    kept = refused.throw.kept if refused.throw else None
    if refused.throw and has_thrown_all:
        is_only_dice = isinstance(refused, events.Threw)
        mend = events.FixedThrow(seat, refused.throw)
        yield Remedy("the last throw was mistyped", mend, is_instead=is_only_dice)
    elif kept and player.throws and not player.throws[-1].dice.includes(kept):
        yield Remedy("that throw was mistyped", events.TakenBack(seat), is_instead=True)
    if not isinstance(refused, events.Scored):
        return
    if refused.box not in (None, player.call):
        if player.call or refused.called:
            yield Remedy(about_the_call, events.FixedCall(seat, refused.box))
        if player.call and not refused.called:
            yield Remedy("there was no call", events.FixedCall(seat, None))
    if refused.points is not None and has_thrown_all:
        yield Remedy("the last throw was mistyped", events.TakenBack(seat))
    if refused.points is not None and player.out_of_time and not refused.called:
        yield Remedy("it was chosen in time", events.TakenBack(seat))


def _out_of_order(game: Game, seat: int) -> Iterator[Remedy]:
    if seat in order.waiting(game) or len(game.seated) > _MOST_PLAYERS_TO_RESEAT:
        return
    seats = [other for other in game.seated if other != seat]
    seats.insert(seats.index(order.who_is_up(game)), seat)
    yield Remedy("the order has changed", events.Reseated(tuple(seats)))


def _after_scoring(game: Game, refused: events.TurnEvent) -> Iterator[Remedy]:
    """The player already has a score for this round."""
    seat, player = refused.seat, game.players[refused.seat]
    last = player.turns[-1].box
    if isinstance(refused, events.Called) and refused.box == last:
        yield Remedy("that turn was called", events.Fixed(seat, last, called=True), is_instead=True)
    elif isinstance(refused, events.Scored) and refused.box == last:
        called = True if refused.called else None
        fixed = events.Fixed(seat, last, refused.throw, called=called, points=refused.points)
        yield Remedy("this corrects that turn", fixed, is_instead=True)
    else:
        yield Remedy(f"{player.name}'s {last.name} was a slip", events.TakenBack(seat))
    # Someone with no entry this round is the likeliest owner of a line that went astray.
    behind = sorted(order.still_to_score(game), key=lambda other: game.players[other].mid_turn)
    for other in behind[:1]:
        whose = f"{last.name} was {game.players[other].name}'s"
        yield Remedy(whose, events.Fixed(seat, last, owner=other))


def _for_the_last_turn(player: Player, refused: _TurnInProgressFix) -> Iterator[Remedy]:
    """A mend for a turn in progress may come after that turn is scored, or before it begins."""
    if player.mid_turn:
        return
    seat = refused.seat
    for turn in player.turns[-1:]:
        if isinstance(refused, events.FixedThrow):
            fixed = events.Fixed(seat, turn.box, refused.throw)
        elif refused.box in (None, turn.box):
            fixed = events.Fixed(seat, turn.box, called=refused.box is not None)
        elif refused.box in player.open_boxes:
            fixed = events.Fixed(seat, turn.box, to=refused.box, called=True)
        else:
            continue
        yield Remedy(f"you mean the turn in {turn.box.name}", fixed, is_instead=True)
    if isinstance(refused, events.FixedCall) and refused.box:
        yield Remedy("this is a new call", events.Called(seat, refused.box), is_instead=True)


def _for_the_turn_in_progress(player: Player, refused: events.Fixed) -> Iterator[Remedy]:
    """A fix that names a box which is still open may be meant for the turn not yet scored."""
    if refused.box in player.filled:
        return
    seat, condition = refused.seat, "you mean the turn in progress"
    if refused.throw:
        yield Remedy(condition, events.FixedThrow(seat, refused.throw), is_instead=True)
    elif refused.to and refused.box == player.call:
        yield Remedy(condition, events.FixedCall(seat, refused.to), is_instead=True)
    elif refused.called is not None:
        call = refused.box if refused.called else None
        yield Remedy(condition, events.FixedCall(seat, call), is_instead=True)
