"""Reading the shapes that are no part of a turn: tie-breaks, time, the end, seats and undo."""

from collections import Counter

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Travel
from scorekeeper.engine.offers import Reading, offers
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.standings import status
from scorekeeper.errors import illegal, malformed
from scorekeeper.notation import names
from scorekeeper.notation.dice import count_faces, read_die
from scorekeeper.notation.figures import figures_in, read_next_throw
from scorekeeper.notation.lexer import lex
from scorekeeper.notation.respelling import unknown_words
from scorekeeper.notation.tokens import Rank, Said
from scorekeeper.notation.words import CORRECTIONS, EDGE, Words, no_breaks, skip_breaks, text_of

MOST_TIE_BREAK_THROWS = 100

_OF_A_SCORE = ("figures", "face", "count", "box", "straight", "bonus", "points", "keep", "verb")
_TO_WORDS = ("to", "as", "into", "->", "=>", "→", "=")


def tie_break(said: Said) -> list[Reading]:
    """Tie-break dice. Without the verb, a lone die is one only once the tie-break has begun."""
    dice = said.values("figures", "face")
    if said.verb == "-" and (count_faces(dice[-1]) > 2 or status(said.game) != "tiebreak"):
        return []
    seats = said.values("who") or [said.seat]
    pairs = list(zip(seats, map(read_die, dice), strict=True))
    return [Reading(tie_break_within_limit(pairs, said.game))]


def tie_break_within_limit(dice: list[tuple[int, int]], game: Game) -> events.TieBreak:
    """The entry for these dice, unless it passes the limit. An older save's may be longer."""
    for seat, count in Counter(seat for seat, _ in dice).items():
        player = game.players[seat]
        if len(player.tie_break_dice) + count > MOST_TIE_BREAK_THROWS:
            raise illegal("line_tie_break_limit", most=MOST_TIE_BREAK_THROWS, player=player.name)
    return events.TieBreak(tuple(dice))


def time_up(said: Said) -> list[Reading]:
    return [Reading(events.TimeUp(tuple(said.values("who"))))]


def end(said: Said) -> list[Reading]:
    return [Reading(events.Ended())]


def play_on(said: Said) -> list[Reading]:
    return [Reading(events.PlayedOn())]


def place(said: Said) -> list[Reading]:
    throw = read_next_throw(figures_in(said)[0].text, said.seat, said.game)
    return [Reading(events.Placed(said.seat, throw))]


def take_back(said: Said) -> list[Reading]:
    return [Reading(events.TakenBack(said.seat))]


def travel(said: Said) -> list[Reading]:
    """An undo or a redo. "oops 2" is neither, since it may correct a die."""
    steps, verb = "".join(said.values("figures")), said.first("verb")
    if steps and verb and verb.text in CORRECTIONS:
        return []
    if steps and not (steps.isdecimal() and int(steps)):
        raise malformed("line_usage_undo")
    return [Reading(Travel("undo" if said.verb == "undo" else "redo", int(steps or 1)))]


def join(said: Said) -> list[Reading]:
    """A newcomer. After an everyday verb, as in "add 12 to sixes", points or a box are no name."""
    words, verb = skip_breaks(said.values("text")[0]), said.first("verb")
    entry = events.Joined(names.read_typed_name(text_of(words)))
    is_new = seat_of(said.game, entry.name) is None
    if is_new and verb and verb.text != "join" and _is_about_a_score(no_breaks(words), said.game):
        raise malformed("line_no_newcomer", text=entry.name).offering(offers([entry], said.game))
    return [Reading(entry)]


def _is_about_a_score(words: Words, game: Game) -> bool:
    """Whether the words open with figures, or have points or a box and no word of a new name."""
    lattice = [[it for it in each if it.rank <= Rank.WORD] for each in lex(words, game)]
    scores = [each for each in lattice if any(token.kind in _OF_A_SCORE for token in each)]
    opens_with_figures = words[0].lstrip("+").isdecimal()
    return opens_with_figures or len(scores) > 1 or bool(scores and not unknown_words(lattice))


def leave(said: Said) -> list[Reading]:
    return [Reading(events.Left(said.seat))]


def rename(said: Said) -> list[Reading]:
    words = said.values("text")[0]
    if list(words) == ["to"]:
        raise malformed("line_usage_rename")
    name = names.read_typed_name(text_of(skip_breaks(_without_to(words))))
    return [Reading(events.Renamed(said.seat, name))]


def _without_to(words: Words) -> Words:
    """The words without an opening "to", unless a comma or quotes make it part of the name."""
    first, *others = skip_breaks(words)
    breaks = words[: len(words) - len(others) - 1]
    if first.casefold() not in _TO_WORDS or not no_breaks(others):
        return words
    is_after_comma = any(each != EDGE for each in breaks)
    is_quoted = others[0] != EDGE and others[-1] == EDGE
    return words if is_after_comma or is_quoted else others


def reseat(said: Said) -> list[Reading]:
    return [Reading(events.Reseated(tuple(said.values("who"))))]
