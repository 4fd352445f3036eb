"""The printable sheet of one game, and the page of a tally. Importing this imports Jinja2."""

from collections.abc import Iterator
from itertools import accumulate

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import Game, bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import standings, status
from scorekeeper.explaining import explain_play, outcome
from scorekeeper.files.pages.charts import MOST_LINES, Chart, Curve, Story, chart_of
from scorekeeper.languages import ENGLISH, chosen, sum_names
from scorekeeper.records.tally import By, Score, Tally, outcome_of, ranking_of, remarks_on
from scorekeeper.store.documents import Saved

_ACROSS_A_SHEET, _ACROSS_A_TALLY = 8, 10  # players
_MOST_GAMES_FOR_TOTALS = 6
"""Beyond this, the lines of running totals lie too close together to show a race."""


def _render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("scorekeeper.files.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["in_full"] = lambda day: f"{day:%A} {day.day} {day:%B} {day.year}"
    return environment.get_template(template).render(values)


def write_sheet(saved: Saved, story: Story | None) -> str:
    game, language = saved.game, chosen()
    return _render(
        "sheet.html",
        number=saved.number,
        date=saved.filing.date,
        occasion=saved.filing.occasion,
        rules=game.rules,
        rules_in_words=explain_play(game.rules),
        status=status(game),
        round=current_round(game),
        outcome=outcome(game),
        standings=standings(game),
        players=game.players,
        across=_ACROSS_A_SHEET,
        upper_boxes=UPPER_BOXES,
        chart=_running_totals(game) if game.has_known_order else None,
        story=story,
        language=language.code if language else ENGLISH,
        sums=sum_names(game.rules.yacht_name),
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


def write_tally_page(tally: Tally) -> str:
    """The standings, a chart of the race and every total. The tally must have a game."""
    leaders = tally.placings[:MOST_LINES]
    heading, runs = _race(tally, tally.scores_of(leaders))
    return _render(
        "tally.html",
        tally=tally,
        outcome=outcome_of(tally),
        ranking=ranking_of(tally),
        remarks=remarks_on(tally),
        rules=tally.rules,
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
    """The heading and the lines of the chart that best shows how the tally was won."""
    totals = {
        name: [0, *accumulate(score.total if score else 0 for score in theirs)]
        for name, theirs in scores.items()
    }
    if tally.by is By.AVERAGE:
        runs = [Curve(name, _averages(totals[name], theirs)) for name, theirs in scores.items()]
        return "Average so far", runs
    if len(tally.games) <= _MOST_GAMES_FOR_TOTALS or len(scores) == 1:
        return "Running totals", [Curve(*each) for each in totals.items()]
    if tally.by is By.WINS:
        return "Wins so far", [
            Curve(name, [0, *accumulate(int(bool(score and score.is_win)) for score in theirs)])
            for name, theirs in scores.items()
        ]
    leading = [max(stage) for stage in zip(*totals.values(), strict=True)]
    return "Points behind the leader", [
        Curve(name, [mine - best for mine, best in zip(theirs, leading, strict=True)])
        for name, theirs in totals.items()
    ]


def _averages(totals: list[int], scores: list[Score | None]) -> list[float | None]:
    played = [0, *accumulate(int(score is not None) for score in scores)]
    return [total / games if games else None for total, games in zip(totals, played, strict=True)]
