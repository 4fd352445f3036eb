"""A chance, with what is known beyond its figure, so that no possible outcome is rounded away."""

from typing import NamedTuple

SLIGHT = 1e-12
"""How near to 0 or 1 a chance is put that is known to be neither, but would round to it."""


class Chance(NamedTuple):
    """Play for the average may never bring about what other play could, so the value can be 0
    for what is possible, and 1 for what is not certain.
    """

    value: float
    is_possible: bool = True
    is_certain: bool = False


NO_CHANCE, CERTAINTY = Chance(0.0, is_possible=False), Chance(1.0, is_certain=True)
