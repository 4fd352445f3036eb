"""What a live screen shows from other games. No key waits for a long history to be read."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from scorekeeper.engine.standings import status
from scorekeeper.records.book import Broken, records_broken
from scorekeeper.records.evenings import evening_so_far
from scorekeeper.records.history import PersonalBest
from scorekeeper.records.stats import find_personal_best
from scorekeeper.records.tally import Tally
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder

T = TypeVar("T")
_FIRST_WAIT_SECONDS = 0.02  # enough for a short history, which then shows in the first picture


class _Latest(Generic[T]):
    """The answer to the last question, which is None until it has been found."""

    def __init__(self) -> None:
        self._asked: object = None
        self._found: list[T | None] = []

    def answer(self, question: object, find: Callable[[], T | None]) -> T | None:
        if question != self._asked:
            found: list[T | None] = []
            self._asked, self._found = question, found
            reader = threading.Thread(target=lambda: found.append(find()), daemon=True)
            reader.start()
            reader.join(_FIRST_WAIT_SECONDS)
        return self._found[0] if self._found else None


class Finder:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.forget()

    def forget(self) -> None:
        """Drop what was found, since other games, or who is who, may have changed."""
        self._marks: _Latest[PersonalBest] = _Latest()
        self._evening: _Latest[Tally] = _Latest()
        self._broken: _Latest[tuple[Broken, ...]] = _Latest()

    def personal_best(self, saved: Saved) -> PersonalBest | None:
        if not saved.game.has_one_player:
            return None
        question = saved.number, saved.game.names[0], saved.game.ended_after
        return self._marks.answer(question, lambda: find_personal_best(self._folder, saved))

    def evening(self, saved: Saved) -> Tally | None:
        if status(saved.game) != "finished":
            return None
        question = saved.number, saved.filing, saved.game
        return self._evening.answer(question, lambda: evening_so_far(self._folder, saved))

    def records_broken(self, saved: Saved) -> tuple[Broken, ...]:
        if status(saved.game) != "finished":
            return ()
        question = saved.number, saved.filing, saved.game
        return self._broken.answer(question, lambda: records_broken(self._folder, saved)) or ()
