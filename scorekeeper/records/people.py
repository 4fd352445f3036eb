"""Who is who across games: merged names, and names that are nearly the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from scorekeeper.engine.seats import name_key
from scorekeeper.phrases import closest, most_like, shared_start
from scorekeeper.store.merges import Merge

_LEAST_LIKENESS = 0.75
_LEAST_SHARED_START = 4


class People:
    def __init__(self, merges: Iterable[Merge] = ()) -> None:
        self.merges = list(merges)
        self._by_key = {name_key(merge.name): merge for merge in self.merges}

    def merge_of(self, name: str) -> Merge | None:
        return self._by_key.get(name_key(name))

    def counted_as(self, name: str) -> str:
        for _ in self.merges:  # so that a circle in a hand-mended file still ends
            merge = self.merge_of(name)
            if merge is None:
                break
            name = merge.into
        return name

    def at_one_table(self, names: Sequence[str]) -> dict[str, str]:
        """Whom each name counts as. Two who sat together are two people, merged or not."""
        if not self.merges:
            return {name: name for name in names}
        people = {name: self.counted_as(name) for name in names}
        seats = Counter(map(name_key, people.values()))
        return {name: who if seats[name_key(who)] == 1 else name for name, who in people.items()}


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one may be another spelling of."""
    spellings = {_bare(each): each for each in known}
    typed = _bare(name)
    if typed in spellings:
        return spellings[typed]
    digits = re.findall(r"\d", typed)
    same_start = [
        each
        for each in spellings
        if each[:_LEAST_SHARED_START] == typed[:_LEAST_SHARED_START]
        and re.findall(r"\d", each) == digits
        and " " not in shared_start([each, typed])  # Mary Lou is not Mary Ann
    ]
    near = closest(typed, spellings) or most_like(typed, same_start, _LEAST_LIKENESS)
    return spellings[near] if near else None


def _bare(name: str) -> str:
    """Without accents or punctuation."""
    letters = (char for char in name_key(name) if not unicodedata.combining(char))
    return " ".join(re.sub(r"[-'.]", "", "".join(letters)).split()) or name
