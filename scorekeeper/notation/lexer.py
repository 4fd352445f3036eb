"""The lexer: every meaning that each word of a line can have, whatever shape the line has."""

import re
from functools import lru_cache

from scorekeeper.engine.game import Game
from scorekeeper.languages import chosen
from scorekeeper.notation.box_words import box_tokens
from scorekeeper.notation.dice import has_faces, is_dice_text
from scorekeeper.notation.name_words import add_players, player_tokens
from scorekeeper.notation.spoken_dice import with_spoken_dice
from scorekeeper.notation.tokens import Lattice, Rank, Token
from scorekeeper.notation.words import (
    CORRECTIONS,
    FILLERS,
    KEYWORDS,
    SYNONYMS,
    VERBS,
    Words,
    no_breaks,
    opening_verb,
)

_PHRASES = {phrase for phrase in (*SYNONYMS, *KEYWORDS, *CORRECTIONS) if " " in phrase}
_OPENS_A_PHRASE = {phrase.split()[0] for phrase in _PHRASES}
_LEAD_UP_TO_A_WORD = ("link", "article", "pointer", "more")
_MAY_HAVE_A_BONUS = re.compile(r"bonus|joker|plus|(?<!\S)[+＋]")
# After a plus, only a number that cannot be dice is a bonus.
_BONUS = re.compile(
    r"""(?x)
    (?:[+＋]\ ?|plus\ )(?P<plus>\d*[0789]\d*)(?:\ bonus)?(?!\S)
    | (?:[+＋]\ ?|plus\ )?(?P<no>no\ |without\ )?
      (?:(?P<before>\d{3,4})\ )?(?:(?:yacht|yahtzee|yatzy)\ )?
      (?:bonus|joker)(?:\ (?:of\ )?(?P<after>\d{3,4}))?(?!\S)
    """
)


def lex(words: Words, game: Game, has_verb: bool = False, in_any_language: bool = False) -> Lattice:
    """The meanings of the words. `has_verb` says that the first is a verb, and so no player."""
    text = [word.casefold().replace("’", "'").rstrip(".") for word in words]
    players = player_tokens(words, text, game, has_verb)
    opens_with_a_name = bool(words and players[0]) and players[0][0].rank == Rank.WHOLE_NAME
    start = players[0][0].length if opens_with_a_name else 0  # those words can be nothing else
    has_bonus = _MAY_HAVE_A_BONUS.search(" ".join(text)) is not None
    in_any_language = in_any_language or chosen() is not None
    lattice: Lattice = [[] for _ in words]
    for at in reversed(range(start, len(words))):  # a number's meaning depends on what follows it
        rest = text[at:]
        if has_bonus and (bonus := _BONUS.match(" ".join(rest[:8]))):
            number = bonus["plus"] or bonus["before"] or bonus["after"]
            kind, length = "no_bonus" if bonus["no"] else "bonus", len(bonus[0].split())
            lattice[at] = [Token(kind, int(number) if number else None, length)]
        elif len(rest[0]) > 1 and rest[0].isdecimal():
            lattice[at] = [Token("figures", rest[0])]
        else:
            before = text[_end_of_a_name(players, at) : at]
            tokens = box_tokens(before, rest, game.rules.card, in_any_language)
            may_be_a_die = rest[0].isdecimal() and has_faces("".join(before[-2:]))  # "3 4 1 pair"
            is_a_phrase = tokens and tokens[0].length > 1 and tokens[0].rank == Rank.WORD
            if may_be_a_die or not is_a_phrase:
                tokens = [*_everyday_tokens(rest, at == 0), *tokens]
                tokens = with_spoken_dice(tokens, before, rest, lattice[at + 1 : at + 5])
            lattice[at] = tokens
    add_players(lattice, players, words, game)
    _add_free_text(lattice, words, start)
    return lattice


def _end_of_a_name(players: Lattice, at: int) -> int:
    """Where the last name of several words ends before that place. Player 1 ends in no die."""
    for place in range(at - 2, -1, -1):
        if players[place] and 1 < players[place][0].length <= at - place:
            return place + players[place][0].length
    return 0


def _everyday_tokens(text: Words, is_first: bool) -> list[Token]:
    """The meanings that need no game: figures, verbs and the grammar's other words."""
    word = text[0]
    if not text[1:] and (word in ("for", "to") or FILLERS.get(word) in _LEAD_UP_TO_A_WORD):
        return []
    tokens = list(_meanings(word, is_first))
    if word in _OPENS_A_PHRASE:
        for phrase in {" ".join(text[:2]), " ".join(text[:3])} & _PHRASES:
            tokens += _meanings(phrase, is_first)
    return tokens


@lru_cache(maxsize=4096)
def _meanings(phrase: str, is_first: bool) -> tuple[Token, ...]:
    if is_dice_text(phrase):
        is_figures = has_faces(phrase) or phrase in ("+", "＋")
        return (Token("figures", phrase) if is_figures else Token("and"),)
    length, verb, filler = phrase.count(" ") + 1, SYNONYMS.get(phrase, phrase), FILLERS.get(phrase)
    tokens = [Token(kind, phrase, length) for kind in (filler, KEYWORDS.get(phrase)) if kind]
    if verb == "throw":
        tokens += [Token("thrown", phrase), Token("throw", phrase, rank=Rank.PHRASE)]
    if verb in ("keep", "call"):
        tokens.append(Token(verb))
    # "Bob back" may as well mean that he has come back.
    if verb in VERBS and verb not in ("throw", "keep") and (is_first or phrase != "back"):
        tokens.append(Token("verb", verb, length, text=phrase))
    if phrase in ("zero", "scratch"):
        tokens.append(Token("figures", "0", rank=Rank.PART))
    if filler in ("made", "pointer"):
        tokens.append(Token("got" if filler == "made" else "the", phrase, rank=Rank.PHRASE))
    if phrase in CORRECTIONS and is_first:
        tokens.append(Token("verb", "sorry", length, Rank.WORD if verb == "undo" else Rank.PHRASE))
    return tuple(tokens)


def _add_free_text(lattice: Lattice, words: Words, start: int) -> None:
    """Add one token for the user's own words: a new name, or what follows "sorry"."""
    verbs = [(at, it) for at, tokens in enumerate(lattice) for it in tokens if it.kind == "verb"]
    for at, verb in verbs[:2]:
        if verb.value in ("join", "rename", "sorry"):
            for place in range(at + verb.length, len(words)):
                if no_breaks(words[place:]):
                    lattice[place].append(Token("text", words[place:], len(words) - place))
        is_last = verb.value == "join" and at + verb.length == len(words)
        if is_last and at and (start == at or not (start or opening_verb(words)[0])):
            lattice[0].append(Token("text", words[:at], at))  # as in "Cy joins"
