"""Telling a refused line that is typed again from the line that comes after it."""

from collections import Counter
from typing import NamedTuple

from scorekeeper.cli.prompt.slips import STARS, has_a_typo, name_among, words_typed
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.notation.boxes import boxes_named
from scorekeeper.notation.dice import has_faces, is_dice_text
from scorekeeper.notation.lexer import lex
from scorekeeper.notation.names import seats_fitting
from scorekeeper.notation.words import FILLERS, NUMBERS, SYNONYMS, plain
from scorekeeper.phrases import one_slip_from

_NO_FACES = {"zero": "0", "seven": "7", "eight": "8", "nine": "9"}


class _Parts(NamedTuple):
    """A line in the parts that a retyping is compared by."""

    seat: int | None
    digits: str
    """Its dice or points. Dice that are said in words have no order, and are sorted."""
    words: list[str]
    """Those that are neither the name, dice nor filler."""
    has_star: bool
    has_plus: bool


def _parts(line: str, game: Game) -> _Parts:
    words = words_typed(line, game)
    (seat, name), lattice = name_among(words, game), lex(words, game)
    seated = [each.casefold() for each in game.names]
    if seat is None and words[1:] and has_a_typo(line, game):
        seat = next(map(seated.index, one_slip_from(plain(words[0]), seated)), None)
    digits, spoken, others, at = "", [], [], 0
    while at < len(words):
        word = plain(words[at])
        said = next((it for it in lattice[at] if it.kind in ("count", "face")), None)
        if at in name or word in STARS:
            pass
        elif said and len(words) > 4:
            is_a_count = said.kind == "count"
            spoken += str(said.value.face) * said.value.dice if is_a_count else said.value
            at += said.length - 1
        elif word in _NO_FACES and len(words) > 4:
            spoken += _NO_FACES[word]
        elif is_dice_text(word):
            digits += "".join(filter(has_faces, word))
        elif word not in FILLERS and SYNONYMS.get(word, word) != "throw":
            others.append(word)
        at += 1
    has_star = any(word in STARS for word in words)
    return _Parts(seat, digits + "".join(sorted(spoken)), others, has_star, "+" in line)


def may_be_a_throw(line: str, game: Game) -> bool:
    """Whether the line may be only dice: in figures or words, or mistyped or lost after a keep."""
    parts = _parts(line, game)
    owed = {HAND_SIZE - len(player.kept) for player in game.players if player.kept}
    are_dice = [it in NUMBERS or (has_faces(it) and len(it) in owed) for it in parts.words]
    return all(are_dice) or bool(1 in owed and seats_fitting(line.casefold(), tuple(game.names)))


def is_retyped(open_line: str, typed: str, game: Game) -> bool:
    """Whether it is the same line with one die or a few letters changed, or dice or a box added.

    The next player's line, or the next line of the same turn, must not pass for one.
    """
    old, new = _parts(open_line, game), _parts(typed, game)
    up = None if status(game) == "finished" else who_is_up(game)
    seat, *other_seats = {up if seat is None else seat for seat in (old.seat, new.seat)}
    if other_seats and old.seat is not None:
        return False  # two players may well have the same dice and box, as with a straight
    if _mends_one_word(open_line, typed, game, is_same_player=not other_seats):
        return True
    if other_seats:
        return False
    if len(old.digits) >= HAND_SIZE and old.digits == new.digits:
        return bool(new.words or not old.words) or new.seat is not None
    was, now = " ".join(old.words), " ".join(new.words)
    if was and now and (old.digits, old.has_star) == (new.digits, new.has_star):
        is_long = min(len(was), len(now)) >= 4 and was[0] == now[0]
        if one_slip_from(was, [now], most=2 if is_long else 1):
            return True
    added = " ".join(word for word in new.words if word not in old.words)
    adds_a_box = bool(boxes_named(added, game.rules.card)[0]) if added else False
    if not set(old.words) <= set(new.words) or (added and not adds_a_box):
        return False
    if old.digits == new.digits or not old.digits:
        has_a_part = bool(was or old.digits or (new.digits and typed.startswith(f"{open_line} ")))
        return has_a_part and old.has_star <= new.has_star
    if new.digits and _differ_by_one_die(old.digits, new.digits, is_spoken=not has_faces(typed)):
        return not added or len(old.digits) >= 4
    return seat is not None and _completes_the_dice(old, new, game, seat)


def has_its_dice(refused: str, line: str, game: Game) -> bool:
    """Whether the line is the refused one again. A few dice must stand in it in the same order."""
    old, new = ("".join(filter(has_faces, text)) for text in (refused, line))
    return is_retyped(refused, line, game) and (len(old) >= HAND_SIZE - 1 or old in new)


def _mends_one_word(open_line: str, typed: str, game: Game, is_same_player: bool) -> bool:
    """Whether only one key differs, or one unknown word of a long line.

    A short line may be the same as another player's but for the initial, and 4s may follow 4.
    """
    old, new = (line.casefold().replace(",", " ").split() for line in (open_line, typed))
    changed = [(was, now) for was, now in zip(old, new, strict=False) if was != now]
    if len(old) != len(new) or len(changed) != 1 or changed[0][0].isdecimal():
        return False
    (was, now), unchanged = changed[0], "".join(word for word in old if word in new)
    is_long = len(old) > 4 or sum(map(str.isdecimal, unchanged)) >= HAND_SIZE
    if is_long and has_a_typo(open_line, game):
        return True
    is_one_key = bool(one_slip_from(was, [now]))
    return is_one_key and (is_same_player or is_long)


def _differ_by_one_die(old: str, new: str, is_spoken: bool) -> bool:
    if is_spoken:
        lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
        return max(lost.total(), gained.total()) == 1
    return bool(one_slip_from(old, [new]))


def _completes_the_dice(old: _Parts, new: _Parts, game: Game, seat: int) -> bool:
    """Whether five dice are the same few with the kept ones added, or with the rest typed."""
    if len(new.digits) != HAND_SIZE or len(old.digits) >= HAND_SIZE:
        return False
    if len(old.digits) == 1:  # it may as well be 4s with a key lost, before the next player's throw
        return new.has_plus and new.digits.endswith(old.digits)
    if new.digits.startswith(old.digits) and not old.words:
        return True
    last, kept = game.players[seat].last_throw, Counter(new.digits) - Counter(old.digits)
    is_kept = last is not None and kept <= Counter(map(str, last.dice))
    return is_kept and kept.total() + len(old.digits) == HAND_SIZE


def adds_to(open_line: str, typed: str) -> bool:
    """Whether the line is longer by a word or by several dice, and so is no mere second try."""
    return len(typed.split()) > len(open_line.split()) or len(typed) > len(open_line) + 2
