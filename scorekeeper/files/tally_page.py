"""The printable page of a tally."""

from collections.abc import Iterator
from itertools import accumulate

from scorekeeper.files.chart import MOST_LINES, Run, chart_of
from scorekeeper.files.pages import render_page
from scorekeeper.records.tally import By, Score, Tally, outcome_of, ranking_of, remarks_on

_PLAYERS_ACROSS = 10
_MOST_GAMES_FOR_TOTALS = 6
"""Beyond this, the lines of running totals lie too close together to show a race."""

_Scores = dict[str, list[Score | None]]


def write_tally_page(tally: Tally) -> str:
    """For one that has games."""
    leaders = tally.placings[:MOST_LINES]
    heading, runs = _race(tally, tally.scores_of(leaders))
    return render_page(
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
    for start in range(0, len(tally.placings), _PLAYERS_ACROSS):
        players = tally.placings[start : start + _PLAYERS_ACROSS]
        rows = zip(tally.games, zip(*tally.scores_of(players).values(), strict=True), strict=True)
        yield players, ((game, scores) for game, scores in rows if any(scores))


def _race(tally: Tally, scores: _Scores) -> tuple[str, list[Run]]:
    totals = {
        name: [0, *accumulate(score.total if score else 0 for score in theirs)]
        for name, theirs in scores.items()
    }
    if tally.by is By.AVERAGE:
        runs = [Run(name, _averages(totals[name], theirs)) for name, theirs in scores.items()]
        return "Average so far", runs
    if len(tally.games) <= _MOST_GAMES_FOR_TOTALS or len(scores) == 1:
        return "Running totals", [Run(*each) for each in totals.items()]
    if tally.by is By.WINS:
        return "Wins so far", [
            Run(name, [0, *accumulate(int(bool(score and score.is_win)) for score in theirs)])
            for name, theirs in scores.items()
        ]
    leading = [max(stage) for stage in zip(*totals.values(), strict=True)]
    return "Points behind the leader", [
        Run(name, [mine - best for mine, best in zip(theirs, leading, strict=True)])
        for name, theirs in totals.items()
    ]


def _averages(totals: list[int], scores: list[Score | None]) -> list[float | None]:
    played = [0, *accumulate(int(score is not None) for score in scores)]
    return [total / games if games else None for total, games in zip(totals, played, strict=True)]
