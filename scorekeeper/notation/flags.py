"""The flags that verbs take, in the shell and at the prompt alike."""

from typing import NamedTuple

from scorekeeper.engine.rules import RULE_SETS


class Flag(NamedTuple):
    name: str
    value: str
    """What follows it, as help shows that; empty for a switch."""
    meaning: str
    short_name: str = ""
    is_spaced: bool = False
    """Whether its value may be several words without quotes, as in --to full house."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.short_name) if self.short_name else (self.name,)


HELP = Flag("--help", "", "Show this message and exit.", short_name="-h")
JSON = Flag("--json", "", "Print JSON, for scripts.")

RULES = Flag("--rules", "NAME|FILE", f"{', '.join(RULE_SETS)} or a .toml file.")
SET = Flag("--set", "KEY=VALUE", "Change one setting; may be repeated.")
ENCODING = Flag("--encoding", "NAME", "For text that is not Unicode, such as cp1251.")
FIRST = Flag("--first", "NAME", "Turn the seats so this player is first.")
SHUFFLE = Flag("--shuffle", "", "Seat the players in random order.")
TIMER = Flag("--timer", "", "Run the clock every round.")
SECONDS = Flag("--seconds", "N", "Seconds on the clock, if not 45.")

DATE = Flag("--date", "DATE", "The day it was played, such as 2026-12-18.")
EVENT = Flag("--event", "NAME", "File it under a night, holiday or league.")
NO_EVENT = Flag("--no-event", "", "Take it out of its event.")

SINCE = Flag("--since", "DATE", "Games from this day, month or year on.")
UNTIL = Flag("--until", "DATE", "Games up to the end of this day, month or year.")
OF_EVENT = Flag("--event", "NAME", "Games filed under this event.")
GAMES = Flag("--games", "2-5,8", "Games by number.")
ALL = Flag("--all", "", "Every game.")
SELECTION = (SINCE, UNTIL, OF_EVENT, GAMES, ALL)
BY = Flag("--by", "WHAT", "wins (then the sum; the default), total or average.")
UNDO = Flag("--undo", "", "Count this name on its own again.")
BLANK = Flag("--blank", "zero|open", "What an empty box in a spreadsheet is.")
TWINS = Flag("--twins", "replace|add", "What to do with a game that is nearly a saved one.")
SKIP_REFUSED = Flag("--skip-refused", "", "Save the other games, if some are refused.")

DICE = Flag("--dice", "DICE", "The right final dice.", is_spaced=True)
POINTS = Flag("--points", "N", "The right points, before any doubling.")
TO = Flag("--to", "BOX", "The right box; swaps if it is filled.", is_spaced=True)
CALLED = Flag("--called", "", "The turn was called.")
NOT_CALLED = Flag("--not-called", "", "The turn was not called.")
PLAYER = Flag("--player", "NAME", "Whose turn it really was.", is_spaced=True)

WATCH = Flag("--watch", "", "Follow the game as it is entered, until Ctrl-C.")
WITH_CHANCES = Flag("--chances", "", "Add each player's chance to win.")
TOML = Flag("--toml", "", "As a rules file to edit; -o saves it.")

KEEP = Flag("--keep", "DICE", "Keep these for the next throw, or none.", is_spaced=True)
THROWS = Flag("--throws", "N", "Throws left, if not 2.")
FOR = Flag("--for", "BOX", "The chance of any of these; repeat it.", is_spaced=True)
WIN = Flag("--win", "", "Play to win, not for the average.")
TARGET = Flag("--target", "N", "The chance of a total of at least N.")

YES = Flag("--yes", "", "Do not ask first.", short_name="-y")
FORMAT = Flag("--format", "KIND", "transcript, csv, xlsx, json or html; or the ending says.")
OUTPUT = Flag("--output", "FILE", "Where to write it.", short_name="-o")
OPEN = Flag("--open", "", "Write the sheet, and open it in the browser.")
FORCE = Flag("--force", "", "Replace an existing file.")
