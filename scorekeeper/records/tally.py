"""Overall standings: several finished games added up."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from math import fsum
from typing import NamedTuple

from scorekeeper.engine.rules import Rules, labels_among
from scorekeeper.engine.seats import name_key
from scorekeeper.records.people import People
from scorekeeper.records.ranking import By, Ranking, place_points
from scorekeeper.store.documents import Filing, Listing

_DECIMALS = 6
"""Sums of place points are rounded to this, so that three thirds are level with a whole."""


class Score(NamedTuple):
    """One player's part in one game."""

    name: str
    total: int
    place: int
    is_win: bool
    is_short: bool
    """The game ended early, so this total counts in no average or best."""
    points: float = 0
    """Its place points, once it is in a tally."""


class GameResult(NamedTuple):
    """What a tally needs of a game: small enough to hold thousands of."""

    number: int
    filing: Filing
    rules: Rules
    scores: tuple[Score, ...]
    """Of those who stayed; empty until the game is finished."""
    leavers: tuple[str, ...]
    owing_a_die: tuple[str, ...]
    """Those whom its tie-break is waiting for."""

    @property
    def is_solo(self) -> bool:
        return len(self.scores) == 1


class Placing(NamedTuple):
    """One line of the table. Its figures are of the games that count for the player."""

    name: str
    place: int | None
    """None for a player with too few games."""
    games: int
    wins: int
    total: int
    points: float
    best: int | None
    average: float | None
    """Like the best, None if each of those games ended early."""
    dropped: frozenset[int]
    """The numbers of the other games that they played, which are not among their best."""

    @property
    def played(self) -> int:
        return self.games + len(self.dropped)


class Tally(NamedTuple):
    title: str
    ranking: Ranking
    games: tuple[GameResult, ...]
    """Those that count, in the order played. Each person has one spelling throughout."""
    placings: tuple[Placing, ...]
    not_counted: tuple[GameResult, ...]
    """The unfinished games, and the solo ones if any other was shared."""
    rules: tuple[str, ...]
    """The label of each rule set that was played."""

    @property
    def winners(self) -> list[Placing]:
        return [each for each in self.placings if each.place == 1]

    @property
    def ended_early(self) -> list[GameResult]:
        return [game for game in self.games if game.scores[0].is_short]

    @property
    def games_left(self) -> dict[str, list[GameResult]]:
        """The finished games that each leaver left, by name."""
        games: defaultdict[str, list[GameResult]] = defaultdict(list)
        for game in [*self.games, *(game for game in self.not_counted if game.is_solo)]:
            for name in game.leavers:
                games[name].append(game)
        return games

    def scores_of(self, players: Iterable[Placing]) -> dict[str, list[Score | None]]:
        """Each player's score in each game, by name."""
        scores: dict[str, list[Score | None]] = {
            each.name: [None] * len(self.games) for each in players
        }
        for index, game in enumerate(self.games):
            for score in game.scores:
                if score.name in scores:
                    scores[score.name][index] = score
        return scores


def results_of(listings: Iterable[Listing], people: People) -> list[GameResult]:
    results = []
    rule_sets: dict[Rules, Rules] = {}  # each game is read with a copy of its own
    for game in listings:
        who, is_contested = people.at_one_table(game.names), not game.is_solo
        is_short = game.ended_after is not None
        scores = tuple(
            Score(who[each["name"]], each["total"], place, is_contested and place == 1, is_short)
            for each in game.summary["players"]
            if game.is_finished and (place := each["place"])
        )
        rules = rule_sets.setdefault(game.rules, game.rules)
        leavers = tuple(each["name"] for each in game.summary["players"] if each["left"])
        owing = tuple(game.summary["waiting"]) if game.summary["status"] == "tiebreak" else ()
        results.append(GameResult(game.number, game.filing, rules, scores, leavers, owing))
    return results


def usual_occasion(games: Iterable[GameResult]) -> str | None:
    """The event as most of those games spell it."""
    return Counter(game.filing.occasion for game in games).most_common(1)[0][0]


def tally_of(results: Iterable[GameResult], title: str, ranking: Ranking) -> Tally:
    in_order = sorted(results, key=lambda game: (game.filing.date, game.number))
    fewest_players = 2 if any(len(game.scores) > 1 for game in in_order) else 1
    counted = [game for game in in_order if len(game.scores) >= fewest_players]
    spellings = {name_key(score.name): score.name for game in counted for score in game.scores}
    games = tuple(_with_points(game, ranking, spellings) for game in counted)
    scores: defaultdict[str, dict[int, Score]] = defaultdict(dict)
    for game in games:
        for score in game.scores:
            scores[score.name][game.number] = score
    unplaced = [_added_up(name, theirs, ranking) for name, theirs in scores.items()]
    played = {  # for an average, a game that ended early is none
        name: sum(measure_of(score, ranking.by) is not None for score in theirs.values())
        for name, theirs in scores.items()
    }
    not_counted = tuple(game for game in in_order if len(game.scores) < fewest_players)
    labels = tuple(labels_among(game.rules for game in games).values())
    return Tally(title, ranking, games, _placed(unplaced, played, ranking), not_counted, labels)


def _with_points(game: GameResult, ranking: Ranking, spellings: dict[str, str]) -> GameResult:
    """The game with each score's place points, and each name in its latest spelling."""
    points = place_points(tuple(score.place for score in game.scores), ranking.scale)
    scores = (
        Score(spellings[name_key(name)], total, place, is_win, is_short, points[place])
        for name, total, place, is_win, is_short, _ in game.scores
    )
    return game._replace(scores=tuple(scores))


def measure_of(score: Score, by: By) -> float | None:
    """What one game adds to the figure that ranks its player; None if it has no part in that."""
    match by:
        case By.WINS:
            return int(score.is_win)
        case By.TOTAL:
            return score.total
        case By.AVERAGE:
            return None if score.is_short else score.total
        case By.POINTS:
            return score.points


def _added_up(name: str, by_game: dict[int, Score], ranking: Ranking) -> Placing:
    counted = _best_games(by_game, ranking) if ranking.best else list(by_game)
    scores = [by_game[number] for number in counted]
    whole = [score.total for score in scores if not score.is_short]
    return Placing(
        name,
        place=None,
        games=len(scores),
        wins=sum(score.is_win for score in scores),
        total=sum(score.total for score in scores),
        points=round(fsum(score.points for score in scores), _DECIMALS),
        best=max(whole, default=None),
        average=sum(whole) / len(whole) if whole else None,
        dropped=frozenset(by_game).difference(counted),
    )


def _best_games(by_game: dict[int, Score], ranking: Ranking) -> list[int]:
    """The numbers of a player's best games. Between equals it is the total, then the earlier."""
    merits = {
        number: (measure, score.total)
        for number, score in by_game.items()
        if (measure := measure_of(score, ranking.by)) is not None
    }
    return sorted(merits, key=merits.__getitem__, reverse=True)[: ranking.best]


def _merit(player: Placing, by: By) -> tuple[float, ...]:
    match by:
        case By.WINS:
            return player.wins, player.total
        case By.TOTAL:
            return (player.total,)
        case By.AVERAGE:
            return () if player.average is None else (player.average,)
        case By.POINTS:
            return (player.points,)


def _placed(
    players: list[Placing], games_played: dict[str, int], ranking: Ranking
) -> tuple[Placing, ...]:
    """The players in order, with their places, and then those who have none.

    Those who are level share a place.
    """
    merit = partial(_merit, by=ranking.by)
    places: dict[tuple[float, ...], int] = {}
    placed: list[Placing] = []
    unplaced = []
    if ranking.by is By.POINTS:  # many are level on points, and look best in this order
        players = sorted(players, key=partial(_merit, by=By.WINS), reverse=True)
    for player in sorted(players, key=merit, reverse=True):
        if games_played[player.name] >= ranking.min_games:
            placed.append(player._replace(place=places.setdefault(merit(player), len(placed) + 1)))
        else:
            unplaced.append(player)
    return (*placed, *unplaced)
