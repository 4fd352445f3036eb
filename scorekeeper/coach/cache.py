"""Slow results, kept on disk under the rules that they were worked out for."""

import zlib
from pathlib import Path

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.positions import positions_of
from scorekeeper.coach.spread_table import SpreadTable
from scorekeeper.disk import read_file, write_atomically
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import SETTINGS, spelt

_SOLVE, _SPREADS = "solve2", "spreads1"  # raise the number whenever that table changes meaning
_MOST_SOLVED_AT_ONCE = 4096
MOST_SPREAD_FIGURES = 4_000_000
_SEATING_ONLY = ("order", "tie_break", "max_players")
_FIGURE = np.dtype("<f8")
_CHECKSUM_BYTES = 4


def is_slow(rules: Rules) -> bool:
    """An upper bonus multiplies the positions by up to thirty, and each further box by two."""
    return rules.upper_bonus > 0 or positions_of(rules).count > _MOST_SOLVED_AT_ONCE


def read_solve(folder: Path, rules: Rules) -> Values | None:
    """None if there is no cached solve, or it is damaged."""
    positions = positions_of(rules)
    figures = _read(_path(folder, _SOLVE, rules), positions.count)
    if figures is None or len(figures) != positions.count:
        return None
    return figures.reshape(positions.shape)


def write_solve(folder: Path, rules: Rules, table: Values) -> None:
    _write(_path(folder, _SOLVE, rules), table)


def read_spreads(folder: Path, rules: Rules) -> SpreadTable | None:
    """None if there are no cached spreads, or they are damaged."""
    count = positions_of(rules).count
    figures = _read(_path(folder, _SPREADS, rules), 2 * count + MOST_SPREAD_FIGURES)
    if figures is None or len(figures) <= 2 * count:
        return None
    starts, ends = figures[: 2 * count].astype(np.intp).reshape(2, count)
    return SpreadTable(starts, ends, figures[2 * count :])


def write_spreads(folder: Path, rules: Rules, table: SpreadTable) -> None:
    _write(_path(folder, _SPREADS, rules), np.concatenate(table))


def _read(path: Path, most_figures: int) -> Values | None:
    try:
        data = read_file(path, most_figures * _FIGURE.itemsize + _CHECKSUM_BYTES)
    except OSError:
        return None
    figures = memoryview(data)[:-_CHECKSUM_BYTES]
    if len(figures) % _FIGURE.itemsize or data[-_CHECKSUM_BYTES:] != _checksum(path, figures):
        return None
    return np.frombuffer(figures, dtype=_FIGURE)


def _write(path: Path, figures: Values) -> None:
    data = figures.astype(_FIGURE, copy=False).tobytes()
    write_atomically(path, data + _checksum(path, data))


def _path(folder: Path, kind: str, rules: Rules) -> Path:
    values = (spelt(getattr(rules, key)) for key in SETTINGS if key not in _SEATING_ONLY)
    card = zlib.crc32(" ".join(rules.boxes).encode())
    return folder / f"{kind}-{card:08x}-{'-'.join(values)}.bin"


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """The name counts too, so a file copied over another is found out."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)
