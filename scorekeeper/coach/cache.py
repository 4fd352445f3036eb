"""Slow solves, kept on disk under the rules they were solved for."""

import math
import zlib
from pathlib import Path

import numpy as np

from scorekeeper.coach.lattice import Values
from scorekeeper.coach.solver import table_shape
from scorekeeper.disk import read_file
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import spelt
from scorekeeper.store.files import write_atomically

_LAYOUT = 1  # raise this whenever the solver's table changes meaning
_SEATING_ONLY = ("order", "tie_break", "max_players")


def is_slow(rules: Rules) -> bool:
    """A bonus multiplies the positions by about twenty; without one a solve is instant."""
    return rules.upper_bonus > 0


def read_solve(folder: Path, rules: Rules) -> Values | None:
    """None if there is no cached solve, or it is damaged."""
    path = _path(folder, rules)
    size = 4 + 8 * math.prod(table_shape(rules))  # the checksum, then the table
    try:
        data = read_file(path, size)
    except OSError:
        return None
    if len(data) != size or data[:4] != _checksum(path, data[4:]):
        return None
    return np.frombuffer(data[4:], dtype="<f8").reshape(table_shape(rules))


def write_solve(folder: Path, rules: Rules, table: Values) -> None:
    path, data = _path(folder, rules), table.astype("<f8").tobytes()
    write_atomically(path, _checksum(path, data) + data)


def _path(folder: Path, rules: Rules) -> Path:
    values = (spelt(value) for key, value in rules.settings.items() if key not in _SEATING_ONLY)
    card = zlib.crc32(" ".join(box.key for box in rules.card).encode())
    return folder / f"solve{_LAYOUT}-{card:08x}-{'-'.join(values)}.bin"


def _checksum(path: Path, data: bytes) -> bytes:
    """The name counts too, so a file copied over another is found out."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)
