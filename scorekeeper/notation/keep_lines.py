"""Reading the shapes of a keep: the dice that are held, or those that are thrown again."""

from contextlib import suppress

from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.boxes import face_of
from scorekeeper.engine.dice import HAND_SIZE, Dice, Throw
from scorekeeper.engine.offers import Reading
from scorekeeper.errors import YachtError, illegal, malformed
from scorekeeper.notation.dice import count_faces, read_dice, read_throw, write_dice
from scorekeeper.notation.figures import after_keeping, figures_in, read_next_throw
from scorekeeper.notation.tokens import Said
from scorekeeper.notation.words import ALREADY_THROWN


def keep(said: Said) -> list[Reading]:
    """A keep, with any throw before it."""
    before, after = said.split_at("keep")
    figures = " ".join(each.text for each in figures_in(before))
    throw = read_next_throw(figures, said.seat, said.game) if figures else None
    kept = dice_kept(after, throw or said.player.last_throw)
    return [Reading(events.Kept(said.seat, kept, throw))]


def keep_and_throw(said: Said) -> list[Reading]:
    """A keep and the throw after it, as in "kept 444 and rolled 25"."""
    before, after = said.split_at("throw", "got")
    last, (figures, *others) = said.player.last_throw, figures_in(after)
    if others:
        raise malformed("line_not_one_turn")
    kept = dice_kept(before, last)
    throw = after_keeping(kept, figures.text) or Throw(read_throw(figures.text).dice, kept)
    if box := after.first("box"):
        called, bonus = said.has("called"), said.has("bonus")
        return [Reading(events.Scored(said.seat, throw, box.value, None, called, bonus))]
    readings = [Reading(events.Threw(said.seat, throw))]
    has_fallen = after.tokens[0].kind == "got" or after.tokens[0].value in ALREADY_THROWN
    if last and last.dice == throw.dice and not has_fallen:  # "keep 666, reroll the 1 and 2"
        readings.append(Reading(events.Kept(said.seat, kept)))
    return readings


def throw_again(said: Said) -> list[Reading]:
    """The keep of the other dice, for "throw the six again" and "66612 reroll ones"."""
    (before, after), player = said.split_at("throw"), said.player
    figures = " ".join(each.text for each in figures_in(before))
    if figures and count_faces(figures) != HAND_SIZE:
        return []
    throw = read_next_throw(figures, said.seat, said.game) if figures else None
    last = throw or player.last_throw
    if last is None:
        raise illegal("line_nothing_to_throw_again", player=player.name)
    may_be_new = not throw and after_keeping(player.kept, write_dice(_dice_named(after, None)))
    if may_be_new and not keep_of_the_others(said):
        return []  # "rolled the six" that a straight was waiting for
    return [Reading(events.Kept(said.seat, _without(after, last), throw))]


def keep_of_the_others(said: Said) -> list[events.Kept]:
    """The keep, if the line names only dice that lie in the last throw and are not kept."""
    player = said.player
    if player.last_throw is None:
        return []
    with suppress(YachtError):
        dice = _dice_named(said, player.last_throw)
        if dice and player.last_throw.dice.without(player.kept or Dice()).includes(dice):
            entry = events.Kept(said.seat, player.last_throw.dice.without(dice))
            return [entry] if is_legal(said.game, entry) else []
    return []


def dice_kept(said: Said, throw: Throw | None) -> Dice:
    """The dice that the words keep of a throw: some, all, none or all but some."""
    if throw and said.has("but"):
        return _without(said, throw)
    if throw and said.has("all") and not said.has("count", "faces"):
        return Dice(throw.dice)
    kept = _dice_named(said, throw)
    are_more = said.has("more") or any(count.are_more for count in said.values("count"))
    return Dice(throw.kept + kept) if throw and throw.kept and are_more else kept


def _without(said: Said, throw: Throw) -> Dice:
    named = _dice_named(said, throw)
    if not throw.dice.includes(named):
        raise illegal("line_not_among", dice=named, hand=throw.dice)
    return throw.dice.without(named)


def _dice_named(said: Said, throw: Throw | None) -> Dice:
    """The dice that the words name. "The fours" are all that the throw has, or else one."""
    dice: list[int] = []
    for kind, value, *_ in said.tokens:
        if kind in ("figures", "face"):
            dice += read_dice(value)
        elif kind == "count" and value.dice:
            dice += [value.face] * value.dice
        elif kind == "run":
            dice += value
        elif kind in ("faces", "box") and (face := face_of(value)):
            dice += [face] * max(throw.dice.count(face) if throw else 0, 1)
        elif kind in ("box", "count"):
            raise malformed("line_usage_keep")
    missing = [face for face in dice if throw and face not in throw.dice]
    if throw and missing and said.has("run", "faces"):
        raise illegal("line_no_such_face", face=missing[0], hand=throw.dice)
    return Dice(dice)
