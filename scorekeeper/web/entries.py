"""The entry that a tap stands for in the game as it is now."""

from scorekeeper.engine import events
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.log import Entry, Log, Step
from scorekeeper.errors import YachtError
from scorekeeper.table.stale_input import require_revision
from scorekeeper.web import taps
from scorekeeper.web.mends import box_with, mend_for
from scorekeeper.web.undo import undo_for
from scorekeeper.web.words import PhoneError


def seat_for(player_id: str, game: Game) -> int:
    """The seat of the player that a tap names. Raises if the game has none."""
    if (seat := game.seat_with(player_id)) is None:
        raise PhoneError("no_seat")
    return seat


def entry_for(tap: taps.EntryTap, log: Log, clock: Clock, now: float) -> Entry:
    """The entry for a tap, unless what it acts on has changed. The engine has yet to check it."""
    game, seat = log.game, seat_for(tap.seat, log.game)
    if isinstance(tap, taps.Undo):
        undo = undo_for(log, seat, clock, now)
        if undo is None or undo.entry is None:
            raise PhoneError("too_old_to_undo")
        require_revision(undo.entry, tap.revision, game)
        return undo.entry
    if isinstance(tap, taps.MendTap):
        require_revision(events.Fixed(seat, box_with(tap.box, game)), tap.revision, game)
        return mend_for(tap, game, seat)
    entry = _turn_entry(tap, game, seat)
    require_revision(entry, tap.revision, game)
    # A choice counts from when it was tapped, however long the network then kept it.
    was_late = clock.is_late(game, seat, now - tap.waited)
    if isinstance(entry, events.Called | events.Scored) and was_late:
        raise PhoneError("too_late")
    if isinstance(entry, events.Placed) and not clock.is_late(game, seat, now):
        raise PhoneError("more_time")
    return entry


def call_of_time_to_take_back(
    tap: taps.EntryTap, log: Log, clock: Clock, now: float
) -> Entry | None:
    """The entry that clears the way for a tap which was made in time, but came after `timeup`."""
    seat, tapped_at = log.game.seat_with(tap.seat), now - tap.waited
    if seat is None or not isinstance(tap, taps.Call | taps.Throw | taps.Score | taps.Points):
        return None
    last = _last_change_to(log.game.players[seat], log)
    if last is None or not isinstance(last.event, events.TimeUp) or tapped_at >= last.origin.time:
        return None
    trial = log.copy()
    try:
        trial.enter(events.TakenBack(seat))
        if clock.is_late(trial.game, seat, tapped_at):
            return None
        trial.enter(entry_for(tap, trial, clock, now))
    except YachtError:
        return None
    return events.TakenBack(seat)


def _last_change_to(player: Player, log: Log) -> Step | None:
    """The latest step that changed anything of the player's but their name."""
    for step in reversed(log.steps):
        if all(each._replace(name=player.name) != player for each in step.before.players):
            return step
    return None


def _turn_entry(tap: taps.TurnTap, game: Game, seat: int) -> events.Event:
    match tap:
        case taps.Call():
            return events.Called(seat, box_with(tap.box, game))
        case taps.Throw():
            return events.Threw(seat, Throw(tap.dice, tap.kept or None))
        case taps.Place():
            return events.Placed(seat, Throw(tap.dice, tap.kept or None))
        case taps.Score():
            return events.Scored(seat, box=box_with(tap.box, game))
        case taps.Points():
            box = box_with(tap.box, game)
            return events.Scored(seat, box=box, points=tap.points, bonus=tap.five_alike)
        case taps.TieBreak():
            return events.TieBreak(((seat, tap.die),))
        case taps.MendThrow():
            return events.FixedThrow(seat, Throw(tap.dice))
