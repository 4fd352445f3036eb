"""What can be told of a refused line: whether it was meant as an entry, whose, and its retyping."""

from collections import Counter
from typing import NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.notation.boxes import boxes_named
from scorekeeper.notation.dice import has_faces, is_dice_text
from scorekeeper.notation.lexer import lex
from scorekeeper.notation.lines import words_of
from scorekeeper.notation.respelling import unknown_words, with_words_apart
from scorekeeper.notation.tokens import Rank
from scorekeeper.notation.words import LONGEST_LINE, SYNONYMS, VERBS, Words, no_breaks, plain
from scorekeeper.phrases import one_slip_from, slips_between

_EXCLAMATIONS = ("oh", "ah", "eh", "uh", "wow", "how", "lol", "fine")
"""Each is close to a box's word, but is seldom a slip for it."""
_STARS = ("*", "＊")
_OF_AN_ENTRY = {"box", "face", "count", "verb", "keep", "thrown", "called", "bonus"}


def holds_an_entry(line: str, game: Game) -> bool:
    """Whether the line has dice, points, a box or a verb, or a mangled one, unlike chatter."""
    words = _words(line, game)
    lattice = lex(words, game, in_any_language=True)
    named = _name_among(words, game)[1]
    others = [at for at in range(len(words)) if at not in named]
    if any(has_faces(words[at]) or words[at] in _STARS for at in others):
        return True
    tokens = [token for at in others for token in lattice[at]]
    unknown = [plain(words[at]) for at in unknown_words(lattice)]
    if any(_is_mangled(word, game) for word in unknown if word not in _EXCLAMATIONS):
        return True
    if unknown:  # among other words, "nice one" and "good call" are only talk
        return any(it.kind == "box" and it.rank == Rank.WORD and it.text != "one" for it in tokens)
    return any(token.kind in _OF_AN_ENTRY and token.value != "sorry" for token in tokens)


def _words(line: str, game: Game) -> Words:
    return with_words_apart(words_of(line[:LONGEST_LINE], game)[0], game)


def _is_mangled(word: str, game: Game) -> bool:
    """Whether the word is one slip from a box or a verb, or two from the name of a box."""
    names = [box.name.casefold() for box in game.rules.card]
    forms = [form for box in game.rules.card for form in box.short_forms]
    boxes = {part for name in (*names, *forms) for part in (name, *name.split()) if len(part) > 1}
    if one_slip_from(word, [*boxes - {"of"}, *VERBS, *SYNONYMS]):
        return True
    alike = (each for each in boxes if len(each) > 4 and each[0] == word[:1])
    return bool(one_slip_from(word, alike, most=2))


def player_named(line: str, game: Game) -> int | None:
    """The seat of the one player whom the line names, whether or not the rest can be read."""
    return _name_among(_words(line, game), game)[0]


def _name_among(words: Words, game: Game) -> tuple[int | None, range]:
    """The first player whom the words name, and the places of that name's words."""
    for at, tokens in enumerate(lex(words, game)):
        for token in tokens:
            length = token.length
            is_whole = token.rank == Rank.WHOLE_NAME
            opens_the_line = at == 0 and len(words) > length and token.is_firm and not token.doubt
            if token.kind == "who" and (is_whole or opens_the_line):
                return token.value, range(at, at + length)
    return None, range(0)


class _Typed(NamedTuple):
    """A line in the parts that a retyping is compared by."""

    seat: int | None
    digits: str
    words: list[str]
    """Those that are neither the name nor figures."""
    has_star: bool


def _parts(line: str, game: Game) -> _Typed:
    words = _words(line, game)
    seat, name = _name_among(words, game)
    rest = [plain(word) for word in no_breaks([*words[: name.start], *words[name.stop :]])]
    figures = "".join(word for word in rest if is_dice_text(word))
    digits = "".join(char for char in figures if has_faces(char))
    has_star = any(word in _STARS for word in words)
    return _Typed(
        seat,
        digits,
        [word for word in rest if not is_dice_text(word) and word not in _STARS],
        has_star,
    )


def is_retyped(open_line: str, typed: str, game: Game) -> bool:
    """Whether it is the same line with one die or a few letters changed, or dice or a box added.

    The next player's line, or the next line of the same turn, must not pass for one.
    """
    old, new = _parts(open_line, game), _parts(typed, game)
    if len(old.digits) >= 5 and old.digits == new.digits:
        return True
    up = None if status(game) == "finished" else who_is_up(game)
    seats = {up if seat is None else seat for seat in (old.seat, new.seat)}
    if len(seats) > 1:
        return False
    if old.digits == new.digits and old.has_star == new.has_star:
        was, now = " ".join(old.words), " ".join(new.words)
        is_long = min(len(was), len(now)) >= 4 and was[0] == now[0]
        if was and now and one_slip_from(was, [now], most=2 if is_long else 1):
            return True
    added = " ".join(word for word in new.words if word not in old.words)
    adds_a_box = bool(added) and bool(boxes_named(added, game.rules.card)[0] or added == "points")
    if not set(old.words) <= set(new.words) or (added and not adds_a_box):
        return False
    if old.digits == new.digits or not old.digits:
        return bool(added or new.digits or new.has_star) and old.has_star <= new.has_star
    if slips_between(old.digits, new.digits) == 1 and new.digits:
        return not added or len(old.digits) >= 4
    return len(seats - {None}) == 1 and _completes_the_dice(old, new, game, seats.pop())


def _completes_the_dice(old: _Typed, new: _Typed, game: Game, seat: int | None) -> bool:
    """Whether five dice are the same few with the kept ones added, or with the rest typed."""
    if seat is None or len(new.digits) != 5 or not 1 < len(old.digits) < 5:
        return False
    if new.digits.startswith(old.digits) and not old.words:
        return True
    last = game.players[seat].last_throw
    kept = Counter(new.digits) - Counter(old.digits)
    is_kept = last is not None and kept <= Counter(map(str, last.dice))
    return is_kept and kept.total() + len(old.digits) == 5


def adds_to(open_line: str, typed: str) -> bool:
    """Whether the line is longer by a word or by several dice, and so is no mere second try."""
    return len(typed.split()) > len(open_line.split()) or len(typed) > len(open_line) + 2
