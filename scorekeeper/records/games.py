"""Listing, removing and adding up the saved games."""

import os
from datetime import date
from pathlib import Path
from typing import NamedTuple

from scorekeeper.records.history import Outline, listings, outline_of
from scorekeeper.records.selection import EVERY_GAME, Selection, selected
from scorekeeper.session import Session
from scorekeeper.store.catalogue import forget_if_catalogued
from scorekeeper.store.folder import Folder
from scorekeeper.store.homes import homes_with_games, is_in_store_python, safe_home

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


def delete_game(folder: Folder, number: int) -> None:
    folder.delete(number)
    forget_if_catalogued(folder, number)
