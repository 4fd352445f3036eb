"""The card as a setting: the keys of its boxes, in order."""

from scorekeeper.engine.boxes import BOXES, UPPER_BOXES, Box, Card
from scorekeeper.errors import MalformedError
from scorekeeper.phrases import listed, quoted

Keys = tuple[str, ...]

UPPER_KEYS = tuple(box.key for box in UPPER_BOXES)
CARD_MEANING = "The card, in order, with one round for each box"


def card_choices() -> str:
    others = listed(key for key in BOXES if key not in UPPER_KEYS)
    return f"{listed(UPPER_KEYS)}, in that order, and then any of {others}, each once"


def bad_card(problem: str) -> MalformedError:
    return MalformedError(f"boxes {problem}. A card has {card_choices()}.")


def require_card(keys: Keys) -> None:
    seen = set()
    for key in keys:
        if key not in BOXES:
            raise bad_card(f"cannot have {quoted(str(key))}, which is not a box")
        if key in seen:
            raise bad_card(f"cannot have {key} twice")
        seen.add(key)
    if missing := [key for key in UPPER_KEYS if key not in seen]:
        raise bad_card(f"cannot leave out {listed(missing)}")
    if keys[: len(UPPER_KEYS)] != UPPER_KEYS:
        raise bad_card("must start with Ones to Sixes")


def card_of(keys: Keys, renamed: tuple[Box, ...]) -> Card:
    require_card(keys)
    boxes = BOXES | {box.key: box for box in renamed}
    return tuple([boxes[key] for key in keys])


def card_change(before: Keys, after: Keys) -> str:
    """The boxes added and removed, or all of them if their order has changed too."""
    added = [key for key in after if key not in before]
    removed = [key for key in before if key not in after]
    if after != (*(key for key in before if key in after), *added):
        return " ".join(after)
    return " ".join([*(f"+{key}" for key in added), *(f"-{key}" for key in removed)])
