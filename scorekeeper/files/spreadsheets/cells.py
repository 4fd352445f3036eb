"""What a cell of a score sheet says, whichever pad it is from."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.copied import CopiedBox
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import possible_points, with_call, without_call
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.files.incoming import Blank
from scorekeeper.notation.dice import read_die
from scorekeeper.phrases import one_of, quoted
from scorekeeper.store.documents import MOST_TIE_BREAK_DICE

OUT_OF_THE_TIE_BREAK = "out"
_USUAL_TOTALS = range(61, 1900)
# A spreadsheet saves true and false in its own language.
_YES = "true yes y 1 x * called wahr vrai verdadero vero verdadeiro waar sant sann sand tosi prawda"
_NO = "false no n 0 - falsch faux falso onwaar falskt usann falsk epätosi fałsz"
TRUTH_WORDS = f"{_YES} {_NO}".split()
_NOTHING = ("", "na", "n/a", "#n/a", "nan", "null", "away", "absent", "dnp")
FIGURE = re.compile(r"-?\d[\dOol]{0,4}([.,]\d+)?(E\+?\d+|[*?]| ?p\w*)?|=.+|#[A-Z].*")
"""What is meant as a figure, even if it is mistyped, or is a formula or its error."""
_WRITTEN = re.compile(
    r"(\*?) ?(?:(\d{1,6})(?:[.,]0+)?[点點점分]?|[-‐–—−ー―]{1,3}|[x×÷✗✘/\\]) ?(\*?)"
)


class WrittenPoints(NamedTuple):
    points: int
    """What counts toward the total, and so is already doubled in a called box."""
    is_starred: bool


def is_empty(text: str) -> bool:
    return text.casefold() in _NOTHING


@lru_cache(maxsize=1024)
def written_in(text: str) -> WrittenPoints | None:
    """The points or the mark for zero in a text; None if it is neither."""
    found = _WRITTEN.fullmatch(unicodedata.normalize("NFKC", text).casefold().removeprefix("'"))
    return WrittenPoints(int(found[2] or 0), bool(found[1] or found[3])) if found else None


def is_nothing(text: str) -> bool:
    """Whether it is empty, or a zero or a mark for one."""
    return is_empty(text) or written_in(text) == WrittenPoints(0, is_starred=False)


def figure_in(text: str) -> int | None:
    """The whole number in a text; None for anything else, even a dash or a cross."""
    written = written_in(text)
    return written.points if written and any(map(str.isdecimal, text)) else None


def ticks_in(text: str) -> int:
    """How many ticks, crosses or strokes it is made of, if that is all that it holds."""
    marks = re.sub("[ ,\ufe0f]", "", text.casefold())
    if marks in ("yes", "y", "true"):
        return 1
    return len(marks) if re.fullmatch(r"[x×✗✘✓✔☑✅√v|i/]+", marks) else 0


def number_among(text: str) -> int | None:
    """The one number in a text such as "247 pts" or "(247)", without any decimals."""
    found = re.fullmatch(r"[^=\d]*(\d{1,6})(?:[.,]\d+)?\D*", text)
    return int(found[1]) if found else None


def may_be_a_total(text: str) -> bool:
    """Whether it has a number that is too large for a box, and too small for a year."""
    return (number_among(text) or 0) in _USUAL_TOTALS


def are_totals(texts: Iterable[str]) -> bool:
    """Whether the figures among them are mostly totals. A lone one counts even if it is small."""
    figures = [text for text in texts if FIGURE.fullmatch(text)]
    totals = [it for it in figures if may_be_a_total(it) or number_among(it) is None]
    return len(figures) == 1 or len(totals) * 3 > len(figures)


def read_truth(text: str) -> bool:
    word = text.casefold()
    if word and word not in TRUTH_WORDS:
        raise MalformedError(f"{quoted(text)} is neither true nor false.")
    return word in _YES.split()


def read_tie_break(text: str) -> tuple[tuple[int, ...], bool]:
    """A player's tie-break dice in the order thrown, and whether they lost by being away."""
    faces = "" if is_nothing(text) else text.casefold().removesuffix(OUT_OF_THE_TIE_BREAK)
    dice = tuple(read_die(char) for char in faces if char not in " ,;-–")
    if len(dice) > MOST_TIE_BREAK_DICE:
        raise MalformedError(f"A tie-break holds at most {MOST_TIE_BREAK_DICE:,} dice.")
    return dice, text.casefold().endswith(OUT_OF_THE_TIE_BREAK)


def read_box_cell(
    text: str, box: Box, rules: Rules, blank: Blank | None, is_called: bool | None
) -> CopiedBox | None:
    """What a box holds; None if it is open. `is_called` is None unless a column says.

    Points that only doubling explains are taken as called.
    """
    if is_empty(text) and blank is Blank.OPEN:
        return None
    if is_empty(text) and blank is None:
        raise MalformedError(
            f"{box.name} is empty. Fill it in, or say what an empty box is: "
            "--blank zero or --blank open."
        )
    written = written_in("0" if is_empty(text) else text)
    if written is None:
        raise MalformedError(
            f"{quoted(text)} is not points; write a whole number, 24* for a called box, or - for "
            "zero."
        )
    points, possible = written.points, possible_points(box, rules)
    is_starred, may_be_called = written.is_starred or is_called, rules.calls and is_called is None
    if not is_starred and points in possible:
        return CopiedBox(box, points)
    if is_starred and not rules.calls:
        raise IllegalError(
            f"A star marks a called box, and the {rules.short_label} rules have none."
        )
    doubled = [with_call(paid, called=True) for paid in possible]
    if points in doubled and (is_starred or may_be_called):
        return CopiedBox(box, without_call(points, called=True), called=True)
    if is_starred:
        raise IllegalError(
            f"{box.name} cannot pay {points} when called; doubled, it pays {one_of(doubled)}."
        )
    raise IllegalError(
        f"{box.name} cannot pay {points} under the {rules.short_label} rules; "
        f"it pays {one_of(possible)}{', or double if called' if may_be_called else ''}."
    )
