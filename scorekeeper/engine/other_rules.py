"""Scoring a game again under other rules."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.copied import CopiedBox, CopiedCard, copied_box, with_copied_card
from scorekeeper.engine.dice import Throw, every_hand
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.order import waiting
from scorekeeper.engine.remedies import Remedy
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import fixed_amount, points
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.standings import owing_a_die, play_is_over, status, tied_for_first
from scorekeeper.errors import IllegalError, illegal
from scorekeeper.reasons import Reason

_FOR_UNKNOWN_DICE = Reason("give_the_dice_first")


class Rescored(NamedTuple):
    log: Log
    has_history: bool
    """False if the entries had to be made afresh from the cards."""


def under_rules(log: Log, rules: Rules) -> Rescored:
    """The game with every turn in the same box, scored by those rules.

    Its entries are kept if they still lead there. They may not, as when an illegal call has been
    fixed since, or the time limit would now choose another box; then the cards are entered afresh.
    """
    rescored = _rescored(log, rules)
    _require_sure_points(rescored.log.game, log.game.rules)
    return rescored


def _rescored(log: Log, rules: Rules) -> Rescored:
    with suppress(IllegalError):
        replayed = _replayed(log, rules)
        if _what_was_played(replayed.game) == _what_was_played(log.game):
            return Rescored(replayed, has_history=True)
    return Rescored(from_the_cards(log.game, rules), has_history=False)


def _what_was_played(game: Game) -> list[object]:
    return [
        (turn.box.key, turn.throws, turn.has_dice, turn.called)
        for player in game.players
        for turn in player.turns
    ]


def _replayed(log: Log, rules: Rules) -> Log:
    """The same entries, but for a tie-break no longer owed and what cannot now be redone."""
    replayed = Log(_with_copied_tie_break(_start(log.start, rules), log.start))
    for step in log.steps:
        is_too_late = isinstance(step.event, events.Left) and status(replayed.game) == "finished"
        if isinstance(step.event, events.TieBreak):
            with suppress(IllegalError):
                replayed.enter(step.event, step.origin)
        elif not is_too_late:
            replayed.enter(_as_it_would_be(step.event, log.game.rules, replayed.game), step.origin)
    standing = replayed.position
    with suppress(IllegalError):
        for step in log.undone_steps:
            replayed.enter(_as_it_would_be(step.event, log.game.rules, replayed.game), step.origin)
    if replayed.position > standing:
        replayed.enter(Travel("undo", replayed.position - standing))
    return replayed


def _with_copied_tie_break(start: Game, old: Game) -> Game:
    """The new start with the tie-break dice of the old, if the same players are still tied."""
    if start.rules.tie_break and tied_for_first(start) == tied_for_first(old):
        for seat, was in enumerate(old.players):
            player = start.players[seat]._replace(
                tie_break_dice=was.tie_break_dice, lost_tie_break=was.lost_tie_break
            )
            start = start.with_player(seat, player)
    return start


def _box(box: Box, rules: Rules) -> Box:
    """The same box on the card of those rules, which may print it under another name."""
    if box.key not in rules.boxes:
        raise illegal("not_on_that_card", box=box)
    return rules.card[rules.boxes.index(box.key)]


def _on_the_card(event: events.Event, rules: Rules) -> events.Event:
    if isinstance(event, events.Fixed) and event.to:
        event = replace(event, to=_box(event.to, rules))
    has_a_box = events.Called | events.Scored | events.Fixed | events.FixedCall
    if isinstance(event, has_a_box) and event.box:
        return replace(event, box=_box(event.box, rules))
    return event


def _as_it_would_be(event: events.Event, old: Rules, game: Game) -> events.Event:
    """An entry that was made under the old rules, for a game under the new."""
    event = _on_the_card(event, game.rules)
    if not isinstance(event, events.Scored | events.Fixed) or not event.points:
        return event
    if isinstance(event, events.Fixed):
        box: Box | None = event.to or event.box
    else:
        box = event.box or game.players[event.seat].call
    if box is None or box.key not in old.boxes:
        return event
    return replace(event, points=_new_amount(event.points, box, old, game.rules))


def _new_amount(paid: int, box: Box, old: Rules, new: Rules) -> int:
    """The points under the new rules. A box of one amount, if still made, pays its new one."""
    was, amount = _box(box, old), fixed_amount(box, new)
    if amount is None or amount == paid or paid != fixed_amount(was, old):
        return paid
    is_still_made = all(points(hand, box, new) for hand in every_hand() if points(hand, was, old))
    return amount if is_still_made else paid


def _require_sure_points(game: Game, old: Rules) -> None:
    """Refuse points whose unknown dice may now pay otherwise. A sheet's stand as written."""
    unsure = [
        Reason("points_in_box", player=player.name, points=turn.points, box=turn.box)
        for player in game.players
        for turn in player.turns
        if turn.points and not turn.has_dice and not turn.is_copied
        if _may_pay_otherwise(turn, old, game.rules)
    ]
    if unsure:
        raise illegal("may_pay_otherwise", turns=unsure, advice=_FOR_UNKNOWN_DICE)


def _may_pay_otherwise(turn: Turn, old: Rules, new: Rules) -> bool:
    was = _box(turn.box, old)
    hands = [hand for hand in every_hand() if points(hand, was, old) == turn.undoubled]
    return any(points(hand, turn.box, new) != turn.undoubled for hand in hands)


def _start(game: Game, rules: Rules) -> Game:
    """The game's seats, with whatever they have that was copied from a sheet."""
    away = [
        seat
        for seat, player in enumerate(game.players)
        if player.left and all(turn.is_copied for turn in player.turns)
    ]
    start = new_game(rules, game.names, away, [player.id for player in game.players])
    for seat, player in enumerate(game.players):
        copied = [turn for turn in player.turns if turn.is_copied]
        try:
            boxes = tuple(_copied_box(turn, rules) for turn in copied)
            card = CopiedCard(boxes, player.copied_bonus, player.stated_total)
            start = with_copied_card(start, seat, card)
        except IllegalError as error:
            _require_each_box(start, seat, copied)
            raise illegal("card_illegal", player=player.name, cause=error.reason) from None
    return start


def _require_each_box(start: Game, seat: int, copied: list[Turn]) -> None:
    """Try each copied box on its own, so that a refusal can name it."""
    for turn in copied:
        try:
            with_copied_card(start, seat, CopiedCard((_copied_box(turn, start.rules),)))
        except IllegalError as error:
            name = start.players[seat].name
            what = Reason("points_in_box", player=name, points=turn.points, box=turn.box)
            raise illegal("turn_illegal", turn=what, cause=error.reason) from None


def _copied_box(turn: Turn, rules: Rules) -> CopiedBox:
    return copied_box(turn)._replace(box=_box(turn.box, rules))


class _Play(NamedTuple):
    """One turn, finished or not."""

    description: Reason
    entries: list[events.Event]
    uncall: events.Event | None
    """The fix that takes its call away, if it has one."""
    no_bonus: events.Event | None = None
    """The same for a Yacht bonus that rests on the player's word alone."""
    is_by_points: bool = False


def from_the_cards(game: Game, rules: Rules) -> Log:
    """Enter the cards afresh: each round in seat order, and a leaver after their last turn."""
    log = Log(_start(game, rules))
    to_play = [deque(_plays(seat, player)) for seat, player in enumerate(game.players)]
    while True:
        for seat in log.game.seated:
            if game.players[seat].left and not to_play[seat] and status(log.game) != "finished":
                log.enter(events.Left(seat))
        remaining = [seat for seat, plays in enumerate(to_play) if plays]
        if not remaining:
            break
        may_play = [] if play_is_over(log.game) else waiting(log.game)
        # Nobody can leave a finished game, so a leaver's last turn goes first.
        remaining.sort(key=lambda seat: not (game.players[seat].left and len(to_play[seat]) == 1))
        seat = next((seat for seat in remaining if seat in may_play), remaining[0])
        play = to_play[seat].popleft()
        try:
            for entry in play.entries:
                log.enter(_as_it_would_be(entry, game.rules, log.game))
        except IllegalError as error:
            raise _refusal(play, error.reason, rules, is_in_turn=seat in may_play) from None
    if game.ended_after and play_is_over(game) and not play_is_over(log.game):
        log.enter(events.Ended())
    dice = [deque(player.tie_break_dice) for player in game.players]
    while owing := [seat for seat in owing_a_die(log.game) if dice[seat]]:
        log.enter(events.TieBreak(((owing[0], dice[owing[0]].popleft()),)))
    return log


def _refusal(play: _Play, cause: Reason, rules: Rules, is_in_turn: bool) -> IllegalError:
    """Why the turn cannot stand under those rules, and the way on."""
    turn = play.description
    if play.uncall and not rules.calls:
        refusal = illegal("called_turn_illegal", turn=turn)
        return refusal.offering([Remedy(Reason("if_no_call"), play.uncall)])
    if play.no_bonus and not rules.has_yacht_bonus:
        refusal = illegal("turn_illegal", turn=turn, cause=cause)
        return refusal.offering([Remedy(Reason("if_bonus_given_up"), play.no_bonus)])
    if not is_in_turn:
        return illegal("turn_illegal_in_mid_round", turn=turn, cause=cause)
    if play.is_by_points:
        return illegal("points_illegal", turn=turn, cause=cause, advice=_FOR_UNKNOWN_DICE)
    return illegal("turn_illegal", turn=turn, cause=cause)


def _plays(seat: int, player: Player) -> Iterator[_Play]:
    for number, turn in enumerate(player.turns, start=1):
        if not turn.is_copied:
            description = Reason(
                "points_in_round",
                player=player.name,
                points=turn.points,
                box=turn.box,
                round=number,
            )
            uncall = events.Fixed(seat, turn.box, called=False) if turn.called else None
            no_bonus = events.Fixed(seat, turn.box, bonus=False) if _is_stated(turn) else None
            is_by_points = bool(turn.points) and not turn.has_dice
            yield _Play(description, _entries_of(seat, turn), uncall, no_bonus, is_by_points)
    if (player.call or player.throws) and not player.left:
        entries = _opening(seat, player.call, player.throws)
        if player.kept is not None:
            entries.append(events.Kept(seat, player.kept))
        no_call = events.FixedCall(seat, None) if player.call else None
        description = Reason("turn_in_round", player=player.name, round=len(player.turns) + 1)
        yield _Play(description, entries, no_call)


def _opening(seat: int, call: Box | None, throws: tuple[Throw, ...]) -> list[events.Event]:
    entries: list[events.Event] = [events.Called(seat, call)] if call else []
    return [*entries, *(events.Threw(seat, throw) for throw in throws)]


def _is_stated(turn: Turn) -> bool:
    return bool(turn.yacht_bonus) and not turn.has_dice


def _entries_of(seat: int, turn: Turn) -> list[events.Event]:
    call = turn.box if turn.called else None
    if not turn.has_dice:
        bonus = _is_stated(turn)
        scored = events.Scored(seat, None, turn.box, turn.undoubled, bonus=bonus, as_written=True)
        return [*_opening(seat, call, turn.throws), scored]
    if turn.throw_by_throw:
        return [*_opening(seat, call, turn.throws), events.Scored(seat, None, turn.box)]
    return [events.Scored(seat, turn.throws[-1], turn.box, called=turn.called)]
