"""What a line's words come to: an entry, and whether they left its player unsaid."""

from typing import NamedTuple

from scorekeeper.engine.events import Event
from scorekeeper.engine.log import Entry


class Unnamed(NamedTuple):
    """An entry that went to whoever is up."""

    entry: Event


Meaning = Entry | Unnamed


def entry_of(meaning: Meaning) -> Entry:
    return meaning.entry if isinstance(meaning, Unnamed) else meaning
