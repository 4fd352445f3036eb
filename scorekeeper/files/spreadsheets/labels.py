"""What a heading on a score sheet means, whichever pad it was copied from."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.notation.boxes import EVERY_BOX, boxes_spelt

PLACE_SO_FAR = "Place (so far)"
_LONGEST_LABEL = 80
_DIE_FACES = "⚀⚁⚂⚃⚄⚅"


class Role(Enum):
    BOX = auto()
    BOX_HEADING = auto()
    PLAYER = auto()
    SURNAME = auto()
    GAME = auto()
    GROUP = auto()
    """Such as a table or a week, which parts games that have the same number and date."""
    DATE = auto()
    OCCASION = auto()
    RULES = auto()
    SETTING = auto()
    SUM = auto()
    """Of whatever its place among the boxes suggests."""
    UPPER_SUM = auto()
    LOWER_SUM = auto()
    TOTAL = auto()
    BONUS = auto()
    YACHT_BONUS = auto()
    PLACE = auto()
    TIE_BREAK = auto()
    ROUND = auto()
    DICE = auto()
    CALLED = auto()
    SEAT = auto()
    LEFT = auto()
    ASIDE = auto()
    """Such as an average or a remark, which is no player."""
    REMARK = auto()
    """A figure about a player that is no score, such as their wins."""
    UNKNOWN = auto()


SUMS = (Role.SUM, Role.UPPER_SUM, Role.LOWER_SUM, Role.TOTAL)
ABOUT_THE_GAME = (Role.GAME, Role.DATE, Role.OCCASION, Role.RULES, Role.SETTING)


class Label(NamedTuple):
    role: Role
    boxes: tuple[str, ...] = ()
    """The key of each box that it could be."""


UNKNOWN = Label(Role.UNKNOWN)

_FIVE_ALIKE = "(yacht|yah?tz(ee|y|e)|kniffel)s?"
_SUM = "(sub|total|totals|sum|score|points|pts|section|half|of|the|with|before|plus|bonus)"
_PATTERNS = {
    Role.BOX_HEADING: "box(es)?|categor(y|ies)|combinations?",
    Role.PLAYER: "(player|user)s?(name|id)?|(first|given|full)?names?|who|person",
    Role.SURNAME: "(sur|last|family)name",
    Role.GAME: "(game|match)(id|no|nr|num|number|seq|sequence|index|idx|key|uuid)?",
    Role.GROUP: "(table|board|heat|group|session|night|week|season|year|league)(id|no|nr|number)?",
    Role.DATE: "(game)?date(played|time)?|day|when|played(on|at)?|timestamp",
    Role.OCCASION: "event",
    Role.RULES: "rules",
    Role.SETTING: "houserules?",
    Role.YACHT_BONUS: f"({_FIVE_ALIKE}|y)bonus(es)?{_SUM}*|(bonus|extra|additional){_FIVE_ALIKE}",
    Role.BONUS: r"\d*(upper|top)?(section)?bonus(\d*|if.*|for.*|points|score|upper|top)",
    Role.UPPER_SUM: f"{_SUM}*(upper|top){_SUM}*",
    Role.LOWER_SUM: f"{_SUM}*(lower|bottom){_SUM}*",
    Role.TOTAL: f"(grand|final|overall|game){_SUM}+|final|result",
    Role.SUM: f"(sub)?(total|totals|sum|score|points|pts){_SUM}*",
    Role.PLACE: "place|rank|position",
    Role.TIE_BREAK: "tiebreak(er|dice|die)?",
    Role.ROUND: "round|turn",
    Role.DICE: "dice",
    Role.CALLED: "called",
    Role.SEAT: "seat",
    Role.LEFT: "left",
    Role.ASIDE: "notes?|comments?|remarks?|howtoscore|description|scoring|value|winner|average|avg"
    "|mean|median|best|maximum|max(possible|points|score)|possible|par|target|difference|diff",
    Role.REMARK: "(games)?(wins?|won|lost|loss(es)?)|outcome|duration|minutes|age|id",
}
_DECORATION = re.compile(
    rf"\s*([(\[:].*| [-–—=] .*|[{_DIE_FACES}]|(?<=[a-z]) (\d+ ?)?(points|pts|score)|(?<=\D) \d\d"
    r"| sequence of \d| (5|five) of a kind)$"
)


@lru_cache(maxsize=20_000)  # more than the columns of the widest sheet
def label_of(text: str) -> Label:
    if not text or text.isdecimal() or len(text) > _LONGEST_LABEL:
        return UNKNOWN
    if text in _DIE_FACES:
        return Label(Role.BOX, (UPPER_BOXES[_DIE_FACES.index(text)].key,))
    plain = unicodedata.normalize("NFKC", text).casefold().replace("_", " ")
    plain = plain.lstrip(f"{_DIE_FACES} ")
    label = _exactly(plain)
    while label is UNKNOWN and (shorter := _DECORATION.sub("", plain)) != plain:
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
    roles = (role for role, pattern in _PATTERNS.items() if re.fullmatch(pattern, letters))
    return next(map(Label, roles), UNKNOWN)


def labels_of(texts: list[str]) -> list[Label]:
    """For a row or column of headings, where a bare 1 to 6, in that order, are Ones to Sixes."""
    labels = [label_of(text) for text in texts]
    players = [at for at, label in enumerate(labels) if label.role is Role.PLAYER]
    ids = [at for at in players if texts[at].casefold().endswith("id")]
    for at in ids if len(ids) < len(players) else []:  # a name is better
        labels[at] = Label(Role.REMARK)
    faces = [str(face) for face in range(1, len(UPPER_BOXES) + 1)]
    for start in range(len(texts)):
        if texts[start : start + len(faces)] == faces:
            labels[start : start + len(faces)] = [label_of(box.key) for box in UPPER_BOXES]
    return labels
