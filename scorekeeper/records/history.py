"""Going through the saved games, and finding names and days without reading every one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError
from scorekeeper.session import Session
from scorekeeper.store.catalogue import Catalogue, read_catalogue, write_catalogue
from scorekeeper.store.documents import Listing
from scorekeeper.store.folder import Folder


class Outline(NamedTuple):
    """A game without its cards: small enough to hold thousands of."""

    number: int
    date: date
    occasion: str | None
    names: list[str]
    rules_label: str
    status: str
    round: int
    waiting: list[str]
    winners: list[str]
    is_solo: bool
    totals: dict[str, int]
    is_result: bool
    ended_after: int | None


class PersonalBest(NamedTuple):
    """What a lone player has to beat, from their earlier games."""

    games: int = 0
    best: int = 0
    average: float = 0


def outline_of(listing: Listing) -> Outline:
    summary = listing.summary
    return Outline(
        number=listing.number,
        date=listing.filing.date,
        occasion=listing.filing.occasion,
        names=listing.names,
        rules_label=summary["rules"],
        status=summary["status"],
        round=summary["round"],
        waiting=summary["waiting"],
        winners=summary["winners"],
        is_solo=listing.is_solo,
        totals={player["name"]: player["total"] for player in summary["players"]},
        is_result=listing.is_result,
        ended_after=listing.ended_after,
    )


def listings(
    folder: Folder,
    numbers: Iterable[int],
    report: Callable[[int, StorageError], None] | None = None,
) -> Iterator[Listing]:
    """Read the games one at a time. Any that cannot be read is reported, or passed over."""
    for number in numbers:
        try:
            yield folder.listing(number)
        except StorageError as error:
            if report:
                report(number, error)


_LATEST_GAMES = 5
"""These are read each time, since they are the ones that still change."""
_UNKNOWN_DAY = ""
"""In the catalogue, the date of a game that could not be read."""


def known_names(session: Session, but_for: int | None = None) -> list[str]:
    """Everyone in a saved game, the latest first. One of the latest games can be left out.

    They are only ever a help, so a folder that cannot be read has none.
    """
    try:
        with session.listener.progress("Reading games", known_slow=False) as progress:
            catalogue, latest = _up_to_date(session.folder, progress)
    except StorageError:
        return []
    games = listings(session.folder, [number for number in latest if number != but_for])
    recent = [name for game in games for name in reversed(game.names)]
    return _each_once([*catalogue.names, *recent])[::-1]


def games_between(
    folder: Folder, first: date, last: date, needs_every_game: bool = False
) -> Iterator[Listing]:
    """The games of those dates. If every one is needed, it raises for any that cannot be read."""
    catalogue, latest = _up_to_date(folder, lambda done, total: None)
    older = [
        number
        for day, numbers in catalogue.days.items()
        if day == _UNKNOWN_DAY or first.isoformat() <= day <= last.isoformat()
        for number in numbers
    ]

    def report(number: int, error: StorageError) -> None:
        if needs_every_game and folder.has(number):
            raise error

    games = listings(folder, sorted([*older, *latest]), report)
    return (game for game in games if first <= game.filing.date <= last)


def _up_to_date(
    folder: Folder, progress: Callable[[int, int], None]
) -> tuple[Catalogue, list[int]]:
    """The catalogue, and the numbers of the games that are too new for it."""
    numbers, catalogue = folder.numbers(), read_catalogue(folder)
    if numbers[: len(catalogue.numbers)] != catalogue.numbers:  # a game has gone, or come back
        catalogue = Catalogue([], [], {})
    missing = numbers[len(catalogue.numbers) : -_LATEST_GAMES]
    if missing:
        names, days = catalogue.names, defaultdict(list, catalogue.days)
        games = listings(folder, missing, lambda number, _: days[_UNKNOWN_DAY].append(number))
        for done, game in enumerate(games):
            progress(done, len(missing))
            names += reversed(game.names)
            days[game.filing.date.isoformat()].append(game.number)
        catalogue = Catalogue([*catalogue.numbers, *missing], _each_once(names), days)
        write_catalogue(folder, catalogue)
    return catalogue, numbers[len(catalogue.numbers) :]


def _each_once(names: list[str]) -> list[str]:
    """The names without repeats, each in its last place and spelling."""
    last_first: dict[str, str] = {}
    for name in reversed(names):
        last_first.setdefault(name_key(name), name)
    return list(last_first.values())[::-1]
