"""What the figures of a turn mean: new dice, a count or points. Nothing is guessed.

Where they can be read in several ways, the dice on record may settle it. Otherwise the readings
must score the same, or the line is refused with each of them.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import apply, is_legal
from scorekeeper.engine.boxes import UPPER_BOXES, Box, face_of, is_five_alike
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Dice, Throw, spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.remedies import Remedy, remedies
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import fixed_amount, possible_points, with_call, without_call
from scorekeeper.engine.throws import by_dice
from scorekeeper.errors import AmbiguousError, IllegalError, MalformedError, YachtError
from scorekeeper.notation.dice import count_faces, read_dice, read_throw
from scorekeeper.notation.parts import Parts
from scorekeeper.notation.words import plain
from scorekeeper.phrases import counted, listed, one_of


class _Reading(NamedTuple):
    meaning: str
    event: events.Scored | events.Threw
    pays: int | None
    """Before any doubling. None for a throw that does not end the turn."""


def points_meant(parts: Parts, box: Box, rules: Rules, is_called: bool) -> int | None:
    """What a number is before doubling, or None if the box cannot pay it.

    It is the doubled figure if it has the star, or if only a call's doubling explains it.
    """
    typed, possible = int(parts.figures), possible_points(box, rules)
    if typed in possible and not parts.doubled:
        return typed
    if (parts.doubled or is_called) and typed in (with_call(paid, True) for paid in possible):
        return without_call(typed, called=True)
    return None


def impossible_points(parts: Parts, box: Box, rules: Rules) -> MalformedError:
    possible = [with_call(paid, parts.doubled) for paid in possible_points(box, rules)]
    if parts.doubled:
        return MalformedError(
            f"{parts.figures}* is no doubled score in {box.name}, "
            f"which pays {one_of(possible)} if called."
        )
    about_the_bonus = ""
    if box.is_yacht and int(parts.figures) == rules.extra_yacht:
        about_the_bonus = " The bonus is added by itself, when five alike goes in another box."
    return MalformedError(
        f"{parts.figures} is neither five dice nor a score in {box.name}, "
        f"which pays {one_of(possible)}.{about_the_bonus}"
    )


def after_keeping(kept: Dice | None, figures: str) -> Throw | None:
    """The throw, if the figures are just the dice that were not kept."""
    with suppress(MalformedError):
        dice = read_dice(figures)
        if kept and dice and len(kept) + len(dice) == HAND_SIZE:
            return Throw(kept + dice, kept)
    return None


def read_next_throw(figures: str, seat: int, game: Game, box: Box | None = None) -> Throw:
    """All five dice, the kept and the new with a plus between, or the new ones after a keep."""
    player = game.players[seat]
    if throw := after_keeping(player.kept, figures.removeprefix("+")):
        return throw
    count = count_faces(figures)
    if "+" in figures or "＋" in figures or not 0 < count < HAND_SIZE:
        return read_throw(figures)
    dice = read_dice(figures)
    if player.kept:
        problem = (
            f"{player.name} keeps {spaced(player.kept)}, so give the "
            f"{HAND_SIZE - len(player.kept)} thrown again or all five dice; this has {count}."
        )
    else:
        problem = (
            f"A throw is five dice, and this has {count}; new dice alone need a keep first, or "
            "the kept dice and a + before them, and points need their box."
        )
    raise MalformedError(problem).offering(_with_a_keep(dice, seat, game, box))


def _with_a_keep(thrown: Dice, seat: int, game: Game, box: Box | None) -> Iterator[Remedy]:
    """Offer for too few dice another player's keep, a count, or the likeliest keep."""
    player = game.players[seat]
    for other, owner in enumerate(game.players):
        if owner.kept and len(owner.kept) + len(thrown) == HAND_SIZE:
            entry = _new_dice_of(other, owner.kept, thrown, box)
            yield Remedy(f"those are {owner.name}'s new dice", entry, is_instead=True)
    if player.kept:
        face, *others = set(player.kept + thrown)
        count, upper = len(player.kept + thrown), UPPER_BOXES[face - 1]
        if not others and count < HAND_SIZE and box in (None, upper):
            scored = events.Scored(seat, None, upper, count * face)
            yield Remedy(f"the turn ends with {count} {upper.name}", scored, is_instead=True)
    if not player.throws or player.kept:
        return
    hand = player.throws[-1].dice
    likeliest_first = sorted(hand, key=lambda face: (hand.count(face), face), reverse=True)
    kept = Dice(likeliest_first[: HAND_SIZE - len(thrown)])
    entry = _new_dice_of(seat, kept, thrown, box)
    yield Remedy(f"{player.name} kept {spaced(kept)}", entry, is_instead=True)
    yield Remedy("you would rather enter that keep first", events.Kept(seat, kept))


def _new_dice_of(seat: int, kept: Dice, thrown: Dice, box: Box | None) -> events.Event:
    throw = Throw(kept + thrown, kept)
    return events.Scored(seat, throw, box) if box else events.Threw(seat, throw)


class TurnEnd:
    """The words that end one player's turn in a box, and what they come to."""

    def __init__(self, game: Game, seat: int, box: Box, parts: Parts) -> None:
        self._game, self._seat, self._box, self._parts = game, seat, box, parts
        self._player = game.players[seat]
        self._face = face_of(box)
        self._is_called = parts.called or self._player.call == box

    def entry(self) -> events.Scored | events.Threw:
        parts = self._parts
        if parts.face_count is not None:
            readings = self._for_a_count(parts.face_count)
        elif parts.has_number:
            readings = self._for_a_number(int(parts.figures))
        elif parts.figures:
            thrown = read_next_throw(parts.figures, self._seat, self._game, self._box)
            readings = [self._new_dice(thrown)]
        elif parts.says_made and (throw := after_keeping(self._player.kept, parts.may_be_dice)):
            return events.Threw(self._seat, throw)  # "rolled five" is a die, not the start of Fives
        elif parts.says_made or parts.bonus:
            readings = [self._made()]
        else:
            readings = self._for_the_box_alone()
        one_die = parts.figures if plain(parts.box) == "one" else ""  # as in "one 4"
        for figures in (parts.may_be_dice, one_die):
            if throw_instead := after_keeping(self._player.kept, figures):
                readings.append(self._throw_alone(throw_instead))
        return self._the_only(self._that_come_to(readings))

    def _for_a_count(self, count: int) -> list[_Reading]:
        """The readings of a count. After a keep, "two fours" may be all, or only the new."""
        assert self._face
        kept, readings = self._player.kept, [self._count(count)]
        if not kept:
            return readings
        held = kept.count(self._face)
        throw = after_keeping(kept, str(self._face) * count)
        got_all_that_were_thrown = self._parts.says_made and throw is not None
        may_be_new = count < held or self._parts.says_thrown or got_all_that_were_thrown
        if held and may_be_new and len(kept) + count <= HAND_SIZE:
            readings.append(self._count(held + count))
        if throw and (may_be_new or not held):
            readings.append(self._throw_alone(throw))
        if count < held:  # that is right only if a kept die was thrown again, so it comes last
            return [*readings[1:], readings[0]]
        return readings

    def _for_a_number(self, number: int) -> list[_Reading]:
        parts, player = self._parts, self._player
        points = points_meant(parts, self._box, self._game.rules, self._is_called)
        is_count = parts.may_be_count and self._face is not None and 0 < number <= HAND_SIZE
        may_count_new_dice = is_count and bool(player.kept)
        only_points = parts.says_points or parts.doubled
        throw = None if only_points else after_keeping(player.kept, parts.figures)
        if throw and parts.bonus and not is_five_alike(throw.dice):
            throw = None
        readings = []
        if throw:
            readings.append(self._new_dice(throw))
            is_count = is_count and number >= (throw.kept or Dice()).count(self._face)
            if parts.says_thrown:
                points = None
        elif is_count and number == self._count_on_record():
            return [self._last_throw()]
        elif points is not None and points == self._last_throw().pays and not may_count_new_dice:
            return [self._points(points)]
        if points == number and self._is_on_the_card(number):
            if len(player.throws) == THROWS_PER_TURN:
                return [self._last_throw()]
            readings.append(self._last_throw())
        elif points == number and number == self._count_on_record() and not only_points:
            readings.append(self._last_throw())
        if points is not None:
            readings.append(self._points(points))
        if is_count:
            readings += self._for_a_count(number)
        if not readings:
            raise impossible_points(parts, self._box, self._game.rules).offering(
                self._for_impossible(number)
            )
        return readings

    def _for_impossible(self, number: int) -> Iterator[Remedy]:
        if self._face and number <= HAND_SIZE:
            count = self._count(number)
            yield Remedy(f"you mean {count.meaning}", count.event, is_instead=True)
        if (paid := points_meant(self._parts, self._box, self._game.rules, True)) is not None:
            called = self._points(paid).event
            assert isinstance(called, events.Scored)
            condition = "it was called, and that is already doubled"
            yield Remedy(condition, replace(called, called=True), is_instead=True)
        if self._game.rules.has_yacht_bonus:
            with_bonus = self._scored(points=number - self._game.rules.extra_yacht)
            yield Remedy(
                "that includes the bonus", replace(with_bonus, bonus=True), is_instead=True
            )
        with suppress(MalformedError):
            thrown = read_dice(self._parts.figures)
            yield from _with_a_keep(thrown, self._seat, self._game, self._box)

    def _count_on_record(self) -> int | None:
        throws = self._player.throws
        return throws[-1].dice.count(self._face) if throws and self._face else None

    def _is_on_the_card(self, number: int) -> bool:
        """Whether it is the doubled figure that the card shows for the last throw."""
        pays = self._last_throw().pays
        return self._is_called and pays is not None and number == with_call(pays, called=True) > 0

    def _made(self) -> _Reading:
        """The reading where the player says that the box was made, and gives no figures."""
        player, last = self._player, self._last_throw()
        amount = fixed_amount(self._box, self._game.rules)
        if last.pays and (amount or player.kept is None):
            return last
        if amount:
            return self._points(amount)
        if not player.throws:
            return last
        as_they_are = events.Scored(self._seat, None, self._box)
        final = Remedy(f"those are final, for {last.pays}", as_they_are, is_instead=True)
        raise self._needs_final_dice().offering([final] if last.pays else [])

    def _for_the_box_alone(self) -> list[_Reading]:
        """The readings of a box alone. After a keep, one that the old dice miss may be made."""
        last, kept = self._last_throw(), self._player.kept
        is_one_die = after_keeping(kept, self._parts.may_be_dice) is not None
        if kept is None or last.pays or is_one_die or not is_legal(self._game, last.event):
            return [last]
        if amount := fixed_amount(self._box, self._game.rules):
            return [self._points(amount), self._points(0)]
        zero = Remedy("it is a zero", self._points(0).event, is_instead=True)
        raise self._needs_final_dice().offering([zero])

    def _needs_final_dice(self) -> YachtError:
        player = self._player
        dice = "the dice thrown again" if player.kept else "the final dice"
        return MalformedError(
            f"Give {dice} with {self._box.name}, or its points: "
            f"{player.name}'s last on record are {spaced(player.throws[-1].dice)}."
        )

    def _scored(self, throw: Throw | None = None, points: int | None = None) -> events.Scored:
        parts = self._parts
        box = self._box if parts.box else None
        called = parts.called and box is not None  # with no box, the call is on record already
        as_written = parts.as_written and points is not None
        return events.Scored(self._seat, throw, box, points, called, bool(parts.bonus), as_written)

    def _pays(self, throw: Throw) -> int:
        return by_dice(self._player, (throw,), self._box, self._game.rules).undoubled

    def _last_throw(self) -> _Reading:
        if not self._player.throws:
            return _Reading("the last throw", self._scored(), None)
        throw = self._player.throws[-1]
        return _Reading(f"the dice {spaced(throw.dice)}", self._scored(), self._pays(throw))

    def _new_dice(self, throw: Throw) -> _Reading:
        new = throw.dice.without(throw.kept or Dice())
        meaning = f"a new {spaced(new)}" if len(new) == 1 else f"the new dice {spaced(new)}"
        return _Reading(meaning, self._scored(throw), self._pays(throw))

    def _throw_alone(self, throw: Throw) -> _Reading:
        meaning = f"a throw that makes {spaced(throw.dice)}"
        return _Reading(meaning, events.Threw(self._seat, throw), None)

    def _points(self, points: int) -> _Reading:
        meaning = counted(points, "point")
        if self._is_called:
            meaning += " before doubling"
        return _Reading(meaning, self._scored(points=points), points)

    def _count(self, count: int) -> _Reading:
        assert self._face
        meaning = f"{count} of the dice showing {self._face}"
        return self._points(count * self._face)._replace(meaning=meaning)

    def _that_come_to(self, readings: list[_Reading]) -> list[_Reading]:
        """The readings that agree with any points that are said beside the dice."""
        said, first = self._parts.come_to, readings[0]
        if said is None:
            return readings
        agreeing = [
            reading
            for reading in readings
            if reading.pays is not None
            and said in (reading.pays, with_call(reading.pays, self._is_called))
        ]
        if not agreeing:
            raise MalformedError(
                f"Those dice pay {first.pays} in {self._box.name}, not {said}; "
                "give the dice or the points."
            ).offering([Remedy("the dice are right", first.event, is_instead=True)])
        return agreeing

    def _the_only(self, readings: list[_Reading]) -> events.Scored | events.Threw:
        by_points: dict[int | None, _Reading] = {}
        for reading in readings:
            by_points.setdefault(reading.pays, reading)
        if len(by_points) == 1:
            return readings[0].event
        raise self._in_doubt(list(by_points.values()))

    def _in_doubt(self, readings: list[_Reading]) -> YachtError:
        """The refusal of several readings or, if the rules allow none, of the first."""
        game = self._game
        if not any(is_legal(game, reading.event) for reading in readings):
            try:
                apply(game, readings[0].event)
            except IllegalError as refusal:
                mends = (mend for reading in readings for mend in remedies(game, reading.event))
                return refusal.offering(dict.fromkeys(mends))
        meanings = listed((reading.meaning for reading in readings), "or")
        return AmbiguousError(f"That could be {meanings}.").offering(
            Remedy(self._condition(reading), reading.event, is_instead=True) for reading in readings
        )

    def _condition(self, reading: _Reading) -> str:
        if reading.pays is None:
            return "it is a throw"
        return f"it scores {with_call(reading.pays, self._is_called)}"
