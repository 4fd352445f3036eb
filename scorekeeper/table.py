"""What can be done at a table. Each change loads the latest save, applies, and saves."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Step
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.time_limit import Period, require_running
from scorekeeper.store.documents import Saved, encode
from scorekeeper.store.folder import Folder


class Change(NamedTuple):
    """An entry that is safely on disk."""

    entry: Entry
    steps: list[Step]
    saved: Saved


def start(folder: Folder, rules: Rules, names: Sequence[str]) -> Saved:
    log, today = Log(new_game(rules, names)), date.today()
    with folder.numbering():
        return Saved(folder.add(encode(today, log)), today, log)


def rematch(folder: Folder, number: int) -> Saved:
    """The same rules and the players who stayed, with the next seat first."""
    game = folder.load(number).log.game
    next_seat_first = sorted(game.seated, key=lambda seat: seat == 0)
    return start(folder, game.rules, game.names_of(next_seat_first))


def resume(folder: Folder, number: int) -> Saved:
    saved = folder.load(number)
    with folder.numbering():
        folder.point_at(number)
    return saved


def enter(folder: Folder, number: int, read: Callable[[Game], Entry]) -> Change:
    """Words are read under the lock, because who is up depends on the latest entry."""
    with folder.editing(number) as saved:
        entry, earlier = read(saved.game), saved.log.copy()
        saved.log.enter(entry)
    changes = saved.log.changes_since(earlier)
    return Change(entry, changes.undone or changes.made, saved)


def call_time(folder: Folder, number: int, period: Period) -> Change:
    def time_up(game: Game) -> Entry:
        require_running(game, period)
        return events.TimeUp()

    return enter(folder, number, time_up)
