"""The settings that a table may change, but for its card. Each is one field of `Settings`."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple, TypeVar

from scorekeeper.errors import MalformedError
from scorekeeper.phrases import listed, quoted

Value = bool | int | str
V = TypeVar("V", bound=Value)

MOST_PLAYERS = 100
_SWITCH = (True, False)
_POINTS = range(1001)
_WHICH_DICE = ("matching", "all")


def spelt(value: object) -> str:
    """A setting's value as people write it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


class Setting(NamedTuple):
    meaning: str
    words: tuple[bool | str, ...]
    numbers: range

    @property
    def choices(self) -> str:
        choices = [spelt(word) for word in self.words]
        if self.numbers:
            choices.append(f"a whole number from {self.numbers[0]} to {self.numbers[-1]}")
        return listed(choices, "or")

    def accepts(self, value: object) -> bool:
        if type(value) is int:
            return value in self.numbers
        return isinstance(value, bool | str) and value in self.words


def _setting(
    default: V, meaning: str, words: tuple[bool | str, ...] = (), numbers: range = range(0)
) -> V:
    return field(default=default, metadata={"setting": Setting(meaning, words, numbers)})


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Settings:
    """The part of `Rules` that boxes depend on. It is never made on its own."""

    calls: bool = _setting(
        True, "A box may be called, before the first throw, for double points", _SWITCH
    )
    order: str = _setting(
        "any", "Everyone throws at once (any), or in turn (seats)", ("any", "seats")
    )
    tie_break: bool = _setting(True, "A tie for first is settled with one die", _SWITCH)
    max_players: int = _setting(
        8, "The most players at the table at once", numbers=range(1, MOST_PLAYERS + 1)
    )
    three_of_a_kind: str | int = _setting(
        "all", "Pays the three matching dice, all five, or fixed points", _WHICH_DICE, _POINTS
    )
    four_of_a_kind: str | int = _setting(
        "matching", "Pays the four matching dice, all five, or fixed points", _WHICH_DICE, _POINTS
    )
    full_house: str | int = _setting(
        "all", "Pays all five dice, or fixed points", ("all",), _POINTS
    )
    yacht_is_full_house: bool = _setting(False, "Five alike also counts as a Full House", _SWITCH)
    straights: str = _setting(
        "fixed",
        "12345 and 23456 (fixed), or any four and any five in a row (runs)",
        ("fixed", "runs"),
    )
    little_straight: int = _setting(30, "Points for a Little Straight", numbers=_POINTS)
    big_straight: int = _setting(30, "Points for a Big Straight", numbers=_POINTS)
    yacht: int = _setting(50, "Points for a Yacht", numbers=_POINTS)
    upper_bonus: int = _setting(
        0, "Points once Ones to Sixes reach upper_bonus_at", numbers=_POINTS
    )
    # Five of every face comes to 105, so a higher mark could never be reached.
    upper_bonus_at: int = _setting(
        63, "What Ones to Sixes must reach, before any doubling", numbers=range(106)
    )
    extra_yacht: int = _setting(
        0,
        "Points for five alike in another box, once the Yacht box holds more than zero",
        numbers=_POINTS,
    )
    joker: str = _setting(
        "none",
        "What five alike may do once the Yacht box is filled",
        ("none", "forced", "free"),
    )


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}


def require_allowed(key: str, value: object) -> None:
    if not SETTINGS[key].accepts(value):
        raise MalformedError(f"{key} must be {SETTINGS[key].choices}, not {quoted(spelt(value))}.")
