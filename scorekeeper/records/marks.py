"""What a lone player has to beat: their own best and average."""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.records.people import People
from scorekeeper.records.stats import add_up
from scorekeeper.store.documents import Listing, Saved


class Marks(NamedTuple):
    games: int = 0
    best: int = 0
    average: float = 0


def marks_to_beat(saved: Saved, listings: Iterable[Listing], people: People) -> Marks:
    """The player's record under these rules, leaving out this game."""
    name, rules = people.counted_as(saved.game.names[0]), saved.game.rules
    for record in add_up((each for each in listings if each.number != saved.number), people):
        has_same_rules = (record.rules.label, record.rules.base) == (rules.label, rules.base)
        if has_same_rules and name_key(record.name) == name_key(name):
            return Marks(record.games, record.best, record.average)
    return Marks()
