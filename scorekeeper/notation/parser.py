"""Matching a line's meanings against the grammar's shapes."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from scorekeeper.notation.grammar import GROUPS, MEND, SHAPES, Shape
from scorekeeper.notation.tokens import Lattice, Token

_TURN_VERBS = ("call", "score", "scratch")
_MOST_PATHS = 40
"""At one word. A line that people type has a few, and only nonsense has more."""


class Path(NamedTuple):
    """One meaning for each of a line's words so far."""

    rank: int = 0
    verb: str = "-"
    kinds: str = ""
    """The kinds of its tokens but for the verb and the remarks, each followed by a space."""
    remarks: frozenset[str] = frozenset()
    tokens: tuple[Token, ...] = ()


def parse(lattice: Lattice) -> list[tuple[Path, tuple[Shape, ...]]]:
    """Each way through the line that has some shapes, with those shapes, the best rank first."""
    paths: list[list[Path]] = [[Path()], *([] for _ in lattice)]
    for at, tokens in enumerate(lattice):
        arrived = paths[at]
        if len(arrived) > 2:
            viable = [path for path in arrived if _may_go_on(path.verb, path.kinds)]
            arrived = sorted(viable, key=lambda path: path.rank)[:_MOST_PATHS]
        for path in arrived:
            for token in tokens:
                if longer := _extended(path, token):
                    paths[at + token.length].append(longer)
    ranked = sorted(paths[-1], key=lambda path: path.rank)
    found = [(path, _shapes_of(path.verb, path.kinds, path.remarks)) for path in ranked]
    return [(path, shapes) for path, shapes in found if shapes]


def _extended(path: Path, token: Token) -> Path | None:
    """The path with one more token, or None if that cannot stand there."""
    rank, verb, kinds, remarks, tokens = path
    if token.kind in MEND:
        remarks |= {token.kind}
    elif token.kind == "verb":
        if verb != "-" and not {verb, token.value} <= {"score", "scratch"}:
            return None
        if token.value not in _TURN_VERBS and kinds not in ("", "who ", "text "):
            return None
        verb = "scratch" if verb == "scratch" else token.value  # "takes a zero"
    elif token.kind == "text" and tokens and tokens[-1].kind in MEND:
        return None  # a new name starts straight after its verb or player
    elif token.kind == "for" or (token.kind == "who" and kinds in ("keep ", "throw ")):
        kinds, token = f"who {kinds}", token._replace(kind="who")
    else:
        kinds += f"{token.kind} "
    return Path(rank + token.rank, verb, kinds, remarks, (*tokens, token))


@lru_cache(maxsize=4096)
def _shapes_of(verb: str, kinds: str, remarks: frozenset[str]) -> tuple[Shape, ...]:
    if "link" in remarks and not re.search("box|count|straight", kinds):
        return ()
    return tuple(
        shape
        for shape in SHAPES
        if verb in shape.verbs.split("|") and remarks <= shape.remarks
        if _compiled(shape.pattern, may_stop_short=False).fullmatch(kinds)
    )


@lru_cache(maxsize=4096)
def _may_go_on(verb: str, kinds: str) -> bool:
    """Whether some shape begins with those kinds of token."""
    return kinds in ("text ", "who ") or any(
        _compiled(shape.pattern, may_stop_short=True).fullmatch(kinds)
        for shape in SHAPES
        if verb in shape.verbs.split("|")
    )


@cache
def _compiled(pattern: str, may_stop_short: bool) -> re.Pattern[str]:
    """A shape's pattern as a regular expression over a path's kinds."""
    while groups := [name for name in re.findall(r"\w+", pattern) if name in GROUPS]:
        pattern = re.sub(rf"\b{groups[0]}\b", f"({GROUPS[groups[0]]})", pattern)
    token = r"(?:\1\\s|$)" if may_stop_short else r"(?:\1\\s)"
    return re.compile(re.sub(r"(\w+)", token, pattern.replace("(", "(?:")), re.VERBOSE)
