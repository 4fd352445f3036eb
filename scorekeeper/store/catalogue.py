"""The names and dates in the older games, cached so that play never waits for a long history.

It is only a guide to which games are worth reading. One that is missing or damaged is made again.
"""

import json
import operator
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeeper.disk import MB, read_file, write_atomically
from scorekeeper.errors import StorageError
from scorekeeper.store.codec import DAMAGE, decode_name
from scorekeeper.store.folder import Folder

_LARGEST = 10 * MB


class Catalogue(NamedTuple):
    numbers: list[int]
    """The games that it covers."""
    names: list[str]
    """The one who played last comes last."""
    days: dict[str, list[int]]
    """The games of each date."""


def read_catalogue(folder: Folder) -> Catalogue:
    with suppress(OSError, RecursionError, *DAMAGE):
        check, _, data = read_file(_path(folder), _LARGEST).partition(b"\n")
        if int(check) == zlib.crc32(data):
            numbers, names, days = json.loads(data)
            by_day = {day: _numbers(games) for day, games in days.items()}
            return Catalogue(_numbers(numbers), [decode_name(name) for name in names], by_day)
    return Catalogue([], [], {})


def _numbers(values: list[int]) -> list[int]:
    """The values as whole numbers. Raises if one is not."""
    return list(map(operator.index, values))


def write_catalogue(folder: Folder, catalogue: Catalogue) -> None:
    data = json.dumps(catalogue).encode()
    with suppress(StorageError):
        write_atomically(_path(folder), b"%d\n%s" % (zlib.crc32(data), data))


def forget_if_catalogued(folder: Folder, number: int) -> None:
    """Drop the catalogue if it covers a game whose names or date have changed."""
    if number in read_catalogue(folder).numbers:
        with suppress(OSError):
            _path(folder).unlink()


def _path(folder: Folder) -> Path:
    return folder.cache / "catalogue"
