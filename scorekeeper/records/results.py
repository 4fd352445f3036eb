"""Saving a game from its totals alone, and noticing that it may be saved already."""

from collections.abc import Sequence

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.log import Log
from scorekeeper.engine.results import with_total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import name_key, new_game
from scorekeeper.errors import IllegalError
from scorekeeper.records.history import Outline, games_between, listings, outline_of
from scorekeeper.store.catalogue import forget_if_catalogued
from scorekeeper.store.documents import Filing, Saved, encode, remembering
from scorekeeper.store.folder import Folder


def result_of(totals: Sequence[tuple[str, int]], rules: Rules) -> Game:
    """The game of those names and totals. Nothing is saved."""
    game = new_game(rules, [name for name, _ in totals])
    for seat, (_, points) in enumerate(totals):
        game = with_total(game, seat, points)
    return game


def saved_like(folder: Folder, game: Game, filing: Filing) -> Outline | None:
    """The latest saved game that this result may be again, typed twice or typed anew to mend it.

    That is a game of its date with all the same names and totals but one, or the game that was
    saved last, whatever its date, if it has them all.
    """
    typed = {(name_key(player.name), total(player, game.rules)) for player in game.players}
    same_day = games_between(folder, filing.date, filing.date)
    for listing in reversed([*same_day, *listings(folder, folder.numbers()[-1:])]):
        other = outline_of(listing)
        saved = {(name_key(name), points) for name, points in other.totals.items()}
        differences = max(len(typed - saved), len(saved - typed))
        allowed = 1 if other.date == filing.date and typed & saved else 0
        if other.status != "playing" and differences <= allowed:
            return other
    return None


def replace_result(folder: Folder, old: Outline | None, game: Game, filing: Filing) -> Saved:
    """Save a result under an earlier one's number, keeping that one's event if it has none."""
    if old is None or not old.is_result:
        raise IllegalError(
            "No saved result has this date and all of these totals but one, so none was replaced. "
            "Delete the wrong game, and leave out --twins."
        )
    before = folder.load(old.number)
    filing = filing._replace(occasion=filing.occasion or old.occasion)
    saved = remembering(Saved(old.number, filing, Log(game), before.memory), before)
    with folder.numbering_lock():
        folder.replace(saved.number, encode(saved.filing, saved.log, saved.memory))
    forget_if_catalogued(folder, saved.number)
    return saved
