"""Switching the phones on and off at the prompt, and what they change for the typist."""

import math
import os
import time
from functools import lru_cache
from typing import TYPE_CHECKING

from scorekeeper.cli.prompt.invitation import USUAL_CAUSES
from scorekeeper.engine.events import TurnEvent
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import passing_over
from scorekeeper.engine.standings import status
from scorekeeper.errors import IllegalError
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.table.authors import Author
from scorekeeper.table.feed import Notice
from scorekeeper.table.table import Table

if TYPE_CHECKING:
    from scorekeeper.web.phones import Phones, Proposed

_TO_READ_SECONDS = 3
_STOPPED = "Listening has stopped, so no phone can connect. Type phones to start it again."
_TYPIST = Author(f"The typist at prompt {os.getpid()}")
"""Each prompt is an author of its own, so that it answers only the questions that it was asked."""


class PhoneSwitch:
    """While it is off, it changes nothing and imports no web library."""

    def __init__(self, folder: Folder) -> None:
        self.on: Phones | None = None
        self._folder = folder
        self._listen: str | None = None
        """The place that was named last, which holds until they are switched off."""
        self._has_named_the_causes = self._has_said_it_stopped = False
        self._proposed: Proposed | None = None
        """The proposal that the typist has been shown."""
        self._last_proposal_ended = -math.inf

    def switch_on(self, table: Table, listen: str | None) -> "Phones":
        """Start listening or, if it already does, look at the network again and move if need be."""
        from scorekeeper.web.phones import Phones, places_for

        earlier, listen = self.on, listen or self._listen
        places = places_for(listen)
        if earlier and not earlier.is_listening:
            earlier.close()  # its key is kept, so the phones come back by themselves
            earlier = self.on = None
        # An address that phones have reached is not left for one that only looks likelier.
        good_enough = places if earlier and earlier.has_had_a_phone else places[:1]
        if earlier and (same := next(filter(earlier.is_at, good_enough), None)):
            earlier.place = earlier.place._replace(others=same.others)
            return earlier
        started = Phones(self._folder, table, places)
        if earlier and len(places) > 1 and started.place.host == earlier.place.host:
            started.close(forgets=True)  # no likelier address could be bound
            return earlier
        self.on, self._listen = started, listen
        self._has_named_the_causes = self._has_said_it_stopped = False
        if earlier:
            earlier.close(forgets=True)
        return self.on

    def switch_off(self) -> None:
        if self.on is None:
            raise IllegalError("Phones are off already; phones switches them on.")
        self.on.close(forgets=True)
        self.on = self._listen = None

    def close(self) -> None:
        if self.on:
            self.on.close()

    def were_left_waiting(self, saved: Saved) -> bool:
        """Whether they are off, though phones had seats in this game when a program stopped."""
        if self.on or status(saved.game) == "finished" or not self._folder.phones.is_dir():
            return False
        from scorekeeper.web.access import has_seats_in

        return has_seats_in(self._folder, saved.number)

    def move_to(self, table: Table) -> None:
        if self.on:
            self.on.move_to(table)

    def next_notice(self, game: Game) -> Notice | None:
        if self.on is None:
            return None
        if not self._has_said_it_stopped and not self.on.is_listening:
            self._has_said_it_stopped = True
            return Notice(_STOPPED, is_alarm=True)
        if not self._has_named_the_causes and self.on.company(game).is_overdue:
            self._has_named_the_causes = True
            return Notice(USUAL_CAUSES)
        return self.on.next_notice()

    def game_moved_to(self, number: int) -> int | None:
        """The game that the phones have gone on to from that one, if they have."""
        return self.on.game_number if self.on and self.on.game_number != number else None

    def look_for_a_proposal(self) -> bool:
        """Take the oldest open proposal as the one to show, and say whether that has changed."""
        was, self._proposed = self._proposed, self.on.proposal() if self.on else None
        if was and was != self._proposed:
            self._last_proposal_ended = time.monotonic()
        return was != self._proposed

    def proposal_notice(self) -> Notice | None:
        if self._proposed is None:
            return None
        return Notice(f"A phone asks: {self._proposed.text} Type agree, or leave it to another.")

    def agree(self) -> Notice:
        """Agree to the proposal that is shown, unless the typist may have read the one before."""
        if self.on is None or self._proposed is None:
            raise IllegalError("No phone's proposal is open.")
        if time.monotonic() - self._last_proposal_ended < _TO_READ_SECONDS:
            raise IllegalError("The proposal has just changed; read it, and type agree again.")
        self.on.agree(self._proposed)
        return Notice(f"Agreed: {self._proposed.text}")

    def players_in(self, game: Game) -> frozenset[str]:
        """The ids of the players whose seat a phone has."""
        return self.on.players_in(game) if self.on else frozenset()

    def typist(self, log: Log) -> Author:
        """A line without a name passes over the phones, but for a turn that is being typed."""
        on_phones = self.players_in(log.game)
        return _TYPIST._replace(passes_over=on_phones and on_phones - {_being_typed(log)})

    def as_the_typist_sees(self, saved: Saved) -> Saved:
        """The game with that player up whom such a line would go to."""
        if self.on is None:
            return saved
        return _passing_over(saved, self.typist(saved.log).passes_over)

    def are_all_on_phones(self, seats: list[int], game: Game) -> bool:
        return {game.players[seat].id for seat in seats} <= self.players_in(game)


def _being_typed(log: Log) -> str | None:
    """The id of the player whose turn was typed last, unless it has ended or their phone has it."""
    taken_over = set()
    for event, before, _, origin in reversed(log.steps):
        if not isinstance(event, TurnEvent):
            continue
        was = before.players[event.seat]
        if origin.author == "phone":
            taken_over.add(was.id)
            continue
        (player,) = (each for each in log.game.players if each.id == was.id)
        is_same_turn = player.mid_turn and len(player.turns) == len(was.turns)
        return player.id if is_same_turn and player.id not in taken_over else None
    return None


@lru_cache(maxsize=1)  # a screen lays a game out afresh unless it is the very same
def _passing_over(saved: Saved, ids: frozenset[str]) -> Saved:
    return saved._replace(log=saved.log.showing(passing_over(saved.game, ids)))
