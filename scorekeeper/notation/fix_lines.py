"""Reading the shapes of a mend: a fix with its player and its change, or "sorry, 16"."""

import re
from contextlib import suppress
from dataclasses import replace

from scorekeeper.engine import events
from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.offers import Reading, offers
from scorekeeper.engine.points import Number, impossible_points, points_meant
from scorekeeper.engine.remedies import Remedy
from scorekeeper.errors import MalformedError, YachtError, illegal, malformed
from scorekeeper.notation.dice import read_throw
from scorekeeper.notation.figures import Figures, after_keeping, figures_in
from scorekeeper.notation.keep_lines import dice_kept
from scorekeeper.notation.tokens import Said
from scorekeeper.notation.turn_lines import bonus_alone, require_usual_bonus
from scorekeeper.reasons import Reason


def total(said: Said) -> list[Reading]:
    """A new total. In a result, where there is nothing else to mend, the word may be left out."""
    if not (said.has("total") or said.game.is_result):
        return []
    figures = _new_figures(said)
    if figures is None or not re.fullmatch(r"\d{1,9}", figures.text):
        raise malformed("line_usage_total")
    if len(figures.text) == 1 and said.player.tie_break_dice and not said.has("total"):
        raise malformed("line_fix_a_tie_break")
    return [Reading(events.FixedTotal(said.seat, int(figures.text)))]


def call(said: Said) -> list[Reading]:
    return [Reading(events.FixedCall(said.seat, said.values("box")[0]))]


def keep(said: Said) -> list[Reading]:
    """A keep in place of the last one, unless dice have been thrown since."""
    seat, player = said.seat, said.player
    if player.kept is not None or len(player.throws) <= 1:
        return [Reading(events.Kept(seat, dice_kept(said, player.last_throw)))]
    mends = [Remedy(Reason("means_throw_is_wrong"), events.TakenBack(seat))]
    with suppress(YachtError):
        throw = Throw(player.throws[-1].dice, dice_kept(said, player.throws[-2]))
        mends[:0] = offers([events.FixedThrow(seat, throw)], said.game)
    raise illegal("line_thrown_since", player=player.name).offering(mends)


def turn_in_progress(said: Said) -> list[Reading]:
    """A fix that names no box: to the last throw or the call, or to a card's whole Yacht bonus."""
    seat, player, figures = said.seat, said.player, _new_figures(said)
    number = figures.number if figures else None
    if said.has("bonus", "no_bonus") and (number or not figures):
        points = number.value if number else said.values("bonus", "no_bonus")[0]
        if points is None and said.has("bonus"):
            raise bonus_alone(said)
        return [Reading(events.FixedBonus(seat, points or 0))]
    if said.has("not_called") and not (figures or said.has("called")):
        return [Reading(events.FixedCall(seat, None))]
    if figures is None or said.has("called", "not_called"):
        raise malformed("line_usage_fix")
    if player.throws and (throw := after_keeping(player.throws[-1].kept, figures.text)):
        return [Reading(events.FixedThrow(seat, throw))]
    if number and player.tie_break_dice:
        raise malformed("line_fix_a_tie_break")
    if number and not said.has("dice_flag"):
        raise malformed("line_usage_fix")
    return [Reading(events.FixedThrow(seat, read_throw(figures.text)))]


def turn(said: Said) -> list[Reading]:
    """A fix to a filled box: its dice or points, its call, its bonus, its box or its player."""
    before, targets = said.split_at("to", "to_player")
    boxes, owners, counts = targets.values("box"), targets.values("who"), said.values("count")
    if said.has("called") and said.has("not_called"):
        raise malformed("line_called_and_not")
    if boxes[1:] or owners[1:]:
        raise malformed("line_usage_fix")
    require_usual_bonus(said)
    box: Box = before.values("box")[0] if before.has("box") else UPPER_BOXES[counts[0].face - 1]
    fixed = events.Fixed(
        said.seat,
        box,
        to=boxes[0] if boxes else None,
        called=said.has("called") if said.has("called", "not_called") else None,
        owner=owners[0] if owners else None,
        bonus=said.has("bonus") if said.has("bonus", "no_bonus") else None,
        as_written=said.has("as_written"),
    )
    figures = _new_figures(said)
    if figures is None:
        if fixed == events.Fixed(said.seat, box, as_written=fixed.as_written):
            raise malformed("line_usage_fix")
        return [Reading(fixed)]
    new = targets if figures_in(targets) else before
    if len(new.values("figures", "face", "count")) == 1 and new.has("count"):
        return _with_a_count(fixed, new)
    if said.has("dice_flag") or figures.number is None:
        return [Reading(replace(fixed, throw=read_throw(figures.text)))]
    readings = _with_points(fixed, figures.number, said)
    was = said.player.filled.get(box)
    may_be_old = fixed.to and new is before and not said.has("points_flag")
    if may_be_old and was and figures.number.value == was.points:
        readings.append(Reading(fixed))  # in "fours 16 to choice", the 16 may only name the turn
    return readings


def unnamed(said: Said) -> list[Reading]:
    """A correction of the last line is refused. `refusals.py` offers the fix that makes it."""
    raise malformed("line_correction", change=said.values("text")[0])


def _new_figures(said: Said) -> Figures | None:
    """The dice or points that a fix gives. In "16 to 12", those before "to" are the old ones."""
    before, after = (figures_in(part) for part in said.split_at("to"))
    has_dice = not all(it.number for it in before + after)
    if before[1:] or after[1:] or (has_dice and said.has("points_flag")):
        raise malformed("line_dice_and_points")
    return next(iter(after or before), None)


def _with_a_count(fixed: events.Fixed, said: Said) -> list[Reading]:
    """The readings of "four fours" or "4 fours", which may name the box that the turn moves to."""
    count = said.values("count")[0]
    box = UPPER_BOXES[count.face - 1]
    if box is not fixed.box:
        fixed = replace(fixed, to=fixed.to or box)
    readings = [Reading(replace(fixed, points=count.dice * count.face))]
    if count.may_be_points:
        with suppress(MalformedError):
            return [*_with_points(fixed, Number(count.dice), said), *readings]
    return readings


def _with_points(fixed: events.Fixed, number: Number, said: Said) -> list[Reading]:
    """The fix with each amount that the number can be. In a called box there may be two."""
    box, was = fixed.to or fixed.box, said.game.players[fixed.seat].filled.get(fixed.box)
    is_called = bool(was and was.called) if fixed.called is None else fixed.called
    if was and was.called and was.points == number.value and not said.has("points_flag"):
        number = number._replace(is_doubled=number.is_doubled or None)  # it is on the card now
    meant = points_meant(number, box, said.game.rules, is_called)
    if not meant:
        raise impossible_points(number, box, said.game.rules)
    rivalry = Reason("line_doubled_or_not", number=number.value, box=box) if meant[1:] else None
    return [Reading(replace(fixed, points=paid), rivalry=rivalry) for paid in meant]
