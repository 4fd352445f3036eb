"""Reading a call, a throw or a score, where the verb and the player may be left out."""

from itertools import groupby
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.boxes import Box, Card
from scorekeeper.engine.dice import Throw, spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import boxes_fitting, closest_box, read_box
from scorekeeper.notation.dice import is_dice_text, read_throw
from scorekeeper.notation.words import COMMAND_WORDS, Words, no_breaks, text_of
from scorekeeper.phrases import closest, listed, quoted

_KIND_WORDS = ("of", "oak", "ofakind")


class _Parts(NamedTuple):
    throw: Throw | None
    box: Box | None


def read_turn(verb: str | None, words: Words, game: Game) -> events.TurnEvent:
    """A whole name is always that player. The start of one competes with the other readings."""
    if whole := names.whole_name(words, game.names):
        return _event(verb, whole.seat, _read_parts(verb, whole.rest, game.rules.card))
    prefixes = names.name_prefixes(words, game.names)
    readings: dict[events.TurnEvent, names.Match | None] = {}
    failures: list[YachtError] = []
    for match in [*prefixes, None]:
        try:
            parts = _read_parts(verb, match.rest if match else words, game.rules.card)
        except YachtError as failure:
            failures.append(failure)
        else:
            readings[_event(verb, match.seat if match else who_is_up(game), parts)] = match
    if len(readings) == 1:
        return next(iter(readings))
    if readings:
        raise _in_doubt(readings, words, game)
    if prefixes and no_breaks(prefixes[-1].rest):
        raise failures[-2]
    raise _unknown_opening(words, game) or failures[-1]


def _runs(words: Words) -> list[tuple[bool, str]]:
    """The words in runs of dice (True) and of other words (False)."""
    words = no_breaks(words)

    def is_dice(index: int) -> bool:
        following = words[index + 1].casefold() if index + 1 < len(words) else ""
        opens_a_kind = len(words[index]) == 1 and following.split("-")[0] in _KIND_WORDS
        return is_dice_text(words[index]) and not opens_a_kind

    runs = [
        (dice, " ".join(words[index] for index in run))
        for dice, run in groupby(range(len(words)), is_dice)
    ]
    # A dash on its own, as in "full - house" or "Ann - fours", is only punctuation.
    return _merged([(dice, text) for dice, text in runs if text.strip("-–— ")])


def _merged(runs: list[tuple[bool, str]]) -> list[tuple[bool, str]]:
    return [(dice, " ".join(t for _, t in run)) for dice, run in groupby(runs, lambda r: r[0])]


def _read_parts(verb: str | None, words: Words, card: Card) -> _Parts:
    runs = _runs(words)
    if len(runs) > 2:
        raise MalformedError(
            f"{quoted(text_of(words))} is not one throw and one box; try 44441 fours."
        )
    texts = dict(runs)
    if verb == "call" and list(texts) != [False]:
        raise MalformedError("A call names one box and no dice, such as call sixes or call 6s.")
    if verb == "throw" and list(texts) != [True]:
        raise MalformedError(
            "A throw is dice alone, such as throw 44426; to fill a box, use score."
        )
    if verb is None and not runs:
        raise MalformedError("That names a player only; add dice, a box or both: 44441 fours.")
    throw = read_throw(texts[True]) if True in texts else None
    return _Parts(throw, read_box(texts[False], card) if False in texts else None)


def _event(verb: str | None, seat: int, parts: _Parts) -> events.TurnEvent:
    if verb == "call" and parts.box:
        return events.Called(seat, parts.box)
    if verb != "score" and parts.throw and not parts.box:
        return events.Threw(seat, parts.throw)
    return events.Scored(seat, parts.throw, parts.box)


def _in_doubt(
    readings: dict[events.TurnEvent, names.Match | None], words: Words, game: Game
) -> YachtError:
    matches = [match for match in readings.values() if match]
    if len(matches) == len(readings) and all(match.rest == matches[0].rest for match in matches):
        return names.ambiguous_player(matches, words, game.names)
    both = listed((f'"{_in_words(event, game)}"' for event in readings), "or")
    return AmbiguousError(f"{quoted(text_of(words))} could mean {both}; type the whole name.")


def _in_words(event: events.TurnEvent, game: Game) -> str:
    name = game.players[event.seat].name
    if isinstance(event, events.Called):
        return f"{name} calls {event.box.name}"
    dice = spaced(event.throw.dice) if event.throw else "the last throw"
    if isinstance(event, events.Threw):
        return f"{name} throws {dice}"
    return f"{name} scores {dice} in {event.box.name if event.box else 'the called box'}"


def _unknown_opening(words: Words, game: Game) -> YachtError | None:
    """The error for words that open with neither dice, a player nor a box, if these do."""
    runs = _runs(words)
    if not runs or runs[0][0] or boxes_fitting(runs[0][1], game.rules.card):
        return None
    typed = runs[0][1]
    first, _, others = typed.partition(" ")
    if len(runs) > 2:
        return names.unknown_player(typed, game.names)
    if boxes_fitting(others, game.rules.card) and not boxes_fitting(first, game.rules.card):
        typed = first
    box = closest_box(typed, game.rules.card)
    guesses = [closest(typed, game.names), box and box.name, closest(first, COMMAND_WORDS, 0.75)]
    if any(guesses):
        advice = f"did you mean {listed(filter(None, guesses), 'or')}?"
    else:
        advice = f"start with {names.some_names(game.names)}, or with dice, as in 44441 fours."
    return MalformedError(f"{quoted(typed)} is neither a player nor a box; {advice}")
