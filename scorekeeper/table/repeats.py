"""Finding the earlier entry that has the very dice of a new one."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import Player
from scorekeeper.engine.log import Log
from scorekeeper.reasons import Reason

_WithDice = events.Threw | events.Kept | events.Scored | events.Placed


class Earlier(NamedTuple):
    at: int
    """Its place in the log."""
    what: Reason
    """What it recorded."""
    is_of_last_turn: bool = False


def earlier_entries_of(entry: events.Event, log: Log) -> Iterator[Earlier]:
    players = log.game.players
    if isinstance(entry, events.TieBreak):
        for seat, die in entry.dice:
            if players[seat].tie_break_dice[-1:] == (die,):
                yield from _last_die(players[seat], log)
    elif isinstance(entry, _WithDice) and entry.throw:
        player = players[entry.seat]
        is_on_the_table = [each.dice for each in player.throws[-1:]] == [entry.throw.dice]
        only_scores_them = isinstance(entry, events.Scored | events.Placed) and is_on_the_table
        if not only_scores_them or entry.throw.kept is not None:
            yield from _same_throw(entry.throw, player, log)


def _last_die(player: Player, log: Log) -> Iterator[Earlier]:
    for at, (event, before, _) in reversed(list(enumerate(log.steps))):
        if not isinstance(event, events.TieBreak):
            continue
        if any(before.players[seat].arrival == player.arrival for seat, _ in event.dice):
            die = player.tie_break_dice[-1:]
            yield Earlier(at, Reason("on_record", player=player.name, dice=die))
            return


def _same_throw(throw: Throw, player: Player, log: Log) -> Iterator[Earlier]:
    """The latest such throw that still stands in the player's turn, or in their last.

    Another keep than that one's says that the dice were thrown again.
    """
    now = len(player.turns)
    for at, (event, before, _) in reversed(list(enumerate(log.steps))):
        if not isinstance(event, _WithDice) or event.throw is None:
            continue
        then = before.players[event.seat]
        turn = len(then.turns)
        if then.arrival != player.arrival or turn > now:
            continue
        if turn < now - 1:
            return
        standing = player.throws if turn == now else player.turns[turn].throws
        is_same = event.throw.dice == throw.dice and throw.kept in (None, event.throw.kept)
        if is_same and any(each.dice == throw.dice for each in standing):
            if turn == now:
                what = Reason("on_record", player=player.name, dice=throw.dice)
            else:
                box = player.turns[turn].box
                what = Reason("on_record_in_box", player=player.name, dice=throw.dice, box=box)
            yield Earlier(at, what, is_of_last_turn=turn < now)
            return
