"""Telling the results in a file from the rows of totals that only sum up its other games."""

from collections import Counter, defaultdict

from scorekeeper.files.import_steps import Pending


def without_summaries(games: list[Pending]) -> list[Pending]:
    """A file's games, without the results that repeat a whole card or sum up all the others."""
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

    return [game for game in games if not (game.game.sketch.is_result and is_a_summary(game))]
