"""Listing, removing and adding up the saved games."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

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

_MOST_GAMES_A_DAY = 100


def games(session: Session) -> GameList:
    outlines = [outline_of(listing) for listing in _every_game(session)]
    return GameList(outlines, session.folder.marked_current())


def unfinished_today(session: Session) -> list[Outline]:
    """Only the games saved last are read, so that a long history does not slow the start."""
    numbers, today = session.folder.saved_last(_MOST_GAMES_A_DAY), date.today()
    recent = map(outline_of, listings(session.folder, numbers, report=lambda problem: None))
    return [game for game in recent if game.date == today and game.status != "finished"]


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
    for stray in session.folder.strays():
        session.listener.note(
            f"Not counted: {stray.name} is among the games, but has no game's number. To bring it "
            f'in, run yacht import "{stray}", and then delete that file.'
        )
    with session.listener.progress("Reading games", known_slow=False) as progress:
        for done, listing in enumerate(listings(session.folder, numbers, session.listener.note)):
            progress(done, len(numbers))
            yield listing
