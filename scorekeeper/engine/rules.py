"""Rule sets. A rule set is data: a name, a card and the settings."""

from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.engine import boxes
from scorekeeper.engine.boxes import UPPER_BOXES, Card
from scorekeeper.engine.settings import MOST_PLAYERS, Settings, spelt
from scorekeeper.errors import MalformedError


@dataclass(frozen=True, kw_only=True)
class Rules(Settings):
    """Made by changing a built-in set. Rules that make no sense are refused."""

    name: str
    base: str
    """The built-in set that these rules are, or are a variation of."""
    card: Card

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.card[: len(UPPER_BOXES)] != UPPER_BOXES:
            raise MalformedError("A card starts with Ones to Sixes, in that order.")
        if len({box.key for box in self.card}) < len(self.card):
            raise MalformedError("A card holds each box once.")

    def changed(self, **changes: Any) -> "Rules":
        return replace(self, **changes)

    @property
    def rounds(self) -> int:
        return len(self.card)

    @property
    def changes(self) -> list[str]:
        """Where these rules differ from their built-in base, each as KEY=VALUE."""
        base = RULE_SETS[self.base].settings
        return [f"{key}={spelt(now)}" for key, now in self.settings.items() if now != base[key]]

    @property
    def label(self) -> str:
        """The name, with every change spelt out. With the base, it tells rules apart."""
        if self.changes:
            return f"{self.name} (house rules: {', '.join(self.changes)})"
        return self.short_label

    @property
    def label_with_base(self) -> str:
        """For rules that share their label with others on another base."""
        if self.name == self.base:
            return self.label
        return f"{self.name} (house rules: {', '.join([f'base={self.base}', *self.changes])})"

    @property
    def short_label(self) -> str:
        return self.name if self == RULE_SETS[self.base] else f"{self.name} (house rules)"


_YACHT_CARD = (
    *UPPER_BOXES,
    boxes.FULL_HOUSE,
    boxes.FOUR_OF_A_KIND,
    boxes.LITTLE_STRAIGHT,
    boxes.BIG_STRAIGHT,
    boxes.CHOICE,
    boxes.YACHT,
)
_CALLS = Rules(name="calls", base="calls", card=_YACHT_CARD)
_CLASSIC = _CALLS.changed(
    name="classic",
    base="classic",
    calls=False,
    order="seats",
    tie_break=False,
    max_players=MOST_PLAYERS,
    four_of_a_kind="all",
)
_YACHT_DICE = _CLASSIC.changed(
    name="yacht-dice", base="yacht-dice", straights="runs", little_straight=15, upper_bonus=35
)
RULE_SETS = {rules.name: rules for rules in (_CALLS, _CLASSIC, _YACHT_DICE)}
DEFAULT_RULES = _CALLS
