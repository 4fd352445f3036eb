"""Who makes an entry, what they may enter, and who made the entries so far."""

import time
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Step, Travel
from scorekeeper.errors import IllegalError
from scorekeeper.reasons import Reason
from scorekeeper.table.repeats import earlier_entries_of

_LONGEST_LAG_SECONDS = 120


class Author(NamedTuple):
    """Who makes an entry."""

    name: str
    players: frozenset[int] | None = None
    """Those whom they may enter for, each by their `arrival`. None is everyone.

    Redoing, reseating, seating a newcomer and calling time concern everyone.
    """
    passes_over: frozenset[int] = frozenset()
    """Those who enter their own turns. A line that names nobody goes to another, if it can."""


SCOREKEEPER = Author("The scorekeeper")


class _Made(NamedTuple):
    event: events.Event
    author: Author
    when: float


_Doubt = tuple[_Made, Reason]
"""An earlier entry, and what was entered again."""


class EnteredTwiceError(IllegalError):
    """A player and the scorekeeper have both entered one throw."""

    def __init__(self, reason: Reason, doubt: _Doubt | None = None) -> None:
        super().__init__(reason)
        self.doubt = doubt


class Authorship:
    """Who made the entries that came through one table. It is not saved, and knows no others."""

    def __init__(self) -> None:
        self._made: dict[int, _Made] = {}
        """By their place in the log."""
        self._has_heard_a_player = False
        """Until then no entry can repeat a player's, and the log need not be searched."""
        self._doubted: dict[_Doubt, str] = {}
        """Each with the receipt of the entry that was refused, which a typed line lacks."""

    def note(self, log: Log, author: Author) -> None:
        """Note who made the log's last step."""
        self._made[log.position - 1] = _Made(log.steps[-1].event, author, time.monotonic())
        self._has_heard_a_player |= author.players is not None

    def players_own_among(self, log: Log, count: int) -> list[Step]:
        """The steps among the last few that players made, if the scorekeeper has made any too."""
        steps = list(enumerate(log.steps))
        if not any(self._is_by_a_player(*each) is False for each in steps):
            return []
        return [step for at, step in steps[-count:] if self._is_by_a_player(at, step)]

    def entered_twice(
        self, entry: Entry, author: Author, log: Log, receipt: str = ""
    ) -> EnteredTwiceError | None:
        """The objection to dice that a player and the scorekeeper have both entered.

        Dice can fall the same way again, so an entry that is made once more is let through. A
        phone's tap that is only sent again has the same receipt, and is not.
        """
        has_phones = self._has_heard_a_player or author.players is not None
        if isinstance(entry, Travel) or not has_phones:
            return None
        for at, what, is_of_last_turn in earlier_entries_of(entry, log):
            if self._is_by_a_player(at, log.steps[at]) != (author.players is None):
                continue
            if is_of_last_turn and time.monotonic() - self._made[at].when > _LONGEST_LAG_SECONDS:
                continue
            if not is_legal(log.game, entry):
                return EnteredTwiceError(what)
            doubt = self._made[at], what
            if doubt not in self._doubted or (receipt and self._doubted[doubt] == receipt):
                return EnteredTwiceError(Reason("may_be_a_repeat", earlier=what), doubt)
        return None

    def note_refused(self, objection: IllegalError, receipt: str) -> None:
        if isinstance(objection, EnteredTwiceError) and objection.doubt:
            self._doubted[objection.doubt] = receipt

    def _is_by_a_player(self, at: int, step: Step) -> bool | None:
        """None if it is not known who made the step."""
        made = self._made.get(at)
        return made.author.players is not None if made and made.event == step.event else None


def why_forbidden(entry: Entry, author: Author, log: Log) -> Reason | None:
    if author.players is None:
        return None
    if entry == Travel("undo") and log.position:
        entry = log.steps[-1].event
    for seat in seats_concerned(entry, log.game):
        player = log.game.players[seat]
        if player.arrival not in author.players:
            return Reason("concerns_another", author=author.name, player=player.name)
    return None


def seats_concerned(entry: Entry, game: Game) -> list[int]:
    match entry:
        case Travel() | events.Reseated() | events.Joined() | events.TimeUp():
            return list(range(len(game.players)))
        case events.TieBreak(dice):
            return [seat for seat, _ in dice]
        case events.Fixed(seat, owner=int(owner)):
            return [seat, owner]
        case _:
            return [entry.seat]
