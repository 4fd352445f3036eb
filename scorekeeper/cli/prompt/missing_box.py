"""A refusal in mid-turn, which may show that a box was left out and the next turn has begun."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.cli.prompt.open_lines import advice_for, entry_in, with_offers
from scorekeeper.cli.prompt.replays import OUT_OF_TURN, dice_after_the_box, steps_after_the_turn
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.boxes import CHOICE, Box, face_of
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Hand, Throw
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game, Player, pays_for, would_pay
from scorekeeper.engine.log import Log
from scorekeeper.engine.made_hands import is_a_straight, is_made
from scorekeeper.engine.order import still_to_score, who_is_up
from scorekeeper.engine.remedies import Remedy
from scorekeeper.notation.refusals import Refusal
from scorekeeper.reasons import Reason

_MOST_DICE_SHARED_BY_CHANCE = 3
_MOST_ALIKE_BY_CHANCE = 2


def with_missing_boxes(refusal: Refusal, line: str, log: Log) -> Refusal:
    """Also offer to end the turn at each throw that the next is unlike, the likeliest first."""
    game, entry = log.game, entry_in(line, log.game)
    if not isinstance(entry, ThrowOrChoice | events.Called):
        return refusal
    if refusal.reason.code in OUT_OF_TURN:
        return _with_the_box_that_is_owed(refusal, entry, game)
    player = game.players[entry.seat]
    is_named = len(game.seated) > 1 and player_named(line, game) is not None
    if is_named and still_to_score(game) != [entry.seat]:
        return refusal
    if isinstance(entry, events.Called):
        return _with_the_box_that_is_owed(refusal, entry, game)
    goes_on = entry.throw is not None or isinstance(entry, events.Kept)
    is_a_throw_too_many = goes_on and len(player.throws) == THROWS_PER_TURN
    throws = list(player.throws)
    if entry.throw and player.kept is None:  # nobody keeps dice at the end of a turn
        throws.append(entry.throw)
    if is_named:  # only the line itself can then be of the next round
        throws = throws[len(player.throws) - 1 :]
    is_one_doubled = any(one == other for one, other in pairwise(throws))
    likely, possible = list[Remedy](), list[Remedy]()
    gaps = [_gap(*pair, player.call) for pair in pairwise(throws) if _may_be_new(*pair)]
    gaps.reverse()  # most turns use every throw
    may_be_retyped = is_one_doubled or (
        is_a_throw_too_many and bool(gaps) and not gaps[0].is_unlike
    )
    if isinstance(entry, events.Scored) and player.throws and dice_after_the_box(line):
        ended = replace(entry, throw=Throw(player.throws[-1].dice), box=entry.box or player.call)
        if ended.box and (points := would_pay(player, game.rules).get(ended.box)) is not None:
            likely.append(Remedy(Reason("if_enter_missing", points=points), ended))
    for gap in sorted(gaps, key=lambda gap: -gap.lost):
        remedy, points = _in_the_likeliest_box(entry.seat, gap.after, game)
        later = steps_after_the_turn(remedy.entry, log)
        if later is None or (later and not points and not player.call):
            continue
        is_the_last_throw = goes_on and not later
        may_be_the_end = gap.is_unlike and (is_a_throw_too_many or is_the_last_throw)
        is_weak = may_be_retyped or not (is_a_throw_too_many or gap.lost)
        is_done = isinstance(entry, events.Scored) and not entry.box and not entry.throw
        is_telling = gap.lost > _MOST_ALIKE_BY_CHANCE and not is_done
        if is_telling or (may_be_the_end and not is_weak):
            likely.append(remedy)
        elif is_a_throw_too_many and is_the_last_throw:
            possible.insert(0, remedy)
        elif gap.lost or may_be_the_end or is_made(gap.after, player, game.rules):
            possible.append(remedy)
    refusal = with_offers(refusal, advice_for(likely, game), are_first=True)
    return with_offers(refusal, advice_for(possible, game), are_first=False)


def _with_the_box_that_is_owed(
    refusal: Refusal, entry: ThrowOrChoice | events.Called, game: Game
) -> Refusal:
    """A call after a throw, or new dice out of turn, may follow a forgotten box."""
    seat = who_is_up(game) if refusal.reason.code in OUT_OF_TURN else entry.seat
    player, last = game.players[seat], game.players[seat].last_throw
    is_too_early = refusal.reason.code == "round_already_scored" and still_to_score(game) != [seat]
    if last is None or is_too_early:
        return refusal
    remedy, points = _in_the_likeliest_box(seat, last.dice, game)
    is_over = len(player.throws) == THROWS_PER_TURN or is_made(last.dice, player, game.rules)
    is_likely = True
    if not isinstance(entry, events.Called):
        if entry.throw is None or entry.throw.dice == last.dice:  # only the name may be wrong
            return refusal
        is_likely = is_over or _gap(last, entry.throw, player.call).lost > 0
    elif seat == entry.seat:  # or else the call was typed late
        suits_the_call = would_pay(player, game.rules).get(entry.box, 0) >= max(points, 1)
        is_likely = bool(player.call) or (is_over and not suits_the_call)
    return with_offers(refusal, advice_for([remedy], game), are_first=is_likely)


def _in_the_likeliest_box(seat: int, hand: Hand, game: Game) -> tuple[Remedy, int]:
    """The offer to end a turn with those dice, and its points. Choice is the last resort."""
    pays = pays_for(game.players[seat], hand, game.rules)
    box = max(pays, key=lambda box: 0 if box == CHOICE else pays[box])
    ended = events.Scored(seat, Throw(hand), box)
    return Remedy(Reason("if_box_left_out", points=pays[box]), ended), pays[box]


def _may_be_new(throw: Throw, following: Throw) -> bool:
    return following.kept is None and following.dice != throw.dice


def may_begin_a_turn(throw: Throw, player: Player) -> bool:
    """Whether the dice have no more in common with the player's last than chance would give."""
    return _gap(player.throws[-1], throw, player.call).is_unlike


class _Gap(NamedTuple):
    """The place between two throws, where a new turn may have begun."""

    after: Hand
    lost: int
    """How many dice the player would have given up: a straight, or the called or most alike."""
    is_unlike: bool


def _gap(throw: Throw, following: Throw, call: Box | None) -> _Gap:
    had, has = Counter(throw.dice), Counter(following.dice)
    called = face_of(call) if call else None
    face = called or max(had, key=lambda face: (had[face], has[face]))
    shared = (had & has).total()
    if is_a_straight(throw.dice) and not called and shared < HAND_SIZE:
        return _Gap(throw.dice, HAND_SIZE, is_unlike=True)
    if shared > _MOST_DICE_SHARED_BY_CHANCE:
        return _Gap(throw.dice, 0, is_unlike=False)
    if has[face] < had[face] and (called or had[face] > 1):
        return _Gap(throw.dice, had[face], is_unlike=True)
    return _Gap(throw.dice, 0, is_unlike=had[face] <= _MOST_ALIKE_BY_CHANCE or bool(called))
