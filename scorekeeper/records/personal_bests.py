"""What a lone player has to beat: their own best and average."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError
from scorekeeper.records.history import listings
from scorekeeper.records.people import People, people_quietly
from scorekeeper.records.stats import add_up
from scorekeeper.store.documents import Listing, Saved
from scorekeeper.store.folder import Folder


class PersonalBest(NamedTuple):
    games: int = 0
    best: int = 0
    average: float = 0


def personal_best_among(saved: Saved, listings: Iterable[Listing], people: People) -> PersonalBest:
    """The player's record under these rules, leaving out this game."""
    name, rules = people.counted_as(saved.game.names[0]), saved.game.rules
    for record in add_up((each for each in listings if each.number != saved.number), people):
        has_same_rules = (record.rules.label, record.rules.base) == (rules.label, rules.base)
        if has_same_rules and name_key(record.name) == name_key(name):
            return PersonalBest(record.games, record.best, record.average)
    return PersonalBest()


def find_personal_best(folder: Folder, saved: Saved) -> PersonalBest | None:
    """A lone player's best and average, from every saved game; None for any other game."""
    if saved.game.has_one_player:
        with suppress(StorageError):
            games = listings(folder, folder.numbers())
            return personal_best_among(saved, games, people_quietly(folder))
    return None
