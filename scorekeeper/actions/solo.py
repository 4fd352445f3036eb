"""Finding a lone player's marks, which takes a reading of every saved game."""

import threading
from contextlib import suppress

from scorekeeper.errors import StorageError
from scorekeeper.records.history import listings
from scorekeeper.records.marks import Marks, marks_to_beat
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder

_FIRST_WAIT_SECONDS = 0.02  # enough for a short history, which then shows in the first picture


def find_marks(folder: Folder, saved: Saved) -> Marks | None:
    """None unless the game has one player. Naming damaged games is left to games and stats."""
    if saved.game.has_one_player:
        with suppress(StorageError):
            return marks_to_beat(saved, listings(folder, folder.numbers(), lambda problem: None))
    return None


class MarksFinder:
    """For a live screen. It reads in the background, so that no key waits for a long history."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._asked: tuple[int, str] | None = None
        self._found: list[Marks | None] = []

    def marks(self, saved: Saved) -> Marks | None:
        """None until they have been found."""
        if not saved.game.has_one_player:
            return None
        asked = saved.number, saved.game.names[0]
        if asked != self._asked:
            found: list[Marks | None] = []
            self._asked, self._found = asked, found
            reader = threading.Thread(
                target=lambda: found.append(find_marks(self._folder, saved)), daemon=True
            )
            reader.start()
            reader.join(_FIRST_WAIT_SECONDS)
        return self._found[0] if self._found else None
