"""What Undo does on a phone. It is for the moment just past; more than that needs agreement."""

from typing import NamedTuple

from scorekeeper.engine import events, tie_break
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.log import Entry, Log, Step, Travel
from scorekeeper.engine.standings import status


class Undo(NamedTuple):
    """What would become of a player's latest entry. With no entry and no box, it stands."""

    position: int
    """That entry's place in the log, from 1. A shared phone undoes the latest of its seats'."""
    entry: Entry | None = None
    """The entry that takes it back."""
    box_to_mend: Box | None = None
    """The box whose mend opens instead, if it is too old for that."""
    needs_agreement: bool = False


def undo_for(log: Log, seat: int, clock: Clock, now: float) -> Undo | None:
    """What Undo does for that seat; None if its player has no entry."""
    game, player = log.game, log.game.players[seat]
    if player.left or not any(_progress(player)):
        return None
    position = _position_of_latest_entry(log, seat)
    if player.tie_break_dice:
        return _undo_of_a_die(log, position)
    if status(game) == "finished" and not tie_break.has_dice(game):
        return Undo(position, events.TakenBack(seat), needs_agreement=True)
    if player.throws:
        return Undo(position, events.TakenBack(seat))
    if player.call:  # after the bell it could not be made again
        is_late = clock.is_late(game, seat, now)
        return Undo(position, None if is_late else events.TakenBack(seat))
    if _has_gone_on(log, position, player) or _clock_has_gone_on(clock, game, player, now):
        return Undo(position, box_to_mend=player.turns[-1].box)
    return Undo(position, events.TakenBack(seat))


def _undo_of_a_die(log: Log, position: int) -> Undo:
    """A tie-break die goes with any that have been thrown since, but with no other entry."""
    since = [step.event for step in log.steps[position - 1 :]] if position else []
    throws = [event for event in since if isinstance(event, events.TieBreak)]
    if not throws or throws != since:
        return Undo(position)
    is_only_theirs = sum(len(each.dice) for each in throws) == 1
    needs_agreement = status(log.game) == "finished" or not is_only_theirs
    return Undo(position, Travel("undo", len(throws)), needs_agreement=needs_agreement)


def _progress(player: Player) -> tuple[int, int, int]:
    """Figures that rise with each of the player's entries, and fall when one is taken back."""
    in_this_turn = bool(player.call) + len(player.throws) + len(player.keeps)
    return len(player.turns), in_this_turn, len(player.tie_break_dice)


def _position_of_latest_entry(log: Log, seat: int) -> int:
    """Where the player's latest entry that still stands is in the log; 0 for a copied box."""
    steps, player = log.steps, log.game.players[seat]
    progress, then = _progress(player), player
    for position in range(len(steps), 0, -1):
        before = steps[position - 1].before
        if seat < len(before.players) and before.players[seat] is then:  # most are others' steps
            continue
        if (found := before.seat_with(player.id)) is None:
            return position
        seat, then = found, before.players[found]
        if _progress(then) < progress:
            return position
    return 0


def _has_gone_on(log: Log, position: int, player: Player) -> bool:
    """Whether the player's last box, filled at that place in the log, is older than a moment."""
    game, turn = log.game, player.turns[-1]
    if turn.is_copied or turn.timed_out or player.out_of_time or tie_break.has_dice(game):
        return True

    def is_later(turns_before_it: int) -> bool:
        return game.rules.order == "seats" or turns_before_it >= len(player.turns)

    def ends_a_later_turn(step: Step) -> bool:
        return any(is_later(len(step.before.players[seat].turns)) for seat in step.scorers)

    others = (game.players[seat] for seat in game.seated)
    has_begun = any(other.mid_turn and is_later(len(other.turns)) for other in others)
    return has_begun or any(map(ends_a_later_turn, log.steps[position:]))


def _clock_has_gone_on(clock: Clock, game: Game, player: Player, now: float) -> bool:
    """Whether a bell has rung, or the clock has been started for a turn after the player's last."""
    if clock.has_rung(now):
        return True
    period = clock.timed_period(game)
    return period is not None and (game.rules.order == "seats" or period.round > len(player.turns))
