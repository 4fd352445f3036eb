"""Overall standings: several finished games added up, and put into words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.rules import Rules, labels_among
from scorekeeper.engine.seats import name_key
from scorekeeper.languages.sentences import Sentence
from scorekeeper.phrases import as_one_argument, first_of
from scorekeeper.records.people import People
from scorekeeper.store.documents import Filing, Listing


class By(StrEnum):
    WINS = "wins"
    TOTAL = "total"
    AVERAGE = "average"


class Score(NamedTuple):
    name: str
    total: int
    is_win: bool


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
    name: str
    place: int
    games: int
    wins: int
    total: int
    best: int

    @property
    def average(self) -> float:
        return self.total / self.games


class Tally(NamedTuple):
    title: str
    by: By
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
        scores = tuple(
            Score(who[each["name"]], each["total"], is_contested and each["place"] == 1)
            for each in game.stayed
            if game.is_finished
        )
        rules = rule_sets.setdefault(game.rules, game.rules)
        leavers = tuple(each["name"] for each in game.summary["players"] if each["left"])
        owing = tuple(game.summary["waiting"]) if game.summary["status"] == "tiebreak" else ()
        results.append(GameResult(game.number, game.filing, rules, scores, leavers, owing))
    return results


def tally_of(results: Iterable[GameResult], title: str, by: By) -> Tally:
    in_order = sorted(results, key=lambda game: (game.filing.date, game.number))
    fewest_players = 2 if any(len(game.scores) > 1 for game in in_order) else 1
    games = _with_one_spelling([game for game in in_order if len(game.scores) >= fewest_players])
    scores: defaultdict[str, list[Score]] = defaultdict(list)
    for game in games:
        for score in game.scores:
            scores[score.name].append(score)
    unplaced = [_added_up(name, theirs) for name, theirs in scores.items()]
    not_counted = tuple(game for game in in_order if len(game.scores) < fewest_players)
    labels = tuple(labels_among(game.rules for game in games).values())
    return Tally(title, by, tuple(games), _placed(unplaced, by), not_counted, labels)


def _with_one_spelling(games: list[GameResult]) -> list[GameResult]:
    latest = {name_key(score.name): score.name for game in games for score in game.scores}

    def respelt(game: GameResult) -> GameResult:
        scores = (Score(latest[name_key(name)], total, won) for name, total, won in game.scores)
        return game._replace(scores=tuple(scores))

    return [respelt(game) for game in games]


def _added_up(name: str, scores: list[Score]) -> Placing:
    totals = [score.total for score in scores]
    wins = sum(score.is_win for score in scores)
    return Placing(name, 0, len(scores), wins, sum(totals), max(totals))


def _placed(players: list[Placing], by: By) -> tuple[Placing, ...]:
    """The players in order, with their places. Those who are level share one."""

    def merit(player: Placing) -> tuple[float, ...]:
        match by:
            case By.WINS:
                return player.wins, player.total
            case By.TOTAL:
                return (player.total,)
            case By.AVERAGE:
                return (player.average,)

    places: dict[tuple[float, ...], int] = {}
    return tuple(
        player._replace(place=places.setdefault(merit(player), position))
        for position, player in enumerate(sorted(players, key=merit, reverse=True), start=1)
    )


_MOST_LISTED = 8


def first_place_in(tally: Tally) -> Sentence:
    """Who comes first, for any language. The tally must have a game."""
    first, names = tally.winners[0], [each.name for each in tally.winners]
    values = {"names": names, "total": first.total, "average": first.average}
    if len(tally.placings) == 1:
        return Sentence("alone", {**values, "count": first.games})
    count = first.wins if tally.by is By.WINS else first.total
    how = "level" if len(names) > 1 else "first"
    return Sentence(f"{how}_by_{tally.by}", {**values, "count": count})


def outcome_of(tally: Tally) -> str:
    key, values = first_place_in(tally)
    return Sentence(key, {**values, "names": first_of(values["names"], _MOST_LISTED)}).in_english()


def ranking_of(tally: Tally) -> str:
    return Sentence(f"ranking_{tally.by}", {}).in_english()


def remarks_on(tally: Tally) -> list[str]:
    """What makes its figures less than the whole story."""
    remarks = []
    if len(rules := tally.rules) > 1:
        remarks.append(
            f"These games were played under different rules ({first_of(rules, _MOST_LISTED)}), "
            "so their totals are not like for like."
        )
    remarks += _on_leavers(tally.games_left)
    if solo := [game for game in tally.not_counted if game.is_solo]:
        remarks.append(f"{_games_are(solo)} solo, and not counted beside the shared games.")
    if playing := [game for game in tally.not_counted if not (game.scores or game.owing_a_die)]:
        remarks.append(f"{_games_are(playing)} unfinished, and not counted.")
    tied = [game for game in tally.not_counted if game.owing_a_die]
    remarks += [about_a_tie(game.number, game.owing_a_die) for game in tied[:_MOST_LISTED]]
    if more := tied[_MOST_LISTED:]:
        remarks.append(f"{_games_are(more)} tied too, and not counted yet.")
    return remarks


def about_a_tie(number: int, owing_a_die: Sequence[str]) -> str:
    dice = " ".join(f"{as_one_argument(name)} DIE" for name in owing_a_die)
    return (
        f"Game {number} is tied for first, and counts once its tie-break is entered: "
        f"resume {number}, then tiebreak {dice}."
    )


def _on_leavers(games_left: dict[str, list[GameResult]]) -> list[str]:
    """A sentence for each of the first few, and one for the rest."""
    names = list(games_left)
    remarks = []
    for name in names[:_MOST_LISTED]:
        theirs = games_left[name]
        which = "game" if len(theirs) == 1 else "games"
        remarks.append(f"{name} left {which} {_numbers(theirs)}, and has no score there.")
    if others := names[_MOST_LISTED:]:
        remarks.append(f"{first_of(others, _MOST_LISTED)} left a game too.")
    return remarks


def _games_are(games: list[GameResult]) -> str:
    return f"Game {_numbers(games)} is" if len(games) == 1 else f"Games {_numbers(games)} are"


def _numbers(games: list[GameResult]) -> str:
    return first_of([str(game.number) for game in games], _MOST_LISTED)
