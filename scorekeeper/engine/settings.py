"""The settings that a table may change. Each is defined once, as a field of `Settings`."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple, TypeVar

from scorekeeper.errors import MalformedError
from scorekeeper.phrases import listed, quoted

Value = bool | int | str
Allowed = range | tuple[bool, ...] | tuple[str, ...]
V = TypeVar("V", bound=Value)

MOST_PLAYERS = 100
_SWITCH = (True, False)
_POINTS = range(1001)


def spelt(value: object) -> str:
    """A setting's value as people write it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


class Setting(NamedTuple):
    meaning: str
    allowed: Allowed

    @property
    def choices(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        return listed(map(spelt, self.allowed), "or")

    def accepts(self, value: object) -> bool:
        return type(value) is type(self.allowed[0]) and value in self.allowed


def _setting(default: V, allowed: Allowed, meaning: str) -> V:
    return field(default=default, metadata={"setting": Setting(meaning, allowed)})


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Settings:
    """The part of `Rules` that boxes depend on. It is never made on its own."""

    calls: bool = _setting(
        True, _SWITCH, "A box may be called, before the first throw, for double points"
    )
    order: str = _setting(
        "any", ("any", "seats"), "Everyone throws at once (any), or in turn (seats)"
    )
    tie_break: bool = _setting(True, _SWITCH, "A tie for first is settled with one die")
    max_players: int = _setting(
        8, range(1, MOST_PLAYERS + 1), "The most players at the table at once"
    )
    four_of_a_kind: str = _setting(
        "matching", ("matching", "all"), "Pays the four matching dice, or all five"
    )
    yacht_is_full_house: bool = _setting(False, _SWITCH, "Five alike also counts as a Full House")
    straights: str = _setting(
        "fixed",
        ("fixed", "runs"),
        "12345 and 23456 (fixed), or any four and any five in a row (runs)",
    )
    little_straight: int = _setting(30, _POINTS, "Points for a Little Straight")
    big_straight: int = _setting(30, _POINTS, "Points for a Big Straight")
    yacht: int = _setting(50, _POINTS, "Points for a Yacht")
    upper_bonus: int = _setting(0, _POINTS, "Points once Ones to Sixes reach upper_bonus_at")
    # Five of every face comes to 105, so a higher mark could never be reached.
    upper_bonus_at: int = _setting(
        63, range(106), "What Ones to Sixes must reach, before any doubling"
    )

    def __post_init__(self) -> None:
        for key, value in self.settings.items():
            if not SETTINGS[key].accepts(value):
                raise MalformedError(
                    f"{key} must be {SETTINGS[key].choices}, not {quoted(spelt(value))}."
                )

    @property
    def settings(self) -> dict[str, Value]:
        return {key: getattr(self, key) for key in SETTINGS}


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
