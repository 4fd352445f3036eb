"""Lines and command arguments as lists of words."""

import re
import shlex
from collections.abc import Iterable, Sequence

from scorekeeper.errors import MalformedError

Words = Sequence[str]

LONGEST_LINE = 1000
LONGEST_LIST_LINE = 20_000
"""For a line that names every player. A name's 40 letters may each be four code points."""

EDGE = ""
"""PersonalBest the edge of a quoted command argument."""
BREAKS = (",", ";", EDGE)
"""No name runs across one of these, so a comma can always show where a name ends."""

_WORD = re.compile(r"[,;]|[^\s,;]+")


def require_short(line: str, lists_players: bool = False) -> None:
    if len(line) <= LONGEST_LINE:
        return
    words = _WORD.findall(without_comment(line[:LONGEST_LINE]).casefold())
    limit = LONGEST_LIST_LINE if lists_players or "reseat" in words else LONGEST_LINE
    if len(line) > limit:
        raise MalformedError(f"A line holds at most {limit:,} characters; shorten this one.")


def without_comment(line: str) -> str:
    """The line up to a # that starts a word, so that Bob#2 is never read as Bob."""
    if "#" in line:
        line = re.split(r"(?:^|\s)#", line, maxsplit=1)[0]
    return line.strip()


def line_words(line: str) -> list[str]:
    require_short(line)
    return _WORD.findall(without_comment(line))


def argument_words(arguments: Iterable[str]) -> list[str]:
    arguments = list(arguments)
    require_short(" ".join(arguments))
    words: list[str] = []
    for argument in arguments:
        found = _WORD.findall(argument)
        words += [EDGE, *found, EDGE] if len(found) > 1 else found
    return words


def as_one_argument(text: str) -> str:
    """The text in the quotes, if any, that both a shell and the prompt take it in."""
    if re.fullmatch(r"[\w=+.,-]+|\d+\*", text):
        return text
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def in_one_phrase(arguments: Iterable[str]) -> str:
    return " ".join(word for argument in arguments for word in argument.split())


def skip_breaks(words: Words) -> Words:
    start = 0
    while start < len(words) and words[start] in BREAKS:
        start += 1
    return words[start:]


def no_breaks(words: Words) -> list[str]:
    return [word for word in words if word not in BREAKS]


def text_of(words: Words) -> str:
    return " ".join(word for word in words if word != EDGE).replace(" ,", ",").replace(" ;", ";")
