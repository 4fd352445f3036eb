"""Reading a correction: a player, a filled box, and flags that say what to change."""

from collections.abc import Mapping

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.errors import MalformedError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_throw
from scorekeeper.notation.flags import CALLED, DICE, NOT_CALLED, TO, Flag
from scorekeeper.notation.words import Words, argument_words, no_breaks
from scorekeeper.phrases import listed, quoted

FIX_FLAGS = (DICE, TO, CALLED, NOT_CALLED)
_BY_NAME = {flag.name: flag for flag in FIX_FLAGS}


def read_fix(words: Words, game: Game, given: Mapping[Flag, str] | None = None) -> events.Fixed:
    """`given` holds the flags that a shell has already taken out of the words."""
    seat, rest = names.find_player(words, game.names)
    box, changes = _split_flags(no_breaks(rest), given or {})
    if not box or not changes:
        raise MalformedError(
            f"Name the box and what to change with {listed(_BY_NAME, 'or')}, "
            f"as in fix {game.players[seat].name} fours --dice 44442."
        )
    return events.Fixed(
        seat,
        read_box(box, game.rules.card),
        throw=read_throw(changes[DICE]) if DICE in changes else None,
        to=read_box(changes[TO], game.rules.card) if TO in changes else None,
        called=_was_called(changes),
    )


def _was_called(changes: Mapping[Flag, str]) -> bool | None:
    if CALLED in changes and NOT_CALLED in changes:
        raise MalformedError("A turn was either --called or --not-called; give one of them.")
    if CALLED in changes or NOT_CALLED in changes:
        return CALLED in changes
    return None


def _split_flags(words: Words, given: Mapping[Flag, str]) -> tuple[str, dict[Flag, str]]:
    """The words before the first flag, and each flag with the words after it."""
    opening: list[str] = []
    values = {flag: no_breaks(argument_words([value])) for flag, value in given.items()}
    collecting = opening
    for word in words:
        typed = _with_hyphens(word)
        if not typed.startswith("--"):
            collecting.append(word)
            continue
        name, _, value = typed.casefold().partition("=")
        flag = _BY_NAME.get(name)
        if flag is None or flag in values:
            raise MalformedError(
                f"fix takes {listed(_BY_NAME)}, once each, so {quoted(word)} cannot stand here."
            )
        collecting = values[flag] = value.split()
    for flag, value_words in values.items():
        if flag.value and not value_words:
            raise MalformedError(f"{flag.name} takes a value after it.")
        if value_words and not flag.value:
            raise MalformedError(f"{flag.name} takes no value after it.")
    return " ".join(opening), {flag: " ".join(each) for flag, each in values.items()}


def _with_hyphens(word: str) -> str:
    """Word processors turn two hyphens into a dash."""
    if word[0] in "–—" and word[1:2].isalpha():
        return f"--{word[1:]}"
    return word
