"""Keeping up with a game that other commands may be writing to."""

from typing import NamedTuple

from scorekeeper.engine.log import Changes
from scorekeeper.errors import StorageError
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder

POLL_SECONDS = 0.1


class News(NamedTuple):
    """What was entered in the game since the reader last asked."""

    changes: Changes


class Notice(NamedTuple):
    """Something to tell the table that is no entry."""

    text: str
    is_alarm: bool = False


class GameGoneError(StorageError):
    """The game was deleted while it was open."""


class Feed:
    """One reader's copy of the game, which changes only when they ask for the news."""

    def __init__(self, folder: Folder, number: int) -> None:
        self._folder = folder
        self._stamp = folder.stamp(number)
        self.saved = folder.load(number)

    def news(self) -> News | Notice | None:
        """Catch up with the saved game, and say what changed; None if nothing has."""
        earlier, number = self.saved, self.saved.number
        stamp = self._folder.stamp(number)
        if stamp == self._stamp and (stamp or self._folder.has(number)):
            return None
        self._stamp = stamp
        try:
            self.reload()
        except GameGoneError:
            raise
        except StorageError as error:
            return Notice(str(error), is_alarm=True)
        if self.saved.game.rules != earlier.game.rules:
            return Notice(f"The game is now scored by {self.saved.game.rules.label}.")
        changes = self.saved.log.changes_since(earlier.log)
        if changes.undone or changes.made:
            return News(changes)
        if _is_otherwise_the_same(self.saved, earlier):
            self.saved = earlier  # as after our own entry; a screen would lay a new one out afresh
        return None

    def skip_to(self, saved: Saved) -> None:
        """Take the game as the reader's own entry left it, so that the entry is not news."""
        self.saved = saved

    def reload(self) -> None:
        """Take the game as it is saved, or raise why it cannot be read."""
        number = self.saved.number
        try:
            self.saved = self._folder.load(number)
        except StorageError:
            if self._folder.has(number):
                raise
            raise GameGoneError(
                f"Game {number} is gone: it was deleted while it was open here. "
                "yacht games lists the games that are left."
            ) from None


def _is_otherwise_the_same(one: Saved, other: Saved) -> bool:
    """Whether two games with the same steps agree in everything else too."""
    has_same_start = (one.filing, one.log.start) == (other.filing, other.log.start)
    return has_same_start and one.log.undone == other.log.undone
