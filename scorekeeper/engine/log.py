"""The list of what was entered, with undo and redo."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from scorekeeper.engine.apply import apply
from scorekeeper.engine.events import Event, Reseated, TakenBack, TurnEvent
from scorekeeper.engine.game import Game
from scorekeeper.errors import illegal

Device = Literal["laptop", "phone"]
_FillsNoBox = Reseated | TakenBack


class Origin(NamedTuple):
    """Who made an entry, and when. No score depends on it."""

    author: Device | None = None
    """None if that is unknown, as in a transcript. A phone enters only for its own players."""
    time: int = 0
    """In seconds since 1970."""
    receipt: str = ""
    """The token by which a phone's tap is known if it is sent again."""


UNKNOWN_ORIGIN = Origin()


class Step(NamedTuple):
    event: Event
    before: Game
    after: Game
    origin: Origin = UNKNOWN_ORIGIN

    @property
    def scorers(self) -> list[int]:
        """The seats that filled a box in this step, or were given a filled one."""
        if isinstance(self.event, _FillsNoBox):
            return []
        if isinstance(self.event, TurnEvent):  # most steps, which concern one seat
            seat = self.event.seat
            has_scored = len(self.after.players[seat].turns) > len(self.before.players[seat].turns)
            return [seat] if has_scored else []
        pairs = enumerate(zip(self.before.players, self.after.players, strict=False))
        return [seat for seat, (old, new) in pairs if len(new.turns) > len(old.turns)]


class Travel(NamedTuple):
    """An undo or a redo. It moves through the log and is not itself part of it."""

    verb: Literal["undo", "redo"]
    steps: int = 1


Entry = Event | Travel


class Changes(NamedTuple):
    """The way from one log of a game to another."""

    undone: list[Step]
    """The latest first."""
    made: list[Step]


class Log:
    """A game's start and its steps. A refused entry leaves it as it was."""

    def __init__(self, start: Game, events: Iterable[Event] = ()) -> None:
        self.start = start
        self.position = 0
        """How many steps stand. Those beyond are undone, and kept for redo."""
        self._steps: list[Step] = []
        for event in events:
            self.enter(event)

    @property
    def game(self) -> Game:
        return self._steps[self.position - 1].after if self.position else self.start

    @property
    def steps(self) -> list[Step]:
        return self._steps[: self.position]

    @property
    def undone(self) -> list[Event]:
        """What redo brings back, the next one last."""
        return [step.event for step in reversed(self.undone_steps)]

    @property
    def undone_steps(self) -> list[Step]:
        """The steps that redo brings back, the next one first."""
        return self._steps[self.position :]

    @property
    def steps_to_redo(self) -> int:
        return len(self._steps) - self.position

    def changes_by(self, entry: Entry) -> Changes:
        """What the entry that was just made changed. Its cost does not grow with the log."""
        at, steps = self.position, entry.steps if isinstance(entry, Travel) else 1
        if isinstance(entry, Travel) and entry.verb == "undo":
            return Changes(undone=self._steps[at : at + steps][::-1], made=[])
        return Changes(undone=[], made=self._steps[at - steps : at])

    def scoring_order(self) -> list[tuple[int, int]]:
        """Each turn now on a card, as its seat and its index there, in the order scored."""
        latest: dict[tuple[str, int], int] = {}
        for position, step in enumerate(self.steps):
            for seat in step.scorers:
                scorer = step.after.players[seat]
                latest[scorer.id, len(scorer.turns) - 1] = position
        turns = [
            (latest.get((player.id, index), -1), seat, index)  # copied turns come first
            for seat, player in enumerate(self.game.players)
            for index in range(len(player.turns))
        ]
        return [(seat, index) for _, seat, index in sorted(turns)]

    def changes_since(self, earlier: "Log") -> Changes:
        old, new = earlier.steps, self.steps
        shared = 0
        for was, now in zip(old, new, strict=False):
            if (was.event, was.origin) != (now.event, now.origin):
                break
            shared += 1
        return Changes(undone=old[shared:][::-1], made=new[shared:])

    def copy(self) -> "Log":
        twin = Log(self.start)
        twin._steps, twin.position = self._steps.copy(), self.position
        return twin

    def showing(self, game: Game) -> "Log":
        """A copy that ends in another view of the same game. It is for showing, not for saving."""
        twin = self.copy()
        if self.position:
            twin._steps[self.position - 1] = self._steps[self.position - 1]._replace(after=game)
        else:
            twin.start = game
        return twin

    def enter(self, entry: Entry, origin: Origin = UNKNOWN_ORIGIN) -> None:
        if not isinstance(entry, Travel):
            self._steps[self.position :] = [Step(entry, self.game, apply(self.game, entry), origin)]
            self.position += 1
        elif entry.verb == "undo":
            self._undo(entry.steps)
        else:
            self._redo(entry.steps)

    def _undo(self, steps: int) -> None:
        if steps < 1:
            raise illegal("no_steps_to_undo")
        if not self.position:
            raise illegal("result_not_undone" if self.game.is_result else "nothing_to_undo")
        if steps > self.position:
            raise illegal("too_many_to_undo", room=self.position)
        self.position -= steps

    def _redo(self, steps: int) -> None:
        if steps < 1:
            raise illegal("no_steps_to_redo")
        if not self.steps_to_redo:
            if self.position and isinstance(self._steps[-1].event, TakenBack):
                raise illegal("taken_back_not_undone")
            raise illegal("nothing_to_redo")
        if steps > self.steps_to_redo:
            raise illegal("too_many_to_redo", room=self.steps_to_redo)
        self.position += steps
