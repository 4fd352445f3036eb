"""The known names, and the games of a few days, found without reading every game."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date

from scorekeeper.engine.seats import name_key
from scorekeeper.records.history import listings
from scorekeeper.store.catalogue import Catalogue, read_catalogue, write_catalogue
from scorekeeper.store.documents import Listing
from scorekeeper.store.folder import Folder

_LATEST_GAMES = 5
"""These are read each time, since they are the ones that still change."""


def known_names(
    folder: Folder, progress: Callable[[int, int], None], but_for: int | None = None
) -> list[str]:
    """Everyone in a saved game, the latest first. One of the latest games can be left out."""
    catalogue, latest = _up_to_date(folder, progress)
    latest = [number for number in latest if number != but_for]
    recent = [name for game in _readable(folder, latest) for name in reversed(game.names)]
    return _each_once([*catalogue.names, *recent])[::-1]


def games_between(folder: Folder, first: date, last: date) -> Iterator[Listing]:
    catalogue, latest = _up_to_date(folder, lambda done, total: None)
    older = [
        number
        for day, numbers in catalogue.days.items()
        if first.isoformat() <= day <= last.isoformat()
        for number in numbers
    ]
    games = _readable(folder, sorted([*older, *latest]))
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
        for done, game in enumerate(_readable(folder, missing)):
            progress(done, len(missing))
            names += reversed(game.names)
            days[game.filing.date.isoformat()].append(game.number)
        catalogue = Catalogue([*catalogue.numbers, *missing], _each_once(names), days)
        write_catalogue(folder, catalogue)
    return catalogue, numbers[len(catalogue.numbers) :]


def _readable(folder: Folder, numbers: list[int]) -> Iterator[Listing]:
    """Naming damaged games is left to games and stats."""
    return listings(folder, numbers, report=lambda problem: None)


def _each_once(names: list[str]) -> list[str]:
    """Each keeps its last place and spelling."""
    last_first: dict[str, str] = {}
    for name in reversed(names):
        last_first.setdefault(name_key(name), name)
    return list(last_first.values())[::-1]
