"""Listing, removing and adding up the saved games."""

from collections.abc import Callable, Iterator, Sequence

from scorekeeper.actions.replies import Deleted, GameList, Statistics
from scorekeeper.actions.session import Session
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.notation.names import read_player
from scorekeeper.notation.words import argument_words
from scorekeeper.phrases import quoted
from scorekeeper.records.history import Outline, listings, outline_of
from scorekeeper.records.stats import Record, add_up
from scorekeeper.store.documents import Listing


def games(session: Session) -> GameList:
    outlines = [outline_of(listing) for listing in _every_game(session)]
    return GameList(outlines, session.folder.marked_current())


def delete(session: Session, number: int, is_agreed: Callable[[Outline | None], bool]) -> Deleted:
    """`is_agreed` is shown the game first, or None if it cannot be read."""
    session.folder.require(number)
    try:
        outline = outline_of(session.folder.listing(number))
    except StorageError:
        outline = None
    if not is_agreed(outline):
        raise YachtError(f"Game {number} is kept; delete {number} --yes removes it for good.")
    session.folder.delete(number)
    return Deleted(number, outline)


def stats(session: Session, name: Sequence[str]) -> Statistics:
    if not name:
        return Statistics(add_up(_every_game(session)), of_one_player=False)
    who = " ".join(" ".join(name).split())
    records = add_up(_every_game(session), details_for=who)
    return Statistics(_records_of(who, records), of_one_player=True)


def _records_of(who: str, records: list[Record]) -> list[Record]:
    if not records:
        raise YachtError(f"No game is finished yet, so {quoted(who)} has no record.")
    names = list({name_key(record.name): record.name for record in records}.values())
    key = name_key(names[read_player(argument_words([who]), names)])
    return [record for record in records if name_key(record.name) == key]


def _every_game(session: Session) -> Iterator[Listing]:
    numbers = session.folder.numbers()
    with session.listener.progress("Reading games", known_slow=False) as progress:
        for done, listing in enumerate(listings(session.folder, numbers, session.listener.note)):
            progress(done, len(numbers))
            yield listing
