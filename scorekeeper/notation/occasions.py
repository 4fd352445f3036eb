"""The name of a night, holiday or league, which users call an event."""

from scorekeeper.errors import MalformedError
from scorekeeper.notation.names import require_printable
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import quoted

LONGEST_OCCASION = 80


def read_occasion(text: str) -> str:
    require_printable(text)
    name = " ".join(text.split())
    if not 1 <= len(name) <= LONGEST_OCCASION:
        raise MalformedError(
            f"An event's name has 1 to {LONGEST_OCCASION} characters, unlike {quoted(text)}."
        )
    if without_comment(name) != name:
        raise MalformedError(
            f"No word of an event's name can start with #, which starts a comment: {quoted(name)}."
        )
    return name
