"""Telling the results in a file from the rows of totals that only sum up its other games."""

from collections import Counter, defaultdict

from scorekeeper.files.import_steps import Pending
from scorekeeper.files.incoming import Refused, refused


def without_summaries(games: list[Pending]) -> tuple[list[Pending], list[Refused]]:
    """A file's games, without the results that repeat a whole card or sum up all the others.

    If a result sums up the others for only some players, a total is mistyped. Nothing shows which,
    so each game of the other players is refused.
    """
    cards = {
        (game.game.sketch.scores, day): game
        for game in games
        for day in (game.own_day, "")
        if not game.game.sketch.is_result
    }
    season: defaultdict[str, list[int]] = defaultdict(list)
    for name, total in (score for game in games for score in game.game.sketch.scores):
        season[name].append(total)
    copies = Counter(game.game.sketch.scores for game in games)
    worksheets = Counter(game.origin.place.worksheet for game in games)
    sums = {name: sum(totals) for name, totals in season.items()}
    bests = {name: sorted(totals)[-2:] for name, totals in season.items()}

    def is_a_summary(game: Pending) -> bool:
        scores, worksheet = game.game.sketch.scores, game.origin.place.worksheet
        card = cards.get((scores, game.own_day))
        if len(scores) == 1:  # one total can come again by chance
            return card is not None and card.origin.place.worksheet != worksheet
        is_each_sum = all(sums[name] == 2 * total for name, total in scores)
        is_each_best = (
            not game.own_day
            and worksheets[worksheet] == 1
            and all(bests[name] == [it, it] for name, it in scores)
        )
        return card is not None or (copies[scores] == 1 and (is_each_sum or is_each_best))

    kept = [game for game in games if not (game.game.sketch.is_result and is_a_summary(game))]
    for game in kept:
        scores = game.game.sketch.scores
        summed = {name for name, it in scores if sums[name] == 2 * it and len(season[name]) > 2}
        if summed and game.game.sketch.is_result and not game.own_day and len(scores) > 1:
            place, others = game.origin.place, game.game.sketch.names - summed
            cause = f"{place} sums up the other games, but not for everyone; mend a total."
            sound = [
                it for it in kept if it is not game and others.isdisjoint(it.game.sketch.names)
            ]
            return sound, [refused(place, cause)] * (len(kept) - len(sound))
    return kept, []
