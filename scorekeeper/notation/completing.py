"""What could come next in a half-typed line."""

import re
from typing import NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.standings import status
from scorekeeper.notation.dice import is_dice_text
from scorekeeper.notation.lines import FIX_OPTIONS
from scorekeeper.notation.names import name_prefixes, whole_name
from scorekeeper.notation.words import COMMAND_WORDS, TURN_VERBS, Words, line_words

_PLAYER_ONLY = ("hint", "review", "stats", "leave", "rename")


class Completions(NamedTuple):
    start: int
    """Where in the line the words to replace begin."""
    options: list[str]


def complete(line: str, game: Game) -> Completions:
    """Names hold spaces, so the longest ending of the line that starts something is completed."""
    starts = [word.start() for word in re.finditer(r"\S+", line)]
    if not line or line[-1].isspace():
        starts.append(len(line))
    for start in starts:
        typed = name_key(line[start:])
        options = _next_words(line_words(line[:start]), game)
        if fitting := [option for option in options if name_key(option).startswith(typed)]:
            if start == 0 and (players := [name for name in fitting if name in game.names]):
                return Completions(start, players)  # at a table, a name is the likelier word
            return Completions(start, fitting)
    return Completions(len(line), [])


def _next_words(words: Words, game: Game) -> list[str]:
    verb = ""
    if words and not whole_name(words, game.names) and words[0].casefold() in COMMAND_WORDS:
        verb, words = words[0].casefold(), words[1:]
    if verb == "join":
        return [player.name for player in game.players if player.left]
    if verb == "tiebreak":
        return game.names if not words or is_dice_text(words[-1]) else []
    if not words and verb in (*_PLAYER_ONLY, "fix"):
        return game.names
    match = whole_name(words, game.names)
    if match is None and len(prefixes := name_prefixes(words[:1], game.names)) == 1:
        match = prefixes[0]._replace(rest=words[1:])
    if match and match.rest and match.rest[0].casefold() in COMMAND_WORDS:
        verb = match.rest[0].casefold()
    if verb == "fix" and match:
        if words[-1].casefold() == "--to":
            return [box.key for box in game.rules.card]
        filled = [turn.box.key for turn in game.players[match.seat].turns]
        return [*filled, *FIX_OPTIONS] if match.rest else [*filled]
    if verb and verb not in TURN_VERBS:
        return []
    boxes = _boxes_for(match.seat if match else None, game) if verb != "throw" else []
    return boxes if words else [*game.names, *boxes, *(() if verb else COMMAND_WORDS)]


def _boxes_for(seat: int | None, game: Game) -> list[str]:
    if status(game) != "playing":
        return []
    player = game.players[who_is_up(game) if seat is None else seat]
    return [player.call.key] if player.call else [box.key for box in player.open_boxes]
