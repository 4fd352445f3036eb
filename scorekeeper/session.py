"""What every action is given: the folder of games, the game to act on, and who hears its notes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.notation.rule_sets import read_rules
from scorekeeper.notation.text_files import TextReader
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.store.homes import default_sheets

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how much is done, and of how much."""


class Listener(Protocol):
    """Takes what an action has to say before its result is ready."""

    def note(self, message: str) -> None: ...

    def progress(self, label: str, known_slow: bool) -> AbstractContextManager[Progress]: ...


class Session(NamedTuple):
    folder: Folder
    listener: Listener
    chosen: int | None = None
    """The number of the game to act on. None means whichever is current."""
    reader: TextReader = TextReader()
    is_default_home: bool = False

    @property
    def sheets(self) -> Path:
        """The folder for printed pages."""
        home = self.folder.home
        return default_sheets(home) if self.is_default_home else home / "sheets"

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

    def with_progress(self, label: str, items: Sequence[T]) -> Iterator[T]:
        """The items, one by one. If the work on them proves slow, its progress is shown."""
        with self.listener.progress(label, known_slow=False) as progress:
            for done, item in enumerate(items):
                progress(done, len(items))
                yield item
