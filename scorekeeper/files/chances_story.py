"""The chances by round, for the printable sheet: a chart, and the turn that swung the game."""

from typing import NamedTuple

from scorekeeper.coach.answers import ChanceHistory, TurningPoint
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import standings
from scorekeeper.files.chart import MOST_LINES, Chart, Run, chart_of
from scorekeeper.phrases import margin_of, percent

_LEVELS = range(0, 101, 25)


class Story(NamedTuple):
    chart: Chart
    swing: str
    """The turning point in words; empty before the first turn."""
    basis: str


def story_of(game: Game, history: ChanceHistory) -> Story:
    names = [row.player.name for row in standings(game) if row.player.name in history.by_round]
    runs = [
        Run(
            name,
            [100 * chance.value for chance in history.by_round[name]],
            [percent(*chance, decimals=0) for chance in history.by_round[name]],
        )
        for name in names[:MOST_LINES]
    ]
    basis = "Each chance supposes that everyone plays for their best average from then on."
    if history.margin:
        basis += f" Those of the early rounds are estimates, with {margin_of(history.margin)}."
    if any(player.tie_break_dice for player in game.players):
        basis += " The chart ends before the tie-break."
    chart = chart_of(runs, range(1, game.rules.rounds + 1), _LEVELS)
    return Story(chart, _in_words(history.turning_point) if history.turning_point else "", basis)


def _in_words(point: TurningPoint) -> str:
    turn = point.turn
    called = " on a call" if turn.called else ""
    bonus = f" and a bonus of {turn.yacht_bonus}" if turn.yacht_bonus else ""
    went = "rose" if point.after.value >= point.before.value else "fell"
    return (
        f"In round {point.round}, {point.player.name} scored {turn.points} in {turn.box.name}"
        f"{called}{bonus}. Their chance to win {went} from {percent(*point.before)} to "
        f"{percent(*point.after)}."
    )
