"""The solver's slow results, worked out once and kept on disk under the rules that they are for."""

import math
import zlib
from pathlib import Path

import numpy as np

from scorekeeper.coach.chances.bounds import bounds_of
from scorekeeper.coach.chances.distributions import DistributionTable, Predictor, exact_table
from scorekeeper.coach.solver.arrays import Values
from scorekeeper.coach.solver.induction import solve
from scorekeeper.coach.solver.moves import Coach
from scorekeeper.coach.solver.positions import positions_of
from scorekeeper.disk import read_file, write_atomically
from scorekeeper.engine.game import Player
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import SETTINGS, spelt
from scorekeeper.errors import StorageError
from scorekeeper.session import Listener

_SOLVE, _DISTRIBUTIONS = "solve2", "spreads1"  # raise the number when that table changes meaning
_MOST_SOLVED_AT_ONCE = 4096
_MOST_CHANCES = 4_000_000
_SEATING_ONLY = ("order", "tie_break", "max_players")
_FIGURE = np.dtype("<f8")
_CHECKSUM_BYTES = 4


def coach_for(rules: Rules, folder: Path, listener: Listener, always_caches: bool = False) -> Coach:
    """Read or solve best play. A quick solve is kept only for a caller with slower work to do."""
    table = read_solve(folder, rules)
    if table is not None:
        return Coach(rules, table)
    if _is_slow(rules):
        listener.note("Working out best play for these rules; this is done once.")
        with listener.progress("Solving", known_slow=True) as progress:
            table = solve(rules, progress)
    else:
        table = solve(rules)
    if always_caches or _is_slow(rules):
        _write(_path(folder, _SOLVE, rules), table, listener)
    return Coach(rules, table)


def predictor_for(rules: Rules, folder: Path, listener: Listener, fills_cache: bool) -> Predictor:
    """A predictor, with the distribution of every position where those are few enough to keep."""
    coach = coach_for(rules, folder, listener, always_caches=True)
    if _is_slow(rules):
        return Predictor(coach)
    table = read_distributions(folder, rules)
    if table is None and fills_cache and _has_few_chances(rules):
        with listener.progress("Solving", known_slow=False) as progress:
            table = exact_table(coach, np.arange(coach.positions.count), math.inf, progress)
        assert table
        _write(_path(folder, _DISTRIBUTIONS, rules), np.concatenate(table), listener)
    return Predictor(coach, table)


def _is_slow(rules: Rules) -> bool:
    """Whether a solve takes long enough to be announced and kept.

    An upper bonus multiplies the positions by up to thirty, and each further box by two.
    """
    return rules.upper_bonus > 0 or positions_of(rules).count > _MOST_SOLVED_AT_ONCE


def _has_few_chances(rules: Rules) -> bool:
    longest = bounds_of(Player("", rules.card, id=""), rules).most + 1
    return positions_of(rules).count * longest <= _MOST_CHANCES


def read_solve(folder: Path, rules: Rules) -> Values | None:
    """The solver's cached table, or None if it is missing or damaged."""
    positions = positions_of(rules)
    figures = _read(_path(folder, _SOLVE, rules), positions.count)
    if figures is None or len(figures) != positions.count:
        return None
    return figures.reshape(positions.shape)


def read_distributions(folder: Path, rules: Rules) -> DistributionTable | None:
    """The cached distributions, or None if they are missing or damaged."""
    count = positions_of(rules).count
    figures = _read(_path(folder, _DISTRIBUTIONS, rules), 2 * count + _MOST_CHANCES)
    if figures is None or len(figures) <= 2 * count:
        return None
    starts, ends = figures[: 2 * count].astype(np.intp).reshape(2, count)
    return DistributionTable(starts, ends, figures[2 * count :])


def _read(path: Path, most_figures: int) -> Values | None:
    try:
        data = read_file(path, most_figures * _FIGURE.itemsize + _CHECKSUM_BYTES)
    except OSError:
        return None
    figures = memoryview(data)[:-_CHECKSUM_BYTES]
    if len(figures) % _FIGURE.itemsize or data[-_CHECKSUM_BYTES:] != _checksum(path, figures):
        return None
    return np.frombuffer(figures, dtype=_FIGURE)


def _write(path: Path, figures: Values, listener: Listener) -> None:
    data = figures.astype(_FIGURE, copy=False).tobytes()
    try:
        write_atomically(path, data + _checksum(path, data))
    except StorageError as error:
        listener.note(f"The result could not be kept for next time. {error}")


def _path(folder: Path, kind: str, rules: Rules) -> Path:
    values = (spelt(getattr(rules, key)) for key in SETTINGS if key not in _SEATING_ONLY)
    card = zlib.crc32(" ".join(rules.boxes).encode())
    return folder / f"{kind}-{card:08x}-{'-'.join(values)}.bin"


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """A checksum of the data and the name, so that a file copied over another is found out."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)
