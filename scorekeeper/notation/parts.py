"""The parts of a turn among a line's words, in any order: dice or points, a box, and a call."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import HAND_SIZE, Throw
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import possible_points, with_call, without_call
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.notation.dice import has_faces, is_dice_text, read_throw
from scorekeeper.notation.words import Words, no_breaks, text_of
from scorekeeper.phrases import one_of, quoted

_STARS = "*＊"
_CALLED = "called"
_ZEROS = ("scratch", "zero")
_MARK_WORDS = (_CALLED, *_ZEROS)
_KIND_WORDS = ("of", "oak", "ofakind", "ofkind", "kind")
_PAIRS = (("1", "pair"), ("2", "pair"), ("2", "pairs"))


class Run(NamedTuple):
    """Words in a row that are all figures, or all something else."""

    is_figures: bool
    text: str
    is_starred: bool = False


class Parts(NamedTuple):
    """As they were typed; an empty text was left out."""

    figures: str
    box: str
    called: bool
    doubled: bool
    """The figures have the star."""

    @property
    def has_number(self) -> bool:
        """Whether the figures can be points."""
        return self.figures.isdecimal() and len(self.figures) < HAND_SIZE


def is_mark(word: str) -> bool:
    """Whether the word marks a call or a zero."""
    return word.casefold() in _MARK_WORDS or _has_star(word)


def _has_star(word: str) -> bool:
    return word.endswith(tuple(_STARS))


def without_mark_words(words: Words) -> list[str]:
    return [word for word in words if word.casefold() not in _MARK_WORDS]


def split_parts(words: Words) -> Parts:
    words = no_breaks(words)
    found = runs(without_mark_words(words))
    if any(word.casefold() in _ZEROS for word in words):
        found.append(Run(True, "0"))
    figures = [run for run in found if run.is_figures]
    boxes = [run for run in found if not run.is_figures]
    if len(figures) > 1 or len(boxes) > 1:
        raise MalformedError(
            f"{quoted(text_of(words))} is not one throw and one box; give the dice or the points, "
            "as in 44441 fours or fours 16."
        )
    if [run.text.casefold() for run in found] == ["2 pair"]:
        raise AmbiguousError(
            '"2 pair" could be Two Pairs (2p), or 2 points in One Pair (pair 2); say which.'
        )
    return Parts(
        figures=figures[0].text if figures else "",
        box=boxes[0].text if boxes else "",
        called=any(_has_star(word) or word.casefold() == _CALLED for word in words),
        doubled=any(run.is_starred for run in figures),
    )


def runs(words: Words) -> list[Run]:
    merged = _merged(_word_runs(no_breaks(words)))
    # A dash on its own, as in "full - house" or "Ann - fours", is only punctuation.
    return _with_pairs_counted(_merged(run for run in merged if run.text.strip("-–— ")))


def _with_pairs_counted(found: list[Run]) -> list[Run]:
    """The 2 of "2 pairs" is part of the box, unless it is the fifth of five dice."""
    for at, (figures, box) in enumerate(pairwise(found)):
        others, _, count = figures.text.rpartition(" ")
        is_fifth_die = sum(map(has_faces, others)) == HAND_SIZE - 1
        if (count, box.text.casefold().split()[0]) in _PAIRS and not is_fifth_die:
            rest = [figures._replace(text=others)] if others else []
            return [*found[:at], *rest, box._replace(text=f"{count} {box.text}"), *found[at + 2 :]]
    return found


def _word_runs(words: Words) -> Iterator[Run]:
    last = None
    for word, following in pairwise([*words, ""]):
        bare = word.rstrip(_STARS)
        if last and last.is_figures and word.casefold() == "in" and following:
            continue  # as in "12 in fours"
        if bare:
            last = Run(_is_figures(bare, following), bare, is_starred=bare != word)
            yield last
        elif last:  # a star on its own belongs to the word before it
            yield Run(last.is_figures, "", is_starred=True)


def _is_figures(word: str, following: str) -> bool:
    """The 4 of "4 of a kind" is no die."""
    opens_a_kind = len(word) == 1 and following.casefold().split("-")[0] in _KIND_WORDS
    return is_dice_text(word) and not opens_a_kind


def _merged(found: Iterator[Run]) -> list[Run]:
    merged: list[Run] = []
    for run in found:
        if merged and merged[-1].is_figures == run.is_figures:
            last = merged.pop()
            text = f"{last.text} {run.text}".strip()
            run = Run(run.is_figures, text, last.is_starred or run.is_starred)
        merged.append(run)
    return merged


def read_result(parts: Parts, box: Box, rules: Rules) -> tuple[Throw | None, int | None]:
    """The dice, or else the points before any doubling, that the parts give for a box."""
    if not parts.has_number:
        return read_throw(parts.figures) if parts.figures else None, None
    typed, undoubled = int(parts.figures), possible_points(box, rules)
    possible = [with_call(paid, parts.doubled) for paid in undoubled]
    if typed in possible:
        return None, without_call(typed, parts.doubled)
    if parts.doubled:
        raise MalformedError(
            f"{typed}* is no doubled score in {box.name}, which pays {one_of(possible)} if called."
        )
    advice = ""
    if rules.calls and typed in (with_call(paid, called=True) for paid in undoubled):
        advice = f" If it was called, and is already doubled, write {typed}*."
    elif box.is_yacht and typed == rules.extra_yacht:
        advice = " The bonus is added by itself, when five alike is entered in another box."
    raise MalformedError(
        f"{parts.figures} is neither five dice nor a score in {box.name}, "
        f"which pays {one_of(possible)}.{advice}"
    )
