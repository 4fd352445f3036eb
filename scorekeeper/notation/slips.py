"""What can be told of a line that was refused: whether it was meant as an entry, and whose."""

from difflib import ndiff

from scorekeeper.engine.game import Game
from scorekeeper.notation.names import name_prefixes, whole_name
from scorekeeper.notation.words import line_words


def holds_an_entry(line: str, game: Game) -> bool:
    """Whether the line has dice, points, a box or a call, or a mangled one, unlike chatter."""
    return any(char.isdecimal() for char in line) or len(line.split()[-1]) > 3


def player_named(line: str, game: Game) -> int | None:
    """The seat of the one player whom the line names, whether or not the rest can be read."""
    words = line_words(line)
    match = whole_name(words, game.names) or next(iter(name_prefixes(words, game.names)), None)
    return match.seat if match else None


def is_retyped(open_line: str, typed: str, game: Game) -> bool:
    """Whether it is the same line with one die or a few letters changed, or dice or a box added."""
    old, new = open_line.casefold(), typed.casefold()
    changes = [change[2] for change in ndiff(old, new) if change[0] != " "]
    dice = sum(change.isdecimal() for change in changes)
    return adds_to(open_line, typed) or (dice <= 2 and len(changes) <= min(len(old) // 2, 4))


def adds_to(open_line: str, typed: str) -> bool:
    """Whether it is the same line with dice or a box added."""
    return len(typed) > len(open_line) and typed.casefold().startswith(open_line.casefold())
