"""The one parser for entries, whether typed at the prompt, as a command or in a transcript."""

from collections import Counter
from collections.abc import Callable

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.errors import IllegalError, MalformedError
from scorekeeper.notation import names
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import is_dice_text, read_die, read_throw
from scorekeeper.notation.turn_lines import read_turn
from scorekeeper.notation.words import (
    EDGE,
    ENTRY_VERBS,
    OTHER_COMMANDS,
    Words,
    line_words,
    no_breaks,
    skip_breaks,
    text_of,
)
from scorekeeper.phrases import listed, quoted

MOST_TIE_BREAK_THROWS = 100
FIX_OPTIONS = ("--dice", "--to", "--called", "--not-called")


def read_line(line: str, game: Game) -> Entry:
    verb, words = _find_verb(line_words(line), game)
    if verb is None and status(game) == "tiebreak" and _is_lone_die(words, game):
        verb = "tiebreak"
    return read_entry(verb, words, game)


def read_entry(verb: str | None, words: Words, game: Game) -> Entry:
    if verb in ("undo", "redo"):
        return Travel("undo" if verb == "undo" else "redo", _read_steps(words))
    if verb in _READERS:
        return _READERS[verb](words, game)
    return read_turn(verb, words, game)


def opening_word(line: str, game: Game) -> str | None:
    """A line's first word in lower case, unless the line opens with a player's name."""
    words = no_breaks(all_words := line_words(line))
    return words[0].casefold() if words and not names.whole_name(all_words, game.names) else None


def _find_verb(words: Words, game: Game) -> tuple[str | None, Words]:
    """The verb, before or after the player, and the line without it."""
    words = skip_breaks(words)
    if not words:
        raise MalformedError("The line is empty; enter dice and a box, such as 44441 fours.")
    whole = names.whole_name(words, game.names)
    first = words[0].casefold()
    if not whole and first in ENTRY_VERBS:
        return first, words[1:]
    if not whole and first in OTHER_COMMANDS:
        advice = "write timeup where time ran out" if first == "timer" else "take it out"
        raise MalformedError(f"{first} is a command, not an entry in a game; {advice}.")
    places = [len(words) - len(skip_breaks(whole.rest))] if whole else range(1, len(words))
    for index in places:
        verb = words[index].casefold() if index < len(words) else ""
        # After join, more words would be swallowed into the name.
        if verb in ENTRY_VERBS and not (verb == "join" and words[index + 1 :]):
            return verb, [*words[:index], EDGE, *words[index + 1 :]]
    return None, words


def _is_lone_die(words: Words, game: Game) -> bool:
    """Whether the words are one die, or a name and one die."""
    whole = names.whole_name(words, game.names)
    rests = (
        [whole.rest] if whole else [match.rest for match in names.name_prefixes(words, game.names)]
    )
    return any(
        len(text := text_of(no_breaks(rest))) == 1 and is_dice_text(text)
        for rest in [*rests, words]
    )


def _read_steps(words: Words) -> int:
    text = text_of(no_breaks(words)) or "1"
    if not text.isdecimal() or int(text) == 0:
        raise MalformedError(
            f"undo and redo take nothing, or a number of steps such as 3, not {quoted(text)}."
        )
    return int(text)


def _read_tie_break(words: Words, game: Game) -> events.TieBreak:
    alone = no_breaks(words)
    if len(alone) == 1 and is_dice_text(alone[0]):
        return _within_limit([(who_is_up(game), read_die(alone[0]))], game)
    dice: list[tuple[int, int]] = []
    while not dice or skip_breaks(words):
        seat, rest = names.find_player(words, game.names)
        rest = skip_breaks(rest)
        if not rest:
            name = game.players[seat].name
            raise MalformedError(f"Give {name}'s die too, as in tiebreak {name} 5.")
        dice.append((seat, read_die(rest[0])))
        words = rest[1:]
    return _within_limit(dice, game)


def _within_limit(dice: list[tuple[int, int]], game: Game) -> events.TieBreak:
    """The limit is on what is typed, so a save with a longer tie-break still opens."""
    for seat, count in Counter(seat for seat, _ in dice).items():
        player = game.players[seat]
        if len(player.tie_break_dice) + count > MOST_TIE_BREAK_THROWS:
            raise IllegalError(
                f"A tie-break holds at most {MOST_TIE_BREAK_THROWS} throws a player, and this "
                f"would take {player.name} past that; undo the last tied throws and throw again."
            )
    return events.TieBreak(tuple(dice))


def _read_time_up(words: Words, game: Game) -> events.TimeUp:
    if no_breaks(words):
        raise MalformedError("timeup is for the whole round, so it stands alone on its line.")
    return events.TimeUp()


def _read_fix(words: Words, game: Game) -> events.Fixed:
    seat, rest = names.find_player(words, game.names)
    box, options = _split_options(no_breaks(rest))
    if not box or not options:
        raise MalformedError(
            f"Name the box and what to change with {listed(FIX_OPTIONS, 'or')}, "
            f"as in fix {game.players[seat].name} fours --dice 44442."
        )
    if "--called" in options and "--not-called" in options:
        raise MalformedError("A turn was either --called or --not-called; give one of them.")
    return events.Fixed(
        seat,
        read_box(box, game.rules.card),
        throw=read_throw(options["--dice"]) if "--dice" in options else None,
        to=read_box(options["--to"], game.rules.card) if "--to" in options else None,
        called=True if "--called" in options else False if "--not-called" in options else None,
    )


def _split_options(words: Words) -> tuple[str, dict[str, str]]:
    """The words before the first option, and each option with the words after it."""
    values: dict[str, list[str]] = {"": []}
    current = ""
    for word in words:
        # Word processors turn two hyphens into a dash.
        typed = "--" + word[1:] if word[0] in "–—" and word[1:2].isalpha() else word
        if not typed.startswith("--"):
            values[current].append(word)
            continue
        current, _, value = typed.casefold().partition("=")
        if current not in FIX_OPTIONS or current in values:
            raise MalformedError(
                f"fix takes {listed(FIX_OPTIONS)}, once each, so {quoted(word)} cannot stand here."
            )
        values[current] = [value] if value else []
    for option, given in list(values.items())[1:]:
        if bool(given) != (option in ("--dice", "--to")):
            raise MalformedError(f"{option} takes {'no' if given else 'a'} value after it.")
    texts = {option: " ".join(given) for option, given in values.items()}
    return texts.pop(""), texts


def _read_join(words: Words, game: Game) -> events.Joined:
    return events.Joined(names.read_name(text_of(skip_breaks(words))))


def _read_leave(words: Words, game: Game) -> events.Left:
    return events.Left(names.read_player(words, game.names))


def _read_rename(words: Words, game: Game) -> events.Renamed:
    seat, rest = names.find_player(words, game.names)
    if not no_breaks(rest):
        raise MalformedError(f"Give the new name too, as in rename {game.players[seat].name} Jo.")
    return events.Renamed(seat, names.read_name(text_of(skip_breaks(rest))))


_READERS: dict[str | None, Callable[[Words, Game], events.Event]] = {
    "tiebreak": _read_tie_break,
    "timeup": _read_time_up,
    "fix": _read_fix,
    "join": _read_join,
    "leave": _read_leave,
    "rename": _read_rename,
}
