"""How the throws of a turn follow one another, and what the last of them pays."""

from typing import NamedTuple

from scorekeeper.engine import jokers
from scorekeeper.engine.boxes import Box, is_five_alike
from scorekeeper.engine.dice import FIVE_ALIKE, THROWS_PER_TURN, Hand, Throw
from scorekeeper.engine.game import Keep, Player, yacht_bonus_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import (
    five_alike_paying,
    points,
    proven_five_alike,
    require_possible,
)
from scorekeeper.errors import IllegalError, illegal
from scorekeeper.reasons import Reason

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
        dice = throws[-1].dice
        if may_be_last_throw:
            raise illegal(
                "last_throw_pays_otherwise",
                player=player.name,
                dice=dice,
                pays=as_thrown.undoubled,
                box=box,
                points=paid,
            )
        raise illegal("last_throw_not_five_alike", player=player.name, dice=dice)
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
        raise illegal("no_five_alike_pays", points=paid, box=box)
    for hand in FIVE_ALIKE:
        result = by_dice(player, (Throw(hand),), box, rules)
        if result.undoubled == paid:
            return result._replace(throws=throws, has_dice=False, said_five_alike=True)
    raise _needs_a_wild_joker(player, paid, box, rules)


def _needs_a_wild_joker(player: Player, paid: int, box: Box, rules: Rules) -> IllegalError:
    if box.takes_wild_dice and paid:
        return illegal(
            "joker_not_wild", points=paid, box=box, player=player.name, yacht=rules.yacht_name
        )
    return illegal("five_alike_pays_otherwise", player=player.name, points=paid, box=box)


def joker_objection(player: Player, result: Result, box: Box, rules: Rules) -> Reason | None:
    """Why a forced joker bars an uncalled turn from the box; None if it does not."""
    if result.said_five_alike:
        hands = [
            hand
            for hand in FIVE_ALIKE
            if by_dice(player, (Throw(hand),), box, rules).undoubled == result.undoubled
        ]
    elif result.has_dice and is_five_alike(result.throws[-1].dice):
        hands = [result.throws[-1].dice]
    else:
        return None
    if not all(jokers.is_barred(hand, box, player.open_boxes, rules) for hand in hands):
        return None
    if len(hands) == 1:
        return forced_joker(player, hands[0], rules)
    return Reason("forced_joker_of_unknown_face", player=player.name)


def forced_joker(player: Player, hand: Hand, rules: Rules) -> Reason:
    """The reason that names the boxes where a forced joker may go."""
    boxes = jokers.allowed_boxes(hand, player.open_boxes, rules)
    return Reason("forced_joker", player=player.name, face=hand[0], boxes=boxes)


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
        raise illegal("no_fourth_throw", player=name, dice=throws[-1].dice)
    if not throws:
        if thrown.kept:
            raise illegal("no_earlier_throw", player=name)
        return (Throw(thrown.dice),)
    if thrown.kept and not throws[-1].dice.includes(thrown.kept):
        raise illegal("cannot_keep", player=name, kept=thrown.kept, dice=throws[-1].dice)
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
