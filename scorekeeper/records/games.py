"""Starting, resuming, listing and removing games."""

import os
import random
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.errors import StorageError
from scorekeeper.notation.filing import read_day, read_occasion
from scorekeeper.notation.names import read_player
from scorekeeper.notation.rule_sets import with_assignments
from scorekeeper.notation.words import argument_words
from scorekeeper.records.history import Outline, known_names, listings, outline_of
from scorekeeper.records.people import doubts_about
from scorekeeper.records.selection import EVERY_GAME, Selection, selected
from scorekeeper.session import Session
from scorekeeper.store.catalogue import forget_if_catalogued
from scorekeeper.store.documents import Filing, Saved, encode
from scorekeeper.store.folder import Folder
from scorekeeper.store.homes import homes_with_games, is_in_store_python, safe_home
from scorekeeper.store.scorelines import forget_scorelines

_MORNING_HOUR = 6


def read_filing(day: str | None, occasion: str | None) -> Filing:
    return filing_for(
        None if day is None else read_day(day),
        None if occasion is None else read_occasion(occasion),
    )


def filing_for(day: date | None, occasion: str | None) -> Filing:
    """How to file a game of that day or, without one, a game that starts now."""
    if day:
        return Filing(day, occasion)
    now = datetime.now()
    return Filing(now.date(), occasion, after_midnight=now.hour < _MORNING_HOUR)


def rules_for(
    session: Session, rules: str | None, settings: Sequence[str], usual: Rules = DEFAULT_RULES
) -> Rules:
    return with_assignments(usual if rules is None else session.rules(rules), settings)


def last_game(folder: Folder) -> Saved | None:
    """The current game or, if there is none, the latest. None if that cannot be read."""
    with suppress(StorageError, ValueError):
        return folder.load(folder.marked_current() or max(folder.numbers()))
    return None


def in_order_of_play(names: Sequence[str], first: str | None, shuffle: bool) -> list[str]:
    seats = list(names)
    if shuffle:
        random.shuffle(seats)
    if first is not None and seats:
        seat = read_player(argument_words([first]), seats)
        seats = seats[seat:] + seats[:seat]
    return seats


def start_game(session: Session, names: Sequence[str], rules: Rules, filing: Filing) -> Saved:
    return save_new_game(session, new_game(rules, names), filing)


def save_new_game(session: Session, game: Game, filing: Filing) -> Saved:
    """Save the game and make it current, with a note on any name that may be misspelt."""
    known = known_names(session)
    saved = _start(session.folder, game, filing)
    for doubt in doubts_about(session, [game.names], known):
        session.listener.note(doubt)
    return saved


def rematch_of(game: Game) -> Game:
    """A new game with the same rules and those who stayed, the next seat first."""
    first, *others = game.players
    stayed = [each for each in [*others, first] if not each.left]
    return new_game(game.rules, [each.name for each in stayed], ids=[each.id for each in stayed])


def start_rematch(folder: Folder, saved: Saved) -> Saved:
    """Start the game's rematch, under the same event."""
    return _start(folder, rematch_of(saved.game), filing_for(None, saved.filing.occasion))


def resume_game(session: Session, number: int) -> Saved:
    """Make a saved game the current one."""
    saved = session.folder.load(number)
    with session.folder.numbering_lock():
        session.folder.point_at(number)
    return saved


def _start(folder: Folder, game: Game, filing: Filing) -> Saved:
    log = Log(game)
    with folder.numbering_lock():
        number = folder.add(encode(filing, log))
    return Saved(number, filing, log)


_MOST_GAMES_A_DAY = 100


class GameList(NamedTuple):
    games: list[Outline]
    current: int | None
    home: Path
    is_selection: bool = False


def list_games(session: Session, selection: Selection | None) -> GameList:
    outlines = [outline_of(listing) for listing in selected(session, selection or EVERY_GAME)]
    folder, note = session.folder, session.listener.note
    home = Path(os.path.realpath(folder.home))  # the Store's Python is shown a false one
    for other in homes_with_games()[1:] if session.is_default_home else []:
        note(f'More games are in {other}; yacht import "{other / "games" / "*.json"}" adds them.')
    if is_in_store_python(home):
        note(f"Removing the Store's Python would delete these games; move them to {safe_home()}.")
    return GameList(outlines, folder.marked_current(), home, selection not in (None, EVERY_GAME))


def unfinished_today(session: Session) -> list[Outline]:
    """Today's unfinished games. Only those saved last are read, to keep the start quick."""
    numbers, today = session.folder.saved_last(_MOST_GAMES_A_DAY), date.today()
    recent = map(outline_of, listings(session.folder, numbers))
    return [game for game in recent if game.date == today and game.status != "finished"]


def outline_if_readable(folder: Folder, number: int) -> Outline | None:
    """A game's outline, or None if it is damaged. Raises if there is no such game."""
    folder.require(number)
    return next(map(outline_of, listings(folder, [number])), None)


def replace_game(folder: Folder, saved: Saved) -> None:
    """Save the game in place of the one that has its number."""
    with folder.numbering_lock():
        folder.replace(saved.number, encode(saved.filing, saved.log, saved.memory))
    forget_if_catalogued(folder, saved.number)


def delete_game(folder: Folder, number: int) -> None:
    folder.delete(number)
    forget_if_catalogued(folder, number)
    forget_scorelines(folder)  # so that no name or total of it is left behind
