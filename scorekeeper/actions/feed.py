"""Keeping up with a game that other commands may be writing to."""

from scorekeeper.actions.replies import News, Notice
from scorekeeper.errors import StorageError
from scorekeeper.store.folder import Folder

POLL_SECONDS = 0.1


class Feed:
    def __init__(self, folder: Folder, number: int) -> None:
        self._folder = folder
        self._stamp = folder.stamp(number)
        self.saved = folder.load(number)

    def news(self) -> News | Notice | None:
        """Catch up with the saved game, and say what changed; None if nothing has."""
        number, earlier = self.saved.number, self.saved.log
        stamp = self._folder.stamp(number)
        if stamp == self._stamp:
            return None
        self._stamp = stamp
        try:
            self.saved = self._folder.load(number)
        except StorageError as error:
            return Notice(str(error), is_alarm=True)
        changes = self.saved.log.changes_since(earlier)
        return News(changes) if changes.undone or changes.made else None
