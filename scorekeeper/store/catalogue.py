"""The names and dates in the older games, cached so that play never waits for a long history.

It is only a guide to which games are worth reading. One that is missing or damaged is made again.
"""

import json
import operator
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.store.caches import forget_cache, read_cache, write_cache
from scorekeeper.store.codec import DAMAGE, decode_name
from scorekeeper.store.folder import Folder

_CACHE = "catalogue"


class Catalogue(NamedTuple):
    numbers: list[int]
    """The games that it covers."""
    names: list[str]
    """The one who played last comes last."""
    days: dict[str, list[int]]
    """The games of each date."""


def read_catalogue(folder: Folder) -> Catalogue:
    with suppress(RecursionError, *DAMAGE):
        numbers, names, days = json.loads(read_cache(folder, _CACHE))
        by_day = {day: _numbers(games) for day, games in days.items()}
        return Catalogue(_numbers(numbers), [decode_name(name) for name in names], by_day)
    return Catalogue([], [], {})


def _numbers(values: list[int]) -> list[int]:
    """The values as whole numbers. Raises if one is not."""
    return list(map(operator.index, values))


def write_catalogue(folder: Folder, catalogue: Catalogue) -> None:
    write_cache(folder, _CACHE, json.dumps(catalogue).encode())


def forget_if_catalogued(folder: Folder, number: int) -> None:
    """Drop the catalogue if it covers a game whose names or date have changed."""
    if number in read_catalogue(folder).numbers:
        forget_cache(folder, _CACHE)
