"""Why a sheet's game is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.errors import IllegalError, YachtError


class BonusError(IllegalError):
    """The sheet and the rules disagree about a bonus."""


class FaultyGameError(YachtError):
    """Every fault that was found in one game, a line each."""

    def __init__(self, faults: list[YachtError]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def faults_in(error: YachtError) -> list[YachtError]:
    return error.faults if isinstance(error, FaultyGameError) else [error]


class Faults:
    """Gathers a game's faults, so that one run can name them all."""

    def __init__(self) -> None:
        self._found: list[YachtError] = []

    @contextmanager
    def gathered(self) -> Iterator[None]:
        try:
            yield
        except YachtError as error:
            self._found += faults_in(error)

    def require_none(self) -> None:
        if self._found:
            raise FaultyGameError(self._found)
