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


def takes_newcomers(log: Log) -> bool:
    """Whether nobody has begun to play."""
    if log.game.is_result or any(player.turns or player.mid_turn for player in log.game.players):
        return False
    return not any(isinstance(step.event, events.TurnEvent) for step in log.steps)
