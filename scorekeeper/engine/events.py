"""Everything that can be entered in a game. Players are known by seat, which a rename keeps."""

from dataclasses import dataclass

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Throw, require_face
from scorekeeper.errors import MalformedError


@dataclass(frozen=True)
class Called:
    seat: int
    box: Box


@dataclass(frozen=True)
class Threw:
    seat: int
    throw: Throw


@dataclass(frozen=True)
class Scored:
    """Without a throw, the last one counts; without a box, the call."""

    seat: int
    throw: Throw | None = None
    box: Box | None = None


@dataclass(frozen=True)
class TieBreak:
    dice: tuple[tuple[int, int], ...]
    """Pairs of seat and die, in the order thrown."""

    def __post_init__(self) -> None:
        if not self.dice:
            raise MalformedError("A tie-break throw needs a die.")
        for _, die in self.dice:
            require_face(die)


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class Fixed:
    """A correction to the turn in one box. Whatever is None stays as it was."""

    seat: int
    box: Box
    throw: Throw | None = None
    to: Box | None = None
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
