"""Everything that can be entered in a game. Players are known by their seat at the time.

Each event ends in its `kind`, the word for it in a save, so that two kinds never compare equal.
They are named tuples because dataclasses would add a thirtieth to every command's time.
"""

from typing import Literal, NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Dice, Throw


class Called(NamedTuple):
    seat: int
    box: Box
    kind: Literal["call"] = "call"


class Threw(NamedTuple):
    seat: int
    throw: Throw
    kind: Literal["throw"] = "throw"


class Kept(NamedTuple):
    """Some dice of the last throw are set aside, and the others will be thrown again."""

    seat: int
    dice: Dice
    throw: Throw | None = None
    """The throw that they come from, if it is entered in the same line."""
    kind: Literal["keep"] = "keep"


class Scored(NamedTuple):
    """Without a throw or points, the last throw counts; without a box, the call."""

    seat: int
    throw: Throw | None = None
    box: Box | None = None
    points: int | None = None
    """In place of a throw: what the dice paid, before any doubling."""
    called: bool = False
    """The box was called aloud, whether or not that has been entered."""
    bonus: bool = False
    """The player says that it was five alike, which earns the Yacht bonus."""
    as_written: bool = False
    """The points stand for no dice, even if only five alike could pay them."""
    kind: Literal["score"] = "score"


class Placed(NamedTuple):
    """One player's dice as they lay at the bell, for the time limit to find a box for."""

    seat: int
    throw: Throw
    kind: Literal["place"] = "place"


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
    points: int | None = None
    """In place of a throw, and before any doubling."""
    owner: int | None = None
    """The seat whose turn it really was."""
    bonus: bool | None = None
    """Whether a turn without dice was five alike."""
    as_written: bool = False
    """As for `Scored`. A copied card also keeps its bonus, and swaps by its place on the card."""
    kind: Literal["fix"] = "fix"


class FixedBonus(NamedTuple):
    """A correction to the whole Yacht bonus of a card that was copied from a sheet."""

    seat: int
    points: int
    kind: Literal["fix_bonus"] = "fix_bonus"


class FixedThrow(NamedTuple):
    """A correction to the last throw of a turn in progress."""

    seat: int
    throw: Throw
    kind: Literal["fix_throw"] = "fix_throw"


class FixedCall(NamedTuple):
    """A correction to the call of a turn in progress. Without a box, there was none."""

    seat: int
    box: Box | None
    kind: Literal["fix_call"] = "fix_call"


class TakenBack(NamedTuple):
    """One player's latest call, throw or score is withdrawn."""

    seat: int
    kind: Literal["take_back"] = "take_back"


class Joined(NamedTuple):
    """A newcomer, or the return of the player of that name."""

    name: str
    restarts_tie_break: bool = False
    """As for `Left`."""
    kind: Literal["join"] = "join"


class Left(NamedTuple):
    seat: int
    restarts_tie_break: bool = False
    """Only in games from format 1, where any change to who was tied set every die aside."""
    kind: Literal["leave"] = "leave"


class Renamed(NamedTuple):
    seat: int
    name: str
    kind: Literal["rename"] = "rename"


class Reseated(NamedTuple):
    seats: tuple[int, ...]
    """The seats as they were, in their new order. Players who have left may be missing."""
    kind: Literal["reseat"] = "reseat"


TurnEvent = Called | Threw | Kept | Scored | Placed
Mend = Fixed | FixedBonus | FixedThrow | FixedCall | TakenBack
Event = TurnEvent | Mend | TieBreak | TimeUp | Joined | Left | Renamed | Reseated
