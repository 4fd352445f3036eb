"""Reading the entries that are no part of a turn: the tie-break, time, seats, undo and redo."""

from collections import Counter
from itertools import dropwhile

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Travel
from scorekeeper.engine.order import who_is_up
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.notation import names
from scorekeeper.notation.dice import is_dice_text, read_die
from scorekeeper.notation.figures import read_next_throw
from scorekeeper.notation.spoken_dice import NUMBERS, tokens_of
from scorekeeper.notation.turn_parts import Unnamed
from scorekeeper.notation.words import (
    BREAKS,
    EDGE,
    Words,
    is_filler,
    no_breaks,
    plain,
    skip_breaks,
    text_of,
)
from scorekeeper.phrases import quoted

MOST_TIE_BREAK_THROWS = 100

_TO_WORDS = ("to", "as", "into", "->", "=>", "→", "=")


def read_undo(words: Words, game: Game) -> Travel | events.TakenBack:
    text = text_of(no_breaks(words))
    if is_dice_text(text) and not names.whole_name(words, game.names):
        return Travel("undo", _read_steps(words))
    return events.TakenBack(names.read_player(words, game.names))


def read_redo(words: Words, game: Game) -> Travel:
    return Travel("redo", _read_steps(words))


def _read_steps(words: Words) -> int:
    text = text_of(no_breaks(words)) or "1"
    if not text.isdecimal() or int(text) == 0:
        raise MalformedError(
            f"undo and redo take a number of steps such as 3, not {quoted(text)}; "
            "undo also takes a player."
        )
    return int(text)


def ends_in_one_die(words: Words) -> bool:
    """Whether the last word is a lone die, as in a tie-break, and not the last of several."""
    faces = [_as_a_digit(token.word) for token in tokens_of(words)[-3:]]
    if not faces or len(faces[-1]) != 1 or not is_dice_text(faces[-1]):
        return False
    return len(faces) < 3 or not all(map(is_dice_text, faces))


def _as_a_digit(word: str) -> str:
    return str(NUMBERS.get(plain(word)) or plain(word))


def read_tie_break(words: Words, game: Game) -> events.TieBreak | Unnamed:
    alone = [_as_a_digit(token.word) for token in tokens_of(words)]
    if len(alone) == 1 and is_dice_text(alone[0]) and not _opens_with_a_player(words, game):
        return Unnamed(tie_break_within_limit([(who_is_up(game), read_die(alone[0]))], game))
    if words and plain(words[-1]) == "again":
        words = words[:-1]
    dice: list[tuple[int, int]] = []
    while not dice or skip_breaks(words):
        while no_breaks(words)[1:] and not _opens_with_a_player(words, game):
            first, *after = skip_breaks(words)
            if not is_filler(first):
                break
            words = after
        seat, rest = names.find_player(words, game.names)
        rest = list(dropwhile(lambda word: word in BREAKS or is_filler(word), rest))
        if not rest:
            raise MalformedError(f"Give {game.players[seat].name}'s die too, after the name.")
        dice.append((seat, read_die(_as_a_digit(rest[0]))))
        words = rest[1:]
    return tie_break_within_limit(dice, game)


def _opens_with_a_player(words: Words, game: Game) -> bool:
    return bool(names.whole_name(words, game.names) or names.name_prefixes(words, game.names))


def tie_break_within_limit(dice: list[tuple[int, int]], game: Game) -> events.TieBreak:
    """The entry for these dice, unless it passes the limit. An older save's may be longer."""
    for seat, count in Counter(seat for seat, _ in dice).items():
        player = game.players[seat]
        if len(player.tie_break_dice) + count > MOST_TIE_BREAK_THROWS:
            raise IllegalError(
                f"A tie-break holds at most {MOST_TIE_BREAK_THROWS} throws a player, and this "
                f"would take {player.name} past that; undo the last tied throws and throw again."
            )
    return events.TieBreak(tuple(dice))


def read_time_up(words: Words, game: Game) -> events.TimeUp | events.Placed:
    if not no_breaks(words):
        return events.TimeUp()
    first, *others = skip_breaks(words)
    if plain(first) == "except" and not _is_a_player_with_dice(words, game):
        return events.TimeUp(_read_players(others, game))
    seat, rest = names.find_player(words, game.names)
    dice = text_of(no_breaks(rest))
    if not dice:
        raise MalformedError(
            "timeup stands alone for the whole round; for one player, add the dice as they lie."
        )
    return events.Placed(seat, read_next_throw(dice, seat, game))


def _is_a_player_with_dice(words: Words, game: Game) -> bool:
    player = names.whole_name(words, game.names)
    return player is not None and is_dice_text(text_of(no_breaks(player.rest)).replace("+", ""))


def read_join(words: Words, game: Game) -> events.Joined:
    return events.Joined(names.read_typed_name(text_of(skip_breaks(words))))


def read_leave(words: Words, game: Game) -> events.Left:
    return events.Left(names.read_player(words, game.names))


def read_rename(words: Words, game: Game) -> events.Renamed:
    seat, rest = names.find_player(words, game.names)
    if not no_breaks(rest) or list(rest) == ["to"]:
        raise MalformedError(f"Give the new name too, after {game.players[seat].name}.")
    return events.Renamed(seat, names.read_typed_name(text_of(skip_breaks(_without_to(rest)))))


def _without_to(words: Words) -> Words:
    """The words without an opening "to", unless a comma or quotes make it part of the name."""
    first, *others = skip_breaks(words)
    breaks = words[: len(words) - len(others) - 1]
    if first.casefold() not in _TO_WORDS or not no_breaks(others):
        return words
    is_after_comma = any(each != EDGE for each in breaks)
    is_quoted = others[0] != EDGE and others[-1] == EDGE
    return words if is_after_comma or is_quoted else others


def read_reseat(words: Words, game: Game) -> events.Reseated:
    return events.Reseated(_read_players(words, game))


def _read_players(words: Words, game: Game) -> tuple[int, ...]:
    seats: list[int] = []
    while not seats or skip_breaks(words):
        seat, words = names.find_player(words, game.names)
        seats.append(seat)
        if len(seats) > len(game.players):
            break  # someone is named twice, and a longer list would say no more
    return tuple(seats)
