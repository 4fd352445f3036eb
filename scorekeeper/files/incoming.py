"""A game on its way in from a file: how to read it, and what is said if it is refused."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.phrases import listed, quoted
from scorekeeper.records.history import Outline
from scorekeeper.store.fingerprints import NO_MEMORY, Memory
from scorekeeper.store.merges import Merge


class Blank(StrEnum):
    """What an empty box is."""

    ZERO = "zero"
    OPEN = "open"


class Twins(StrEnum):
    """What becomes of a game that is nearly a saved one."""

    REPLACE = "replace"
    ADD = "add"


class HowToRead(NamedTuple):
    """What a command says about how to read its files."""

    given_rules: Rules | None = None
    """The command's rules, for the games that name none."""
    blank: Blank | None = None
    day: date | None = None
    occasion: str | None = None
    """The day and the event take the place of any in the file."""
    day_if_undated: date | None = None
    takes_solo: bool = False
    """A lone card is a game played alone, even if it could be missing from the game beside it."""
    usual_rules: Rules = DEFAULT_RULES
    """The rules to use if neither the game nor the command names any."""

    @property
    def rules(self) -> Rules:
        return self.given_rules or self.usual_rules


class Place(NamedTuple):
    """Where something stands: a file and, in a spreadsheet, perhaps a worksheet and a cell."""

    file: str
    worksheet: str = ""
    cell: str = ""

    def __str__(self) -> str:
        worksheet = f", worksheet {quoted(self.worksheet)}" if self.worksheet else ""
        cell = f", cell {self.cell}" if self.cell else ""
        return f"{self.file}{worksheet}{cell}"


class Origin(NamedTuple):
    kind: Literal["sheet", "transcript", "save"]
    place: Place
    """In a sheet, it is the cell of the game's first player."""
    number: str = ""
    """The number that the file gives the game, if any."""
    names_rules: bool = True
    has_fitted_rules: bool = False
    """Nobody named the rules, and the default ones do not fit."""
    is_our_export: bool = False
    hints_at_a_date: bool = False
    """Its worksheet's name has a year or a day, so it was hardly played today."""


class Incoming(NamedTuple):
    """A game as its file has it."""

    log: Log
    date: date | None
    occasion: str | None
    after_midnight: bool | None = None
    origin: Origin = Origin("sheet", Place(""))
    memory: Memory = NO_MEMORY
    merges: tuple[Merge, ...] = ()
    """Its players who count as someone else, in the home that it was exported from."""


class ImportedGame(NamedTuple):
    source: str
    outline: Outline
    """The game as it is now saved."""
    done: Literal["add", "replace", "nothing"]
    has_fitted_rules: bool


class Imported(NamedTuple):
    games: list[ImportedGame]
    left_out: int = 0
    """How many were refused, and skipped."""
    merges: Sequence[Merge] = ()
    """Those that came with the games, and are new here."""
    remarks: Sequence[str] = ()
    """How the files were read, and what to do about games that were saved from them before."""

    @property
    def current(self) -> int | None:
        """The game that was saved last, if any was."""
        saved = [game.outline.number for game in self.games if game.done != "nothing"]
        return saved[-1] if saved else None


FaultKind = Literal["cell", "rules", "bonus"]
"""Other rules might not find a fault of the last two kinds."""


class Fault(NamedTuple):
    place: Place
    text: str
    """The whole sentence, which starts with the place."""
    kind: FaultKind = "cell"


class Refused(NamedTuple):
    """A game that cannot be taken, or a whole worksheet or file."""

    place: Place
    faults: list[Fault]
    advice: str = ""
    """What to do about it. Several games may share it, so it is said once."""
    is_whole_file: bool = False
    """No game of its file can be trusted, even one that was read before."""


def refused(place: Place, cause: str, advice: str = "") -> Refused:
    return Refused(place, [Fault(place, cause)], advice)


def about_fitted_rules(file: str, names: Iterable[str]) -> str:
    return f"{file} names no rules, and was read under those that fit it: {listed(names)}."
