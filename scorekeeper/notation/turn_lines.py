"""Reading a call, a throw or a score, where the verb and the player may be left out."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.boxes import Box, Card
from scorekeeper.engine.dice import Throw, spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import boxes_fitting, closest_box, read_box
from scorekeeper.notation.dice import is_dice_text, read_throw
from scorekeeper.notation.words import Words, no_breaks, text_of
from scorekeeper.phrases import closest, listed, quoted

_TurnVerb = Literal["call", "throw", "score"] | None
_KIND_WORDS = ("of", "oak", "ofakind")


class _Run(NamedTuple):
    """Words in a row that are all dice, or all something else."""

    is_dice: bool
    text: str


class _Parts(NamedTuple):
    throw: Throw | None
    box: Box | None


def read_call(words: Words, game: Game) -> events.TurnEvent:
    return _read_turn("call", words, game)


def read_throw_line(words: Words, game: Game) -> events.TurnEvent:
    return _read_turn("throw", words, game)


def read_score(words: Words, game: Game) -> events.TurnEvent:
    return _read_turn("score", words, game)


def read_bare_turn(words: Words, game: Game, verb_words: Iterable[str]) -> events.TurnEvent:
    """A line without a verb. If it cannot be read, it may hold a misspelling of one."""
    return _read_turn(None, words, game, verb_words)


def _read_turn(
    verb: _TurnVerb, words: Words, game: Game, verb_words: Iterable[str] = ()
) -> events.TurnEvent:
    """A whole name is always that player. The start of one competes with the other readings."""
    card = game.rules.card
    if whole := names.whole_name(words, game.names):
        return _event(verb, whole.seat, _read_parts(verb, whole.rest, card))
    readings: dict[events.TurnEvent, names.Match | None] = {}
    failure_after_name = None
    for player in names.name_prefixes(words, game.names):
        try:
            readings[_event(verb, player.seat, _read_parts(verb, player.rest, card))] = player
        except YachtError as failure:
            failure_after_name = failure if no_breaks(player.rest) else None
    try:
        parts = _read_parts(verb, words, card)
    except YachtError as failure:
        if not readings:
            best = failure_after_name or _unknown_opening(words, game, verb_words) or failure
            raise best from None
    else:
        readings[_event(verb, who_is_up(game), parts)] = None
    if len(readings) > 1:
        raise _in_doubt(readings, words, game)
    return next(iter(readings))


def _runs(words: Words) -> list[_Run]:
    words = no_breaks(words)
    runs = _merged(_Run(_is_dice(word, after), word) for word, after in pairwise([*words, ""]))
    # A dash on its own, as in "full - house" or "Ann - fours", is only punctuation.
    return _merged(run for run in runs if run.text.strip("-–— "))


def _is_dice(word: str, following: str) -> bool:
    """The 4 of "4 of a kind" is no die."""
    opens_a_kind = len(word) == 1 and following.casefold().split("-")[0] in _KIND_WORDS
    return is_dice_text(word) and not opens_a_kind


def _merged(runs: Iterable[_Run]) -> list[_Run]:
    return [
        _Run(is_dice, " ".join(run.text for run in alike))
        for is_dice, alike in groupby(runs, lambda run: run.is_dice)
    ]


def _read_parts(verb: _TurnVerb, words: Words, card: Card) -> _Parts:
    runs = _runs(words)
    if len(runs) > 2:
        raise MalformedError(
            f"{quoted(text_of(words))} is not one throw and one box; try 44441 fours."
        )
    dice = next((run.text for run in runs if run.is_dice), None)
    box = next((run.text for run in runs if not run.is_dice), None)
    if verb == "call" and (dice or not box):
        raise MalformedError("A call names one box and no dice, such as call sixes or call 6s.")
    if verb == "throw" and (box or not dice):
        raise MalformedError(
            "A throw is dice alone, such as throw 44426; to fill a box, use score."
        )
    if verb is None and not runs:
        raise MalformedError("That names a player only; add dice, a box or both: 44441 fours.")
    return _Parts(read_throw(dice) if dice else None, read_box(box, card) if box else None)


def _event(verb: _TurnVerb, seat: int, parts: _Parts) -> events.TurnEvent:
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


def _unknown_opening(words: Words, game: Game, verb_words: Iterable[str]) -> YachtError | None:
    """The error for words that open with neither dice, a player nor a box, if these do."""
    runs, card = _runs(words), game.rules.card
    if not runs or runs[0].is_dice or boxes_fitting(runs[0].text, card):
        return None
    typed = runs[0].text
    first, _, others = typed.partition(" ")
    if len(runs) > 2:
        return names.unknown_player(typed, game.names)
    if boxes_fitting(others, card) and not boxes_fitting(first, card):
        typed = first
    box = closest_box(typed, card)
    guesses = [
        closest(typed, game.names),
        box.name if box else None,
        closest(first, (word for word in verb_words if word != first.casefold()), cutoff=0.75),
    ]
    if any(guesses):
        advice = f"did you mean {listed(filter(None, guesses), 'or')}?"
    else:
        advice = f"start with {names.some_names(game.names)}, or with dice, as in 44441 fours."
    return MalformedError(f"{quoted(typed)} is neither a player nor a box; {advice}")
