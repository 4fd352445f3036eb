"""Shares of the win among independent spreads. A tie among k for first counts 1/k each."""

from collections.abc import Sequence

import numpy as np
from numpy.polynomial.legendre import leggauss

from scorekeeper.coach.arrays import Values


def share_by_total(rivals: Sequence[Values], width: int) -> Values:
    """The expected share of someone who ends on each total below the width."""
    weights, beaten = _chances_of_beating(rivals, width)
    shares: Values = weights @ beaten.prod(axis=0)
    return shares


def shares_of(spreads: Sequence[Values]) -> list[float]:
    """They add up to 1."""
    weights, beaten = _chances_of_beating(spreads, max(map(len, spreads)))
    before, after = np.ones_like(beaten), np.ones_like(beaten)
    before[1:], after[:-1] = beaten[:-1].cumprod(axis=0), beaten[:0:-1].cumprod(axis=0)[::-1]
    by_total = weights @ (before * after)
    return [float(by_total[at, : len(spread)] @ spread) for at, spread in enumerate(spreads)]


def _chances_of_beating(spreads: Sequence[Values], width: int) -> tuple[Values, Values]:
    """The weight of each lot and, by spread, lot and total, the chance of beating that spread.

    Sharing a tie is the same as settling it by lots drawn between 0 and 1. Given one's own lot,
    each rival is beaten independently, so the share is a polynomial in the lot, and these few
    lots give its average exactly (Gauss-Legendre quadrature).
    """
    lots, weights = leggauss(len(spreads) // 2 + 1)
    level = np.zeros((len(spreads), width))
    for row, spread in zip(level, spreads, strict=True):
        row[: len(spread)] = spread[:width]
    below = np.zeros_like(level)
    below[:, 1:] = level[:, :-1].cumsum(axis=1)
    return weights / 2, below[:, None] + (lots[:, None] + 1) / 2 * level[:, None]
