"""Saving a game from its totals alone, and noticing that it may be saved already."""

from collections.abc import Mapping, Sequence

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.log import Log
from scorekeeper.engine.results import with_total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import name_key, new_game
from scorekeeper.errors import IllegalError
from scorekeeper.records.games import replace_game
from scorekeeper.records.history import Outline, games_between, listings, outline_of
from scorekeeper.store.documents import Filing, Saved, remembering
from scorekeeper.store.folder import Folder

_LATEST_COMPARED = 3


def result_of(totals: Sequence[tuple[str, int]], rules: Rules) -> Game:
    """The game of those names and totals. Nothing is saved."""
    game = new_game(rules, [name for name, _ in totals])
    for seat, (_, points) in enumerate(totals):
        game = with_total(game, seat, points)
    return game


def saved_like(folder: Folder, game: Game, filing: Filing) -> Outline | None:
    """The saved game that this result may be again, typed twice or typed anew to mend it.

    It is the most alike among the games of its date and the few that were saved last.
    """
    typed = {player.name: total(player, game.rules) for player in game.players}
    latest = listings(folder, folder.numbers()[-_LATEST_COMPARED:])
    others = map(outline_of, reversed([*games_between(folder, filing.date, filing.date), *latest]))
    alike = [
        other
        for other in others
        if other.status != "playing" and are_alike(typed, other.totals, other.date == filing.date)
    ]
    return max(alike, key=lambda other: totals_in_common(typed, other.totals), default=None)


def are_alike(one: Mapping[str, int], other: Mapping[str, int], is_same_day: bool) -> bool:
    """Whether two games' totals, by name, agree more than two real games' are likely to."""
    shared, most = totals_in_common(one, other), max(len(one), len(other))
    if shared == 1 and (is_same_day or most == 1):
        return True
    are_swapped = most > 1 and sorted(one.values()) == sorted(other.values())
    return shared > 1 or are_swapped


def totals_in_common(one: Mapping[str, int], other: Mapping[str, int]) -> int:
    """How many players have the same total in both games."""
    mine, theirs = ({(name_key(name), it[name]) for name in it} for it in (one, other))
    return len(mine & theirs)


def replace_result(folder: Folder, old: Outline | None, game: Game, filing: Filing) -> Saved:
    """Save a result under an earlier one's number, keeping that one's event if it has none."""
    if old is None or not old.is_result:
        raise IllegalError(
            "No recent result, nor one of this date, is like this, so none was replaced. "
            "Delete the wrong game, and leave out --twins."
        )
    before = folder.load(old.number)
    filing = filing._replace(occasion=filing.occasion or old.occasion)
    saved = remembering(Saved(old.number, filing, Log(game), before.memory), before)
    replace_game(folder, saved)
    return saved
