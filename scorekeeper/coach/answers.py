"""What the coach is asked for, and what it answers. Nothing here needs NumPy."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.rules import Rules

if TYPE_CHECKING:
    from scorekeeper.coach.chance import Chance
    from scorekeeper.coach.habits import Habit
    from scorekeeper.coach.moves import Move, Options
    from scorekeeper.coach.odds import Odds
    from scorekeeper.coach.outlooks import Chances


class TurnOdds(NamedTuple):
    odds: Odds
    rules: Rules
    player: Player | None = None
    """If it is their turn in progress."""


class Goal(NamedTuple):
    """What a hint plays for, in place of the average."""

    target: int | None
    """None is the win."""


class Hint(NamedTuple):
    game: Game
    player: Player
    options: Options
    """By their average."""
    aims: dict[Move, list[Box]]
    goal: Goal | None = None
    chances: dict[Move, Chance] | None = None
    """Of the goal, the best first."""


class Topics(NamedTuple):
    """The coaching that stays on."""

    hint: bool = False
    goal: Goal | None = None
    chances: bool = False
    target: int | None = None


class Commentary(NamedTuple):
    game: Game
    topics: Topics
    hint: Hint | str | None = None
    """Or why there is none."""
    chances: Chances | None = None
    """Each of the two is None until it has been worked out."""
    trouble: str = ""

    def __hash__(self) -> int:
        return hash((self.game, self.topics))

    @property
    def is_complete(self) -> bool:
        lacks_hint = self.topics.hint and self.hint is None
        lacks_chances = self.topics.chances and self.chances is None
        return bool(self.trouble) or not (lacks_hint or lacks_chances)


class Habits(NamedTuple):
    habits: list[Habit]
    selection: str
    """In words."""
    of_one_player: bool
