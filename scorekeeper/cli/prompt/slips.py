"""What can be told of a line that cannot be read: whether it was meant as an entry, and whose."""

import re

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.lexer import lex
from scorekeeper.notation.lines import words_of
from scorekeeper.notation.respelling import unknown_words, with_words_apart
from scorekeeper.notation.tokens import Rank
from scorekeeper.notation.words import FILLERS, LONGEST_LINE, NUMBERS, SYNONYMS, VERBS, Words, plain
from scorekeeper.phrases import one_slip_from

_EXCLAMATIONS = ("no", "um", "er", "hm", "hi", "ha", "go", "wow", "how", "lol", "fine", "?", "!")
"""Each is short, or close to a box's word, but is seldom a slip."""
_IN_A_CRY = ("oh", "wait", "hold", "hang", "on", ",")
STARS = ("*", "＊")
_TALK = re.compile(
    """(?x) why | what | who | when | where | huh | hm+ | um+ | er+m | oo+h | a+r?gh+ | ugh | oof
    | (ha)+ | yes | yea?h? | yep | yay | nope | nah | hey | hello | bye | thanks | ta | cheers
    | nice | good | great | cool | lucky | unlucky | close | amazing | awesome | brilliant | bravo
    | congrats | hooray | woo(hoo)? | omg | damn | darn | ouch | phew | bother | really | well
    | right | sure | ready | next | hurry | pardon | whatever | blah | test"""
)
"""Words that are only talk, even when they stand alone where a box is due."""
_VERB_KINDS = ("verb", "keep", "thrown")
_BOX_KINDS = ("box", "straight", "count")
_OF_AN_ENTRY = ("face", "called", "bonus", *_BOX_KINDS, *_VERB_KINDS)


def holds_an_entry(line: str, game: Game, is_behind: bool = False) -> bool:
    """Whether the line has dice, points, a box or a verb, or a mangled one, unlike chatter.

    `is_behind` says that the game has yet to take in earlier lines, of which one may be a throw.
    """
    words = words_typed(line, game)
    seat, name = name_among(words, game)
    if len(words) == 1 and line.endswith("?") and player_named(line[:-1], game) is not None:
        return False
    if words[1:] and all(plain(word) in (*_EXCLAMATIONS, *_IN_A_CRY) for word in words):
        return False
    others = [at for at in range(len(words)) if at not in name]
    if not others:  # a name alone may have lost the one die that is owed, or the next line
        if seat is None or status(game) != "playing":
            return seat is not None and status(game) == "tiebreak"
        return is_behind or seat != who_is_up(game) or len(game.players[seat].kept or ()) == 4
    if any(has_faces(words[at]) or words[at] in STARS for at in others):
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


def words_typed(line: str, game: Game) -> Words:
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
    return bool(unknown_words(lex(words_typed(line, game), game, in_any_language=True)))


def player_named(line: str, game: Game) -> int | None:
    """The seat of the one player whom the line names, whether or not the rest can be read."""
    return name_among(words_typed(line, game), game)[0]


def name_among(words: Words, game: Game) -> tuple[int | None, range]:
    """The first player whom the words name, and the places of that name's words."""
    for at, tokens in enumerate(lex(words, game)):
        for token in tokens:
            opens_the_line = at == 0 and len(words) > token.length and not token.doubt
            is_named = token.rank == Rank.WHOLE_NAME or (opens_the_line and token.is_firm)
            if token.kind == "who" and is_named:
                return token.value, range(at, at + token.length)
    return None, range(0)
