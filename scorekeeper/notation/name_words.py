"""The lexer's part for players: a whole name, the start of one, or any one word of it."""

from scorekeeper.engine.game import Game, would_pay
from scorekeeper.languages import chosen
from scorekeeper.notation import names
from scorekeeper.notation.boxes import boxes_spelt, is_whole_spelling
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.tokens import Lattice, Rank, Token
from scorekeeper.notation.words import (
    ALREADY_THROWN,
    FILLERS,
    KEYWORDS,
    NUMBERS,
    SYNONYMS,
    VERBS,
    Words,
    opening_verb,
)
from scorekeeper.phrases import one_slip_from
from scorekeeper.reasons import Reason

_MOST_RIVALS = 8
_EVERYDAY = {*FILLERS, *SYNONYMS, *NUMBERS, *KEYWORDS}


def player_tokens(words: Words, text: Words, game: Game, has_verb: bool) -> Lattice:
    """For each word, the players whom it may begin to name. `text` has them in small letters."""
    seated = tuple(game.names)
    return [
        _players_at(words[at:], text[at], text[at - 1] if at else None, game)
        if names.may_open_a_name(word, seated) and (at or not has_verb)
        else []
        for at, word in enumerate(words)
    ]


def _players_at(words: Words, word: str, before: str | None, game: Game) -> list[Token]:
    tokens = []
    if whole := names.whole_name(words, game.names):
        # After --to a box comes first, as in an export of a game with a player called Chance.
        rank = Rank.PART if before == "--to" else Rank.WHOLE_NAME
        length = len(words) - len(whole.rest)
        tokens.append(Token("who", whole.seat, length, rank, words[0], is_firm=True))
    lead = None if before in (None, "to", "and") else FILLERS.get(before or "")
    if (before is None and (whole or word in VERBS)) or lead not in (None, "filler"):
        return tokens
    if lead and word in _EVERYDAY:
        return tokens
    parts = names.name_prefixes(words, game.names)
    for seat, rest in parts[-_MOST_RIVALS:]:
        length, has_left = len(words) - len(rest), game.players[seat].left
        rivals = [game.players[it.seat] for it in parts if len(it.rest) == len(rest)]
        fitting = [player.name for player in rivals if player.left == has_left]
        typed = " ".join(words[:length])
        doubt = Reason("line_several_players", text=typed, players=fitting) if fitting[1:] else None
        rank = Rank.PART if before in ("to", "--to") else Rank.WORD  # a box is as likely
        is_firm = word not in _EVERYDAY and not has_left
        if not whole or length > tokens[0].length:
            tokens.append(Token("who", seat, length, rank, typed, doubt, is_firm))
    return tokens


def add_players(lattice: Lattice, players: Lattice, words: Words, game: Game) -> None:
    """Put the players among the other meanings, of which an initial such as "a" loses some."""
    verb, after = opening_verb(words) if lattice and not players[0] else ("", words)
    first = len(words) - len(after) + (verb == "throw" and after[-1:] != words[-1:])
    if first + 1 < len(words) and words[first].casefold() in FILLERS:
        _settle_opening_filler(lattice, players, words, first, game)
    if first + 1 < len(words) and not players[first] and has_faces(words[first + 1]):
        players[first] = _slipped_names(words[first].casefold(), lattice[first], game)
    for at in (at for at, tokens in enumerate(players) if tokens):
        tokens = players[at]
        closing = [it for it in tokens if at + it.length == len(words) and len(words[at]) > 2]
        is_a_box = any(token.kind == "box" for token in lattice[at])
        if closing and at > 1 and words[at - 1].casefold() == "for" and not is_a_box:  # "for Bob"
            lattice[at - 1] += [it._replace(kind="for", length=it.length + 1) for it in closing]
        if tokens[0].rank == Rank.WHOLE_NAME:  # Will is never passed over as filler
            lattice[at] = [token for token in lattice[at] if token.kind not in FILLERS.values()]
        lattice[at] = [*(_beside_a_name(token, game) for token in lattice[at]), *tokens]


def _beside_a_name(token: Token, game: Game) -> Token:
    """A box's word from a score pad or another language gives way to the start of a name."""
    card, rest = game.rules.card, token.text.partition(" ")[2]
    is_english = token.text in NUMBERS or is_whole_spelling(token.text, card)
    may_give_way = token.length == 1 or boxes_spelt(rest, card) == [token.value]  # "f house"
    if token.kind in ("box", "faces") and may_give_way and not is_english:
        return token._replace(rank=Rank.PART)
    return token


def _settle_opening_filler(
    lattice: Lattice, players: Lattice, words: Words, at: int, game: Game
) -> None:
    """Decide whether an opening word such as "a", "I" or "so" is a name, filler or maybe either."""
    word, rest = words[at].casefold(), [each.casefold() for each in words[at + 1 :]]
    kinds, has_digits = {token.kind for token in lattice[at + 1]}, has_faces("".join(rest))
    has_another_a = rest.count("a") > rest.count("kind")
    is_a_list = has_another_a and rest[1:2] in ([","], ["and"])  # "a one, a six and three fours"
    if any(it.length > 1 and (is_a_list or it.text[:3] == "to ") for it in lattice[at]):
        players[at] = []  # and "to par" is Norwegian for Two Pairs, whoever Tor is
        return
    if word == "a":
        is_a_face = rest[0] in NUMBERS and kinds != {"count"}
        is_a_die = is_a_face or (has_another_a and "figures" in kinds)
        is_firm = not (is_a_die or rest[0] in ("pair", "zero") or words[0] in ALREADY_THROWN)
        is_a_name = is_firm and (has_digits or not _may_have_made(lattice[at + 1], rest, game))
    elif word == "i":
        goes_on = rest[0] in FILLERS or not kinds.isdisjoint({"thrown", "keep", "and"})
        is_firm = is_a_name = not (goes_on and (words[at] == "I" or not players[at]))
    else:
        is_short = len(word) == 2 and bool(players[at])
        is_firm = is_a_name = is_short and rest[0] not in FILLERS and "box" not in kinds
    if is_a_name and (players[at] or has_digits):
        lattice[at] = [token for token in lattice[at] if token.kind in ("box", "verb")]
    if is_firm:
        players[at] = [token._replace(is_firm=True) for token in players[at]]


def _slipped_names(word: str, meanings: list[Token], game: Game) -> list[Token]:
    """The doubtful players whom a word before dice is one key from: "and" for Ann, "as" for a."""
    is_short = len(word) == 2 and chosen() is None and (word in FILLERS or not meanings)
    if not is_short and FILLERS.get(word) in (None, "made"):
        return []
    typed = [name.casefold()[0] if is_short else name.casefold() for name in game.names]
    seats = [seat for seat in game.seated if one_slip_from(word, [typed[seat]])]
    doubt = Reason("line_unknown_word", text=word)
    return [Token("who", seat, text=word, doubt=doubt) for seat in seats]


def _may_have_made(following: list[Token], rest: Words, game: Game) -> bool:
    """Whether "a full house" or "a yacht!" may be what a player in mid-turn has just thrown."""
    kinds = {token.kind for token in following}
    if "faces" in kinds or len(" ".join(rest)) < len("yacht") or not game.touched:
        return False
    pays = would_pay(game.players[game.touched[-1]], game.rules)
    return any(it.kind == "box" and (pays.get(it.value) or "!" in rest) for it in following)
