"""Which folder and which game an action works on, and who hears about it meanwhile."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Protocol

from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.notation.rule_sets import read_rules
from scorekeeper.notation.text_files import TextReader
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.store.homes import chosen_home, default_home, default_sheets, homes_with_games

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much."""


class Listener(Protocol):
    """Takes what an action has to say before its reply is ready."""

    def note(self, message: str) -> None: ...

    def progress(self, label: str, known_slow: bool) -> AbstractContextManager[Progress]: ...


class Session:
    def __init__(self, home: str | None, chosen: int | None, listener: Listener) -> None:
        self._home = home
        self.chosen = chosen
        """The number of the game asked for, or switched to; None means whichever is current."""
        self.listener = listener
        self.encoding: str | None = None
        """What --encoding says of the files that are read."""
        self.takes_streams = True
        self.stays_with_its_game = False
        """True at a live prompt, where the players expect their next entry to go to it."""

    @property
    def reader(self) -> TextReader:
        return TextReader(self.encoding, self.takes_streams)

    @cached_property
    def folder(self) -> Folder:
        return Folder(chosen_home(self._home) if self._home else default_home())

    @property
    def sheets(self) -> Path:
        """The folder for printed pages."""
        home = self.folder.home
        return home / "sheets" if self._home else default_sheets(home)

    @property
    def other_homes(self) -> list[Path]:
        """Where else this user has games, unless they chose the folder."""
        return [] if self._home else homes_with_games()[1:]

    def number(self) -> int:
        return self.folder.current() if self.chosen is None else self.chosen

    def has_game(self) -> bool:
        return self.chosen is not None or self.folder.marked_current() is not None

    def load(self) -> Saved:
        return self.folder.load(self.number())

    def rules(self, spec: str | None) -> Rules:
        """The rules asked for; otherwise the game's, or the default if there is no game."""
        if spec is not None:
            return read_rules(spec, reader=self.reader)
        return self.load().game.rules if self.has_game() else DEFAULT_RULES
