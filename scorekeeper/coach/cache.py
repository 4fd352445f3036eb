"""Slow solves, kept on disk under the rules they were solved for."""

import math
import zlib
from pathlib import Path

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.positions import positions_of
from scorekeeper.disk import read_file
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import SETTINGS, spelt
from scorekeeper.store.files import write_atomically

_LAYOUT = 2  # raise this whenever the solver's table changes meaning
_MOST_SOLVED_AT_ONCE = 4096
_SEATING_ONLY = ("order", "tie_break", "max_players")


def is_slow(rules: Rules) -> bool:
    """An upper bonus multiplies the positions by up to thirty, and each further box by two."""
    return rules.upper_bonus > 0 or math.prod(positions_of(rules).shape) > _MOST_SOLVED_AT_ONCE


def read_solve(folder: Path, rules: Rules) -> Values | None:
    """None if there is no cached solve, or it is damaged."""
    path, shape = _path(folder, rules), positions_of(rules).shape
    size = 4 + 8 * math.prod(shape)  # the table, then its checksum
    try:
        data = read_file(path, size)
    except OSError:
        return None
    table = memoryview(data)[:-4]
    if len(data) != size or data[-4:] != _checksum(path, table):
        return None
    return np.frombuffer(table, dtype="<f8").reshape(shape)


def write_solve(folder: Path, rules: Rules, table: Values) -> None:
    path, data = _path(folder, rules), table.astype("<f8").tobytes()
    write_atomically(path, data + _checksum(path, data))


def _path(folder: Path, rules: Rules) -> Path:
    values = (spelt(getattr(rules, key)) for key in SETTINGS if key not in _SEATING_ONLY)
    card = zlib.crc32(" ".join(rules.boxes).encode())
    return folder / f"solve{_LAYOUT}-{card:08x}-{'-'.join(values)}.bin"


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """The name counts too, so a file copied over another is found out."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)
