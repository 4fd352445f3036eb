"""Merging names, and noticing those that may need it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from scorekeeper.actions.replies import Merged, MergeList
from scorekeeper.actions.selecting import selected
from scorekeeper.actions.session import Session
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import IllegalError, MalformedError, StorageError
from scorekeeper.notation.words import as_one_argument, in_one_phrase
from scorekeeper.phrases import listed, quoted
from scorekeeper.records import lookup
from scorekeeper.records.people import People, nearest_name
from scorekeeper.records.selection import EVERY_GAME
from scorekeeper.store.merges import Merge, add_merge, read_merges, remove_merge

_MOST_COMPARED = 1000
_MOST_NEW_NAMES_CHECKED = 100
_JOINING_WORDS = ("into", "to", "as", "and", "with")


def people_in(session: Session) -> People:
    """A damaged list is named, and every name then counts on its own."""
    try:
        return People(read_merges(session.folder))
    except StorageError as error:
        session.listener.note(f"No names are merged here: {error}")
        return People()


def known_names(session: Session, but_for: int | None = None) -> list[str]:
    """The latest first. They are only ever a help, so a folder that cannot be read has none."""
    with suppress(StorageError), session.listener.progress("Reading games", False) as progress:
        return lookup.known_names(session.folder, progress, but_for)
    return []


def merge(session: Session, words: Sequence[str], is_undo: bool) -> Merged | MergeList:
    if is_undo:
        return _unmerge(session, in_one_phrase(words))
    if not words:
        return MergeList(read_merges(session.folder))
    tables = {tuple(game.names): game.number for game in selected(session, EVERY_GAME)}
    known = {name_key(name): name for names in tables for name in names}
    wanted = _two_names(words, known)
    with session.folder.people_lock():
        _require_one_person(wanted, People(read_merges(session.folder)), tables)
        add_merge(session.folder, wanted)
    return Merged(wanted)


def _two_names(words: Sequence[str], known: dict[str, str]) -> Merge:
    """Names hold spaces, so each place where the first could end is tried."""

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


def _require_one_person(wanted: Merge, people: People, tables: dict[tuple[str, ...], int]) -> None:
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


def _unmerge(session: Session, name: str) -> Merged:
    with session.folder.people_lock():
        people = People(read_merges(session.folder))
        found = people.merge_of(name)
        if found is None:
            merged = [each.name for each in people.merges]
            advice = f"merge --undo takes {listed(merged, 'or')}" if merged else "no name is"
            raise MalformedError(f"{quoted(name)} is not merged into another name; {advice}.")
        remove_merge(session.folder, found)
    return Merged(found, is_undone=True)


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
