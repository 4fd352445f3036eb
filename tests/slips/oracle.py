"""What the manual says that a line means, and so which slips nobody could notice."""

import re
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tests.naive import SETS, UPPER, naive_score
from tests.slips.table import pays
from tests.slips.words import (
    BOX_NAMES,
    FILLERS,
    LOOKING_COMMANDS,
    NUMBERS,
    PLURALS,
    SHORT_FORMS,
    TALK,
    VERBS,
)

_GROUP = rf"\b(a|{'|'.join(NUMBERS[2:7])}) ({'|'.join(PLURALS + NUMBERS)})\b"
_SPOKEN = re.compile(rf"{_GROUP}(, {_GROUP})* and {_GROUP}")
_FIGURES = re.compile(r"[\d+][\d,+-]*")
_VERBS = {word.replace(" ", ""): verb for verb, words in VERBS.items() for word in words}
_COUNTS = {"no": 0, **{NUMBERS[count]: count for count in range(1, 7)}}
_A_FEW_LETTERS = 2


class Meaning(NamedTuple):
    seat: int
    throw: str | None = None
    keep: str | None = None
    box: str | None = None
    points: int | None = None
    called: bool = False


def meanings(text, moment):
    """Every legal entry that the line can be read as, with no allowance for typos."""
    if text in LOOKING_COMMANDS or text.split()[-1] in TALK:
        return {text}
    words = _words(text)
    read = _tie_break_dice if moment.is_tie_break else _entries
    return {meaning for tokens in _readings(words, 0, moment) for meaning in read(tokens, moment)}


def is_another_line(slipped, true, moment):
    """Whether the slipped line has one meaning, which is not that of the true line."""
    found = meanings(slipped, moment)
    return len(found) == 1 and found != meanings(true, moment)


def is_the_mend(slipped, following, moment):
    """Whether it is the same line with one die or a few letters changed, or dice or a box added."""
    seat, dice, words = _parts(slipped, moment)
    new_seat, new_dice, new_words = _parts(following, moment)
    if seat != new_seat:
        return False
    if _SPOKEN.search(slipped) or _SPOKEN.search(following):  # in no order, after any verb
        dice, new_dice = (_in_one_order(it, dice, new_dice) for it in (dice, new_dice))
        words, new_words = ([_VERBS.get(it, it) for it in each] for each in (words, new_words))
    if words == new_words and _keys_between(dice, new_dice) <= 1:
        return True
    was, now = " ".join(words), " ".join(new_words)
    if dice == new_dice and _keys_between(was, now) <= min(_A_FEW_LETTERS, len(was) - 1):
        return True
    added = "".join((Counter(new_words) - Counter(words)).elements()).rstrip("*")
    is_only_a_box = not added or added in _box_words(moment.rule_set)[0]
    return is_only_a_box and Counter(words) <= Counter(new_words) and _holds(new_dice, dice)


def _in_one_order(dice, one, other):
    """The dice that both lines have, and then the rest."""
    shared = Counter(one) & Counter(other)
    return "".join([*sorted(shared.elements()), *(Counter(dice) - shared).elements()])


def _parts(text, moment):
    """Whose line it is, its dice with any stray key among them, and its other words."""
    words, seat = _words(text), moment.waiting[0]
    boxes = _box_words(moment.rule_set)[0]
    if len(words) > 1 and len(named := _seats_starting(words[0], moment)) == 1:
        seat, words = named[0], words[1:]
    dice = [word for word in words if re.search(r"\d", word) and word.rstrip("*") not in boxes]
    return seat, re.sub("[,+-]", "", "".join(dice)), [word for word in words if word not in dice]


def _keys_between(one, other):
    row = list(range(len(other) + 1))
    for at, key in enumerate(one, start=1):
        above, row = row, [at]
        for to, other_key in enumerate(other):
            row.append(min(above[to] + (key != other_key), above[to + 1] + 1, row[to] + 1))
    return row[-1]


def _words(text):
    def digits(spoken):
        return " ".join(
            " ".join(
                str((NUMBERS + PLURALS).index(face) % 10) * (NUMBERS.index(n) if n != "a" else 1)
            )
            for n, face in re.findall(_GROUP, spoken[0])
        )

    words = _SPOKEN.sub(digits, text.lower()).split()
    if sum(word in NUMBERS for word in words) > 3:
        return [str(NUMBERS.index(word)) if word in NUMBERS else word for word in words]
    return words


@cache
def _box_words(rule_set):
    """The whole words for each box, and the starts of names that fit only one."""
    whole, starts = {"as": "ones"}, {}  # in French
    for box in SETS[rule_set]["boxes"]:
        whole |= {word.replace(" ", ""): box for word in BOX_NAMES[box] + SHORT_FORMS[box]}
        is_renamed = rule_set in ("yahtzee", "yatzy")
        for name in (name.replace(" ", "") for name in BOX_NAMES[box][: 3 if is_renamed else 1]):
            for end in range(1, len(name)):
                starts.setdefault(name[:end], set()).add(box)
    return whole, {start: min(boxes) for start, boxes in starts.items() if len(boxes) == 1}


def _seats_starting(word, moment):
    return [seat for seat, name in enumerate(moment.names) if name.lower().startswith(word)]


def _readings(words, at, moment):
    """Each way to take the words from `at` on, as a list of kinds and values."""
    if at == len(words):
        yield []
    for end in range(at + 1, min(at + 4, len(words)) + 1):
        for tokens in _tokens(words, at, end, moment):
            yield from ([*tokens, *rest] for rest in _readings(words, end, moment))


def _tokens(words, at, end, moment):
    text = "".join(words[at:end])
    word, star = text.removesuffix("*"), [("star", end)] * text.endswith("*")
    whole, starts = _box_words(moment.rule_set)
    may_name = end == at + 1 and not star and (moment.is_tie_break or (at == 0 and len(words) > 1))
    named = _seats_starting(word, moment) if may_name else []
    if len(named) == 1:
        yield [("who", named[0])]
    if word in whole and not (end > at + 1 and words[at].isdigit()):
        yield [("box", whole[word]), *star]
    elif word in starts and len(named) != 1:
        marks = [("letter", word)] * (len(word) == 1) + [("number", word)] * (word in NUMBERS)
        yield [("box", starts[word]), *star, *marks]
    if text in _VERBS:
        yield [("verb", _VERBS[text])]
    if end > at + 1:
        return
    if _FIGURES.fullmatch(word):
        yield [("figures", word), *[("doubled", True)] * len(star)]
    elif times := re.fullmatch(r"([0-5])x([1-6])", word):
        yield [("count", int(times[1])), ("box", UPPER[int(times[2]) - 1])]
    elif text in _COUNTS:
        yield [("count", _COUNTS[text])]
    elif text in ("in", "points", "none"):
        yield [("none" if text == "none" else "points", True)]
    elif text in FILLERS:
        yield []


def _tie_break_dice(tokens, moment):
    if len(tokens) == 1:
        tokens = [("who", moment.waiting[0]), *tokens]
    seats, dice = tokens[::2], tokens[1::2]
    are_owing = set(seats) <= {("who", seat) for seat in moment.waiting}
    are_dice = set(dice) <= {("figures", face) for face in "123456"}
    if seats and are_owing and are_dice and len(set(seats)) == len(seats) == len(dice):
        yield tuple(tokens)


def _entries(tokens, moment):
    seat = dict(tokens).get("who", moment.waiting[0])
    tokens = [token for token in tokens if token[0] != "who"]
    match tokens:
        case [("verb", "throw"), ("count", count), ("box", box)] if box in UPPER:  # "threw 3x2"
            tokens = [("figures", str(UPPER.index(box) + 1) * count)]
    kinds = Counter(kind for kind, _ in tokens)
    if seat not in moment.waiting or any(kinds[kind] > 1 for kind in ("box", "verb", "count")):
        return
    if ("verb", "keep") in tokens:
        at = tokens.index(("verb", "keep"))
        yield from _keeps(tokens[:at], tokens[at + 1 :], seat, moment.seats[seat])
    elif set(kinds) <= {"figures", "verb"} and kinds["figures"]:
        throw = _throw(tokens, moment.seats[seat])
        if throw and dict(tokens).get("verb", "throw") == "throw":
            yield Meaning(seat, throw)
    elif tokens and not kinds["none"]:
        for meaning in _calls_and_scores(tokens, seat, moment):
            if not (kinds["letter"] and meaning.points == 0):
                yield meaning


def _figures(tokens):
    return re.sub("[,-]", "", "".join(value for kind, value in tokens if kind == "figures"))


def _holds(dice, some):
    return Counter(some) <= Counter(dice)


def _throw(tokens, player):
    """The five dice, in order of face, if the figures are a throw that the player may make."""
    kept, plus, new = _figures(tokens).rpartition("+")
    if plus and not (player.throws and _holds(player.throws[-1], kept)):
        return None
    dice = kept + new if plus or len(new) == 5 else (player.kept or "") + new
    is_legal = new and re.fullmatch("[1-6]{5}", dice) and len(player.throws) < 3
    return "".join(sorted(dice)) if is_legal else None


def _keeps(thrown, held, seat, player):
    throw = _throw(thrown, player)
    throws = (*player.throws, throw) if thrown else player.throws
    if (thrown and not throw) or any(kind != "figures" for kind, _ in thrown):
        return
    if len(throws) not in (1, 2) or not held:
        return
    match held:
        case [("none", _)]:
            kept = ""
        case [("box", box)] if box in UPPER and (face := str(UPPER.index(box) + 1)) in throws[-1]:
            kept = face * throws[-1].count(face)
        case [("count", face)] if face:  # "keep the four"
            kept = str(face)
        case _ if all(kind == "figures" for kind, _ in held):
            kept = _figures(held)
        case _:
            return
    if _holds(throws[-1], kept):
        yield Meaning(seat, throw, "".join(sorted(kept)))


def _calls_and_scores(tokens, seat, moment):
    said, player, rules = dict(tokens), moment.seats[seat], SETS[moment.rule_set]
    box, verb = said.get("box", player.call), said.get("verb")
    calls = verb == "call" or "star" in said or "doubled" in said
    may_call = rules["calls"] and not player.throws and len(player.filled) < len(rules["boxes"]) - 1
    if not box or box in player.filled or player.call not in (None, box):
        return
    if calls and not (player.call or may_call):
        return
    called, figures = calls or bool(player.call), _figures(tokens)

    def scored(dice, throw=None):
        if paid := pays(dice, box, player.filled, moment.rule_set, called):
            yield Meaning(seat, throw, None, box, paid[0], called)

    def stated(points):
        is_on_record = any(
            it.points == points for dice in player.throws[-1:] for it in scored(dice)
        )
        may_throw = len(player.throws) < 3
        if is_on_record or (may_throw and points in _payable(moment.rule_set, box, player.kept)):
            yield Meaning(seat, None, None, box, points, called)

    if verb == "scratch":
        if not figures and "count" not in said:
            yield Meaning(seat, None, None, box, 0, called)
    elif "count" in said:
        if box in UPPER and not figures:
            yield from stated(said["count"] * (UPPER.index(box) + 1))
    elif figures:
        if "points" not in said and (throw := _throw(tokens, player)):
            yield from scored(throw, throw)
        elif player.throws and sorted(figures) == sorted(player.throws[-1]):  # said again
            yield from scored(player.throws[-1])
        if figures == said["figures"] and re.fullmatch(r"0|[1-9]\d?\d?", figures):
            yield from stated(int(figures) / (2 if "doubled" in said else 1))
            kinds = [kind for kind, _ in tokens]
            if box in UPPER and int(figures) <= 5 and kinds[:2] == ["figures", "box"]:
                yield from stated(int(figures) * (UPPER.index(box) + 1))
    elif calls and not player.throws:
        if not player.call:
            yield Meaning(seat, box=box, called=True)
    elif player.throws and verb in (None, "score"):
        yield from (it for it in scored(player.throws[-1]) if it.points or player.kept is None)


@cache
def _payable(rule_set, box, kept):
    held = tuple(map(int, kept or ""))
    throws = combinations_with_replacement(range(1, 7), 5 - len(held))
    return {naive_score(held + new, box, SETS[rule_set]) for new in throws}
