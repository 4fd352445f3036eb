"""Who is who across games: merging names, and noticing those that may need it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from scorekeeper.engine import events
from scorekeeper.engine.log import Step
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import IllegalError, MalformedError, StorageError, YachtError
from scorekeeper.notation.new_names import doubt_about_entry
from scorekeeper.phrases import (
    as_one_argument,
    closest,
    in_one_phrase,
    listed,
    most_like,
    quoted,
    shared_start,
)
from scorekeeper.records.history import known_names
from scorekeeper.records.selection import EVERY_GAME, selected
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.store.merges import Merge, add_merge, read_merges, remove_merge

_LEAST_LIKENESS = 0.75
_LEAST_SHARED_START = 4


Tables = dict[tuple[str, ...], int]
"""The names at each table that has played, with the number of one of its games."""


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

    def merged_among(self, names: Sequence[str]) -> dict[str, str]:
        """Whom each of those names counts as, if it is merged into another."""
        return {name: self.counted_as(name) for name in names if self.merge_of(name)}


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one may be another spelling of."""
    spellings = {bare_name(each): each for each in known}
    typed = bare_name(name)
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


def bare_name(name: str) -> str:
    """The name without accents or punctuation."""
    letters = (char for char in name_key(name) if not unicodedata.combining(char))
    return " ".join(re.sub(r"[-'.]", "", "".join(letters)).split()) or name


_MOST_COMPARED = 1000
_MOST_NEW_NAMES_CHECKED = 100
_JOINING_WORDS = ("into", "to", "as", "and", "with")


def people_in(session: Session) -> People:
    """Who counts as whom. A damaged list gets a note, and every name then counts on its own."""
    try:
        return People(read_merges(session.folder))
    except StorageError as error:
        session.listener.note(f"No names are merged here: {error}")
        return People()


def people_for_sure(folder: Folder) -> People:
    """Who counts as whom, where a winner rests on it. Raises if the list is damaged."""
    return People(read_merges(folder))


def people_quietly(folder: Folder) -> People:
    """Who counts as whom, with no note if the list is damaged."""
    with suppress(StorageError):
        return People(read_merges(folder))
    return People()


def merge_names(session: Session, words: Sequence[str]) -> Merge:
    """Count the first of two names as the second, in statistics and tallies."""
    tables = {tuple(game.names): game.number for game in selected(session, EVERY_GAME)}
    known = {name_key(name): name for names in tables for name in names}
    wanted = _two_names(words, known)
    with session.folder.people_lock():
        _add_unless_there(session.folder, wanted, tables)
    return wanted


def _add_unless_there(folder: Folder, wanted: Merge, tables: Tables) -> bool:
    """Save the merge and say so, unless it holds already. Raises if they are two people."""
    people = People(read_merges(folder))
    is_merged = people.merge_of(wanted.name) is not None
    if is_merged and len({name_key(people.counted_as(name)) for name in wanted}) == 1:
        return False
    _require_one_person(wanted, people, tables)
    add_merge(folder, wanted)
    return True


def take_merges(session: Session, merges: Iterable[Merge], tables: Tables) -> list[Merge]:
    """Add the merges that came with imported games, unless undone here, and give the new ones.

    `tables` are of the games that were here before, which may show that two names are two people.
    """
    added = []
    for merge in merges:
        try:
            with session.folder.people_lock():
                undone = map(_keys, read_merges(session.folder, were_undone=True))
                if _keys(merge) not in undone and _add_unless_there(session.folder, merge, tables):
                    added.append(merge)
        except YachtError as error:
            session.listener.note(f"{merge.name} is not merged into {merge.into} here: {error}")
    return added


def _keys(merge: Merge) -> set[str]:
    return set(map(name_key, merge))


def _two_names(words: Sequence[str], known: dict[str, str]) -> Merge:
    """The two known names in the words. Each place where the first could end is tried."""

    def key(part: Sequence[str]) -> str:
        return name_key(in_one_phrase(part).strip(" ,"))

    splits = [(words[:at], words[at:]) for at in range(1, len(words))]
    splits += [(one, rest[1:]) for one, rest in splits if rest[0].casefold() in _JOINING_WORDS]
    found = {
        (key(one), key(other)) for one, other in splits if {key(one), key(other)} <= set(known)
    }
    if len(found) == 1:
        one, other = found.pop()
        return Merge(known[one], known[other])
    if len(words) != 2:
        raise MalformedError(
            'Name two players from saved games, as in merge Zoe Zoë or merge Lou "Mary Lou".'
        )
    unknown = next(word for word in words if key([word]) not in known)
    others = [name for each, name in known.items() if each not in map(name_key, words)]
    guess = nearest_name(unknown, others)
    advice = f"did you mean {guess}?" if guess else "games lists who has played."
    raise MalformedError(f"Nobody called {quoted(unknown)} is in a saved game; {advice}")


def _require_one_person(wanted: Merge, people: People, tables: Tables) -> None:
    name, into = wanted
    if name_key(name) == name_key(into):
        raise IllegalError(f"That is {into} twice; a name is one player whatever its case.")
    if earlier := people.merge_of(name):
        raise IllegalError(
            f"{name} already counts as {earlier.into}; "
            f"merge --undo {as_one_argument(name)} ends that."
        )
    person = name_key(people.counted_as(into))
    if person == name_key(name):
        raise IllegalError(
            f"{into} already counts as {name}; to turn that round, first merge --undo "
            f"{as_one_argument(into)}."
        )
    for names, number in tables.items():
        seated = {name_key(people.counted_as(each)): each for each in names}
        if person in seated and name_key(name) in seated:
            raise IllegalError(
                f"{seated[name_key(name)]} and {seated[person]} sat at one table in game {number}, "
                "so they are two people."
            )


def unmerge(session: Session, name: str) -> Merge:
    """Count a name on its own again, and give the merge that is ended."""
    with session.folder.people_lock():
        people = People(read_merges(session.folder))
        found = people.merge_of(name)
        if found is None:
            merged = [each.name for each in people.merges]
            advice = f"merge --undo takes {listed(merged, 'or')}" if merged else "no name is"
            raise MalformedError(f"{quoted(name)} is not merged into another name; {advice}.")
        remove_merge(session.folder, found)
    return found


def doubts_about(session: Session, tables: Iterable[Sequence[str]], known: list[str]) -> list[str]:
    """Notes on the names at new tables. `known` has the names from before them."""
    people, doubts = people_in(session), []
    names = {name_key(name): name for name in reversed(known)}
    checks_left = _MOST_NEW_NAMES_CHECKED
    for table in tables:
        seated = set(map(name_key, table))
        for name, person in people.at_one_table(table).items():
            if person != people.counted_as(name):
                doubts.append(
                    f"{name} is merged into {people.counted_as(name)}, but they are both in this "
                    f"game, where they count apart; merge --undo {as_one_argument(name)} "
                    "parts them."
                )
            if name_key(name) in names or people.merge_of(name) or not checks_left:
                continue
            checks_left -= 1
            latest = islice(reversed(names.items()), _MOST_COMPARED)
            if near := nearest_name(name, (each for key, each in latest if key not in seated)):
                doubts.append(
                    f"{name} is a new name, and is like {near}. If they are one player, "
                    f"merge {as_one_argument(name)} {as_one_argument(near)} counts them together."
                )
        names |= {name_key(name): name for name in table}
    return list(dict.fromkeys(doubts))


def doubts_about_step(session: Session, number: int, step: Step) -> list[str]:
    """Notes on a name that a game has gained, by a join or a rename."""
    event, before, after, _ = step
    if not isinstance(event, events.Joined | events.Renamed):
        return []
    if doubt := doubt_about_entry(event, before):
        return [doubt]
    stayed = [name for name in before.names if name in after.names]
    return doubts_about(session, [after.names], [*stayed, *known_names(session, but_for=number)])
