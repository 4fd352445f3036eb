"""A refusal in mid-turn, which may show that a box was left out and the next turn has begun."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.cli.prompt.open_lines import HeldLine, OpenLine, entry_in
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.boxes import CHOICE, Box, face_of
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Hand, Throw
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game, Player, pays_for, would_pay
from scorekeeper.engine.log import Entry, Log, Step
from scorekeeper.engine.order import still_to_score, who_is_up
from scorekeeper.engine.remedies import Remedy
from scorekeeper.notation.dice import write_dice
from scorekeeper.notation.refusals import Advice, Refusal, refusal_of
from scorekeeper.reasons import Reason

_MOST_DICE_SHARED_BY_CHANCE = 3
_MOST_ALIKE_BY_CHANCE = 2
_ENDS_THE_TURN = ("if_box_left_out", "if_enter_missing")


def with_missing_boxes(refusal: Refusal, line: str, log: Log) -> Refusal:
    """Also offer to end the turn at each throw that the next is unlike, the likeliest first."""
    game, entry = log.game, entry_in(line, log.game)
    if not isinstance(entry, ThrowOrChoice):
        return refusal
    if refusal.reason.code == "not_their_turn":
        return _with_the_box_that_is_owed(refusal, entry.throw, game)
    player = game.players[entry.seat]
    is_named = len(game.seated) > 1 and player_named(line, game) is not None
    if is_named and still_to_score(game) != [entry.seat]:
        return refusal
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
        is_done = isinstance(entry, events.Scored) and not entry.box and not entry.throw
        is_telling = gap.lost > _MOST_ALIKE_BY_CHANCE and not is_done
        if is_telling or (may_be_the_end and not may_be_retyped):
            likely.append(remedy)
        elif is_a_throw_too_many and is_the_last_throw:
            possible.insert(0, remedy)
        elif gap.lost or may_be_the_end:
            possible.append(remedy)
    first, last = (refusal_of(refusal.as_error(), each, game).advice for each in (likely, possible))
    by_line: dict[str, Advice] = {}
    for offer in (*first, *refusal.advice, *last):
        by_line.setdefault(offer.line, offer)
    return refusal._replace(advice=tuple(by_line.values()))


def _with_the_box_that_is_owed(refusal: Refusal, throw: Throw | None, game: Game) -> Refusal:
    """Where players take turns, new dice that come too early may follow a forgotten box."""
    seat = who_is_up(game)
    last = game.players[seat].last_throw
    if last is None or throw is None or throw.dice == last.dice:  # only the name may be wrong
        return refusal
    remedy, _ = _in_the_likeliest_box(seat, last.dice, game)
    owed = refusal_of(refusal.as_error(), [remedy], game).advice
    return refusal._replace(advice=(*owed, *refusal.advice))


def _in_the_likeliest_box(seat: int, hand: Hand, game: Game) -> tuple[Remedy, int]:
    """The offer to end a turn with those dice, and its points. Choice is the last resort."""
    pays = pays_for(game.players[seat], hand, game.rules)
    box = max(pays, key=lambda box: 0 if box == CHOICE else pays[box])
    ended = events.Scored(seat, Throw(hand), box)
    return Remedy(Reason("if_box_left_out", points=pays[box]), ended), pays[box]


def dice_after_the_box(line: str) -> str | None:
    """The five dice of a line such as "fours 55123", which may lack an Enter."""
    found = re.search(r"\s(\d{5})$", line)
    return found[1] if found else None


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
    is_a_straight = len(had) == HAND_SIZE == max(had) - min(had) + 1
    if is_a_straight and not called and shared < HAND_SIZE:
        return _Gap(throw.dice, HAND_SIZE, is_unlike=True)
    if shared > _MOST_DICE_SHARED_BY_CHANCE:
        return _Gap(throw.dice, 0, is_unlike=False)
    if has[face] < had[face] and (called or had[face] > 1):
        return _Gap(throw.dice, had[face], is_unlike=True)
    return _Gap(throw.dice, 0, is_unlike=had[face] <= _MOST_ALIKE_BY_CHANCE or bool(called))


def ends_the_turn(line: str, is_edit: bool, opened: OpenLine) -> bool:
    """Whether the line is such an offer, or the open line edited into one with another box."""
    log, advice = opened.line.seen, opened.refusal.advice
    offered = [offer.line for offer in advice if offer.condition.code in _ENDS_THE_TURN]
    code, entry = opened.refusal.reason.code, entry_in(line, log.game)
    is_a_box_due = code == "no_fourth_throw" or (code == "not_their_turn" and bool(offered))
    later = steps_after_the_turn(entry, log)
    if later is None or not (offered or is_a_box_due):
        return False
    if any(line == offer.line for offer in advice):
        return line in offered
    old, new = (getattr(it, "throw", None) for it in (entry_in(opened.text, log.game), entry))
    has_its_dice = old is not None and old == new
    return is_edit and not has_its_dice and (bool(later) or is_a_box_due)


def steps_after_the_turn(ended: Entry | None, log: Log) -> list[Step] | None:
    """The steps since a turn had those dice, if they can be undone and the box then filled."""
    if not isinstance(ended, events.Scored) or ended.points is not None:
        return None
    last, later = log.game.players[ended.seat].last_throw, list[Step]()
    if ended.throw is None or (last and last.dice == ended.throw.dice):
        return later if is_legal(log.game, box_of(ended)) else None
    for step in reversed(log.steps):
        if not isinstance(step.event, events.Threw | events.Kept) or step.event.seat != ended.seat:
            return None
        if step.event.throw and step.event.throw.dice == ended.throw.dice:
            return later if is_legal(step.after, box_of(ended)) else None
        later.insert(0, step)
    return None


def rest_of(opened: HeldLine, ended: events.Scored) -> HeldLine:
    """The open line, without the box that has now ended the turn, if it began with that."""
    entry, dice = entry_in(opened.text, opened.seen.game), dice_after_the_box(opened.text)
    if dice is None or not isinstance(entry, events.Scored) or entry.seat != ended.seat:
        return opened
    return opened._replace(text=dice) if entry.box in (None, ended.box) else opened


def box_of(ended: events.Scored) -> events.Scored:
    return events.Scored(ended.seat, None, ended.box, called=ended.called)


def without_a_name(step: Step) -> str:
    """A throw or a keep, as a line for whoever is up."""
    player, event = step.after.players[step.after.touched[-1]], step.event
    thrown = write_dice(player.throws[-1].dice) if getattr(event, "throw", None) else ""
    kept = f" keep {write_dice(event.dice) or 'none'}" if isinstance(event, events.Kept) else ""
    return (thrown + kept).strip()
