"""Reading a line as an entry, whether it is typed or stands in a transcript. Start here.

`lexer.py` gives every meaning of each word, `parser.py` matches those against the shapes in
`grammar.py`, and `resolver.py` takes the one reading or refuses the line.

A line that opens with a player's whole name is that player's, even if the name is also a verb.
With `yacht` in front, as in a shell, it is the verb.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.engine.events import Joined, TimeUp
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry
from scorekeeper.errors import YachtError, malformed
from scorekeeper.notation import names
from scorekeeper.notation.lexer import lex
from scorekeeper.notation.resolver import candidates, resolve
from scorekeeper.notation.respelling import respellings, unknown_words, with_words_apart
from scorekeeper.notation.tokens import Lattice, Said
from scorekeeper.notation.words import (
    FILLERS,
    Words,
    argument_words,
    line_words,
    opening_verb,
    skip_breaks,
)
from scorekeeper.reasons import Reason


class VerbLine(NamedTuple):
    """An entry as a shell gives it, with its verb apart from its arguments."""

    verb: str
    arguments: Sequence[str]


def read_line(line: str | VerbLine, game: Game) -> Entry:
    """The entry that a line means in that game. The engine has yet to say whether it is legal."""
    return _read(line, game)[1]


def names_nobody(line: str | VerbLine, game: Game) -> bool:
    """Whether the line depends on the entries before it to say whom it concerns."""
    said, entry = _read(line, game)
    return isinstance(entry, TimeUp) or not (said.has("who") or isinstance(entry, Joined))


def opens_with_yacht(words: Words, game: Game) -> bool:
    """Whether the first word may be the program's name.

    A player called Yacht comes first, unless another name follows, at once or after a verb.
    """
    if len(words) < 2 or words[0].casefold() != "yacht":
        return False
    if not names.whole_name(words, game.names):
        return True
    _, after_any_verb = opening_verb(words[1:])
    return any(names.whole_name(each, game.names) for each in (words[1:], after_any_verb))


def words_of(line: str | VerbLine, game: Game) -> tuple[Words, bool]:
    """A line's words, and whether the first is surely a verb. In "yacht call", Yacht is a box."""
    if isinstance(line, VerbLine):
        return [line.verb, *argument_words(line.arguments)], True
    words = skip_breaks(line_words(names.with_commas_between_words(line, game.names)))
    if opens_with_yacht(words, game):
        verb, after = opening_verb(words[1:])
        is_of_a_turn = verb in ("call", "throw", "score", "scratch")
        if verb and (not is_of_a_turn or names.whole_name(after, game.names)):
            return words[1:], True
    return words, False


def _read(line: str | VerbLine, game: Game) -> tuple[Said, Entry]:
    """Read the line as English, or else in any language, or else with its slips mended.

    So an English line reads no language's file, and never changes its meaning with one.
    """
    words, has_verb = words_of(line, game)
    if not words:
        raise malformed("line_empty")
    apart = with_words_apart(words, game, has_verb)
    found = candidates(lex(apart, game, has_verb), game)
    if not found:
        lattice = lex(apart, game, has_verb, in_any_language=True)
        found = candidates(lattice, game)
    if found:
        return resolve(found, apart[-1])
    unknown = unknown_words(lattice)
    for mended, is_sure in respellings(apart, unknown, game):
        doubt = None if is_sure else Reason("line_unknown_word", text=apart[unknown[0]])
        found += candidates(lex(mended, game, has_verb, in_any_language=True), game, doubt)
    if found:
        return resolve(found, apart[-1], slip=apart[unknown[-1]])
    raise _has_no_shape(apart, lattice)


def _has_no_shape(words: Words, lattice: Lattice) -> YachtError:
    """The refusal of a line that fits no shape: its first unknown word, or what its verb takes."""
    tokens = [token for each in lattice for token in each]
    verb = next((it.value or it.kind for it in tokens if it.kind in ("verb", "keep")), None)
    if verb == "fix" and "rules" in words:
        return malformed("line_fix_the_rules")
    if verb == "fix" and "total" in words:
        return malformed("line_usage_total")
    if verb == "fix" and words[1:] and all(it.kind != "who" for it in lattice[0] + lattice[1]):
        return malformed("line_fix_whose", change=words[1:])
    unknown = unknown_words(lattice)
    if unknown and not (0 < unknown[0] == len(words) - 1 and words[-1].casefold() in FILLERS):
        return malformed("line_unknown_word", text=words[unknown[0]])
    if verb not in (None, "score", "scratch", "sorry"):
        return malformed(f"line_usage_{verb}")
    is_a_player = {token.kind for token in tokens} == {"who"}
    return malformed("line_player_alone") if is_a_player else malformed("line_not_one_turn")
