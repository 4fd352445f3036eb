"""Telling the results in a file from the rows of totals that only sum up its other games."""

from collections import Counter

from scorekeeper.engine.seats import name_key
from scorekeeper.files.import_steps import Pending
from scorekeeper.files.incoming import Refused, refused

_Totals = frozenset[tuple[str, int]]


def without_summaries(games: list[Pending]) -> tuple[list[Pending], list[Refused]]:
    """A file's games, without the results that repeat a whole card or add up all the others.

    A worksheet that repeats some cards may have miscopied another, so that result is refused.
    """
    cards = [game for game in games if not game.game.outline.is_result]
    by_totals = {(_totals(game), day): game for game in cards for day in (game.own_day, "")}
    season: Counter[str] = Counter()
    for game in games:
        season.update(dict(_totals(game)))
    others, repeated, summaries = [], set(), set()
    for game in games:
        totals, worksheet = _totals(game), game.origin.place.worksheet
        card = by_totals.get((totals, game.own_day))
        has_company = len(totals) > 1
        if not game.game.outline.is_result:
            others.append(game)
        elif card and (has_company or card.origin.place.worksheet != worksheet):
            repeated.add(card.game)
            summaries.add(worksheet)
        elif not (has_company and all(season[who] == 2 * total for who, total in totals)):
            others.append(game)
        elif len(games) == 2:
            others.append(game)  # it is the other game again, and so a twin
    unrepeated = {_table(game): game for game in cards if game.game not in repeated}
    kept, doubtful = [], []
    for game in others:
        place, card = game.origin.place, unrepeated.get(_table(game))
        if card and game.game.outline.is_result and place.worksheet in summaries:
            cause = f"{place} has other totals than the card at {card.origin.place}; mend either."
            doubtful.append(refused(place, cause))
        else:
            kept.append(game)
    return kept, doubtful


def _totals(game: Pending) -> _Totals:
    return frozenset((name_key(name), total) for name, total in game.game.outline.totals.items())


def _table(game: Pending) -> tuple[str, frozenset[str]]:
    return game.own_day, frozenset(map(name_key, game.game.outline.names))
