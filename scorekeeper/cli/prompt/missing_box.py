"""A refusal in mid-turn, which may show that a box was left out and the next turn has begun."""

from collections import Counter
from itertools import pairwise

from scorekeeper.cli.prompt.open_lines import OpenLine, entry_in
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.boxes import CHOICE
from scorekeeper.engine.dice import THROWS_PER_TURN, Hand, Throw
from scorekeeper.engine.game import Game, pays_for
from scorekeeper.engine.log import Entry, Log, Step
from scorekeeper.engine.remedies import Remedy
from scorekeeper.notation.dice import write_dice
from scorekeeper.notation.refusals import Refusal, refusal_of
from scorekeeper.reasons import Reason

_MOST_DICE_SHARED_BY_CHANCE = 3
_MOST_ALIKE_BY_CHANCE = 2


def with_missing_boxes(refusal: Refusal, line: str, log: Log) -> Refusal:
    """Also offer to end the turn at each throw that the next is unlike, the least alike first."""
    game, entry = log.game, entry_in(line, log.game)
    if not isinstance(entry, events.Threw | events.Kept | events.Scored):
        return refusal
    if len(game.seated) > 1 and player_named(line, game) is not None:
        return refusal
    player, mends = game.players[entry.seat], []
    goes_on = entry.throw is not None or isinstance(entry, events.Kept)
    is_a_throw_too_many = goes_on and len(player.throws) == THROWS_PER_TURN
    throws = [*player.throws, entry.throw] if entry.throw else player.throws
    for last, following in sorted(pairwise(throws), key=lambda pair: _likeness(*pair)):
        alike, shared = _likeness(last, following)
        may_be_new = shared <= _MOST_DICE_SHARED_BY_CHANCE and following.kept is None
        if may_be_new and alike <= (_MOST_ALIKE_BY_CHANCE if is_a_throw_too_many else 0):
            ended = _in_a_likely_box(entry.seat, last.dice, game)
            if steps_after_the_turn(ended, log) is not None:
                mends.append(Remedy(Reason("if_box_left_out", player=player.name), ended))
    advice = refusal_of(refusal.as_error(), mends, game).advice
    if is_a_throw_too_many:
        return refusal._replace(advice=(*advice, *refusal.advice))
    return refusal._replace(advice=(*refusal.advice, *advice))


def ends_the_turn(line: str, is_edit: bool, opened: OpenLine) -> bool:
    """Whether the line is such an offer, or the open line edited into one with another box."""
    log, advice = opened.line.seen, opened.refusal.advice
    offered = [offer.line for offer in advice if offer.condition.code == "if_box_left_out"]
    later = steps_after_the_turn(entry_in(line, log.game), log) if offered else None
    if later is None:
        return False
    is_a_fourth_throw = opened.refusal.reason.code == "no_fourth_throw"
    return line in offered or (is_edit and (bool(later) or is_a_fourth_throw))


def _likeness(throw: Throw, following: Throw) -> tuple[int, int]:
    """The size of a throw's largest set, if the next has it too, and how many dice they share."""
    shared = Counter(throw.dice) & Counter(following.dice)
    most = max(Counter(throw.dice).values())
    return most if most > 1 and most in shared.values() else 0, shared.total()


def _in_a_likely_box(seat: int, hand: Hand, game: Game) -> events.Scored:
    pays = pays_for(game.players[seat], hand, game.rules)
    return events.Scored(seat, Throw(hand), max(pays, key=lambda box: (box != CHOICE) * pays[box]))


def steps_after_the_turn(ended: Entry | None, log: Log) -> list[Step] | None:
    """The steps since a turn had those dice, if they can be undone and the box then filled."""
    if not isinstance(ended, events.Scored) or ended.throw is None:
        return None
    later: list[Step] = []
    for step in reversed(log.steps):
        if not isinstance(step.event, events.Threw | events.Kept) or step.event.seat != ended.seat:
            return None
        if step.event.throw and step.event.throw.dice == ended.throw.dice:
            return later if is_legal(step.after, box_of(ended)) else None
        later.insert(0, step)
    return None


def box_of(ended: events.Scored) -> events.Scored:
    return events.Scored(ended.seat, None, ended.box, called=ended.called)


def without_a_name(step: Step) -> str:
    """A throw or a keep, as a line for whoever is up."""
    player, event = step.after.players[step.after.touched[-1]], step.event
    thrown = write_dice(player.throws[-1].dice) if getattr(event, "throw", None) else ""
    kept = f" keep {write_dice(event.dice) or 'none'}" if isinstance(event, events.Kept) else ""
    return (thrown + kept).strip()
