"""Switching the phones on and off at the prompt, and what they change for the typist."""

from functools import lru_cache
from typing import TYPE_CHECKING

from scorekeeper.cli.prompt.invitation import USUAL_CAUSES
from scorekeeper.engine.events import Mend, TurnEvent
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import passing_over
from scorekeeper.engine.standings import status
from scorekeeper.engine.time_limit import short_of_time
from scorekeeper.errors import IllegalError
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.table.authors import SCOREKEEPER, Author
from scorekeeper.table.feed import Notice
from scorekeeper.table.table import Entered, Table

if TYPE_CHECKING:
    from scorekeeper.web.phones import Phones


class PhoneSwitch:
    """While it is off, it changes nothing and imports no web library."""

    def __init__(self, folder: Folder) -> None:
        self.on: Phones | None = None
        self._folder = folder
        self._has_named_the_causes = False
        self._turn_typed: tuple[int, int] | None = None
        """The turn that was last typed for: its player's arrival, and how many came before it."""

    def switch_on(self, table: Table, listen: str | None) -> "Phones":
        """Start listening, unless it already does and no other place is named."""
        from scorekeeper.web.phones import Phones, place_for

        earlier = self.on
        if earlier and not listen:
            return earlier
        place = place_for(listen)
        if earlier and earlier.is_at(place):
            return earlier
        self.on, self._has_named_the_causes = Phones(self._folder, table, place), False
        if earlier:
            earlier.close(forgets=True)
        return self.on

    def switch_off(self) -> None:
        if self.on is None:
            raise IllegalError("Phones are off already; phones switches them on.")
        self.on.close(forgets=True)
        self.on = None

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
        self._turn_typed = None
        if self.on:
            self.on.move_to(table)

    def next_notice(self, game: Game) -> Notice | None:
        if self.on is None:
            return None
        if not self._has_named_the_causes and self.on.company(game).is_overdue:
            self._has_named_the_causes = True
            return Notice(USUAL_CAUSES)
        return self.on.next_notice()

    def arrivals_in(self, game: Game) -> frozenset[int]:
        """The players whose seat a phone has."""
        return self.on.arrivals_in(game) if self.on else frozenset()

    def note_typed(self, entered: Entered) -> None:
        if isinstance(entered.entry, TurnEvent | Mend):
            player = entered.saved.game.players[entered.entry.seat]
            self._turn_typed = (player.arrival, len(player.turns)) if player.mid_turn else None

    def typist(self, game: Game) -> Author:
        """A line without a name passes over the phones, but for a turn that is being typed."""
        typed = {
            it.arrival for it in game.players if (it.arrival, len(it.turns)) == self._turn_typed
        }
        return SCOREKEEPER._replace(passes_over=self.arrivals_in(game) - typed)

    def as_the_typist_sees(self, saved: Saved) -> Saved:
        """The game with that player up whom such a line would go to."""
        if self.on is None:
            return saved
        return _passing_over(saved, self.typist(saved.game).passes_over)

    def waiting_note(self, game: Game) -> str:
        """What to say after the bell if only phones are left to call time on; otherwise empty."""
        seats, on_phones = short_of_time(game), self.arrivals_in(game)
        if not seats or any(game.players[seat].arrival not in on_phones for seat in seats):
            return ""
        return "Enter leaves the phones to give their own dice; timeup calls time on them too."


@lru_cache(maxsize=1)  # a screen lays a game out afresh unless it is the very same
def _passing_over(saved: Saved, arrivals: frozenset[int]) -> Saved:
    return saved._replace(log=saved.log.showing(passing_over(saved.game, arrivals)))
