"""A game on its way in from a file, and what a command says about how to read it."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES, Rules


class Blank(StrEnum):
    """What an empty box is."""

    ZERO = "zero"
    OPEN = "open"


class Reading(NamedTuple):
    given_rules: Rules | None = None
    """For the games that name none."""
    blank: Blank | None = None
    day: date | None = None
    occasion: str | None = None
    """With the day, it takes the place of any in the file."""

    @property
    def rules(self) -> Rules:
        return self.given_rules or DEFAULT_RULES


class Incoming(NamedTuple):
    log: Log
    date: date | None
    occasion: str | None
    after_midnight: bool | None = None
    is_from_spreadsheet: bool = False
