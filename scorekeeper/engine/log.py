"""The list of what was entered, with undo and redo."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from scorekeeper.engine.apply import apply
from scorekeeper.engine.events import Event
from scorekeeper.engine.game import Game
from scorekeeper.errors import IllegalError
from scorekeeper.phrases import counted


class Step(NamedTuple):
    event: Event
    before: Game
    after: Game

    @property
    def scorers(self) -> list[int]:
        """The seats that filled a box in this step."""
        pairs = enumerate(zip(self.before.players, self.after.players, strict=False))
        return [seat for seat, (old, new) in pairs if len(new.turns) > len(old.turns)]


class Travel(NamedTuple):
    """An undo or a redo. It moves through the log and is not itself part of it."""

    verb: Literal["undo", "redo"]
    steps: int = 1


Entry = Event | Travel


class Log:
    """A game's start and its steps. A refused entry leaves it as it was."""

    def __init__(self, start: Game, events: Iterable[Event] = ()) -> None:
        self.start = start
        self.steps: list[Step] = []
        self.undone: list[Event] = []
        """What redo brings back, the next one last."""
        for event in events:
            self._append(event)

    @property
    def game(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    def copy(self) -> "Log":
        twin = Log(self.start)
        twin.steps, twin.undone = self.steps.copy(), self.undone.copy()
        return twin

    def enter(self, entry: Entry) -> list[Step]:
        """Take an entry, and return the steps that were made or taken back."""
        if not isinstance(entry, Travel):
            step = self._append(entry)
            self.undone.clear()
            return [step]
        there = len(self.steps if entry.verb == "undo" else self.undone)
        if not there:
            raise IllegalError(f"There is nothing to {entry.verb}; log shows the game so far.")
        if entry.steps > there:
            raise IllegalError(f"There is only room to {entry.verb} {counted(there, 'step')}.")
        move = self._undo if entry.verb == "undo" else self._redo
        return [move() for _ in range(entry.steps)]

    def _append(self, event: Event) -> Step:
        game = self.game
        self.steps.append(Step(event, game, apply(game, event)))
        return self.steps[-1]

    def _undo(self) -> Step:
        self.undone.append(self.steps[-1].event)
        return self.steps.pop()

    def _redo(self) -> Step:
        return self._append(self.undone.pop())
