"""Noticing an event that no game has, or that may be a slip for another."""

from collections.abc import Iterator, Mapping

from scorekeeper.engine.seats import name_key
from scorekeeper.phrases import as_one_argument, closest, counted, is_typo, listed, quoted
from scorekeeper.records.history import listings
from scorekeeper.store.folder import Folder

_MOST_OCCASIONS_LISTED = 8
_RECENT_GAMES = 30


def about_other_events(wanted: str, games: Mapping[str, list[int]]) -> Iterator[str]:
    """Notes on an event that has no game, or whose games may be filed under two spellings."""
    own = next((it for it in games if name_key(it) == name_key(wanted)), None)
    if own is None:
        yield _unknown_occasion(wanted, list(games))
        return
    for other in (it for it in games if _is_misspelling(it, own)):
        slip, meant = sorted([own, other], key=lambda it: (len(games[it]), -games[it][0]))
        yield (
            f"Not counted: {counted(len(games[other]), 'game')} under the event {quoted(other)}. "
            f"If that is the same event, edit {','.join(map(str, games[slip]))} "
            f"--event {as_one_argument(meant)} joins them."
        )


def occasion_meant(folder: Folder, typed: str) -> str | None:
    """The event of a recent game that this one may be a slip for. None if it is one of theirs."""
    games = listings(folder, folder.numbers()[-_RECENT_GAMES:])
    recent = [game.filing.occasion for game in games if game.filing.occasion]
    if name_key(typed) in map(name_key, recent):
        return None
    return next((known for known in reversed(recent) if _is_misspelling(typed, known)), None)


def _is_misspelling(one: str, other: str) -> bool:
    """Whether two events differ by a slip, and not on purpose, as Table A and Table B do."""
    keys = name_key(one), name_key(other)
    letters = [[word for word in key.split() if len(word) == 1] for key in keys]
    return keys[0] != keys[1] and letters[0] == letters[1] and is_typo(*keys)


def _unknown_occasion(typed: str, known: list[str]) -> str:
    if guess := closest(typed, known):
        advice = f"did you mean {quoted(guess)}?"
    elif known:
        advice = f"try {listed(map(quoted, known[-_MOST_OCCASIONS_LISTED:]), 'or')}."
    else:
        advice = "edit --event NAME files a game under one."
    return f"No game is filed under the event {quoted(typed)}; {advice}"
