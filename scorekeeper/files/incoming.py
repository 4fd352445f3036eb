"""A game on its way in from a file: how to read it, and what is said if it is refused."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.phrases import counted, first_of, listed, quoted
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
    has_fitted_rules: bool = False
    """Nobody named the rules, and the default ones do not fit."""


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

    @property
    def current(self) -> int | None:
        """The game that was saved last, if any was."""
        saved = [game.outline.number for game in self.games if game.done != "nothing"]
        return saved[-1] if saved else None


class Refused(NamedTuple):
    """A game that cannot be taken, or a whole worksheet or file."""

    place: Place
    cause: str
    """A line for each fault, with its place."""
    advice: str = ""
    """What to do about it. Several games may share it, so it is said once, after them all."""


_MOST_EXPLAINED = 20
_MOST_LINES_A_GAME, _MOST_LINES_AMONG_MANY = 10, 3
_MOST_NAMED = 200


def about_fitted_rules(file: str, names: Iterable[str]) -> str:
    return f"{file} names no rules, and was read under those that fit it: {listed(names)}."


def explained(refused: list[Refused], most: int = _MOST_EXPLAINED) -> list[str]:
    """The causes for the first games, the places of the rest, and any advice. Each is said once."""
    by_cause = list({each.cause: each for each in refused}.values())
    most_lines = _MOST_LINES_A_GAME if len(by_cause) <= 3 else _MOST_LINES_AMONG_MANY
    lines = [line for each in by_cause[:most] for line in _causes(each, most_lines)]
    if rest := by_cause[most:]:
        places = _in_short([each.place for each in rest])
        lines.append(f"Also refused: {first_of(places, _MOST_NAMED)}.")
    lines += [each.advice for each in refused if each.advice]
    return list(dict.fromkeys(lines))


def _causes(refused: Refused, most: int) -> list[str]:
    """A game's first few faults. A whole file's cause is never cut, since it is one message."""
    if not (refused.place.worksheet or refused.place.cell):
        return [refused.cause]
    lines = refused.cause.split("\n")
    shown, rest = lines[:most], lines[most:]
    if rest:
        shown[-1] += f" That game has {counted(len(rest), 'more fault')}."
    return shown


def _in_short(places: list[Place]) -> list[str]:
    """Each place, without its file if that is the file of the one before."""
    texts, last_file = [], None
    for file, worksheet, cell in places:
        parts = [] if file == last_file else [file]
        if worksheet:
            parts.append(f"worksheet {quoted(worksheet)} {cell}".rstrip())
        elif cell:
            parts.append(f"cell {cell}")
        texts.append(", ".join(parts) or file)
        last_file = file
    return texts
