"""Finding a line's verb, whether it is typed at the prompt or stands in a transcript.

A reserved word always counts as a verb, since nobody can have it as a name. Any other verb yields
to a player's whole name, and competes with the start of one.
"""

from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError
from scorekeeper.notation import names
from scorekeeper.notation.corrections import refuse_a_correction
from scorekeeper.notation.everyday import ONLY_AT_THE_START
from scorekeeper.notation.meanings import Meaning, Unnamed, entry_of
from scorekeeper.notation.names import RESERVED_WORDS
from scorekeeper.notation.turn_lines import read_bare_turn, two_meanings
from scorekeeper.notation.turn_parts import TurnLine
from scorekeeper.notation.verbs import VERB_WORDS, VERBS, Topic, Verb, opening_verb
from scorekeeper.notation.words import (
    EDGE,
    Words,
    line_words,
    no_breaks,
    skip_breaks,
    without_comment,
)

_READ_IN_PLACE = ("throw", "keep")
"""Where these stand matters, as in "44426 keep 444", so the turn's own reader finds them."""
_ANYWHERE_IN_A_TURN = ("call", "score", "scratch")


class PromptLine(NamedTuple):
    command: Verb | None
    """None if the line is an entry."""
    text: str
    """What follows the command, or the whole of the entry."""


def read_line(line: str, game: Game) -> Entry:
    return entry_of(_read(line, game))


def names_nobody(line: str, game: Game) -> bool:
    """Whether it depends on the entries before it to say whom it concerns."""
    return isinstance(_read(line, game), Unnamed | Travel | TimeUp)


def _read(line: str, game: Game) -> Meaning:
    """Another script's comma may be part of an older name, so the line is tried as typed first."""
    try:
        return _read_as_typed(line, game)
    except YachtError:
        if not names.has_other_commas(line) or any(map(names.has_other_commas, game.names)):
            raise
    return _read_as_typed(names.with_plain_commas(line), game)


def _read_as_typed(line: str, game: Game) -> Meaning:
    words = skip_breaks(line_words(line))
    if not words:
        raise MalformedError("The line is empty; enter dice, a box or both.")
    refuse_a_correction(words, game)
    phrases = {opening_verb(words[at:])[0] for at in range(len(words))}
    if phrases <= {"", *RESERVED_WORDS}:
        return _read_entry(words, game)
    try:
        without_verb = _read_entry(words, game, only_reserved=True)
    except YachtError as failure:
        if isinstance(failure, AmbiguousError) and failure.remedies:
            raise
        return _read_entry(words, game)
    return _unless_a_verb_is_meant(without_verb, words, game)


def _unless_a_verb_is_meant(without_verb: Meaning, words: Words, game: Game) -> Meaning:
    """With Takeo seated, "take fours" could be his line, or that of whoever is up."""
    is_by_start_of_name = not names.whole_name(words, game.names) and opening_verb(words)[0]
    if not (is_by_start_of_name and isinstance(without_verb, TurnLine)):
        return without_verb
    try:
        with_verb = _read_entry(words, game)
    except YachtError:
        return without_verb
    other = entry_of(with_verb)
    if other == without_verb or not isinstance(other, TurnLine) or not is_legal(game, other):
        return without_verb
    if is_legal(game, without_verb):
        raise two_meanings([without_verb, other], words, game)
    return with_verb


def read_prompt_line(line: str, game: Game) -> PromptLine:
    """At the prompt, a line may be any command as well as an entry."""
    if names.whole_name(line_words(line), game.names):
        return PromptLine(None, line)
    line = without_comment(line)
    word, rest = _split_opening(line)
    # Messages and the manual show commands as a shell takes them, with yacht in front.
    as_in_a_shell = word == "yacht" and _is_shell_command(rest, game)
    if as_in_a_shell:
        line = rest
        word, rest = _split_opening(line)
    verb = VERBS.get(word)
    if verb is None or verb.read:
        return PromptLine(None, line)
    if _may_yield(word, verb) and not as_in_a_shell and _is_entry(line, game):
        return PromptLine(None, line)
    return PromptLine(verb, rest)


def _may_yield(word: str, command: Verb) -> bool:
    if command.topic is Topic.PROMPT:
        # One that takes no words may be the start of a name: "quit 44441 4s" is Quito's turn.
        return not command.takes
    return word not in RESERVED_WORDS


def _split_opening(line: str) -> tuple[str, str]:
    """The opening verb or else the first word, in lower case, and the text after it."""
    words = no_breaks(line_words(line))
    if not words:
        return "", ""
    phrase, _ = opening_verb(words)
    for word in words[: len(phrase.split()) or 1]:
        line = line.partition(word)[2]
    return phrase or words[0].casefold(), line.strip()


def _is_shell_command(text: str, game: Game) -> bool:
    """Before the verb of a turn, yacht is the box unless a name follows: "yacht call" calls it."""
    word, rest = _split_opening(text)
    if word in VERBS and VERBS[word].word in ("throw", *_ANYWHERE_IN_A_TURN):
        return names.whole_name(line_words(rest), game.names) is not None
    return word in VERBS


def _is_entry(line: str, game: Game) -> bool:
    with suppress(YachtError):
        read_line(line, game)
        return True
    return False


def _read_entry(words: Words, game: Game, only_reserved: bool = False) -> Meaning:
    """The verb may open the line or follow the player, and a turn needs none."""

    def verb_at(index: int) -> tuple[Verb | None, Words]:
        phrase, after = opening_verb(words[index:])
        if only_reserved and phrase not in RESERVED_WORDS:
            return None, after
        if index and phrase in ONLY_AT_THE_START:
            return None, after
        return VERBS.get(phrase), after

    player = names.whole_name(words, game.names)
    opening, after = (None, words) if player else verb_at(0)
    if opening and opening.read:
        return opening.read(after, game)
    if opening and opening.topic is not Topic.PROMPT:
        advice = "write timeup where time ran out" if opening.word == "timer" else "take it out"
        raise MalformedError(f"{opening.word} is a command, not an entry in a game; {advice}.")
    # Where a whole name ends is known. Any other name could end anywhere.
    name_ends_at = len(words) - len(skip_breaks(player.rest)) if player else 1
    for index in range(name_ends_at, len(words)):
        verb, after = verb_at(index)
        if verb is None or verb.read is None or verb.word in _READ_IN_PLACE:
            continue
        is_out_of_place = player and index > name_ends_at and verb.word not in _ANYWHERE_IN_A_TURN
        # After a newcomer's name and their verb, more words would be swallowed into the name.
        if not is_out_of_place and not (after and "LATECOMER" in verb.slots):
            return verb.read([*words[:index], EDGE, *after], game)
    return read_bare_turn(words, game, VERB_WORDS)
