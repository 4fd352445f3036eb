"""Finding a lone player's marks, which takes a reading of every saved game."""

from contextlib import suppress

from scorekeeper.errors import StorageError
from scorekeeper.records.history import listings
from scorekeeper.records.marks import Marks, marks_to_beat
from scorekeeper.records.people import People
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder
from scorekeeper.store.merges import read_merges


def find_marks(folder: Folder, saved: Saved) -> Marks | None:
    """None unless the game has one player. Naming damaged files is left to games and stats."""
    if saved.game.has_one_player:
        with suppress(StorageError):
            games = listings(folder, folder.numbers(), lambda problem: None)
            return marks_to_beat(saved, games, people_quietly(folder))
    return None


def people_quietly(folder: Folder) -> People:
    with suppress(StorageError):
        return People(read_merges(folder))
    return People()
