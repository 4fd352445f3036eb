"""Dice thrown one after another, as in a tie-break."""

from collections.abc import Iterator


class Trail:
    """Like a tuple, but one more die shares the earlier ones instead of copying them.

    A log keeps the game after every entry, and a tie-break may go on for any number of throws.
    """

    __slots__ = ("_count", "_earlier", "last")

    def __init__(self, earlier: "Trail | None" = None, last: int = 0) -> None:
        self._earlier = earlier
        self._count = 0 if earlier is None else len(earlier) + 1
        self.last = last

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[int]:
        dice, trail = [], self
        while trail._earlier is not None:
            dice.append(trail.last)
            trail = trail._earlier
        return reversed(dice)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trail) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Trail{tuple(self)}"
