"""Everything that can be entered in a game. Players are known by seat, which a rename keeps.

Each event ends in its `kind`, the word for it in a save, so that two kinds never compare equal.
They are named tuples because nine dataclasses would add a thirtieth to every command's time.
"""

from typing import Literal, NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Throw


class Called(NamedTuple):
    seat: int
    box: Box
    kind: Literal["call"] = "call"


class Threw(NamedTuple):
    seat: int
    throw: Throw
    kind: Literal["throw"] = "throw"


class Scored(NamedTuple):
    """Without a throw, the last one counts; without a box, the call."""

    seat: int
    throw: Throw | None = None
    box: Box | None = None
    kind: Literal["score"] = "score"


class TieBreak(NamedTuple):
    dice: tuple[tuple[int, int], ...]
    """Pairs of seat and die, in the order thrown."""
    kind: Literal["tiebreak"] = "tiebreak"


class TimeUp(NamedTuple):
    kind: Literal["timeup"] = "timeup"


class Fixed(NamedTuple):
    """A correction to the turn in one box. Whatever is None stays as it was."""

    seat: int
    box: Box
    throw: Throw | None = None
    to: Box | None = None
    called: bool | None = None
    kind: Literal["fix"] = "fix"


class Joined(NamedTuple):
    """A newcomer, or the return of the player of that name."""

    name: str
    kind: Literal["join"] = "join"


class Left(NamedTuple):
    seat: int
    kind: Literal["leave"] = "leave"


class Renamed(NamedTuple):
    seat: int
    name: str
    kind: Literal["rename"] = "rename"


TurnEvent = Called | Threw | Scored
Event = TurnEvent | TieBreak | TimeUp | Fixed | Joined | Left | Renamed
