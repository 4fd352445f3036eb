"""Making slips in true lines, about one a round."""

from collections import Counter
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from tests.slips.oracle import is_another_line, is_the_mend, meanings
from tests.slips.styles import Line, Word, in_words, written

KINDS = (
    *("wrong die", "missing die", "extra die"),
    *("mangled box", "mangled verb", "mangled name", "missing keep"),
)
ANOTHER_LINE = "left out: a correct line"
MENDED_BY_THE_NEXT = "left out: the next mends it"
_CHATTER = ("why", "{} ok", "hmm", "thanks", "nice one", "wow")
_KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")


class Typed(NamedTuple):
    """A line as it was typed, and the line that it should have been, which chatter has not."""

    text: str
    true: Line | None
    slip: str | None = None


def with_slips(rng, lines, counts):
    """The lines as typed. Slips that cannot be noticed are counted, by kind, and not made."""
    typed = [Typed(line.text, line) for line in lines]
    sizes = Counter(line.round for line in lines)
    for number in reversed(sizes):
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            kind = rng.choice(KINDS)
            places = [at for at, it in enumerate(typed) if it.true.round == number and not it.slip]
            rng.shuffle(places)
            for at in places:
                if change := _slip(rng, kind, typed, at):
                    if why := _why_unnoticeable(typed, at, *change):
                        counts[why, kind] += 1
                    else:
                        typed[at : at + change[1]] = [change[0]]
                    break
    for at in reversed(range(len(typed))):
        if rng.random() < 0.015:
            name = rng.choice(lines[0].before.names).lower()
            typed.insert(at, Typed(rng.choice(_CHATTER).format(name), None))
    return typed


def _why_unnoticeable(typed, at, slipped, length):
    if is_another_line(slipped.text, slipped.true.text, slipped.true.before):
        return ANOTHER_LINE
    neighbours = [*typed[:at][-1:], slipped, *typed[at + length :][:1]]
    for first, second in pairwise(neighbours):
        moment = first.true.before
        if first.slip and is_the_mend(first.text, second.text, moment):
            return MENDED_BY_THE_NEXT
        if first.slip and meanings(second.text, moment) == meanings(first.true.text, moment):
            return MENDED_BY_THE_NEXT  # by chance, it is the very line that was meant
    return None


def _slip(rng, kind, typed, at):
    """The slipped line and how many true lines it stands for, if that kind can be made here."""
    if kind == "missing keep":
        return _without_its_keep(typed, at)
    line = typed[at].true
    wanted = ("dice", "plus") if kind.endswith("die") else (kind.removeprefix("mangled "),)
    places = [n for n, word in enumerate(line.words) if word.kind in wanted and word.value]
    if not places:
        return None
    words, place = list(line.words), rng.choice(places)
    word = words[place]
    value = _with_bad_dice(rng, kind, word) if kind.endswith("die") else _mangled(rng, word.value)
    words[place] = word._replace(value=value)
    text = written(words)
    return (Typed(text, line, kind), 1) if text not in ("", line.text) else None


def _with_bad_dice(rng, kind, word):
    dice = word.value
    at = rng.choice([at for at, die in enumerate(dice) if die != "+"])
    if kind == "missing die":
        return dice[:at] + dice[at + 1 :]
    if kind == "extra die":
        return dice[:at] + rng.choice([dice[at], rng.choice("123456")]) + dice[at:]
    is_a_letter = word.write is not in_words and rng.random() < 0.3
    return dice[:at] + rng.choice(ascii_lowercase if is_a_letter else "0789") + dice[at + 1 :]


def _mangled(rng, word):
    """With a key lost, added, swapped or replaced."""
    at = rng.randrange(len(word))
    start, key, end = word[:at], word[at], word[at + 1 :]
    stray = rng.choice(_keys_near(key.lower()) if rng.random() < 0.7 else ascii_lowercase)
    added = rng.choice([stray + key, key + stray])
    return start + rng.choice([end, added + end, end[:1] + key + end[1:], stray + end])


def _keys_near(key):
    for row, keys in enumerate(_KEYBOARD):
        if (at := keys.find(key)) >= 0:
            rows = _KEYBOARD[max(row - 1, 0) : row + 2]
            return "".join(each[max(at - 1, 0) : at + 2] for each in rows)
    return "cvbnm"


def _without_its_keep(typed, at):
    """New dice alone, where `444+41` was due, or `keep 444` and then `41`."""
    line = typed[at].true
    name, *words = line.words
    if words[0].kind == "plus":
        kept, new = words[0].value.split("+")
        slipped = Typed(written([name, Word("dice", new)]), line, "missing keep")
        return (slipped, 1) if kept else None
    kept = line.after[line.seat].kept
    if not kept or words[0].kind != "verb" or typed[at + 1].slip:
        return None
    following = typed[at + 1].true
    dice, *rest = [word for word in following.words[1:] if word.kind != "verb"] or [None]
    is_also_a_keep = following.after[line.seat].kept is not None
    if following.seat != line.seat or not dice or len(dice.value) == 5 or is_also_a_keep:
        return None
    mend = [name, Word("plus", f"{kept}+{dice.value}"), *rest]
    true = following._replace(words=mend, before=line.before)
    return Typed(written([name, *following.words[1:]]), true, "missing keep"), 2
