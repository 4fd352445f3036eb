"""What could come next in a half-typed line. The table of verbs says what each verb takes."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.standings import status
from scorekeeper.notation.dice import is_dice_text
from scorekeeper.notation.flags import PLAYER
from scorekeeper.notation.name_lists import has_commas
from scorekeeper.notation.names import Match, name_prefixes, whole_name
from scorekeeper.notation.verbs import VERB_WORDS, VERBS, Verb
from scorekeeper.notation.words import Words, line_words


class Completions(NamedTuple):
    start: int
    """Where in the line the words to replace begin."""
    options: list[str]


def complete_name(line: str, known: Sequence[str]) -> Completions:
    """Names that the line already has are not offered again."""
    for start in _starts(line, r'[^\s,;"]+'):
        before, typed = name_key(line[:start]), name_key(line[start:])
        fitting = [
            name
            for name in known
            if name_key(name).startswith(typed)
            and not re.search(rf"(?<!\w){re.escape(name_key(name))}(?!\w)", before)
        ]
        if fitting:
            return Completions(start, fitting)
    return Completions(len(line), [])


def _starts(line: str, word: str) -> list[int]:
    """Where each word starts, and the end of the line if no word ends there."""
    words = list(re.finditer(word, line))
    is_between_words = not words or words[-1].end() < len(line)
    return [each.start() for each in words] + ([len(line)] if is_between_words else [])


def _complete_known_name(
    line: str, game: Game, known: Callable[[], list[str]]
) -> Completions | None:
    """After a verb that takes people who need not be in this game."""
    word, space, rest = line.lstrip().partition(" ")
    verb = VERBS.get(word.casefold())
    if not (verb and space) or whole_name([word], game.names) or " -" in line:
        return None
    if "LATECOMER" in verb.slots:
        seated = {name_key(name) for name in game.names_of(game.seated)}
        leavers = [each.name for each in game.players if each.left]
        others = [name for name in known() if name_key(name) not in seated and name not in leavers]
        found = complete_name(rest, leavers)
        found = found if found.options else complete_name(rest, others)
    elif verb.takes in ("NAME...", "[PERSON PERSON]"):
        found = complete_in_list(rest, known())
    else:
        return None
    return found._replace(start=len(line) - len(rest) + found.start)


def complete_in_list(line: str, known: Sequence[str]) -> Completions:
    """Until a list has commas, spaces part its names, so one that holds a space gets quotes."""
    start, options = complete_name(line, known)
    if len(options) != 1:
        return Completions(start, options)
    if line[:start].endswith('"'):
        return Completions(start, [f'{options[0]}"'])
    needs_quotes = " " in options[0] and not has_commas(line)
    return Completions(start, [f'"{options[0]}"'] if needs_quotes else options)


def complete(line: str, game: Game, known: Callable[[], list[str]] = list) -> Completions:
    """Names hold spaces, so the longest ending of the line that starts something is completed.

    `known` gives the names in other games.
    """
    if names := _complete_known_name(line, game, known):
        return names
    for start in _starts(line, r"\S+"):
        typed = name_key(line[start:])
        options = _next_words(line_words(line[:start]), typed, game)
        fitting = [option for option in options if name_key(option).startswith(typed)]
        players = [option for option in fitting if option in game.names]
        if start == 0 and players:
            return Completions(start, players)  # at a table, a name is the likelier word
        if fitting:
            return Completions(start, fitting)
    return Completions(len(line), [])


def _next_words(words: Words, typed: str, game: Game) -> list[str]:
    if not words:
        return [*game.names, *_open_boxes(None, game), *VERB_WORDS]
    verb, words = _split_verb(words, game)
    flags = {flag.name: flag for flag in verb.flags}
    flag_before = flags.get(words[-1].casefold()) if words else None
    boxes = [_word_for(box) for box in game.rules.card]
    if flag_before is PLAYER:
        return game.names
    if flag_before and flag_before.value:
        return boxes if flag_before.value == "BOX" else []
    if verb.word == "fix" and words and words[-1].casefold() == "to":
        return [*boxes, *game.names]
    if verb.word == "fix" and words and words[-1].casefold() == "call":
        return boxes
    if typed.startswith("-"):
        return list(flags)
    return [
        word for slot in dict.fromkeys(verb.slots) for word in _fitting(slot, verb, words, game)
    ]


def _split_verb(words: Words, game: Game) -> tuple[Verb, Words]:
    """The line's verb, before or after its player, and its other words."""
    if not whole_name(words, game.names) and words[0].casefold() in VERBS:
        return VERBS[words[0].casefold()], words[1:]
    player = _opening_player(words, game)
    if player and player.rest and player.rest[0].casefold() in VERBS:
        verb, *after = player.rest
        return VERBS[verb.casefold()], [*words[: -len(player.rest)], *after]
    return VERBS["score"], words  # a line without a verb takes what score takes


def _opening_player(words: Words, game: Game) -> Match | None:
    if whole := whole_name(words, game.names):
        return whole
    prefixes = name_prefixes(words[:1], game.names)
    return Match(prefixes[0].seat, words[1:]) if len(prefixes) == 1 else None


def _fitting(slot: str, verb: Verb, words: Words, game: Game) -> list[str]:
    """What could fill that slot of the verb, after these words."""
    player = _opening_player(words, game)
    match slot:
        case "PLAYER" if not words:
            return game.names
        case "PLAYER" if "DIE" in verb.slots and is_dice_text(words[-1]):
            return game.names
        case "PLAYER" if verb.takes == "PLAYER...":
            return game.names
        case "LATECOMER":
            return [each.name for each in game.players if each.left]
        case "BOX":
            return _open_boxes(player.seat if player else None, game)
        case "FILLED-BOX" if player and not player.rest:
            return [_word_for(turn.box) for turn in game.players[player.seat].turns]
        case "FILLED-BOX" if player:
            return [flag.name for flag in verb.flags]  # the box is named, so what changes is next
        case "VERB" if not words:
            return list(VERB_WORDS)
    return []


def _open_boxes(seat: int | None, game: Game) -> list[str]:
    if status(game) != "playing":
        return []
    player = game.players[who_is_up(game) if seat is None else seat]
    return [_word_for(box) for box in ([player.call] if player.call else player.open_boxes)]


def _word_for(box: Box) -> str:
    """Its name on this card, as one word."""
    return box.name.casefold().replace(" ", "_")
