"""Listing, removing and adding up the saved games."""

import os
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from scorekeeper.actions.people import people_in
from scorekeeper.actions.replies import Deleted, GameList, Statistics
from scorekeeper.actions.selecting import selected
from scorekeeper.actions.session import Session
from scorekeeper.actions.writing import remove_pages
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.notation.name_parts import may_be_part_of
from scorekeeper.notation.names import read_player
from scorekeeper.notation.words import argument_words, in_one_phrase
from scorekeeper.phrases import quoted
from scorekeeper.records.history import Outline, listings, outline_of
from scorekeeper.records.selection import EVERY_GAME, Selection
from scorekeeper.records.stats import Record, add_up
from scorekeeper.store.catalogue import forget_if_catalogued
from scorekeeper.store.homes import is_in_store_python, safe_home

_MOST_GAMES_A_DAY = 100


def games(session: Session, selection: Selection | None) -> GameList:
    outlines = [outline_of(listing) for listing in selected(session, selection or EVERY_GAME)]
    folder, note = session.folder, session.listener.note
    home = Path(os.path.realpath(folder.home))  # the Store's Python is shown a false one
    for other in session.other_homes:
        note(f'More games are in {other}; yacht import "{other / "games" / "*.json"}" adds them.')
    if is_in_store_python(home):
        note(f"Removing the Store's Python would delete these games; move them to {safe_home()}.")
    return GameList(outlines, folder.marked_current(), home, selection not in (None, EVERY_GAME))


def unfinished_today(session: Session) -> list[Outline]:
    """Only the games saved last are read, so that a long history does not slow the start."""
    numbers, today = session.folder.saved_last(_MOST_GAMES_A_DAY), date.today()
    recent = map(outline_of, listings(session.folder, numbers, report=lambda problem: None))
    return [game for game in recent if game.date == today and game.status != "finished"]


def delete(session: Session, number: int, is_agreed: Callable[[Outline | None], bool]) -> Deleted:
    """`is_agreed` is shown the game first, or None if it cannot be read."""
    session.folder.require(number)
    try:
        outline = outline_of(session.folder.listing(number))
    except StorageError:
        outline = None
    if not is_agreed(outline):
        raise YachtError(f"Game {number} is kept; delete {number} --yes removes it for good.")
    session.folder.delete(number)
    forget_if_catalogued(session.folder, number)
    remove_pages(session, number)
    return Deleted(number, outline)


def stats(session: Session, name: Sequence[str], selection: Selection | None) -> Statistics:
    people, games = people_in(session), selected(session, selection or EVERY_GAME)
    in_words = selection.in_words if selection and selection != EVERY_GAME else None
    if not name:
        return Statistics(add_up(games, people), of_one_player=False, selection=in_words)
    who = people.counted_as(in_one_phrase(name))
    records = add_up(games, people, has_details=lambda each: may_be_part_of(who, each))
    if not records:
        which = "in that selection " if in_words else ""
        raise YachtError(f"No game {which}is finished yet, so {quoted(who)} has no record.")
    return Statistics(_records_of(who, records), of_one_player=True, selection=in_words)


def _records_of(who: str, records: list[Record]) -> list[Record]:
    names = list({name_key(record.name): record.name for record in records}.values())
    key = name_key(names[read_player(argument_words([who]), names)])
    return [record for record in records if name_key(record.name) == key]
