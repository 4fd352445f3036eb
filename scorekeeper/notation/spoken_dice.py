"""The lexer's part for dice as people say them: "three fives", "3x5", "a two", "2 to 5"."""

import re

from scorekeeper.engine.boxes import face_of
from scorekeeper.engine.dice import FACES, HAND_SIZE
from scorekeeper.notation.dice import has_faces, is_dice_text
from scorekeeper.notation.tokens import Count, Lattice, Rank, Token
from scorekeeper.notation.words import BREAKS, FILLERS, NUMBERS, Words
from scorekeeper.reasons import Reason

_DIGITS = {digit: int(digit) for digit in "0123456０１２３４５６"}
_NUMBERS = {**NUMBERS, **_DIGITS, "no": 0, "nothing": 0}
_TIMES = re.compile(r"([0-5０-５]) ?[x×] ?([1-6１-６])(?:'?s)?(?!\S)")
_RUN = re.compile(r"(\w+)(?: ?[-–] ?| (to|through|thru) )(\w+)(?!\S)")
_BEFORE_FACES = ("of", "for", *(it for it in FILLERS if FILLERS[it] in ("link", "pointer")))


def with_spoken_dice(
    tokens: list[Token], before: Words, text: Words, following: Lattice
) -> list[Token]:
    """The first word's tokens, with its meanings as dice. `following` has the next words'."""
    word, after = text[0], text[1] if len(text) > 1 else ""
    if word[:1] in _DIGITS or word in _NUMBERS:
        opening = " ".join(text[:3])
        if times := _TIMES.match(opening):
            return [Token("count", Count(int(times[1]), int(times[2])), len(times[0].split()))]
        tokens = [*tokens, *_run(opening)]
    if word in _DIGITS:
        may_count = following and not _is_a_die(_nearest(before[::-1]))
        count = Count(int(word), 0, may_be_points=True)
        counts = _counts(count, text, following) if may_count else []
        is_sure = int(word) > 1 and counts and not counts[0].doubt
        return counts if is_sure else [*tokens, *counts]
    if word in _NUMBERS:
        return _for_a_number(tokens, before, text, following)
    if word == "a" and _NUMBERS.get(after) and not _opens_a_phrase(following[0]):
        return [Token("face", str(_NUMBERS[after]), 2)]
    if word == "pair" and after == "of":
        return _counts(Count(2, 0, is_a_pair=True), text, following) or tokens
    if (after in NUMBERS or after == "nothing") and not text[2:]:  # "fives three"
        faces = [it for it in tokens if it.kind == "faces" and _NUMBERS[after] <= HAND_SIZE]
        return [*tokens, *(_as_a_count(it, Count(_NUMBERS[after], 0), 1) for it in faces)]
    return tokens


def _for_a_number(
    tokens: list[Token], before: Words, text: Words, following: Lattice
) -> list[Token]:
    """A number in words is a count, a die or the start of a box, as its neighbours show."""
    number, last, after = _NUMBERS[text[0]], _nearest(before[::-1]), _nearest(text[1:])
    if FILLERS.get(after) == "points":
        return [Token("figures", str(number))]
    counts = _counts(Count(number, 0), text, following) if following else []
    face = _NUMBERS.get(text[1]) if following and not _opens_a_phrase(following[0]) else None
    if face:  # "one six" and "two 6" are counts only if no other die stands beside them
        is_alone = not (_is_a_die(last) or _is_a_die(_nearest(text[2:])))
        may_count = is_alone and number <= (HAND_SIZE if after in _DIGITS else 1)
        as_dice = f"{number}{face}" if number and after in NUMBERS else ""
        doubt = Reason("line_several_readings") if number and not as_dice else None
        count = Token("count", Count(number, face, may_be_dice=as_dice), 2, doubt=doubt)
        counts = [count] if may_count else []
    die = Token("face", str(number))
    if counts and _is_a_die(last) and number:
        if before[-1] == last or counts[0].value.may_be_points:
            return [die]
        # "two and four sixes" is five dice, or two dice and a box.
        return counts if "a" in before[-3:] else [*counts, die]
    if not number or (counts and after not in _DIGITS):
        return counts or tokens
    if last in NUMBERS or after in NUMBERS or before[-1:] in (["a"], ["another"], ["more"]):
        return [die, *(token for token in tokens if token.length > 1)]
    is_beside_figures = any(map(_is_a_die, [*before[-1:], *text[1:2]]))
    return [*tokens, *counts] if is_beside_figures else [die, *tokens]


def _counts(count: Count, text: Words, following: Lattice) -> list[Token]:
    """The count of each face that may follow: "3 5s", "two more fours", "four in twos"."""
    skipped = 0
    if text[1] == "more" and following[1:]:
        skipped, count = 1, Count(count.dice, 0, are_more=True)
        if count.dice == 1 and (face := _NUMBERS.get(text[2])):
            return [Token("count", count._replace(face=face), 3)]
    elif text[0] not in _DIGITS:
        while skipped + 1 < len(following) and text[skipped + 1] in _BEFORE_FACES:
            skipped += 1
        count = count._replace(may_be_points=bool(count.dice and skipped) and text[1] != "of")
    boxes = [it for it in following[skipped] if it.kind == "box" and not it.is_rough]
    upper = [it for it in boxes if face_of(it.value) and it.text != "on"]
    return [_as_a_count(token, count, skipped + 1) for token in upper if count.dice <= HAND_SIZE]


def _as_a_count(box: Token, count: Count, more_words: int) -> Token:
    count = count._replace(face=face_of(box.value) or 0)
    return box._replace(kind="count", value=count, length=box.length + more_words)


def _run(text: str) -> list[Token]:
    """The dice from one face to another. A dash also parts single dice, as in 4-4 and 1-6."""
    ends = _RUN.match(text)
    one, other = (_NUMBERS.get(ends[1]), _NUMBERS.get(ends[3])) if ends else (None, None)
    if not (ends and one and other) or not (ends[2] or 1 < other - one < HAND_SIZE):
        return []
    faces = FACES[min(one, other) - 1 : max(one, other)]
    return [Token("run", faces, len(ends[0].split()), Rank.PHRASE)]


def _opens_a_phrase(tokens: list[Token]) -> bool:
    return any(token.length > 1 and token.kind == "box" for token in tokens)


def _nearest(words: Words) -> str:
    """The first word that is more than a comma, an "and" or an "a"."""
    return next((word for word in words if word not in (*BREAKS, "and", "&", "a")), "")


def _is_a_die(word: str) -> bool:
    return word in NUMBERS or (has_faces(word) and is_dice_text(word))
