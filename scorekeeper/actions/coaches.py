"""The coach for a rule set, from the cache or worked out afresh. Importing this imports NumPy."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.actions.session import Listener
from scorekeeper.coach import cache
from scorekeeper.coach.advice import Coach
from scorekeeper.engine.game import Player
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import StorageError

if TYPE_CHECKING:  # a plain hint must not wait for it
    from scorekeeper.coach.forecasts import Forecaster


def coach_for(rules: Rules, folder: Path, listener: Listener, always_caches: bool = False) -> Coach:
    """A quick solve is cached only if asked: for a caller that has slower work to do as well."""
    table = cache.read_solve(folder, rules)
    if table is not None:
        return Coach(rules, table)
    from scorekeeper.coach.solver import solve

    is_slow = cache.is_slow(rules)
    if is_slow:
        listener.note("Working out best play for these rules; this is done once.")
        with listener.progress("Solving", known_slow=True) as progress:
            table = solve(rules, progress)
    else:
        table = solve(rules)
    if always_caches or is_slow:
        with _noting_failure(listener):
            cache.write_solve(folder, rules, table)
    return Coach(rules, table)


def forecaster_for(rules: Rules, folder: Path, listener: Listener, fills_cache: bool) -> Forecaster:
    """Where the spreads of a whole card are few enough, they are all worked out once and kept."""
    from scorekeeper.coach.forecasts import Forecaster

    coach = coach_for(rules, folder, listener, always_caches=True)
    spreads = None if cache.is_slow(rules) else cache.read_spreads(folder, rules)
    if spreads is None and fills_cache and _has_few_spreads(coach):
        from scorekeeper.coach.spreads import every_spread

        with listener.progress("Solving", known_slow=False) as progress:
            spreads = every_spread(coach, progress)
        with _noting_failure(listener):
            cache.write_spreads(folder, rules, spreads)
    return Forecaster(coach, spreads)


def _has_few_spreads(coach: Coach) -> bool:
    from scorekeeper.coach.bounds import bounds_of

    longest = bounds_of(coach, Player("", coach.rules.card, arrival=0)).most + 1
    is_small = coach.positions.count * longest <= cache.MOST_SPREAD_FIGURES
    return is_small and not cache.is_slow(coach.rules)


@contextmanager
def _noting_failure(listener: Listener) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        listener.note(f"The result could not be kept for next time. {error}")
