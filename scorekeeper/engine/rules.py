"""Rule sets. A rule set is data: the settings below and nothing else."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from scorekeeper.errors import MalformedError
from scorekeeper.phrases import listed, quoted

Value = bool | int | str
MOST_PLAYERS = 100


class Setting(NamedTuple):
    meaning: str
    allowed: range | tuple[bool, ...] | tuple[str, ...]

    @property
    def choices(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        return listed(map(spelt, self.allowed), "or")

    def accepts(self, value: object) -> bool:
        return type(value) is type(self.allowed[0]) and value in self.allowed


_SWITCH = (True, False)
_POINTS = range(1001)

SETTINGS = {
    "calls": Setting("A box may be called, before the first throw, for double points", _SWITCH),
    "order": Setting("Everyone throws at once (any), or in turn (seats)", ("any", "seats")),
    "tie_break": Setting("A tie for first is settled with one die", _SWITCH),
    "max_players": Setting("The most players at the table at once", range(1, MOST_PLAYERS + 1)),
    "four_of_a_kind": Setting("Pays the four matching dice, or all five", ("matching", "all")),
    "yacht_is_full_house": Setting("Five alike also counts as a Full House", _SWITCH),
    "straights": Setting(
        "12345 and 23456 (fixed), or any four and any five in a row (runs)", ("fixed", "runs")
    ),
    "little_straight": Setting("Points for a Little Straight", _POINTS),
    "big_straight": Setting("Points for a Big Straight", _POINTS),
    "yacht": Setting("Points for a Yacht", _POINTS),
    "upper_bonus": Setting("Points once Ones to Sixes reach upper_bonus_at", _POINTS),
    # Five of every face comes to 105, so a higher mark could never be reached.
    "upper_bonus_at": Setting("What Ones to Sixes must reach, before any doubling", range(106)),
}


class Rules(NamedTuple):
    name: str = "calls"
    base: str = "calls"
    calls: bool = True
    order: str = "any"
    tie_break: bool = True
    max_players: int = 8
    four_of_a_kind: str = "matching"
    yacht_is_full_house: bool = False
    straights: str = "fixed"
    little_straight: int = 30
    big_straight: int = 30
    yacht: int = 50
    upper_bonus: int = 0
    upper_bonus_at: int = 63

    @property
    def settings(self) -> dict[str, Value]:
        return {key: getattr(self, key) for key in SETTINGS}

    @property
    def changes(self) -> list[str]:
        """Where these rules differ from their built-in base, each as KEY=VALUE."""
        base = RULE_SETS[self.base].settings
        return [f"{key}={spelt(now)}" for key, now in self.settings.items() if now != base[key]]

    @property
    def label(self) -> str:
        """The name, with every change spelt out, so that different rules never share a label."""
        if self.changes:
            return f"{self.name} (house rules: {', '.join(self.changes)})"
        return self.short_label

    @property
    def short_label(self) -> str:
        return self.name if self == RULE_SETS[self.base] else f"{self.name} (house rules)"


_CALLS = Rules()
_CLASSIC = _CALLS._replace(
    name="classic",
    base="classic",
    calls=False,
    order="seats",
    tie_break=False,
    max_players=MOST_PLAYERS,
    four_of_a_kind="all",
)
_YACHT_DICE = _CLASSIC._replace(
    name="yacht-dice", base="yacht-dice", straights="runs", little_straight=15, upper_bonus=35
)
RULE_SETS = {rules.name: rules for rules in (_CALLS, _CLASSIC, _YACHT_DICE)}
DEFAULT_RULES = _CALLS


def spelt(value: object) -> str:
    """A setting's value as people write it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def with_settings(rules: Rules, settings: Mapping[str, Any]) -> Rules:
    for key, value in settings.items():
        if not SETTINGS[key].accepts(value):
            raise MalformedError(
                f"{key} must be {SETTINGS[key].choices}, not {quoted(spelt(value))}."
            )
    return rules._replace(**settings)
