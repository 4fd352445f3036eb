"""What a heading on a score sheet can stand for, and how English pads print each."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.notation.boxes import EVERY_BOX, boxes_spelt

MOST_LABELS = 200
_LONGEST_LABEL = 80
_DIE_FACES = "⚀⚁⚂⚃⚄⚅"
_FIVE_ALIKE = "(yacht|yah?tz(ee|y|e)|kniffel)s?"
_SUM = "(sub|total|totals|sum|score|points|pts|section|half|of|the|with|before|plus|bonus)"


class CutShort(StrEnum):
    """Why a game's cards are not full, as our own exports say it."""

    SO_FAR = "so far"
    TOTALS_ONLY = "totals only"
    ENDED_EARLY = "ended early"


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
    TOTAL = f"(grand|final|overall|game|recorded|written|stated|card|player){_SUM}+|final|result"
    SUM = f"(sub)?(total|totals|sum|score|points|pts){_SUM}*"
    """A sum of whatever its place among the boxes suggests."""
    PLACE = "place|rank|position"
    TIE_BREAK = "tiebreak(er|dice|die)?"
    ROUND = "round|turn"
    DICE = "dice"
    CALLED = "called"
    SEAT = "seat"
    LEFT = "left"
    CUT_SHORT = "cutshort"
    COUNTS_AS = "countsas"
    MENDED_FROM = "mendedfrom"
    BEGUN = "begun"
    EXPORTED_BY = "exportedby"
    WINNER = "winners?|wonby|whowon|champion"
    ASIDE = (
        "notes?|comments?|remarks?|howtoscore|description|scoring|value|average|avg"
        "|mean|median|best|highest|lowest|margin|maximum|max(possible|points|score)|possible|par|target|difference|diff"
    )
    """A heading that could be taken for a player's name."""
    REMARK = "(games)?(wins?|won|lost|loss(es)?)|outcome|duration|minutes|age|id"
    """A figure about a player that is no score."""
    UNKNOWN = ".*"


SUMS = (Role.SUM, Role.UPPER_SUM, Role.LOWER_SUM, Role.TOTAL)
ASIDES = (Role.ASIDE, Role.WINNER)
GAME_OR_ROUND = (Role.GAME, Role.ROUND)
ABOUT_THE_GAME = (Role.GAME, Role.DATE, Role.OCCASION, Role.RULES, Role.SETTING)


class Label(NamedTuple):
    role: Role
    boxes: tuple[str, ...] = ()
    """The key of each box that it could be."""


UNKNOWN = Label(Role.UNKNOWN)

_OPENING_SYMBOLS = re.compile(
    "^[ \u2022\u25a0-\u27bf\ufe0f\U0001f300-\U0001faff]+"
)  # dice and emoji
_DECORATION = re.compile(
    rf"\s*([(\[:].*| [-–—=] .*|[{_DIE_FACES}]|(?<=[a-z]) (\d+ ?)?(points|pts|score)|(?<=\D) \d\d"
    r"| sequence of \d| (5|five) of a kind)$"
)


@lru_cache(maxsize=20_000)  # more than the columns of the widest sheet
def english_label(text: str) -> Label:
    if not may_be_a_label(text):
        return UNKNOWN
    if text in _DIE_FACES:
        return Label(Role.BOX, (UPPER_BOXES[_DIE_FACES.index(text)].key,))
    for is_shortened, wording in enumerate(wordings_of(text)):
        if (label := _exactly(wording)) != UNKNOWN:
            return UNKNOWN if is_shortened and holds_a_value(text, label) else label
    return UNKNOWN


def may_be_a_label(text: str) -> bool:
    return bool(text) and not text.isdecimal() and len(text) <= _LONGEST_LABEL


def wordings_of(text: str) -> Iterator[str]:
    """A heading in small letters, and then with each decoration such as "(25 points)" taken off."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("_", " ")
    plain = _OPENING_SYMBOLS.sub("", plain)
    yield plain
    while (shorter := _DECORATION.sub("", plain)) != plain:
        plain = shorter
        yield plain


def holds_a_value(text: str, label: Label) -> bool:
    """Whether it is more than that label, as "Date: 18 Dec" and "Player 12" are."""
    return label.role in (*ABOUT_THE_GAME, Role.PLAYER) and bool(re.search(r":\s*\S|\d$", text))


def _exactly(text: str) -> Label:
    boxes = boxes_spelt(text, EVERY_BOX)
    if not boxes and re.fullmatch("one|two|three|four|five|six|ace|deuce", text):
        boxes = boxes_spelt("sixes" if text == "six" else f"{text}s", EVERY_BOX)
    if boxes:
        return Label(Role.BOX, tuple(box.key for box in boxes))
    letters = re.sub(r"[\s.#'’()/+-]", "", text).strip("*!?")
    return Label(next(role for role in Role if re.fullmatch(role.value, letters)))
