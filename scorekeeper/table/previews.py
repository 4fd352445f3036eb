"""What a line would do if it were entered now. Nothing is saved."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Changes, Entry, Log, Travel
from scorekeeper.errors import YachtError
from scorekeeper.notation import names
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.words import line_words


class Effect(NamedTuple):
    """The entry that a line would make, and what that would change."""

    entry: Entry
    changes: Changes
    discards: int
    """How many undone steps redo could no longer bring back."""


class Lack(NamedTuple):
    """What the line still needs, or why it would be refused."""

    text: str


class Intent(NamedTuple):
    """What a line that makes no entry would do."""

    text: str


Preview = Effect | Lack | Intent


def preview_entry(
    log: Log, line: str, read: Callable[[str, Game], Entry] = read_line
) -> Effect | Lack:
    try:
        return effect_of(log, read(line, log.game))
    except YachtError as refusal:
        name = _player_named_alone(line, log)
        return Lack(f"{name} needs dice, or a box and its points." if name else str(refusal))


def effect_of(log: Log, entry: Entry) -> Effect:
    trial = log.copy()
    trial.enter(entry)
    discards = 0 if isinstance(entry, Travel) else log.steps_to_redo
    return Effect(entry, trial.changes_by(entry), discards)


def _player_named_alone(line: str, log: Log) -> str | None:
    """The player whom the line names, with nothing after. An initial is seldom meant as a box."""
    try:
        return log.game.names[names.read_player(line_words(line), log.game.names)]
    except YachtError:
        return None
