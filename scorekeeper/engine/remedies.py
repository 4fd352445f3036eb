"""The lines that would put a refused entry right. Each is tried before it is offered."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine import events, jokers, order
from scorekeeper.engine.apply import apply, is_legal, outcome_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.copied import is_from_a_sheet
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Dice, Hand, Throw
from scorekeeper.engine.game import Game, Player, pays_for, yacht_bonus
from scorekeeper.engine.made_hands import MADE_BY_MOST_DICE, made_hands_given_up
from scorekeeper.engine.scoring import best_paying, fixed_amount, proven_five_alike
from scorekeeper.reasons import Reason

_TurnInProgressFix = events.FixedThrow | events.FixedCall
_MOST_PLAYERS_TO_RESEAT = 12  # a longer line is no help in a message
_MOST_BOXES_OFFERED = 2


class Remedy(NamedTuple):
    condition: Reason
    """What must have happened at the table for this to be right."""
    entry: events.Event
    is_instead: bool = False
    """Whether it takes the refused entry's place, rather than clearing the way for it."""


def remedies(game: Game, refused: events.Event) -> list[Remedy]:
    """The mends for an entry that the rules have refused."""
    return [
        remedy
        for remedy in that_work(game, _candidates(game, refused))
        if remedy.is_instead or is_legal(apply(game, remedy.entry), _after(remedy.entry, refused))
    ]


def that_work(game: Game, offered: Iterable[Remedy]) -> list[Remedy]:
    """Those that would be accepted, and would change something."""
    return [remedy for remedy in offered if outcome_of(game, remedy.entry) not in (None, game)]


def likely_fix(game: Game, seat: int) -> Remedy | None:
    """The fix of a turn just scored, if it has a needless zero or gave up a made hand."""
    player = game.players[seat]
    turn = player.turns[-1]
    if not turn.has_dice or turn.called or turn.timed_out:
        return None
    if not turn.points and (best := _in_the_best_pattern(game, events.Fixed(seat, turn.box))):
        fix, points = best
        return Remedy(Reason("if_meant_for_box", box=fix.to, points=points), fix)
    for hand in made_hands_given_up(turn.throws, player, game.rules):
        if best := _in_the_best_pattern(game, events.Fixed(seat, turn.box, Throw(hand))):
            return Remedy(Reason("if_two_turns", dice=hand), best[0])
    return None


def _in_the_best_pattern(game: Game, fix: events.Fixed) -> tuple[events.Fixed, int] | None:
    """The fix with a move to the best open box whose pattern its dice make, and the points."""
    pays = {
        box: fixed.players[fix.seat].turns[-1].points
        for box in game.players[fix.seat].open_boxes
        if box.key not in MADE_BY_MOST_DICE
        if (fixed := outcome_of(game, replace(fix, to=box)))
    }
    if not any(pays.values()):
        return None
    best = best_paying(pays, game.rules)
    return replace(fix, to=best), pays[best]


def _after(mend: events.Event, refused: events.Event) -> events.Event:
    """The refused entry, for the same player once the mend is made."""
    if isinstance(mend, events.Reseated) and isinstance(refused, events.TurnEvent):
        return replace(refused, seat=mend.seats.index(refused.seat))
    return refused


def _candidates(game: Game, refused: events.Event) -> Iterator[Remedy]:
    if not isinstance(refused, events.TurnEvent | events.Mend):
        return
    seat, player = refused.seat, game.players[refused.seat]
    if isinstance(refused, events.FixedBonus):
        if refused.points > yacht_bonus(player):
            yield from for_a_bonus(game, seat)
    elif isinstance(refused, events.Fixed):
        yield from _for_the_turn_in_progress(player, refused)
        if refused.bonus and is_from_a_sheet(player):
            yield from for_a_bonus(game, seat)
    elif isinstance(refused, _TurnInProgressFix):
        yield from _for_the_last_turn(player, refused)
    elif isinstance(refused, events.TurnEvent):
        yield from _for_a_part_of_a_turn(game, refused)


def _for_a_part_of_a_turn(game: Game, refused: events.TurnEvent) -> Iterator[Remedy]:
    seat, player = refused.seat, game.players[refused.seat]
    if player.left:
        yield Remedy(Reason("if_back", player=player.name), events.Joined(player.name))
        return
    if isinstance(refused, events.Scored | events.Kept) and not player.done:
        yield from _for_the_box(game, refused)
    if others := _for_another_players_keep(game, refused):
        yield from others
    elif player.mid_turn:
        yield from _in_mid_turn(player, refused)
    elif seat in order.still_to_score(game):
        yield from _out_of_order(game, seat)
    elif player.turns:
        yield from _after_scoring(game, refused)


def _for_another_players_keep(game: Game, refused: events.TurnEvent) -> list[Remedy]:
    """Offer the keep to whoever has those dice, if the named player does not."""
    if not isinstance(refused, events.Kept) or refused.throw or not refused.dice:
        return []
    throws = game.players[refused.seat].throws
    if throws and throws[-1].dice.includes(refused.dice):
        return []
    offered = (
        Remedy(Reason("if_their_keep", player=name), replace(refused, seat=seat), is_instead=True)
        for seat, name in enumerate(game.names)
    )
    return that_work(game, offered)


def for_a_bonus(game: Game, seat: int) -> Iterator[Remedy]:
    """The lines that would give the player one more Yacht bonus."""
    player, rules = game.players[seat], game.rules
    if is_from_a_sheet(player):
        more = events.FixedBonus(seat, yacht_bonus(player) + rules.extra_yacht)
        yield Remedy(Reason("if_sheet_lacks_bonus"), more, is_instead=True)
    for turn in player.turns[-1:]:
        fixed = events.Fixed(seat, turn.box, bonus=True)
        yield Remedy(Reason("if_five_alike", box=turn.box), fixed, is_instead=True)


def _for_the_box(game: Game, refused: events.Scored | events.Kept) -> Iterator[Remedy]:
    """Offer a box, where a turn has none, the wrong one, or nothing to put in it."""
    seat, player, rules = refused.seat, game.players[refused.seat], game.rules
    throw = refused.throw or player.last_throw
    if isinstance(refused, events.Kept):
        is_over = len(refused.dice) == HAND_SIZE or len(player.throws) == THROWS_PER_TURN
        if throw and len(refused.dice) == HAND_SIZE and not throw.dice.includes(refused.dice):
            next_throw = events.Threw(seat, Throw(refused.dice))
            yield Remedy(Reason("if_another_throw"), next_throw, is_instead=True)
        elif throw and is_over:
            yield from _in_the_best_boxes(game, events.Scored(seat, refused.throw), throw.dice)
        return
    box = refused.box or player.call
    if box and refused.points is not None and not refused.bonus:
        proven = proven_five_alike(refused.points, box, rules)
        if proven and not player.call and not refused.called:
            yield from _for_a_forced_joker(game, refused, proven)
    is_further_yacht = box and box.is_yacht and box in player.filled and refused.points
    if is_further_yacht and player.kept and len(set(player.kept)) == 1:
        alike = Throw(Dice(player.kept[:1] * HAND_SIZE), player.kept)
        yield from _in_the_best_boxes(game, events.Scored(seat, alike), alike.dice)
    if refused.bonus and not (player.has_yacht and rules.has_yacht_bonus):
        yield Remedy(Reason("if_rest_is_right"), replace(refused, bonus=False), is_instead=True)
    if throw and not player.call and not refused.called:
        is_forced = jokers.is_forced(throw.dice, player.open_boxes, rules)
        if is_forced or (box not in player.open_boxes and refused.points is None):
            yield from _in_the_best_boxes(game, events.Scored(seat, refused.throw), throw.dice)
    if box and throw is None and refused.points is None:
        yield from _without_dice(game, seat, box)
    if box and box in player.filled and seat in order.waiting(game) and not player.mid_turn:
        yield from _for_an_earlier_round(game, refused, box)


def _for_a_forced_joker(game: Game, refused: events.Scored, hand: Hand) -> Iterator[Remedy]:
    player = game.players[refused.seat]
    if jokers.is_barred(hand, refused.box, player.open_boxes, game.rules):
        yield from _in_the_best_boxes(game, events.Scored(refused.seat, Throw(hand)), hand)


def _in_the_best_boxes(game: Game, scored: events.Scored, hand: Hand) -> Iterator[Remedy]:
    """The only box that may take the dice, or else the two that pay most for them."""
    pays = pays_for(game.players[scored.seat], hand, game.rules)
    if len(pays) == 1:
        (box,) = pays
        yield Remedy(Reason("if_final_dice"), replace(scored, box=box), is_instead=True)
        return
    for box in sorted(pays, key=lambda box: -pays[box])[:_MOST_BOXES_OFFERED]:
        if pays[box]:
            condition = Reason("if_box_for_points", box=box, points=pays[box])
            yield Remedy(condition, replace(scored, box=box), is_instead=True)


def _without_dice(game: Game, seat: int, box: Box) -> Iterator[Remedy]:
    """Offer a box's name alone as a call and, if it pays one amount, as that or a zero."""
    if amount := fixed_amount(box, game.rules):
        yield Remedy(Reason("if_made"), events.Scored(seat, None, box, amount), is_instead=True)
        yield Remedy(Reason("if_zero"), events.Scored(seat, None, box, 0), is_instead=True)
    yield Remedy(Reason("if_call"), events.Called(seat, box), is_instead=True)


def _for_an_earlier_round(game: Game, refused: events.Scored, box: Box) -> Iterator[Remedy]:
    """Offer a new result for a filled box as a fix, unless it is a zero or a further Yacht."""
    turn, rules = game.players[refused.seat].filled[box], game.rules
    is_further_yacht = box.is_yacht and (rules.has_yacht_bonus or rules.joker != "none")
    if (refused.throw or refused.points) and not is_further_yacht:
        condition = Reason("if_points_were_a_slip", points=turn.points, box=box)
        yield Remedy(condition, _as_a_fix(refused, box), is_instead=True)


def _as_a_fix(refused: events.Scored, box: Box) -> events.Fixed:
    return events.Fixed(
        refused.seat,
        box,
        refused.throw,
        called=True if refused.called else None,
        points=refused.points,
        bonus=True if refused.bonus else None,
    )


def _in_mid_turn(player: Player, refused: events.TurnEvent) -> Iterator[Remedy]:
    seat = refused.seat
    about_the_call = Reason("if_call_misheard") if player.call else Reason("if_called_in_time")
    has_thrown_all = len(player.throws) == THROWS_PER_TURN
    if isinstance(refused, events.Called):
        yield Remedy(about_the_call, events.FixedCall(seat, refused.box), is_instead=True)
        return
    kept = refused.throw.kept if refused.throw else None
    if isinstance(refused, events.Kept) and not refused.throw:
        kept = refused.dice
    if refused.throw and has_thrown_all:
        is_only_dice = isinstance(refused, events.Threw)
        mend = events.FixedThrow(seat, refused.throw)
        yield Remedy(Reason("if_last_throw_mistyped"), mend, is_instead=is_only_dice)
    elif kept and player.throws and not player.throws[-1].dice.includes(kept):
        if player.kept is None:
            yield Remedy(Reason("if_that_throw_mistyped"), events.TakenBack(seat), is_instead=True)
        elif not refused.throw and len(player.kept) + len(kept) == HAND_SIZE:
            throw = Throw(player.kept + kept, player.kept)
            yield Remedy(Reason("if_new_dice"), events.Threw(seat, throw), is_instead=True)
    if not isinstance(refused, events.Scored):
        return
    if refused.box not in (None, player.call):
        if player.call or refused.called:
            yield Remedy(about_the_call, events.FixedCall(seat, refused.box))
        if player.call and not refused.called:
            yield Remedy(Reason("if_no_call"), events.FixedCall(seat, None))
    if refused.points is not None and has_thrown_all:
        if (refused.box or player.call) in player.open_boxes:
            as_thrown = events.Scored(seat, None, refused.box or player.call)
            yield Remedy(Reason("if_dice_are_right"), as_thrown, is_instead=True)
        yield Remedy(Reason("if_last_throw_mistyped"), events.TakenBack(seat))
    if refused.points is not None and player.out_of_time and not refused.called:
        yield Remedy(Reason("if_chosen_in_time"), events.TakenBack(seat))


def _out_of_order(game: Game, seat: int) -> Iterator[Remedy]:
    if seat in order.waiting(game) or len(game.seated) > _MOST_PLAYERS_TO_RESEAT:
        return
    seats = [other for other in game.seated if other != seat]
    seats.insert(seats.index(order.who_is_up(game)), seat)
    yield Remedy(Reason("if_order_changed"), events.Reseated(tuple(seats)))


def _after_scoring(game: Game, refused: events.TurnEvent) -> Iterator[Remedy]:
    """Offer mends for a player who already has a score this round."""
    seat, player = refused.seat, game.players[refused.seat]
    last = player.turns[-1].box
    if isinstance(refused, events.Called) and refused.box == last:
        as_called = events.Fixed(seat, last, called=True)
        yield Remedy(Reason("if_turn_was_called"), as_called, is_instead=True)
    elif isinstance(refused, events.Scored) and refused.box == last:
        yield Remedy(Reason("if_corrects_turn"), _as_a_fix(refused, last), is_instead=True)
    elif isinstance(refused, events.Scored) and refused.box in player.filled:
        yield from _for_an_earlier_round(game, refused, refused.box)
    else:
        a_slip = Reason("if_last_turn_was_a_slip", player=player.name, box=last)
        yield Remedy(a_slip, events.TakenBack(seat))
    # Someone with no entry this round is the likeliest owner of a line that went astray.
    behind = sorted(order.still_to_score(game), key=lambda other: game.players[other].mid_turn)
    for other in behind[:1]:
        whose = Reason("if_another_players_turn", box=last, player=game.players[other].name)
        yield Remedy(whose, events.Fixed(seat, last, owner=other))


def _for_the_last_turn(player: Player, refused: _TurnInProgressFix) -> Iterator[Remedy]:
    """Offer a fix of a turn in progress for the turn just scored, or for the next."""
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
        yield Remedy(Reason("if_turn_in_box", box=turn.box), fixed, is_instead=True)
    if isinstance(refused, events.FixedCall) and refused.box:
        yield Remedy(Reason("if_new_call"), events.Called(seat, refused.box), is_instead=True)


def _for_the_turn_in_progress(player: Player, refused: events.Fixed) -> Iterator[Remedy]:
    """Offer a fix that names an open box for the turn that is not yet scored."""
    if refused.box in player.filled:
        return
    seat, condition = refused.seat, Reason("if_turn_in_progress")
    if refused.throw:
        yield Remedy(condition, events.FixedThrow(seat, refused.throw), is_instead=True)
    elif refused.to and refused.box == player.call:
        yield Remedy(condition, events.FixedCall(seat, refused.to), is_instead=True)
    elif refused.called is not None:
        call = refused.box if refused.called else None
        yield Remedy(condition, events.FixedCall(seat, call), is_instead=True)
