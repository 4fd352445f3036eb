"""The rules for points without dice: what a number, a count or a box alone can come to.

Where there are several readings, the dice on record may settle it. Otherwise all are given, and
the line is refused unless they score the same.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.boxes import Box, face_of, is_five_alike
from scorekeeper.engine.dice import FACES, HAND_SIZE, THROWS_PER_TURN, Dice, Throw, every_hand
from scorekeeper.engine.game import Game
from scorekeeper.engine.offers import Reading, for_too_few_dice, offers
from scorekeeper.engine.remedies import Remedy
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import fixed_amount, possible_points, with_call, without_call
from scorekeeper.engine.throws import by_dice
from scorekeeper.errors import MalformedError, ambiguous, illegal, malformed
from scorekeeper.reasons import Reason


class Number(NamedTuple):
    """A number that was given with a box."""

    value: int
    is_doubled: bool | None = None
    """Whether it is the figure on the card or what the dice paid, if the player says which."""
    may_be_dice: bool = True
    """Whether its digits could be the new dice after a keep."""

    @property
    def dice(self) -> Dice | None:
        faces = [int(digit) for digit in str(self.value)]
        return Dice(faces) if self.may_be_dice and set(faces) <= set(FACES) else None


def points_meant(number: Number, box: Box, rules: Rules, is_called: bool) -> list[int]:
    """What a number can be before doubling. In a called box it may be the figure on the card."""
    possible, typed = possible_points(box, rules), number.value
    as_typed = [typed] if typed in possible and not number.is_doubled else []
    is_settled = as_typed and (number.is_doubled is False or not typed)
    if is_settled or not (is_called or number.is_doubled):
        return as_typed
    halved = without_call(typed, called=True)
    is_possible = halved in possible and with_call(halved, called=True) == typed
    return [halved, *as_typed] if is_possible else as_typed


def impossible_points(number: Number, box: Box, rules: Rules) -> MalformedError:
    typed = number.value
    possible = [with_call(paid, bool(number.is_doubled)) for paid in possible_points(box, rules)]
    if number.is_doubled:
        return malformed("line_impossible_doubled", number=typed, box=box, possible=possible)
    if box.is_yacht and typed == rules.extra_yacht:
        return malformed("line_bonus_for_a_yacht", number=typed, box=box, possible=possible)
    return malformed("line_impossible_points", number=typed, box=box, possible=possible)


class TurnEnd(NamedTuple):
    """One player's turn in one box, and what the figures that are given would make of it."""

    game: Game
    entry: events.Scored
    """The seat and the box, with any call or bonus that is claimed, but no dice or points."""
    box: Box
    was_made: bool
    """The player says that the dice have what the box needs."""
    was_thrown: bool
    """The player says that the figures are what they have just thrown."""

    def by_dice(self, throw: Throw | None) -> Reading:
        """The turn with those final dice, or with the dice on record."""
        return Reading(replace(self.entry, throw=throw, as_written=False))

    def by_points(self, paid: int) -> Reading:
        """The turn with points. While dice are kept, some throw to them must pay that."""
        entry, player = replace(self.entry, points=paid), self.game.players[self.entry.seat]
        if self._can_be_thrown(paid) or not is_legal(self.game, entry):
            return Reading(entry)
        refusal = illegal("line_beyond_the_keep", kept=player.kept, points=paid, box=self.box)
        keep_none = events.Kept(entry.seat, Dice())
        let_go = Remedy(Reason("means_let_go", player=player.name), keep_none)
        return Reading(entry, refusal.offering([let_go]))

    def by_a_count(self, count: int) -> list[Reading]:
        """After a keep, "two fours" may count all the dice, or only the new ones."""
        face, kept = face_of(self.box) or 0, self._kept
        readings = [self.by_points(count * face)]
        if not kept:
            return readings
        held, throw = kept.count(face), self._with_new_dice(Dice([face] * count))
        may_be_new = count < held or self.was_thrown or (self.was_made and throw)
        if held and may_be_new and len(kept) + count <= HAND_SIZE:
            readings.append(self.by_points((held + count) * face))
        if throw and (may_be_new or not held):
            doubt = ambiguous("line_several_readings") if self.entry.called else None
            readings.append(Reading(events.Threw(self.entry.seat, throw), doubt))
        return readings

    def by_a_number(self, number: Number, may_be_a_count: bool = False) -> list[Reading]:
        """The readings of a number: new dice, points before or after doubling, or a count."""
        value, face, last = number.value, face_of(self.box), self._last_throw
        pays = self._pays(last) if last else None
        counts_the_last = last is not None and face is not None and value == last.dice.count(face)
        meant, readings = self._points_meant(number), []
        throw = self._with_new_dice(number.dice)
        if throw and (not self.entry.bonus or is_five_alike(throw.dice)):
            readings.append(self.by_dice(throw))
            may_be_a_count = may_be_a_count and value >= (self._kept or Dice()).count(face)
            meant = [] if self.was_thrown else meant
        elif may_be_a_count and counts_the_last:
            return [self.by_dice(None)]
        elif meant and meant[-1] == pays and not (may_be_a_count and self._kept):
            return [self.by_points(meant[-1])]
        is_on_the_card = bool(pays) and self._is_called and value == with_call(pays or 0, True)
        if value in meant and is_on_the_card and self._throws == THROWS_PER_TURN:
            return [self.by_dice(None)]
        if value in meant and (is_on_the_card or (counts_the_last and number.may_be_dice)):
            readings.append(self.by_dice(None))
        doubling = Reason("line_doubled_or_not", number=value, box=self.box)
        rivalry = doubling if is_on_the_card or len(meant) > 1 else None
        readings += [self.by_points(paid)._replace(rivalry=rivalry) for paid in meant]
        if may_be_a_count and value:
            readings += self.by_a_count(value)
        if not readings:
            refusal = impossible_points(number, self.box, self.game.rules)
            raise refusal.offering(self._for_impossible(number))
        return readings

    def alone(self) -> list[Reading]:
        """The readings of a box with no figures. After a keep, the dice on record are not final."""
        on_record, last = self.by_dice(None), self._last_throw
        was_made = self.was_made or self.entry.bonus
        if not was_made and (self._kept is None or not is_legal(self.game, self.entry)):
            return [on_record]
        pays = self._pays(last) if last else 0
        amount = fixed_amount(self.box, self.game.rules)
        if pays and (not was_made or amount or self._kept is None):
            return [on_record]
        if amount:
            return [self.by_points(paid) for paid in ([amount] if was_made else [amount, 0])]
        if last is None:
            return [on_record]
        name = self.game.names[self.entry.seat]
        refusal = malformed("line_final_dice", player=name, box=self.box, dice=last.dice)
        if was_made and not pays:
            raise refusal
        return [on_record._replace(doubt=refusal)]

    def coming_to(self, total: int, readings: list[Reading]) -> list[Reading]:
        """The readings that agree with the points that are given beside the dice or the count."""
        paid = {
            reading: self._pays(entry.throw) if entry.throw else entry.points or 0
            for reading in readings
            if isinstance(entry := reading.entry, events.Scored)
        }
        agreeing = [it for it in paid if total in (paid[it], with_call(paid[it], self._is_called))]
        first = readings[0]
        refusal = malformed("line_other_points", paid=paid[first], box=self.box, said=total)
        return agreeing or [first._replace(doubt=refusal)]

    @property
    def _kept(self) -> Dice | None:
        return self.game.players[self.entry.seat].kept

    @property
    def _last_throw(self) -> Throw | None:
        return self.game.players[self.entry.seat].last_throw

    @property
    def _throws(self) -> int:
        return len(self.game.players[self.entry.seat].throws)

    @property
    def _is_called(self) -> bool:
        return self.entry.called or self.game.players[self.entry.seat].call == self.box

    def _pays(self, throw: Throw) -> int:
        player = self.game.players[self.entry.seat]
        return by_dice(player, (throw,), self.box, self.game.rules).undoubled

    def _with_new_dice(self, dice: Dice | None) -> Throw | None:
        """The throw, if those are just as many dice as were not kept."""
        kept = self._kept
        return Throw(kept + dice, kept) if kept and dice and len(kept + dice) == HAND_SIZE else None

    def _can_be_thrown(self, paid: int) -> bool:
        kept = self._kept
        if not kept:
            return True
        return any(self._pays(Throw(hand)) == paid for hand in every_hand() if hand.includes(kept))

    def _points_meant(self, number: Number) -> list[int]:
        """What the number can be. The kept dice may show whether it is doubled."""
        meant = points_meant(number, self.box, self.game.rules, self._is_called)
        if len(meant) > 1:
            return [paid for paid in meant if self._can_be_thrown(paid)] or meant
        return meant

    def _for_impossible(self, number: Number) -> Iterator[Remedy]:
        """Offer a number that the box cannot pay as a count, doubled, with a bonus, or as dice."""
        value, face, rules = number.value, face_of(self.box), self.game.rules
        meant = [replace(self.entry, points=value * face)] if face and value <= HAND_SIZE else []
        for paid in points_meant(number, self.box, rules, is_called=True):
            meant.append(replace(self.entry, points=paid, called=True))
        meant.append(replace(self.entry, points=value - rules.extra_yacht, bonus=True))
        yield from offers(meant, self.game)
        yield from for_too_few_dice(number.dice or Dice(), self.entry.seat, self.game, self.box)
