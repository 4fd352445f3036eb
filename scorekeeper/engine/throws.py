"""How the throws of a turn follow one another, and what the last of them pays."""

from typing import NamedTuple

from scorekeeper.engine import jokers
from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import FIVE_ALIKE, THROWS_PER_TURN, Throw, spaced
from scorekeeper.engine.game import Keep, Player, yacht_bonus_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import (
    five_alike_paying,
    points,
    proven_five_alike,
    require_possible,
)
from scorekeeper.errors import IllegalError

Throws = tuple[Throw, ...]


class Result(NamedTuple):
    """How a turn came out in its box."""

    throws: Throws
    has_dice: bool
    undoubled: int
    yacht_bonus: int = 0
    is_joker: bool = False
    said_five_alike: bool = False


def by_dice(player: Player, throws: Throws, box: Box, rules: Rules) -> Result:
    """Score the last throw, for the player as they stood before the turn."""
    hand = throws[-1].dice
    usual = points(hand, box, rules)
    if not is_five_alike(hand):
        return Result(throws, True, usual)
    paid = points(hand, box, rules, is_wild=jokers.is_wild(hand, player.open_boxes, rules))
    return Result(throws, True, paid, yacht_bonus_for(player, hand, rules), is_joker=paid != usual)


def by_points(
    player: Player,
    throws: Throws,
    paid: int,
    box: Box,
    rules: Rules,
    said_five_alike: bool = False,
    as_written: bool = False,
) -> Result:
    """Score points: as the last throw's if it pays them, and otherwise as a further throw's.

    That throw's dice are unknown, unless only one hand of five alike pays those points.
    """
    as_thrown = by_dice(player, throws, box, rules) if throws else None
    may_be_last_throw = bool(throws) and (not said_five_alike or is_five_alike(throws[-1].dice))
    if as_thrown and may_be_last_throw and as_thrown.undoubled == paid:
        return as_thrown
    require_possible(paid, box, rules)
    if as_thrown and len(throws) == THROWS_PER_TURN:
        pays = f"pays {as_thrown.undoubled} in {box.name}, not {paid}"
        raise IllegalError(
            f"{player.name} has had all three throws, and {spaced(throws[-1].dice)} "
            f"{pays if may_be_last_throw else 'is not five alike'}."
        )
    if not as_written and (proven := proven_five_alike(paid, box, rules)):
        result = by_dice(player, (*throws, Throw(proven)), box, rules)
        if result.undoubled != paid:
            raise _needs_a_wild_joker(player, paid, box, rules)
        return result
    if said_five_alike:
        return by_unknown_five_alike(player, throws, paid, box, rules)
    return Result(throws, False, paid)


def by_unknown_five_alike(
    player: Player, throws: Throws, paid: int, box: Box, rules: Rules
) -> Result:
    """Score points that the player says were five alike, of a face that is not known."""
    if not five_alike_paying(paid, box, rules):
        raise IllegalError(f"No five alike pays {paid} in {box.name}, so that earns no bonus.")
    for hand in FIVE_ALIKE:
        result = by_dice(player, (Throw(hand),), box, rules)
        if result.undoubled == paid:
            return result._replace(throws=throws, has_dice=False, said_five_alike=True)
    raise _needs_a_wild_joker(player, paid, box, rules)


def _needs_a_wild_joker(player: Player, paid: int, box: Box, rules: Rules) -> IllegalError:
    if box.takes_wild_dice and paid:
        return IllegalError(
            f"Five alike pays {paid} in {box.name} only once {player.name} has filled "
            f"{rules.yacht_name} and the upper box of that face."
        )
    return IllegalError(f"For {player.name}, five alike does not pay {paid} in {box.name}.")


def joker_objection(player: Player, result: Result, box: Box, rules: Rules) -> str:
    """Why a forced joker bars an uncalled turn from the box; empty if it does not."""
    if result.said_five_alike:
        hands = [
            hand
            for hand in FIVE_ALIKE
            if by_dice(player, (Throw(hand),), box, rules).undoubled == result.undoubled
        ]
    elif result.has_dice and is_five_alike(result.throws[-1].dice):
        hands = [result.throws[-1].dice]
    else:
        return ""
    objections = [jokers.objection(hand, box, player.open_boxes, rules) for hand in hands]
    if not all(objections):
        return ""
    if len(objections) == 1:
        return objections[0]
    return "five alike are a joker, and must go in their own upper box or else a lower one"


def with_keep(player: Player, thrown: Throw) -> Throw:
    """The throw with the player's keep recorded in it, if its dice hold that keep."""
    if thrown.kept is None and player.kept is not None and thrown.dice.includes(player.kept):
        return Throw(thrown.dice, player.kept)
    return thrown


def with_final_throw(player: Player, final: Throw) -> Throws:
    """The throws of the turn in progress, when it ends in those dice."""
    final = with_keep(player, final)
    if player.kept is not None and final.kept is not None:  # a keep says that dice were thrown
        return with_throw(player.name, player.throws, final)
    return ending_in(player.name, player.throws, final)


def keeps_within(keeps: tuple[Keep, ...], throws: Throws) -> tuple[Keep, ...]:
    """The keeps that still fit, once the throws have been corrected."""
    return tuple(
        keep
        for keep in keeps
        if keep.after_throws <= len(throws)
        and throws[keep.after_throws - 1].dice.includes(keep.dice)
    )


def with_throw(name: str, throws: Throws, thrown: Throw) -> Throws:
    if len(throws) == THROWS_PER_TURN:
        raise IllegalError(
            f"{name} has had all three throws; name a box for {spaced(throws[-1].dice)}."
        )
    if not throws:
        if thrown.kept:
            raise IllegalError(
                f"{name} has no earlier throw to keep dice from; enter all five without the +."
            )
        return (Throw(thrown.dice),)
    if thrown.kept and not throws[-1].dice.includes(thrown.kept):
        raise IllegalError(
            f"{name} cannot keep {spaced(thrown.kept)}: "
            f"the kept dice must be among {spaced(throws[-1].dice)}."
        )
    return (*throws, thrown)


def ending_in(name: str, throws: Throws, final: Throw) -> Throws:
    """The throws of a turn with those final dice, which may only restate the last throw.

    A new keep says that dice were thrown, even if they fell the same way again. After the third
    throw there can have been no other.
    """
    is_same = bool(throws) and final.dice == throws[-1].dice
    if is_same and (final.kept in (None, throws[-1].kept) or len(throws) == THROWS_PER_TURN):
        return throws
    return with_throw(name, throws, final)


def with_last_replaced(name: str, throws: Throws, throw: Throw) -> Throws:
    kept = throws[-1].kept
    if throw.kept is None and kept is not None and throw.dice.includes(kept):
        throw = Throw(throw.dice, kept)  # the recorded keep still fits, so it stands
    return with_throw(name, throws[:-1], throw)
