"""A scorekeeper for the dice game Yacht.

The names in `__all__` are the public Python API. Everything else may change between releases.
"""

from collections.abc import Iterable
from typing import Any

from scorekeeper.errors import (
    AmbiguousError,
    IllegalError,
    MalformedError,
    StorageError,
    YachtError,
)

__version__ = "1.0.0"
__all__ = [
    "AmbiguousError",
    "IllegalError",
    "MalformedError",
    "StorageError",
    "YachtError",
    "replay",
    "rule_sets",
    "score",
]

# The functions import what they need when called, because this module runs before the command
# has set up garbage collection and Ctrl-C.


def score(
    dice: str | Iterable[int], category: str, rules: str = "calls", *, called: bool = False
) -> int:
    """What five dice pay in a box, under a built-in rule set or a rules file."""
    from scorekeeper.engine.dice import Hand
    from scorekeeper.engine.scoring import points
    from scorekeeper.engine.turns import require_calls
    from scorekeeper.notation.boxes import read_box
    from scorekeeper.notation.dice import read_throw
    from scorekeeper.notation.rule_sets import read_rules

    rule_set = read_rules(rules)
    if called:
        require_calls(rule_set)
    hand = read_throw(dice).dice if isinstance(dice, str) else Hand(dice)
    return points(hand, read_box(category, rule_set.card), rule_set, called)


def replay(transcript: str) -> dict[str, Any]:
    """Play the text of a transcript, and return what `yacht replay --json` prints."""
    from scorekeeper.engine.summary import summarise
    from scorekeeper.notation.transcripts import read_transcript

    return dict(summarise(read_transcript(transcript).log.game))


def rule_sets() -> dict[str, dict[str, bool | int | str | list[str]]]:
    """The settings of each built-in rule set, by its name."""
    from scorekeeper.engine.rules import RULE_SETS

    return {name: rules.settings for name, rules in RULE_SETS.items()}
