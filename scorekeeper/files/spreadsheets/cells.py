"""What a cell of a score sheet says, as a heading or as points, whichever pad it is from."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.copied import CopiedBox
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import possible_points, with_call, without_call
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.files.incoming import Blank
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet, no_result
from scorekeeper.notation.boxes import EVERY_BOX, boxes_spelt
from scorekeeper.phrases import one_of, quoted

PLACE_SO_FAR = "Place (so far)"
MOST_LABELS = 200
_LONGEST_LABEL = 80
_DIE_FACES = "⚀⚁⚂⚃⚄⚅"
_FIVE_ALIKE = "(yacht|yah?tz(ee|y|e)|kniffel)s?"
_SUM = "(sub|total|totals|sum|score|points|pts|section|half|of|the|with|before|plus|bonus)"


class Role(Enum):
    """What a label stands for, with the pattern of its letters. The first that fits is taken."""

    BOX = "(?!)"  # which nothing fits: the notation knows how boxes are spelt
    BOX_HEADING = "box(es)?|categor(y|ies)|combinations?"
    PLAYER = "(player|user)s?(name|id)?|(first|given|full)?names?|who|person"
    SURNAME = "(sur|last|family)name"
    GAME = "(game|match)(id|no|nr|num|number|seq|sequence|index|idx|key|uuid)?"
    GROUP = "(table|board|heat|group|session|night|week|season|year|league)(id|no|nr|number)?"
    """Whatever parts games that have the same number and date."""
    DATE = "(game)?date(played|time)?|day|when|played(on|at)?|timestamp"
    OCCASION = "event"
    RULES = "rules"
    SETTING = "houserules?"
    YACHT_BONUS = f"({_FIVE_ALIKE}|y)bonus(es)?{_SUM}*|(bonus|extra|additional){_FIVE_ALIKE}"
    BONUS = r"\d*(upper|top)?(section)?bonus(\d*|if.*|for.*|points|score|upper|top)"
    UPPER_SUM = f"{_SUM}*(upper|top){_SUM}*"
    LOWER_SUM = f"{_SUM}*(lower|bottom){_SUM}*"
    TOTAL = f"(grand|final|overall|game){_SUM}+|final|result"
    SUM = f"(sub)?(total|totals|sum|score|points|pts){_SUM}*"
    """A sum of whatever its place among the boxes suggests."""
    PLACE = "place|rank|position"
    TIE_BREAK = "tiebreak(er|dice|die)?"
    ROUND = "round|turn"
    DICE = "dice"
    CALLED = "called"
    SEAT = "seat"
    LEFT = "left"
    ASIDE = (
        "notes?|comments?|remarks?|howtoscore|description|scoring|value|winner|average|avg"
        "|mean|median|best|maximum|max(possible|points|score)|possible|par|target|difference|diff"
    )
    """A heading that could be taken for a player's name."""
    REMARK = "(games)?(wins?|won|lost|loss(es)?)|outcome|duration|minutes|age|id"
    """A figure about a player that is no score."""
    UNKNOWN = ".*"


SUMS = (Role.SUM, Role.UPPER_SUM, Role.LOWER_SUM, Role.TOTAL)
ABOUT_THE_GAME = (Role.GAME, Role.DATE, Role.OCCASION, Role.RULES, Role.SETTING)


class Label(NamedTuple):
    role: Role
    boxes: tuple[str, ...] = ()
    """The key of each box that it could be."""


UNKNOWN = Label(Role.UNKNOWN)

_DECORATION = re.compile(
    rf"\s*([(\[:].*| [-–—=] .*|[{_DIE_FACES}]|(?<=[a-z]) (\d+ ?)?(points|pts|score)|(?<=\D) \d\d"
    r"| sequence of \d| (5|five) of a kind)$"
)


@lru_cache(maxsize=20_000)  # more than the columns of the widest sheet
def label_of(text: str) -> Label:
    """What a heading means, once any decoration such as "(25 points)" is taken off."""
    if not text or text.isdecimal() or len(text) > _LONGEST_LABEL:
        return UNKNOWN
    if text in _DIE_FACES:
        return Label(Role.BOX, (UPPER_BOXES[_DIE_FACES.index(text)].key,))
    plain = unicodedata.normalize("NFKC", text).casefold().replace("_", " ")
    plain = plain.lstrip(f"{_DIE_FACES} ")
    label = _exactly(plain)
    while label == UNKNOWN and (shorter := _DECORATION.sub("", plain)) != plain:
        plain, label = shorter, _exactly(shorter)
        if label.role in (*ABOUT_THE_GAME, Role.PLAYER) and re.search(r":\s*\S|\d$", text):
            return UNKNOWN  # "Date: 18 Dec" and "Player 12" hold more than a label
    return label


def _exactly(text: str) -> Label:
    boxes = boxes_spelt(text, EVERY_BOX)
    if not boxes and re.fullmatch("one|two|three|four|five|six|ace|deuce", text):
        boxes = boxes_spelt("sixes" if text == "six" else f"{text}s", EVERY_BOX)
    if boxes:
        return Label(Role.BOX, tuple(box.key for box in boxes))
    letters = re.sub(r"[\s.#'’()/+-]", "", text)
    return Label(next(role for role in Role if re.fullmatch(role.value, letters)))


def labels_of(texts: list[str]) -> list[Label]:
    """The labels of a row or column of headings, where a bare 1 to 6 are Ones to Sixes."""
    labels = [label_of(text) for text in texts]
    players = [at for at, label in enumerate(labels) if label.role is Role.PLAYER]
    ids = [at for at in players if texts[at].casefold().endswith("id")]
    if len(ids) < len(players):  # a name is better
        for at in ids:
            labels[at] = Label(Role.REMARK)
    faces = [str(face) for face in range(1, len(UPPER_BOXES) + 1)]
    for start in range(len(texts)):
        if texts[start : start + len(faces)] == faces:
            labels[start : start + len(faces)] = [label_of(box.key) for box in UPPER_BOXES]
    return labels


_NOTHING = ("", "na", "n/a", "#n/a", "nan", "null")
_WRITTEN = re.compile(r"(\*?) ?(?:(\d{1,6})(?:[.,]0+)?|[-‐–—−]{1,3}|[x×✗✘/\\]) ?(\*?)")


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


def read_points(text: str) -> WrittenPoints:
    if written := written_in(text):
        return written
    if text.startswith("="):
        raise MalformedError(no_result(text))
    raise MalformedError(
        f"{quoted(text)} is not points; write a whole number, 24* for a called box, or - for zero."
    )


class BoxReader(NamedTuple):
    """Reads the points in one game's boxes."""

    sheet: Sheet
    rules: Rules
    blank: Blank | None
    notes: Notes

    def read(
        self, cell: Cell, box: Box, is_called: bool | None = None, whose: str = ""
    ) -> CopiedBox | None:
        """What the box holds; None if it is open. `is_called` is None unless a column says."""
        if not is_empty(cell.text):
            written = read_points(cell.text)
        elif self.blank is Blank.ZERO:
            written = WrittenPoints(0, is_starred=False)
        elif self.blank is Blank.OPEN:
            return None
        else:
            raise MalformedError(
                f"{box.name} is empty. Fill it in, or say what an empty box is: "
                "--blank zero or --blank open."
            )
        if is_called:
            written = written._replace(is_starred=True)
        held = _box_holding(written, box, self.rules, may_infer_call=is_called is None)
        if held.called and not written.is_starred:
            text = f"{whose}{written.points} in {box.name} was read as called, and doubled."
            self.notes.add(self.sheet, cell, text)
        return held


def _box_holding(written: WrittenPoints, box: Box, rules: Rules, may_infer_call: bool) -> CopiedBox:
    """The box with those points. If only doubling explains them, it may be taken as called."""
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
