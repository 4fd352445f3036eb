"""A transcript as numbered lines, so that an error can say where it is."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.errors import YachtError
from scorekeeper.notation.words import (
    LONGEST_LINE,
    without_comment,
)
from scorekeeper.phrases import quoted

HEADER_KEYS = ("players", "rules", "date", "event", "set", "copied")
"""A line that opens with one of these and a colon belongs to the header."""


_KEYED = re.compile(r"([^\W\d][\w -]*+)\s*+[:：]\s*(.*)")


class Line(NamedTuple):
    source: str
    number: int
    raw: str
    text: str
    """Without its comment."""
    key: str
    value: str
    """With the key, the parts of a line such as "rules: calls"; otherwise both are empty."""

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.number}: {quoted(' '.join(self.raw.split()))}"


@contextmanager
def blame(line: Line) -> Iterator[None]:
    try:
        yield
    except YachtError as error:
        raise type(error)(f"{line.place}\n{error}") from None


def read_lines(text: str, source: str) -> Iterator[Line]:
    """The lines that say something, or are too long. A spreadsheet saves an empty row as commas."""
    for number, raw in enumerate(text.split("\n"), start=1):
        line = Line(source, number, raw, without_comment(raw), key="", value="")
        if keyed := _KEYED.fullmatch(line.text):
            yield line._replace(key=keyed[1].rstrip().casefold(), value=keyed[2])
        elif line.text.strip(",;\t ") or len(raw) > LONGEST_LINE:
            yield line
