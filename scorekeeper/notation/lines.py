"""Finding a line's verb, whether it is typed at the prompt or stands in a transcript.

A reserved word always counts as a verb, since nobody can have it as a name. Any other verb yields
to the players: a line that can be read without it keeps that meaning.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine.events import TimeUp
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.standings import status
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation import names
from scorekeeper.notation.dice import is_dice_text
from scorekeeper.notation.meanings import Meaning, Unnamed, entry_of
from scorekeeper.notation.names import RESERVED_WORDS
from scorekeeper.notation.table_lines import read_tie_break
from scorekeeper.notation.turn_lines import read_bare_turn
from scorekeeper.notation.verbs import VERB_WORDS, VERBS, Topic, Verb
from scorekeeper.notation.words import (
    EDGE,
    Words,
    line_words,
    no_breaks,
    skip_breaks,
    text_of,
    without_comment,
)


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
        raise MalformedError("The line is empty; enter dice and a box, such as 44441 fours.")
    in_line = (word.casefold() for word in words)
    verbs = {word: VERBS[word] for word in in_line if word in VERBS}
    reserved = {word: verb for word, verb in verbs.items() if word in RESERVED_WORDS}
    if reserved != verbs:
        with suppress(YachtError):
            return _read_entry(words, game, reserved)
    return _read_entry(words, game, verbs)


def read_prompt_line(line: str, game: Game) -> PromptLine:
    """At the prompt, a line may be any command as well as an entry."""
    if names.whole_name(line_words(line), game.names):
        return PromptLine(None, line)
    line = without_comment(line)
    word, rest = _split_first_word(line)
    # Messages and the manual show commands as a shell takes them, with yacht in front.
    as_in_a_shell = word == "yacht" and _is_shell_command(rest)
    if as_in_a_shell:
        line = rest
        word, rest = _split_first_word(line)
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


def _split_first_word(line: str) -> tuple[str, str]:
    """The first word in lower case, and the text after it."""
    words = no_breaks(line_words(line))
    if not words:
        return "", ""
    return words[0].casefold(), line.partition(words[0])[2].strip()


def _is_shell_command(text: str) -> bool:
    """Before the verb of a turn, yacht is the box: "yacht call" calls it."""
    word, _ = _split_first_word(text)
    return word in VERBS and VERBS[word].word not in ("call", "throw", "score", "scratch")


def _is_entry(line: str, game: Game) -> bool:
    try:
        read_line(line, game)
    except YachtError:
        return False
    return True


def _read_entry(words: Words, game: Game, verbs: Mapping[str, Verb]) -> Meaning:
    """The verb may open the line or follow the player, and a turn needs none."""
    player = names.whole_name(words, game.names)
    opening = None if player else verbs.get(words[0].casefold())
    if opening and opening.read:
        return opening.read(words[1:], game)
    if opening and opening.topic is not Topic.PROMPT:
        advice = "write timeup where time ran out" if opening.word == "timer" else "take it out"
        raise MalformedError(f"{opening.word} is a command, not an entry in a game; {advice}.")
    for index in _places_after_a_player(words, player):
        verb = verbs.get(words[index].casefold())
        before, after = words[:index], words[index + 1 :]
        # After a newcomer's name and their verb, more words would be swallowed into the name.
        if verb and verb.read and not (after and "LATECOMER" in verb.slots):
            return verb.read([*before, EDGE, *after], game)
    if status(game) == "tiebreak" and _is_lone_die(words, game):
        return read_tie_break(words, game)
    return read_bare_turn(words, game, VERB_WORDS)


def _places_after_a_player(words: Words, player: names.Match | None) -> range:
    """Where a whole name ends is known. Any other name could end anywhere."""
    if player is None:
        return range(1, len(words))
    following = len(words) - len(skip_breaks(player.rest))
    return range(following, min(following + 1, len(words)))


def _is_lone_die(words: Words, game: Game) -> bool:
    """Whether the words are one die, or a name and one die."""
    whole = names.whole_name(words, game.names)
    players = [whole] if whole else names.name_prefixes(words, game.names)
    candidates = [words, *(player.rest for player in players)]
    texts = (text_of(no_breaks(each)) for each in candidates)
    return any(len(text) == 1 and is_dice_text(text) for text in texts)
