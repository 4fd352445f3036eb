"""Reading a call, a throw or a score, where the verb and the player may be left out."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import (
    EVERY_BOX,
    box_off_the_card,
    boxes_fitting,
    closest_box,
    is_whole_spelling,
    read_box,
)
from scorekeeper.notation.dice import read_throw
from scorekeeper.notation.meanings import Meaning, Unnamed
from scorekeeper.notation.parts import Parts, read_result, runs, split_parts, without_mark_words
from scorekeeper.notation.words import Words, no_breaks, text_of
from scorekeeper.phrases import closest, listed, quoted

_TurnVerb = Literal["call", "throw", "score"] | None
_TurnLine = events.Called | events.Threw | events.Scored


class _Candidate(NamedTuple):
    event: _TurnLine
    player: names.Match | None
    """None if the words name nobody, and so go to whoever is up."""

    @property
    def has_points(self) -> bool:
        return isinstance(self.event, events.Scored) and self.event.points is not None


def read_call(words: Words, game: Game) -> Meaning:
    return _read_turn("call", words, game)


def read_throw_line(words: Words, game: Game) -> Meaning:
    return _read_turn("throw", words, game)


def read_score(words: Words, game: Game) -> Meaning:
    return _read_turn("score", words, game)


def read_scratch(words: Words, game: Game) -> Meaning:
    return _read_turn("score", [*words, ",", "scratch"], game)


def read_bare_turn(words: Words, game: Game, verb_words: Iterable[str]) -> Meaning:
    """A line without a verb. If it cannot be read, it may hold a misspelling of one."""
    return _read_turn(None, words, game, verb_words)


def _read_turn(
    verb: _TurnVerb, words: Words, game: Game, verb_words: Iterable[str] = ()
) -> Meaning:
    """A whole name is always that player. The start of one competes with the other readings."""
    if whole := names.whole_name(words, game.names):
        return _event(verb, whole.seat, whole.rest, game)
    starts = names.name_prefixes(words, game.names)
    readings, failure_after_name = [], None
    for player in starts:
        try:
            readings.append(_Candidate(_event(verb, player.seat, player.rest, game), player))
        except YachtError as failure:
            failure_after_name = failure if no_breaks(player.rest) else None
    try:
        nameless = _Candidate(_event(verb, None, words, game), None)
    except YachtError as failure:
        if not readings:
            best = failure_after_name or _unknown_opening(words, game, verb_words) or failure
            raise best from None
    else:
        starts_a_name = any(start.seat in game.seated for start in starts)
        is_player = starts_a_name and not _opens_with_a_box(words, game)
        # "c 22" is Cy and a number, not 22 in Choice, and "s straight" may be one of Sam's.
        is_doubtful = nameless.has_points or isinstance(failure_after_name, AmbiguousError)
        if failure_after_name and is_player and is_doubtful:
            raise failure_after_name
        readings.append(nameless)
    return _choose(readings, words, game)


def _opens_with_a_box(words: Words, game: Game) -> bool:
    """Whether the words open with a box's whole name or short form. An initial never does."""
    first, *_ = no_breaks(words)
    texts = [first, *(run.text for run in runs(words)[:1])] if len(first) > 1 else []
    return any(is_whole_spelling(text, game.rules.card) for text in texts)


def _choose(readings: list[_Candidate], words: Words, game: Game) -> Meaning:
    """Dice come before points, and a seated player before a box that is only begun."""
    readings = [reading for reading in readings if not reading.has_points] or readings
    seated = [each for each in readings if each.player and each.player.seat in game.seated]
    if seated and not _opens_with_a_box(words, game):
        readings = seated
    distinct = {reading.event: reading.player for reading in readings}
    if len(distinct) > 1:
        raise _in_doubt(distinct, words, game)
    event, player = readings[0]
    return event if player else Unnamed(event)


def _event(verb: _TurnVerb, seat: int | None, words: Words, game: Game) -> _TurnLine:
    """Without a seat it is whoever is up, which is asked only once the words make sense."""
    parts = split_parts(words)
    _require_parts_of(verb, parts)
    if not parts.box:
        return _without_a_box(verb, seat, parts, game)
    box = read_box(parts.box, game.rules.card)
    throw, points = read_result(parts, box, game.rules)
    if verb == "call" or (verb is None and parts.called and not parts.figures):
        return events.Called(_seat(seat, game), box)
    return events.Scored(_seat(seat, game), throw, box, points, parts.called)


def _without_a_box(verb: _TurnVerb, seat: int | None, parts: Parts, game: Game) -> _TurnLine:
    if verb == "score" and parts.has_number:
        return _points_in_called_box(_seat(seat, game), parts, game)
    throw = read_throw(parts.figures) if parts.figures else None
    if throw and verb != "score":
        return events.Threw(_seat(seat, game), throw)
    return events.Scored(_seat(seat, game), throw)


def _seat(named: int | None, game: Game) -> int:
    return who_is_up(game) if named is None else named


def _require_parts_of(verb: _TurnVerb, parts: Parts) -> None:
    if verb == "call" and (parts.figures or not parts.box):
        raise MalformedError(
            "A call names one box and no dice, as in call sixes; a whole called turn is 66123 6s*."
        )
    if verb == "throw" and (parts.box or parts.called or not parts.figures):
        raise MalformedError(
            "A throw is dice alone, such as throw 44426; to fill a box, use score."
        )
    if parts.box or (verb == "score" and parts.has_number):
        return
    if verb is None and parts.has_number:
        raise MalformedError(
            f"A throw is five dice, and this has {len(parts.figures)}; "
            "points need their box, as in fours 12."
        )
    if parts.called:
        raise MalformedError("Name the box that was called, as in 6s* or 66123 6s*.")
    if verb is None and not parts.figures:
        raise MalformedError("That names a player only; add dice, a box or both: 44441 fours.")


def _points_in_called_box(seat: int, parts: Parts, game: Game) -> events.Scored:
    player = game.players[seat]
    if player.call is None:
        raise MalformedError(
            f"{player.name} made no call, so points need their box, as in fours 12 or yacht 0; "
            "a throw is five dice."
        )
    _, points = read_result(parts, player.call, game.rules)
    return events.Scored(seat, points=points)


def _in_doubt(
    readings: dict[_TurnLine, names.Match | None], words: Words, game: Game
) -> YachtError:
    matches = [match for match in readings.values() if match]
    if len(matches) == len(readings) and all(match.rest == matches[0].rest for match in matches):
        return names.ambiguous_player(matches, words, game.names)
    both = listed((f'"{_in_words(event, game)}"' for event in readings), "or")
    return AmbiguousError(f"{quoted(text_of(words))} could mean {both}; type the whole name.")


def _in_words(event: _TurnLine, game: Game) -> str:
    name = game.players[event.seat].name
    if isinstance(event, events.Called):
        return f"{name} calls {event.box.name}"
    if isinstance(event, events.Threw):
        return f"{name} throws {spaced(event.throw.dice)}"
    what = "the last throw" if event.points is None else str(event.points)
    if event.throw:
        what = spaced(event.throw.dice)
    return f"{name} scores {what} in {event.box.name if event.box else 'the called box'}"


def _unknown_opening(words: Words, game: Game, verb_words: Iterable[str]) -> YachtError | None:
    """The error for words that open with neither dice, a player nor a box, if these do."""
    card = game.rules.card
    found = runs(without_mark_words(words))
    if not found or found[0].is_figures or boxes_fitting(found[0].text, card):
        return None
    typed = found[0].text
    if len(found) <= 2 and box_off_the_card(typed, card):
        return None
    first, _, others = typed.partition(" ")
    if len(found) > 2:
        return names.unknown_player(typed, game.names)
    if boxes_fitting(others, EVERY_BOX) and not boxes_fitting(first, card):
        typed = first
    box = closest_box(typed, card)
    guesses = [
        closest(typed, game.names),
        box.name if box else None,
        closest(first, (word for word in verb_words if word != first.casefold())),
    ]
    if any(guesses):
        advice = f"did you mean {listed(filter(None, guesses), 'or')}?"
    else:
        advice = f"start with {names.some_names(game.names)}, or with dice, as in 44441 fours."
    return MalformedError(f"{quoted(typed)} is neither a player nor a box; {advice}")
