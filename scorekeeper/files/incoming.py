"""A game on its way in from a file, and what a command says about how to read it."""

from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.records.history import Outline
from scorekeeper.store.fingerprints import NO_MEMORY, Memory


class Blank(StrEnum):
    """What an empty box is."""

    ZERO = "zero"
    OPEN = "open"


class Twins(StrEnum):
    """What becomes of a game that is nearly a saved one."""

    REPLACE = "replace"
    ADD = "add"


class Reading(NamedTuple):
    given_rules: Rules | None = None
    """For the games that name none."""
    blank: Blank | None = None
    day: date | None = None
    occasion: str | None = None
    """With the day, it takes the place of any in the file."""
    usual_rules: Rules = DEFAULT_RULES
    """For when the command gives none either."""

    @property
    def rules(self) -> Rules:
        return self.given_rules or self.usual_rules


class Origin(NamedTuple):
    file: str
    kind: Literal["sheet", "transcript", "save"]
    place: str
    """For messages: the file and, in a sheet, the cell of the game's first player."""
    worksheet: str = ""
    number: str = ""
    """The game's own in the file."""
    has_fitted_rules: bool = False
    """Nobody named the rules, and the default ones do not fit."""


class Incoming(NamedTuple):
    """A game as its file has it."""

    log: Log
    date: date | None
    occasion: str | None
    after_midnight: bool | None = None
    origin: Origin = Origin("", "sheet", "")
    memory: Memory = NO_MEMORY


class ImportedGame(NamedTuple):
    source: str
    outline: Outline
    """As it is saved."""
    done: Literal["add", "replace", "nothing"]
    has_fitted_rules: bool


class Imported(NamedTuple):
    games: list[ImportedGame]
    left_out: int = 0
    """How many were refused, and skipped."""

    @property
    def current(self) -> int | None:
        """The game that was saved last, if any was."""
        saved = [game.outline.number for game in self.games if game.done != "nothing"]
        return saved[-1] if saved else None


class Refused(NamedTuple):
    """A game that cannot be taken, or a whole worksheet or file."""

    file: str
    place: str
    cause: str
    """A line for each fault, with its place."""
    advice: str = ""
    """It may hold for several."""
