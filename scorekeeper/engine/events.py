"""Everything that can be entered in a game. Players are known by seat, which a rename keeps."""

from dataclasses import dataclass

from scorekeeper.engine.categories import Category
from scorekeeper.engine.dice import Throw


@dataclass(frozen=True)
class Called:
    seat: int
    category: Category


@dataclass(frozen=True)
class Threw:
    seat: int
    throw: Throw


@dataclass(frozen=True)
class Scored:
    """Without a throw, the last one counts; without a category, the call."""

    seat: int
    throw: Throw | None = None
    category: Category | None = None


@dataclass(frozen=True)
class TieBreak:
    dice: tuple[tuple[int, int], ...]
    """Pairs of seat and die, in the order thrown."""


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class Fixed:
    """A correction to the turn in one box. Whatever is None stays as it was."""

    seat: int
    category: Category
    throw: Throw | None = None
    to: Category | None = None
    called: bool | None = None


@dataclass(frozen=True)
class Joined:
    """A newcomer, or the return of the player of that name."""

    name: str


@dataclass(frozen=True)
class Left:
    seat: int


@dataclass(frozen=True)
class Renamed:
    seat: int
    name: str


TurnEvent = Called | Threw | Scored
Event = TurnEvent | TieBreak | TimeUp | Fixed | Joined | Left | Renamed
