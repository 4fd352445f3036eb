"""Finding whose call, throw, keep or score a line is, where the player may be left out."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal, outcome_of
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.remedies import Remedy
from scorekeeper.engine.standings import status
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import (
    EVERY_BOX,
    box_off_the_card,
    boxes_fitting,
    closest_box,
    is_whole_spelling,
)
from scorekeeper.notation.names import runs_into_a_name
from scorekeeper.notation.parts import runs, without_mark_words
from scorekeeper.notation.spoken_dice import LARGE_NUMBER, NUMBERS, single_faces, tokens_of
from scorekeeper.notation.table_lines import ends_in_one_die, read_tie_break
from scorekeeper.notation.turn_parts import Meaning, TurnLine, TurnVerb, Unnamed, read_part
from scorekeeper.notation.words import (
    BREAKS,
    FILLERS,
    SYNONYMS,
    Words,
    is_filler,
    no_breaks,
    plain,
    skip_breaks,
    text_of,
    verb_meant,
)
from scorekeeper.phrases import closest, listed, quoted

_JOINED = re.compile(r"([^\W\d]+)(\d.*)")


class UnknownWordError(MalformedError):
    """A line opens with a word that is no player, box or verb."""


class _Candidate(NamedTuple):
    event: TurnLine
    player: names.Match | None
    """None if the words name nobody, and so go to whoever is up."""

    @property
    def has_few_figures(self) -> bool:
        """Whether it rests on points, or on fewer than five dice."""
        if isinstance(self.event, events.Scored) and self.event.points is not None:
            return True
        throw = None if isinstance(self.event, events.Called) else self.event.throw
        return bool(throw and throw.kept)


def read_scratch(words: Words, game: Game) -> Meaning:
    """Read a zero. "scratch yacht" is the box, unless a player called Yacht has made a call."""
    player = names.whole_name(words, game.names)
    has_no_call = player is not None and game.players[player.seat].call is None
    if has_no_call and is_whole_spelling(text_of(no_breaks(words)), game.rules.card):
        return Unnamed(read_part("score", None, [*words, ",", "scratch"], game))
    return read_turn("score", [*words, ",", "scratch"], game)


def read_turn(verb: TurnVerb, words: Words, game: Game, verb_words: Iterable[str] = ()) -> Meaning:
    """Read a turn's line. A whole name is that player, and the start of one is one reading.

    A line with no verb that cannot be read may hold a misspelling of one of `verb_words`.
    """
    words = _from_its_player(_with_dice_apart(skip_breaks(words), game), game)
    if verb in (None, "throw") and status(game) == "tiebreak" and ends_in_one_die(words):
        return read_tie_break(words, game)
    if whole := names.whole_name(words, game.names):
        return read_part(verb, whole.seat, whole.rest, game)
    starts = names.name_prefixes(words, game.names)
    readings, failure_after_name = [], None
    for player in starts:
        try:
            readings.append(_Candidate(read_part(verb, player.seat, player.rest, game), player))
        except YachtError as failure:
            failure_after_name = failure if no_breaks(player.rest) else None
    if _opens_with_an_initial(verb, words, has_player=bool(starts)):
        if not readings:
            raise failure_after_name or names.unknown_player(words[0], game.names)
        other = _with_an_article(verb, words, game)
        if other and len(readings) == 1 and other.seat != readings[0].event.seat:
            raise two_meanings([readings[0].event, other], words, game)
        return _choose(readings, words, game)
    try:
        nameless = _Candidate(read_part(verb, None, words, game), None)
    except YachtError as failure:
        if failure.remedies and (_opens_with_an_everyday_word(words) or not starts):
            raise
        if not readings:
            best = failure_after_name or _unknown_opening(words, game, verb_words) or failure
            raise best from None
    else:
        starts_a_name = any(start.seat in game.seated for start in starts)
        is_player = starts_a_name and not _opens_with_another_word(words, game)
        # "c 22" is Cy and a number, not 22 in Choice, and "s straight" may be one of Sam's.
        is_doubtful = nameless.has_few_figures or isinstance(failure_after_name, AmbiguousError)
        if failure_after_name and is_player and is_doubtful:
            raise failure_after_name
        readings.append(nameless)
    return _choose(readings, words, game)


def _with_dice_apart(words: Words, game: Game) -> Words:
    """The words with a12345 as a 12345, unless it could be part of a name such as A1."""
    joined = _JOINED.fullmatch(words[0]) if words else None
    if joined is None or runs_into_a_name(words[0], game.names):
        return words
    return [joined[1], joined[2], *words[1:]]


def _from_its_player(words: Words, game: Game) -> Words:
    """The words with their player first, from "now Bob rolls" or "three fives for Bob"."""
    if names.whole_name(words, game.names):
        return words
    for at in range(1, len(words) - 1):
        ending = words[at + 1 :]
        if plain(words[at]) == "for" and _is_only_a_name(ending, game):
            return [*ending, ",", *words[:at]]
    rest = words
    while rest and plain(rest[0]) in FILLERS and not names.name_prefixes(rest[:1], game.names):
        rest = skip_breaks(rest[1:])
        if names.whole_name(rest, game.names):
            return rest
    return words


def _is_only_a_name(words: Words, game: Game) -> bool:
    text = text_of(no_breaks(words))
    is_a_name = any(not no_breaks(each.rest) for each in names.name_prefixes(words, game.names))
    return is_a_name and len(text) > 2 and not boxes_fitting(text, game.rules.card)


def _opens_with_an_initial(verb: TurnVerb, words: Words, has_player: bool) -> bool:
    """Whether an opening "a", "i" or "an" is meant as a name, though it is also a filler word."""
    if len(words) < 2 or plain(words[0]) not in FILLERS or len(words[0]) > 2:
        return False
    if boxes_fitting(words[0], EVERY_BOX) or _is_a_word_of_one_letter(words):
        return False
    if has_player:
        return len(words[0]) == 1 or not _opens_a_box_or_filler(words[1])
    has_digits = _has_digits(words)
    goes_on_in_words = is_filler(words[1]) or verb_meant(words[1]) == "keep"
    has_verb_and_no_dice = verb is not None and (plain(words[0]) == "i" or not has_digits)
    return len(words[0]) == 1 and has_digits and not (goes_on_in_words or has_verb_and_no_dice)


def _has_digits(words: Words) -> bool:
    return any(char.isdecimal() for word in words for char in word)


def _with_an_article(verb: TurnVerb, words: Words, game: Game) -> events.Scored | None:
    """The score, if "a full house" or "a yacht!" could be what whoever is up has just made."""
    if plain(words[0]) != "a" or _has_digits(words) or len(text_of(words[1:])) < len("yacht"):
        return None
    try:
        event = read_part(verb, None, words, game)
    except YachtError:
        return None
    if not isinstance(event, events.Scored) or event.box in UPPER_BOXES:
        return None
    after = outcome_of(game, event) if game.players[event.seat].mid_turn else None
    return event if after and after.players[event.seat].turns[-1].points else None


def _is_a_word_of_one_letter(words: Words) -> bool:
    """Whether the first goes on as "I got", "a four" or "a 4 and a 2" do, unlike an initial."""
    if len(words) < 2:
        return False
    first, second, *others = words
    if first == "I":
        return second in BREAKS or is_filler(second) or verb_meant(second) == "keep"
    if plain(first) != "a":
        return False
    is_before_a_die = second.isdecimal() and len(second) == 1 and "a" in map(plain, others)
    return is_before_a_die or bool(single_faces(tokens_of(words)))


def _opens_a_box_or_filler(word: str) -> bool:
    return is_filler(word) or bool(boxes_fitting(word, EVERY_BOX))


def _opens_with_an_everyday_word(words: Words) -> bool:
    """Whether the first word has a meaning of its own, as "no" has in "no fives"."""
    if _is_a_word_of_one_letter(words):
        return True
    first = plain(words[0]) if words else ""
    return len(first) > 1 and any(
        first in table for table in (FILLERS, SYNONYMS, NUMBERS, ["keep"])
    )


def _opens_with_another_word(words: Words, game: Game) -> bool:
    """Whether the first word is everyday, or a box's whole name or short form. No initial is."""
    first, *_ = no_breaks(words)
    texts = [first, *(run.text for run in runs(words)[:1])] if len(first) > 1 else []
    is_a_box = any(is_whole_spelling(text, game.rules.card) for text in texts)
    is_a_straight = list(map(plain, no_breaks(words)[1:2])) == ["straight"]  # "s straight"
    return is_a_box or is_a_straight or _opens_with_an_everyday_word(words)


def _choose(readings: list[_Candidate], words: Words, game: Game) -> Meaning:
    """Pick a reading: five dice before points, and a seated player before part of a box."""
    if len(readings) > 1 and _opens_with_an_everyday_word(words):
        readings = [each for each in readings if is_legal(game, each.event)] or readings[-1:]
    else:
        readings = [each for each in readings if not each.has_few_figures] or readings
    seated = [each for each in readings if each.player and each.player.seat in game.seated]
    if seated and not _opens_with_another_word(words, game):
        readings = seated
    distinct = {reading.event: reading.player for reading in readings}
    if len(distinct) > 1:
        matches = [match for match in distinct.values() if match]
        if len(matches) == len(distinct) and all(each.rest == matches[0].rest for each in matches):
            raise names.ambiguous_player(matches, words, game.names)
        raise two_meanings(list(distinct), words, game)
    event, player = readings[0]
    return event if player else Unnamed(event)


def two_meanings(meanings: list[TurnLine], words: Words, game: Game) -> YachtError:
    """The refusal for words that may or may not open with the start of a name."""
    both = listed((f'"{_in_words(event, game)}"' for event in meanings), "or")
    return AmbiguousError(f"{quoted(text_of(words))} could mean {both}.").offering(
        Remedy(_in_words(event, game), event, is_instead=True) for event in meanings
    )


def _in_words(event: TurnLine, game: Game) -> str:
    name = game.players[event.seat].name
    if isinstance(event, events.Called):
        return f"{name} calls {event.box.name}"
    if isinstance(event, events.Threw):
        return f"{name} throws {spaced(event.throw.dice)}"
    if isinstance(event, events.Kept):
        return f"{name} keeps {spaced(event.dice) or 'nothing'}"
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
    is_a_number = plain(first) in NUMBERS or LARGE_NUMBER.match(plain(first))
    opens_a_box = len(first) > 2 and others and boxes_fitting(first, card)
    if is_a_number or opens_a_box or verb_meant(first) in ("keep", "bonus"):
        return None
    if len(found) > 2:
        return names.unknown_player(typed, game.names)
    is_rest_known = boxes_fitting(others, EVERY_BOX) or verb_meant(others) == "keep"
    if is_rest_known and not boxes_fitting(first, card):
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
        advice = f"start with {names.some_names(game.names)}, the dice, a box or keep."
    return UnknownWordError(f"{quoted(typed)} is neither a player nor a box; {advice}")
