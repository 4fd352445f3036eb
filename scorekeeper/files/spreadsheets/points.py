"""What a cell says that a box holds."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.copied import CopiedBox
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import possible_points, with_call, without_call
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.files.incoming import Blank
from scorekeeper.files.spreadsheets.sheets import no_result
from scorekeeper.phrases import one_of, quoted

_NOTHING = ("", "na", "n/a", "#n/a", "nan", "null")
_WRITTEN = re.compile(r"(\*?) ?(?:(\d{1,6})(?:[.,]0+)?|[-‐–—−]{1,3}|[x×✗✘/\\]) ?(\*?)")


class Written(NamedTuple):
    points: int
    """What counts toward the total, and so is already doubled in a called box."""
    is_starred: bool


def is_empty(text: str) -> bool:
    return text.casefold() in _NOTHING


@lru_cache(maxsize=1024)
def written_in(text: str) -> Written | None:
    """None if it is neither points nor a mark for zero."""
    found = _WRITTEN.fullmatch(unicodedata.normalize("NFKC", text).casefold().removeprefix("'"))
    return Written(int(found[2] or 0), is_starred=bool(found[1] or found[3])) if found else None


def is_nothing(text: str) -> bool:
    """Whether it is empty, or a zero or a mark for one."""
    return is_empty(text) or written_in(text) == Written(0, is_starred=False)


def figure_in(text: str) -> int | None:
    """None for anything but a whole number, and so for a dash or a cross."""
    written = written_in(text)
    return written.points if written and any(map(str.isdecimal, text)) else None


def ticks_in(text: str) -> int:
    """How many ticks, crosses or strokes it is made of, if that is all that it holds."""
    marks = re.sub("[ ,\ufe0f]", "", text.casefold())
    if marks in ("yes", "y", "true"):
        return 1
    return len(marks) if re.fullmatch(r"[x×✗✘✓✔☑✅√v|i/]+", marks) else 0


def read_points(text: str) -> Written:
    if written := written_in(text):
        return written
    if text.startswith("="):
        raise MalformedError(no_result(text))
    raise MalformedError(
        f"{quoted(text)} is not points; write a whole number, 24* for a called box, or - for zero."
    )


def points_of_box(text: str, box: Box, blank: Blank | None) -> Written | None:
    """None for a box that is still open."""
    if not is_empty(text):
        return read_points(text)
    if blank is None:
        raise MalformedError(
            f"{box.name} is empty. Fill it in, or say what an empty box is: "
            "--blank zero or --blank open."
        )
    return Written(0, is_starred=False) if blank is Blank.ZERO else None


def box_holding(written: Written, box: Box, rules: Rules, may_infer_call: bool) -> CopiedBox:
    """Points that only doubling explains are a called box, where that may be inferred."""
    points, possible = written.points, possible_points(box, rules)
    if not written.is_starred and points in possible:
        return CopiedBox(box, points)
    if written.is_starred and not rules.calls:
        raise IllegalError(
            f"A star marks a called box, and the {rules.short_label} rules have none."
        )
    doubled = [with_call(paid, called=True) for paid in possible]
    if points in doubled and (written.is_starred or (may_infer_call and rules.calls)):
        return CopiedBox(box, without_call(points, called=True), called=True)
    if written.is_starred:
        raise IllegalError(
            f"{box.name} cannot pay {points} when called; doubled, it pays {one_of(doubled)}."
        )
    or_doubled = ", or double if called" if rules.calls and may_infer_call else ""
    raise IllegalError(
        f"{box.name} cannot pay {points} under the {rules.short_label} rules; "
        f"it pays {one_of(possible)}{or_doubled}."
    )
