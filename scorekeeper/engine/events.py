"""Everything that can be entered in a game. Players are known by their seat at the time."""

from dataclasses import dataclass

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Dice, Throw


@dataclass(frozen=True)
class Called:
    seat: int
    box: Box


@dataclass(frozen=True)
class Threw:
    seat: int
    throw: Throw


@dataclass(frozen=True)
class Kept:
    """Some dice of the last throw are set aside, and the others will be thrown again."""

    seat: int
    dice: Dice
    throw: Throw | None = None
    """The throw that they come from, if it is entered in the same line."""


@dataclass(frozen=True)
class Scored:
    """A box is filled: by default the called one, with the last throw."""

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


@dataclass(frozen=True)
class Placed:
    """One player's dice as they lay at the bell, for the time limit to find a box for."""

    seat: int
    throw: Throw


@dataclass(frozen=True)
class TieBreak:
    dice: tuple[tuple[int, int], ...]
    """Pairs of seat and die, in the order thrown."""


@dataclass(frozen=True)
class TimeUp:
    """Time is called on the round or, where players take turns, on the turn."""

    spared: tuple[int, ...] = ()
    """The seats that it leaves as they are, such as those that enter their own dice."""


@dataclass(frozen=True)
class Ended:
    """The table ends the game as it stands, between two rounds."""


@dataclass(frozen=True)
class PlayedOn:
    """The table takes back its early end, and keeps any mends that were made since."""


@dataclass(frozen=True)
class Fixed:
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


@dataclass(frozen=True)
class FixedBonus:
    """A correction to the whole Yacht bonus of a card that was copied from a sheet."""

    seat: int
    points: int


@dataclass(frozen=True)
class FixedTotal:
    """A correction to one total of a result."""

    seat: int
    points: int


@dataclass(frozen=True)
class FixedThrow:
    """A correction to the last throw of a turn in progress."""

    seat: int
    throw: Throw


@dataclass(frozen=True)
class FixedCall:
    """A correction to the call of a turn in progress. Without a box, there was none."""

    seat: int
    box: Box | None = None


@dataclass(frozen=True)
class TakenBack:
    """One player's latest call, throw or score is withdrawn."""

    seat: int


@dataclass(frozen=True)
class Joined:
    """A newcomer, or the return of the player of that name."""

    name: str
    restarts_tie_break: bool = False
    """The same mark as on `Left`."""


@dataclass(frozen=True)
class Left:
    seat: int
    restarts_tie_break: bool = False
    """Only in games from format 1, where any change to who was tied set every die aside."""


@dataclass(frozen=True)
class Renamed:
    seat: int
    name: str


@dataclass(frozen=True)
class Reseated:
    seats: tuple[int, ...]
    """The seats as they were, in their new order. Players who have left may be missing."""


ThrowOrChoice = Threw | Kept | Scored
"""The entries that may hold a throw, or else say what is done with the last one."""
TurnEvent = Called | Threw | Kept | Scored | Placed
Mend = Fixed | FixedBonus | FixedTotal | FixedThrow | FixedCall | TakenBack
Ending = Ended | PlayedOn
Event = TurnEvent | Mend | TieBreak | TimeUp | Ending | Joined | Left | Renamed | Reseated
