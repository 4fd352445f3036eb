"""What can be told of a refused line: whether it was meant as an entry, whose, and its retyping."""

import re
from collections import Counter
from typing import NamedTuple

from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.notation.boxes import boxes_named
from scorekeeper.notation.dice import has_faces, is_dice_text
from scorekeeper.notation.lexer import lex
from scorekeeper.notation.lines import words_of
from scorekeeper.notation.names import seats_fitting
from scorekeeper.notation.respelling import unknown_words, with_words_apart
from scorekeeper.notation.tokens import Rank
from scorekeeper.notation.words import FILLERS, LONGEST_LINE, NUMBERS, SYNONYMS, VERBS, Words, plain
from scorekeeper.phrases import one_slip_from

_EXCLAMATIONS = ("no", "um", "er", "hm", "hi", "ha", "go", "wow", "how", "lol", "fine", "?", "!")
"""Each is short, or close to a box's word, but is seldom a slip."""
_STARS = ("*", "＊")
_TALK = re.compile(
    """(?x) why | what | who | when | where | huh | hm+ | um+ | er+m | oo+h | a+r?gh+ | ugh | oof
    | (ha)+ | yes | yea?h? | yep | yay | nope | nah | hey | hello | bye | thanks | ta | cheers
    | nice | good | great | cool | lucky | unlucky | close | amazing | awesome | brilliant | bravo
    | congrats | hooray | woo(hoo)? | omg | damn | darn | ouch | phew | bother | really | well
    | right | sure | ready | next | hurry | pardon | whatever | blah | test"""
)
"""Words that are only talk, even when they stand alone where a box is due."""
_NO_FACES = {"zero": "0", "seven": "7", "eight": "8", "nine": "9"}
_VERB_KINDS = ("verb", "keep", "thrown")
_BOX_KINDS = ("box", "straight", "count")
_OF_AN_ENTRY = ("face", "called", "bonus", *_BOX_KINDS, *_VERB_KINDS)


def holds_an_entry(line: str, game: Game, is_behind: bool = False) -> bool:
    """Whether the line has dice, points, a box or a verb, or a mangled one, unlike chatter.

    `is_behind` says that the game has yet to take in earlier lines, of which one may be a throw.
    """
    words = _words(line, game)
    seat, name = _name_among(words, game)
    if len(words) == 1 and line.endswith("?") and player_named(line[:-1], game) is not None:
        return False
    if words[1:] and all(plain(word) in (*_EXCLAMATIONS, "oh", "wait", ",") for word in words):
        return False
    others = [at for at in range(len(words)) if at not in name]
    if not others:  # a name alone may have lost the one die that is owed, or the next line
        if seat is None or status(game) != "playing":
            return seat is not None and status(game) == "tiebreak"
        return is_behind or seat != who_is_up(game) or len(game.players[seat].kept or ()) == 4
    if any(has_faces(words[at]) or words[at] in _STARS for at in others):
        return True
    if len(others) == 1 and _is_a_stray_key(words[others[0]].casefold()):
        return True
    lattice = lex(words, game, in_any_language=True)
    meanings = [[it for it in lattice[at] if it.kind in _OF_AN_ENTRY] for at in others]
    tokens = [token for each in meanings for token in each if token.value != "sorry"]
    unknown = {plain(words[at]) for at in unknown_words(lattice)} - {*FILLERS, *_EXCLAMATIONS, ""}
    if not unknown:
        return bool(tokens) and not all(plain(words[at]) in _EXCLAMATIONS for at in others)
    is_one_word = sum(bool(plain(words[at])) for at in others) == 1
    is_alone = is_one_word and not line.endswith("?") and not _TALK.fullmatch(min(unknown))
    if is_alone and (is_behind or _owes_a_box(seat, game)):
        return True  # however badly it is mangled, the next player's dice must not take its place
    if any(_is_mangled(word, game) or (len(word) <= 2 and tokens) for word in unknown):
        return True
    # Beside an unknown word it takes more, since "nice one" and "well done" are only talk.
    whole = [token for token in tokens if token.rank == Rank.WORD]
    opens_with_a_verb = any(it.kind in _VERB_KINDS and it in tokens for it in meanings[0])
    has_a_box = any(it.kind in (*_BOX_KINDS, "keep") and it.text != "one" for it in whole)
    return opens_with_a_verb or has_a_box or sum(token.kind == "face" for token in whole) > 1


def _owes_a_box(seat: int | None, game: Game) -> bool:
    if status(game) != "playing":
        return False
    return game.players[who_is_up(game) if seat is None else seat].mid_turn


def _words(line: str, game: Game) -> Words:
    return with_words_apart(words_of(line[:LONGEST_LINE], game)[0], game)


def _is_a_stray_key(word: str) -> bool:
    """Whether a word on its own may be a mistyped die, short form or number, as "for" may."""
    if word in FILLERS and len(word) > 1:
        return bool(one_slip_from(word, ["ss", "low", *NUMBERS]))
    return len(word) <= 2 and word not in _EXCLAMATIONS


def _is_mangled(word: str, game: Game) -> bool:
    """Whether the word is a slip or two from a box, one from a verb or name, or lacks a space."""
    spellings = [it.casefold() for box in game.rules.card for it in (box.name, *box.short_forms)]
    spellings += [box.key.replace("_", " ") for box in game.rules.card]
    boxes = {part for it in (*spellings, "yatzy") for part in (it, *it.split())} - {"of", "a"}
    players = [name.casefold() for name in game.names]
    if word in boxes or one_slip_from(word, [*boxes, *players, *VERBS, *SYNONYMS]):
        return True
    known = {each for each in (*boxes, *VERBS, *SYNONYMS, *NUMBERS, "double") if len(each) > 2}
    if any(word.startswith(it) or (len(it) > 3 and word.endswith(it)) for it in known):
        return True
    alike = [each for each in boxes if len(each) > 4 and each[0] == word[0]]
    return bool(one_slip_from(word, alike, most=2))


def has_a_typo(line: str, game: Game) -> bool:
    return bool(unknown_words(lex(_words(line, game), game, in_any_language=True)))


def player_named(line: str, game: Game) -> int | None:
    """The seat of the one player whom the line names, whether or not the rest can be read."""
    return _name_among(_words(line, game), game)[0]


def _name_among(words: Words, game: Game) -> tuple[int | None, range]:
    """The first player whom the words name, and the places of that name's words."""
    for at, tokens in enumerate(lex(words, game)):
        for token in tokens:
            opens_the_line = at == 0 and len(words) > token.length and not token.doubt
            is_named = token.rank == Rank.WHOLE_NAME or (opens_the_line and token.is_firm)
            if token.kind == "who" and is_named:
                return token.value, range(at, at + token.length)
    return None, range(0)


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
    words = _words(line, game)
    (seat, name), lattice = _name_among(words, game), lex(words, game)
    seated = [each.casefold() for each in game.names]
    if seat is None and words[1:] and has_a_typo(line, game):
        seat = next(map(seated.index, one_slip_from(plain(words[0]), seated)), None)
    digits, spoken, others, at = "", [], [], 0
    while at < len(words):
        word = plain(words[at])
        said = next((it for it in lattice[at] if it.kind in ("count", "face")), None)
        if at in name or word in _STARS:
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
    has_star = any(word in _STARS for word in words)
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
