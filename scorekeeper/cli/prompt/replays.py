"""Mends that undo the latest throws and enter them again, for the turn that they belong to."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple, TypeGuard

from scorekeeper.cli.prompt.open_lines import OpenLine, advice_for, entry_in
from scorekeeper.engine import events, scoring
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import pays_for
from scorekeeper.engine.log import Entry, Log, Step
from scorekeeper.engine.remedies import Remedy
from scorekeeper.notation.dice import write_dice
from scorekeeper.notation.refusals import Advice
from scorekeeper.notation.writing import write_line
from scorekeeper.reasons import Reason

ENDS_THE_TURN = ("if_box_left_out", "if_enter_missing")
OUT_OF_TURN = ("not_their_turn", "round_already_scored")
_MAY_FOLLOW_A_TURN = (
    *OUT_OF_TURN,
    "call_after_throw",
    "already_called",
    "prompt_against_the_keep",
    "prompt_left_behind",
)


class Replay(NamedTuple):
    """A mend that undoes the latest throws, and then enters lines in the open line's place."""

    steps_undone: int
    lines: list[str]


def ends_the_turn(line: str, is_edit: bool, opened: OpenLine) -> bool:
    """Whether the line is such an offer, or the open line edited into one with another box."""
    log, advice = opened.line.seen, opened.refusal.advice
    offered = [offer.line for offer in advice if offer.condition.code in ENDS_THE_TURN]
    code, entry = opened.refusal.reason.code, entry_in(line, log.game)
    is_a_box_due = code == "no_fourth_throw" or (code in _MAY_FOLLOW_A_TURN and bool(offered))
    later = steps_after_the_turn(entry, log)
    if later is None or not (offered or is_a_box_due):
        return False
    if any(line == offer.line for offer in advice):
        return line in offered
    old, new = (getattr(it, "throw", None) for it in (entry_in(opened.text, log.game), entry))
    has_its_dice = old is not None and old == new
    return is_edit and not has_its_dice and (bool(later) or is_a_box_due)


def endings_in(mend: Entry | None, opened: OpenLine) -> tuple[Advice, ...]:
    """A box with no dice, at the throw that was offered as the last, and at any that pays more.

    There is none if the box can simply score the dice on record, or only replaces another box.
    """
    log = opened.line.seen
    if not _has_no_dice(mend) or _has_no_dice(entry_in(opened.text, log.game)):
        return ()
    player, rules = log.game.players[mend.seat], log.game.rules
    box = mend.box or player.call
    offered = [it.entry for it in opened.refusal.advice if it.condition.code == "if_box_left_out"]
    own = [it for it in offered if isinstance(it, events.Scored) and it.seat == mend.seat]
    if box is None or not own:
        return ()
    hands = [it.dice for it in (*(each.throw for each in own), *reversed(player.throws)) if it]
    if mend.points is not None:
        hands = [hand for hand in hands if scoring.points(hand, box, rules) == mend.points]
    endings = {hand: replace(mend, throw=Throw(hand), box=box, points=None) for hand in hands}
    pays = {
        hand: pays_for(player, hand, rules).get(box, 0)
        for hand, ending in endings.items()
        if steps_after_the_turn(ending, log) is not None
    }
    if not pays:
        return ()
    first, *others = pays
    likely = [*(hand for hand in others if pays[hand] > pays[first]), first]
    if likely == [player.throws[-1].dice]:
        return ()
    conditions = [(Reason("if_box_left_out", points=pays[hand]), endings[hand]) for hand in likely]
    return advice_for([Remedy(*each) for each in conditions], log.game)


def _has_no_dice(entry: Entry | None) -> TypeGuard[events.Scored]:
    return isinstance(entry, events.Scored) and entry.throw is None


def steps_after_the_turn(ended: Entry | None, log: Log) -> list[Step] | None:
    """The steps since a turn had those dice, if they can be undone and the box then filled."""
    if not isinstance(ended, events.Scored) or ended.points is not None:
        return None
    last, later = log.game.players[ended.seat].last_throw, list[Step]()
    if ended.throw is None or (last and last.dice == ended.throw.dice):
        return later if is_legal(log.game, _box_of(ended)) else None
    for step in reversed(log.steps):
        event, throws = step.event, step.after.players[ended.seat].throws
        is_own = isinstance(event, events.Threw | events.Kept) and event.seat == ended.seat
        is_a_keep = is_own and isinstance(event, events.Kept) and not event.throw
        if throws and throws[-1].dice == ended.throw.dice and not is_a_keep:
            return later if is_legal(step.after, _box_of(ended)) else None
        if not is_own:
            return None
        later.insert(0, step)
    return None


def ending_the_turn(ended: Entry | None, opened: OpenLine) -> Replay | None:
    """How to fill a box that was left out, and give the throws since then to the next turn."""
    game, later = opened.line.seen.game, steps_after_the_turn(ended, opened.line.seen)
    if later is None or not isinstance(ended, events.Scored):
        return None
    lines = [write_line(_box_of(ended), game), *map(_without_a_name, later)]
    if opened.refusal.reason.code == "prompt_late_box":
        return Replay(len(later), lines)
    entry, rest = entry_in(opened.text, game), opened.text
    is_this_box = isinstance(entry, events.Scored) and entry.box in (None, ended.box)
    if is_this_box and getattr(entry, "seat", None) == ended.seat:
        rest = dice_after_the_box(rest) or rest
    return Replay(len(later), [*lines, rest])


def dice_after_the_box(line: str) -> str | None:
    """The five dice of a line such as "fours 55123", which may lack an Enter."""
    found = re.search(r"\s(\d{5})$", line)
    return found[1] if found else None


def _box_of(ended: events.Scored) -> events.Scored:
    return events.Scored(ended.seat, None, ended.box, called=ended.called)


def _without_a_name(step: Step) -> str:
    """A throw or a keep, as a line for whoever is up."""
    player, event = step.after.players[step.after.touched[-1]], step.event
    thrown = write_dice(player.throws[-1].dice) if getattr(event, "throw", None) else ""
    kept = f" keep {write_dice(event.dice) or 'none'}" if isinstance(event, events.Kept) else ""
    return (thrown + kept).strip()


def throws_since_the_call(seat: int, log: Log) -> list[Step] | None:
    """The latest steps, if they hold all of that player's throws and keeps, and nothing else."""

    def is_theirs(step: Step) -> bool:
        return isinstance(step.event, events.Threw | events.Kept) and step.event.seat == seat

    steps = list(takewhile(is_theirs, reversed(log.steps)))[::-1]
    before = steps[0].before if steps else log.game
    return None if before.players[seat].throws else steps


def moving_the_throws(mend: Entry | None, opened: OpenLine) -> Replay | None:
    """How to give a caller's throws to another player, if the mend is that player's box."""
    log = opened.line.seen
    refused = entry_in(opened.text, log.game)
    is_offered = any(it.condition.code == "if_their_dice" for it in opened.refusal.advice)
    if not (is_offered and isinstance(mend, events.Scored) and isinstance(refused, events.Scored)):
        return None
    steps = throws_since_the_call(refused.seat, log)
    last = log.game.players[refused.seat].last_throw
    if not steps or not last or mend.seat == refused.seat or log.game.players[mend.seat].throws:
        return None
    if mend.throw and mend.throw.dice != last.dice:
        return None
    name = log.game.names[mend.seat]
    lines = [f"{name}, {_without_a_name(step)}" for step in steps]
    return Replay(len(steps), [*lines, write_line(mend, log.game)])
