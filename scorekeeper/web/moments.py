"""All that the phones' pages depend on, at one moment."""

from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.log import Log
from scorekeeper.store.documents import Saved
from scorekeeper.web.access import Access


class Moment(NamedTuple):
    saved: Saved
    access: Access
    clock: Clock
    has_rung: bool

    @property
    def seated_phones(self) -> set[str]:
        """The phones that have the seat of a player who has not left."""
        players, seats = self.saved.game.players, self.access.seats
        return {seats[each.id] for each in players if each.id in seats and not each.left}


def steps_since_the_end(log: Log) -> int:
    """How many steps to undo to take back an early end, with any tie-break dice after it.

    It is 0 if there is no such end, or if something else would be undone with it.
    """
    for count, step in enumerate(reversed(log.steps), start=1):
        if not isinstance(step.event, events.TieBreak):
            return count if isinstance(step.event, events.Ended) else 0
    return 0


def takes_newcomers(log: Log) -> bool:
    """Whether nobody has begun to play."""
    if log.game.is_result or any(player.turns or player.mid_turn for player in log.game.players):
        return False
    return not any(isinstance(step.event, events.TurnEvent) for step in log.steps)
