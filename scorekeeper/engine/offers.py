"""Entries to offer for a line that is in doubt: its readings, or its likeliest completion."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.boxes import CHOICE, UPPER_BOXES, Box, face_of
from scorekeeper.engine.dice import FACES, HAND_SIZE, Dice, Hand, Throw
from scorekeeper.engine.game import Game, Player, Turn, pays_for
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.remedies import Remedy, that_work
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import YachtError
from scorekeeper.reasons import Reason


class Reading(NamedTuple):
    """An entry that a line may mean."""

    entry: Entry
    doubt: YachtError | None = None
    """The refusal to give, if this reading may be offered but never entered."""
    rivalry: Reason | None = None
    """The reason to give if there are other readings too."""


def offers(entries: Iterable[Entry], game: Game) -> Iterator[Remedy]:
    """Each entry that is legal, with what it would do as its condition."""
    for entry in entries:
        if not isinstance(entry, Travel) and (after := outcome_of(game, entry)):
            yield Remedy(_what_it_does(entry, after), entry, is_instead=True)


def _what_it_does(entry: events.Event, after: Game) -> Reason:
    if filled := turn_filled(entry, after):
        name, turn = filled
        return Reason("means_score", player=name, points=turn.earned, box=turn.box)
    match entry:
        case events.Called(seat, box) | events.FixedCall(seat, Box() as box):
            return Reason("means_call", player=after.names[seat], box=box)
        case events.Threw(seat, throw) | events.FixedThrow(seat, throw):
            return Reason("means_throw", player=after.names[seat], dice=throw.dice)
        case events.Kept(seat, dice) if dice:
            return Reason("means_keep", player=after.names[seat], dice=dice)
        case events.Joined(name):
            return Reason("means_newcomer", text=name)
    return Reason("means_that")


def turn_filled(entry: Entry, after: Game) -> tuple[str, Turn] | None:
    """The turn that an entry has scored or fixed, with its player's name."""
    if isinstance(entry, events.Scored):
        return after.names[entry.seat], after.players[entry.seat].turns[-1]
    if isinstance(entry, events.Fixed):
        owner = after.players[entry.seat if entry.owner is None else entry.owner]
        return owner.name, owner.filled[entry.to or entry.box]
    return None


def with_a_rival_box(entry: Entry, boxes: list[Box], game: Game) -> list[events.Event]:
    """The entry and its dice in another of those boxes, the likelier first, if either may be meant.

    A rival pays more, or pays at all if the entry's own box is uncalled and counts few of the dice.
    """
    if not isinstance(entry, events.Scored | events.Threw) or getattr(entry, "points", None):
        return []
    player = game.players[entry.seat]
    if (throw := entry.throw or player.last_throw) is None:
        return []
    pays = pays_for(player, throw.dice, game.rules)
    scored = entry if isinstance(entry, events.Scored) else events.Scored(entry.seat, entry.throw)

    def fit(box: Box | None) -> tuple[int, int]:
        """How many of the dice count in the box, and what they pay."""
        if box is None or not pays.get(box):
            return 0, 0
        face = face_of(box)
        return throw.dice.count(face) if face else HAND_SIZE, pays[box]

    counted, paid = fit(scored.box)
    is_plain = counted > 2 or player.call or scored.called
    rivals = [box for box in boxes if box != scored.box and fit(box)[1] > (paid if is_plain else 0)]
    if not rivals:
        return []
    rival = replace(scored, box=max(rivals, key=fit))
    return [rival, entry] if fit(rival.box) > (counted, paid) else [entry, rival]


def for_too_few_dice(thrown: Dice, seat: int, game: Game, box: Box | None) -> list[Remedy]:
    """The likeliest entry that fewer than five dice stand for, if there is any."""
    if not 0 < len(thrown) < HAND_SIZE:
        return []
    found = that_work(game, _completions(thrown, seat, game, box))[:1]
    last = game.players[seat].last_throw
    if len(thrown) == 1 and not box and last and last.dice.count(thrown[0]) > 2:  # 4 may be 4s
        upper = events.Scored(seat, None, UPPER_BOXES[thrown[0] - 1])
        found += that_work(game, offers([upper], game))
    return found


def _completions(thrown: Dice, seat: int, game: Game, box: Box | None) -> Iterator[Remedy]:
    player, wanted = game.players[seat], HAND_SIZE - len(thrown)
    if len(thrown) > 2 and len(set(thrown)) == 1 and not box:  # more likely held than thrown
        yield from offers([events.Kept(seat, thrown)], game)
    if player.throws and not _may_lack_a_die(thrown, player.throws[-1].dice):
        likeliest = likeliest_keep(thrown, player, box, game.rules)
        is_the_keep_short = player.kept and wanted > len(player.kept)
        if not player.kept or (is_the_keep_short and set(likeliest) == set(player.kept)):
            yield with_a_keep(thrown, likeliest, seat, game, box)
    if player.kept and len(set(alike := player.kept + thrown)) == 1 and len(alike) < HAND_SIZE:
        upper = UPPER_BOXES[alike[0] - 1]
        if box in (None, upper):
            yield from offers([events.Scored(seat, None, upper, sum(alike))], game)
    for other, owner in enumerate(game.players):
        if owner.kept and len(owner.kept) == wanted:
            yield with_a_keep(thrown, owner.kept, other, game, box)


def _may_lack_a_die(thrown: Dice, last: Hand) -> bool:
    """Whether four dice are all alike or hold the last throw's set, and so are seldom all new."""
    face = max(last, key=last.count)
    holds_the_set = 1 < last.count(face) <= thrown.count(face)
    return len(thrown) == HAND_SIZE - 1 and (holds_the_set or len(set(thrown)) == 1)


def with_a_keep(thrown: Dice, kept: Dice, seat: int, game: Game, box: Box | None) -> Remedy:
    """The offer of those new dice with that keep."""
    throw = Throw(kept + thrown, kept)
    entry = events.Scored(seat, throw, box) if box else events.Threw(seat, throw)
    condition = Reason("means_kept", player=game.names[seat], dice=kept)
    return Remedy(condition, entry, is_instead=True)


def likeliest_keep(thrown: Dice, player: Player, box: Box | None, rules: Rules) -> Dice:
    """The keep that pays most with the new dice in that or the called box, or the usual keep."""
    hand, count, aim = player.throws[-1].dice, HAND_SIZE - len(thrown), box or player.call
    usual = _usual_keep(hand, count)
    if aim is None or aim == CHOICE:
        return usual
    keeps = [usual, *map(Dice, combinations(hand, count))]
    return max(keeps, key=lambda kept: pays_for(player, Hand(kept + thrown), rules).get(aim, 0))


def _usual_keep(hand: Hand, count: int) -> Dice:
    """So many dice of the hand: four in a row if it has them, or else the most alike."""
    if count == 4:
        for run in (FACES[1:5], FACES[2:], FACES[:4]):
            if hand.includes(Dice(run)):
                return Dice(run)
    return Dice(sorted(hand, key=lambda face: (hand.count(face), face), reverse=True)[:count])
