"""The printable sheet, tally and record book. Importing this imports Jinja2."""

import heapq
from collections.abc import Iterator, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.coach.answers import ChanceHistory
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import Game, bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.standings import standings, status
from scorekeeper.explaining import outcome_in_any_language
from scorekeeper.files.pages.charts import MOST_LINES, Chart, Curve, chances_chart, chart_of
from scorekeeper.files.pages.wording import PageWords
from scorekeeper.languages import ENGLISH, Language, chosen
from scorekeeper.languages.files import load
from scorekeeper.phrases import margin_in_figures
from scorekeeper.records.book import Books
from scorekeeper.records.book_words import BookWords
from scorekeeper.records.ranking import By, Ranking, points_in_figures
from scorekeeper.records.tally import Placing, Score, Tally, measure_of, usual_occasion
from scorekeeper.store.documents import Saved

_ACROSS_A_SHEET, _ACROSS_A_TALLY = 8, 10  # players
_MOST_GAMES_FOR_TOTALS = 6
"""Beyond this, the lines of running totals lie too close together to show a race."""


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("scorekeeper.files.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _render(template: str, language: Language | None, **values: object) -> str:
    """Fill in a template. Without a language, it is in the one that the program shows."""
    words = PageWords(language or chosen() or load(ENGLISH))
    return _environment().get_template(template).render(values, words=words)


def write_sheet(
    saved: Saved, chances: ChanceHistory | None, language: Language | None = None
) -> str:
    game = saved.game
    return _render(
        "sheet.html",
        language,
        number=saved.number,
        date=saved.filing.date,
        occasion=saved.filing.occasion,
        rules=game.rules,
        ended_after=game.ended_after,
        is_result=game.is_result,
        is_finished=status(game) == "finished",
        outcome=outcome_in_any_language(game),
        standings=standings(game),
        players=game.players,
        across=_ACROSS_A_SHEET,
        upper_boxes=UPPER_BOXES,
        chart=_running_totals(game) if game.has_known_order else None,
        chances=chances,
        chances_chart=chances and chances_chart(game, chances),
        margin_in_figures=margin_in_figures,
        bonus=bonus,
        total=total,
        upper_sum=upper_sum,
        yacht_bonus=yacht_bonus,
    )


def _running_totals(game: Game) -> Chart:
    runs = []
    for player in (row.player for row in standings(game)[:MOST_LINES]):
        so_far = map(player.after_turns, range(len(player.turns) + 1))
        runs.append(Curve(player.name, [total(each, game.rules) for each in so_far]))
    return chart_of(runs, range(1, game.last_round + 1))


def write_tally_page(tally: Tally, language: Language | None = None) -> str:
    """The standings, a chart of the race and every total. The tally must have a game."""
    leaders = [each for each in tally.placings if each.place][:MOST_LINES]
    heading, runs = _race(tally, tally.scores_of(leaders))
    occasions = {name_key(game.filing.occasion or "") for game in tally.games}
    return _render(
        "tally.html",
        language,
        tally=tally,
        occasion=usual_occasion(tally.games) if len(occasions) == 1 else None,
        rule_sets=list(dict.fromkeys(game.rules for game in tally.games)),
        blocks=_blocks(tally),
        cache=cache,
        chart_heading=heading,
        chart=chart_of(runs, [game.number for game in tally.games]) if runs else None,
    )


def _blocks(tally: Tally) -> Iterator[object]:
    """As many players as fit across the page, with the games that any of them played."""
    for start in range(0, len(tally.placings), _ACROSS_A_TALLY):
        players = tally.placings[start : start + _ACROSS_A_TALLY]
        yield players, _rows(tally, players)


def _rows(tally: Tally, players: Sequence[Placing]) -> Iterator[object]:
    """Each game with each player's total and points, and whether it is a win or does not count."""
    by_game = zip(*tally.scores_of(players).values(), strict=True)
    for game, scores in zip(tally.games, by_game, strict=True):
        cells = [
            score and (score.total, score.points, score.is_win, game.number in player.dropped)
            for player, score in zip(players, scores, strict=True)
        ]
        if any(cells):
            yield game, cells


def _race(tally: Tally, scores: dict[str, list[Score | None]]) -> tuple[str, list[Curve]]:
    """The heading's key and the lines of the chart that best shows how the tally was won."""
    ranking = tally.ranking
    is_short = len(tally.games) <= _MOST_GAMES_FOR_TOTALS or len(scores) == 1
    if is_short and ranking.by is By.WINS and not ranking.best:
        ranking = ranking._replace(by=By.TOTAL)
    sums = {name: _sums(theirs, ranking) for name, theirs in scores.items()}
    if ranking.by is By.AVERAGE:
        return "race_average", [
            Curve(name, [total / games if games else None for total, games in theirs])
            for name, theirs in sums.items()
        ]
    figures = {name: [figure for figure, _ in theirs] for name, theirs in sums.items()}
    if ranking.by is By.POINTS:
        return "race_points", [
            Curve(name, theirs, [points_in_figures(points) for points in theirs])
            for name, theirs in figures.items()
        ]
    if ranking.by is By.WINS or is_short:
        heading = "race_wins" if ranking.by is By.WINS else "race_totals"
        return heading, [Curve(*each) for each in figures.items()]
    leading = [max(stage) for stage in zip(*figures.values(), strict=True)]
    return "race_behind", [
        Curve(name, [mine - best for mine, best in zip(theirs, leading, strict=True)])
        for name, theirs in figures.items()
    ]


def _sums(scores: list[Score | None], ranking: Ranking) -> list[tuple[float, int]]:
    """At the start and after each game, the sum of the measures that count, and their number."""
    counted: list[float] = []
    so_far: float = 0
    sums = [(so_far, 0)]
    for score in scores:
        measure = measure_of(score, ranking.by) if score else None
        if measure is not None:
            so_far += measure
            heapq.heappush(counted, measure)
            if ranking.best and len(counted) > ranking.best:
                so_far -= heapq.heappop(counted)
        sums.append((so_far, len(counted)))
    return sums


def write_records_page(found: Books) -> str:
    """Each rule set's record book. There must be one."""
    first, last = found.days
    return _render(
        "records.html",
        None,
        books=found.books,
        first=first,
        last=last,
        occasion=found.selection.occasion,
        book_words=BookWords(chosen()),
    )
