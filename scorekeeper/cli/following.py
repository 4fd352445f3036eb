"""Keeping up with a game that other commands may be writing to."""

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Travel
from scorekeeper.errors import StorageError
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.views.entries import brief_confirmation
from scorekeeper.views.grid import Lines

POLL_SECONDS = 0.1


class Follower:
    def __init__(self, folder: Folder, number: int) -> None:
        self._folder = folder
        self._stamp = folder.stamp(number)
        self.saved: Saved = folder.load(number)

    @property
    def game(self) -> Game:
        return self.saved.game

    def news(self) -> Lines:
        """Catch up with the saved game, and say what changed; nothing if it has not."""
        stamp = self._folder.stamp(self.saved.number)
        if stamp == self._stamp:
            return []
        self._stamp, old = stamp, self.saved.log.steps
        try:
            self.saved = self._folder.load(self.saved.number)
        except StorageError as error:
            return [Text(str(error), "bold red")]
        new = self.saved.log.steps
        if len(new) < len(old):
            return brief_confirmation(Travel("undo"), old[len(new) :][::-1])
        if new and (len(new) > len(old) or new[-1] != old[-1]):
            return brief_confirmation(new[-1].event, new[-1:])
        return []
