"""Who makes an entry, what they may enter, and who made the entries so far."""

import time
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.dice import Dice, spaced
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.log import Entry, Log, Step, Travel
from scorekeeper.engine.order import waiting
from scorekeeper.errors import IllegalError

_LONGEST_LAG_SECONDS = 120
_WithDice = events.Threw | events.Kept | events.Scored | events.Placed
_Doubt = tuple[int, int, Dice]
"""A player's arrival, how many turns they have had, and the dice that would start the next."""


class EnteredTwiceError(IllegalError):
    """A player and the scorekeeper have both entered one throw."""


class LastTurnAgainError(IllegalError):
    """A new turn would start with dice that the other of the two has just entered for the last."""

    def __init__(self, message: str, doubt: _Doubt | None = None) -> None:
        super().__init__(message)
        self.doubt = doubt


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


class Authorship:
    """Who made the entries that came through one table. It is not saved, and knows no others."""

    def __init__(self) -> None:
        self._made: dict[int, _Made] = {}
        """By their place in the log."""
        self._doubted: dict[_Doubt | None, str] = {}
        """Each with the receipt of the entry that was refused, which a typed line lacks."""

    def note(self, log: Log, author: Author) -> None:
        """Note who made the log's last step."""
        self._made[log.position - 1] = _Made(log.steps[-1].event, author, time.monotonic())

    def players_own_among(self, log: Log, count: int) -> list[Step]:
        """The steps among the last few that players made, if the scorekeeper has made any too."""
        steps = list(enumerate(log.steps))
        if not any(self._is_by_a_player(*each) is False for each in steps):
            return []
        return [step for at, step in steps[-count:] if self._is_by_a_player(at, step)]

    def entered_twice(
        self, entry: Entry, author: Author, log: Log, receipt: str = ""
    ) -> IllegalError | None:
        """The objection to dice that a player and the scorekeeper have both entered."""
        if not isinstance(entry, _WithDice) or entry.throw is None:
            return None
        player, dice = log.game.players[entry.seat], entry.throw.dice
        if entry.throw.kept is not None or player.kept is not None:
            return None  # a keep says that dice were thrown, even if they fell the same way again
        on_record = f"{player.name}'s {spaced(dice)} is on record already"
        if player.mid_turn:
            ends_the_turn = isinstance(entry, events.Scored | events.Placed)
            if ends_the_turn and [each.dice for each in player.throws[-1:]] == [dice]:
                return None
            if self._other_side_entered(dice, player, len(player.turns), author, log) is None:
                return None
            return EnteredTwiceError(
                f"{on_record}. If the dice fell that way again, enter which were kept too."
            )
        when = self._other_side_entered(dice, player, len(player.turns) - 1, author, log)
        if when is None or time.monotonic() - when > _LONGEST_LAG_SECONDS:
            return None
        on_record += f", in the turn that went in {player.turns[-1].box.name}"
        if entry.seat not in waiting(log.game):
            return EnteredTwiceError(f"{on_record}.")
        doubt = player.arrival, len(player.turns), dice
        if self._is_insisted_on(doubt, receipt):
            return None
        return LastTurnAgainError(
            f"{on_record}. If a new turn fell the same way, enter it again.", doubt
        )

    def note_refused(self, objection: IllegalError, receipt: str) -> None:
        if isinstance(objection, LastTurnAgainError):
            self._doubted[objection.doubt] = receipt

    def _is_insisted_on(self, doubt: _Doubt, receipt: str) -> bool:
        """Whether it was refused once. A phone's tap that is only sent again does not count."""
        return doubt in self._doubted and (not receipt or self._doubted[doubt] != receipt)

    def _other_side_entered(
        self, dice: Dice, player: Player, turn: int, author: Author, log: Log
    ) -> float | None:
        """When those dice were entered in the turn with that index, if by the other side."""
        for at, step in reversed(list(enumerate(log.steps))):
            event = step.event
            if not isinstance(event, _WithDice) or event.throw is None:
                continue
            then = step.before.players[event.seat]
            if then.arrival != player.arrival or len(then.turns) > turn:
                continue
            if len(then.turns) < turn:
                break
            if event.throw.dice == dice and dice in _dice_in(player, turn):
                is_other_side = self._is_by_a_player(at, step) == (author.players is None)
                return self._made[at].when if is_other_side else None
        return None

    def _is_by_a_player(self, at: int, step: Step) -> bool | None:
        """None if it is not known who made the step."""
        made = self._made.get(at)
        return made.author.players is not None if made and made.event == step.event else None


def _dice_in(player: Player, turn: int) -> list[Dice]:
    """The throws that still stand in a turn, which may be the one in progress."""
    throws = player.turns[turn].throws if turn < len(player.turns) else player.throws
    return [throw.dice for throw in throws]


def why_forbidden(entry: Entry, author: Author, log: Log) -> str | None:
    if author.players is None:
        return None
    if entry == Travel("undo") and log.position:
        entry = log.steps[-1].event
    for seat in seats_concerned(entry, log.game):
        player = log.game.players[seat]
        if player.arrival not in author.players:
            return f"{author.name} cannot enter that, since it concerns {player.name}."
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
