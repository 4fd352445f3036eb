"""What the record book needs of each game, and a cache of it so that no finish has to wait.

Each line is cached with its file's stamp, so a game that has been saved since is read again.
A cache that is missing or damaged is as good as empty.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from scorekeeper.store.caches import forget_cache, read_cache, write_cache
from scorekeeper.store.documents import Listing
from scorekeeper.store.folder import Folder, Stamp

_CACHE = "scorelines-1"  # raise the number when the same game would give another line
_MOST_READ_AGAIN = 5
"""Up to this many games are quicker to read each time than the cache is to write."""


class CardLine(NamedTuple):
    name: str
    total: int
    place: int | None
    yachts: int = 0
    """Counted from the points and the bonus, since a paper card or a workbook has no dice."""
    best_points: int = 0
    best_box: str = ""
    """The key of the box that holds most. A result has none."""


class Scoreline(NamedTuple):
    number: int
    day: date
    rules: tuple[str, str]
    """Their label and their base, which together tell rule sets apart."""
    cards: list[CardLine]
    """By place, with those who left last."""


_Cached = dict[int, tuple[Stamp | None, Scoreline | None]]


def scoreline_of(game: Listing) -> Scoreline | None:
    """The game's line; None if it can set no record, being unfinished or having ended early."""
    if not game.is_finished or game.ended_after:
        return None
    rules, cards = game.rules, []
    for player in game.summary["players"]:
        name, total, place = player["name"], player["total"], player["place"]
        if game.is_result or player["left"]:
            cards.append(CardLine(name, total, place))
            continue
        points = {key: player["boxes"][key]["points"] for key in rules.boxes}
        yachts = 1 if points.get(rules.yacht_box.key) else 0
        if rules.has_yacht_bonus:
            yachts += player["yacht_bonus"] // rules.extra_yacht
        best = max(points, key=points.__getitem__)
        cards.append(CardLine(name, total, place, yachts, points[best], best))
    return Scoreline(game.number, game.filing.date, (game.summary["rules"], rules.base), cards)


def forget_scorelines(folder: Folder) -> None:
    forget_cache(folder, _CACHE)


def scorelines(folder: Folder, numbers: Iterable[int]) -> list[Scoreline]:
    """The lines of those games. Raises StorageError if one cannot be read."""
    import msgspec  # which only the last entry of a game waits for

    cached: _Cached = {}
    with suppress(ValueError):
        cached = msgspec.json.decode(read_cache(folder, _CACHE), type=_Cached)
    found: _Cached = {}
    read = 0
    for number in numbers:
        stamp = folder.stamp(number)  # before the game, so that a save in between is not missed
        if number in cached and cached[number][0] == stamp:
            found[number] = cached[number]
        else:
            found[number] = stamp, scoreline_of(folder.listing(number))
            read += 1
    if read > _MOST_READ_AGAIN:
        write_cache(folder, _CACHE, msgspec.json.encode(found))
    return [line for _, line in found.values() if line]
