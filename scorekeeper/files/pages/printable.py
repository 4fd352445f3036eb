"""The printable sheet of one game, and the page of a tally. Importing this imports Jinja2."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.coach.answers import ChanceHistory
from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import Game, bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.standings import standings, status
from scorekeeper.explaining import outcome_in_any_language
from scorekeeper.files.pages.charts import MOST_LINES, Chart, Curve, chances_chart, chart_of
from scorekeeper.files.pages.wording import PageWords
from scorekeeper.languages import ENGLISH, Language, chosen
from scorekeeper.languages.files import load
from scorekeeper.phrases import margin_in_figures
from scorekeeper.records.tally import By, Score, Tally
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
    return chart_of(runs, range(1, game.rules.rounds + 1))


def write_tally_page(tally: Tally, language: Language | None = None) -> str:
    """The standings, a chart of the race and every total. The tally must have a game."""
    leaders = tally.placings[:MOST_LINES]
    heading, runs = _race(tally, tally.scores_of(leaders))
    occasions = {game.filing.occasion for game in tally.games}
    return _render(
        "tally.html",
        language,
        tally=tally,
        occasion=occasions.pop() if len(occasions) == 1 else None,
        rule_sets=list(dict.fromkeys(game.rules for game in tally.games)),
        blocks=_blocks(tally),
        chart_heading=heading,
        chart=chart_of(runs, [game.number for game in tally.games]),
    )


def _blocks(tally: Tally) -> Iterator[object]:
    """As many players as fit across the page, with the games that any of them played."""
    for start in range(0, len(tally.placings), _ACROSS_A_TALLY):
        players = tally.placings[start : start + _ACROSS_A_TALLY]
        rows = zip(tally.games, zip(*tally.scores_of(players).values(), strict=True), strict=True)
        yield players, ((game, scores) for game, scores in rows if any(scores))


def _race(tally: Tally, scores: dict[str, list[Score | None]]) -> tuple[str, list[Curve]]:
    """The heading's key and the lines of the chart that best shows how the tally was won."""
    totals = {
        name: [0, *accumulate(score.total if score else 0 for score in theirs)]
        for name, theirs in scores.items()
    }
    if tally.by is By.AVERAGE:
        runs = [Curve(name, _averages(totals[name], theirs)) for name, theirs in scores.items()]
        return "race_average", runs
    if len(tally.games) <= _MOST_GAMES_FOR_TOTALS or len(scores) == 1:
        return "race_totals", [Curve(*each) for each in totals.items()]
    if tally.by is By.WINS:
        return "race_wins", [
            Curve(name, [0, *accumulate(int(bool(score and score.is_win)) for score in theirs)])
            for name, theirs in scores.items()
        ]
    leading = [max(stage) for stage in zip(*totals.values(), strict=True)]
    return "race_behind", [
        Curve(name, [mine - best for mine, best in zip(theirs, leading, strict=True)])
        for name, theirs in totals.items()
    ]


def _averages(totals: list[int], scores: list[Score | None]) -> list[float | None]:
    played = [0, *accumulate(int(score is not None) for score in scores)]
    return [total / games if games else None for total, games in zip(totals, played, strict=True)]
