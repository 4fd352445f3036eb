"""The chances by round, for the printable sheet: a chart, and the turn that swung the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import standings
from scorekeeper.files.chart import MOST_LINES, Chart, Run, chart_of
from scorekeeper.phrases import margin_of, percent

if TYPE_CHECKING:  # a plain sheet must not wait for NumPy
    from scorekeeper.coach.swings import Swing, Swings

_LEVELS = range(0, 101, 25)


class Story(NamedTuple):
    chart: Chart
    swing: str
    """Empty before the first turn."""
    basis: str


def story_of(game: Game, swings: Swings) -> Story:
    names = [row.player.name for row in standings(game) if row.player.name in swings.by_round]
    runs = [
        Run(
            name,
            [100 * chance.value for chance in swings.by_round[name]],
            [percent(*chance, decimals=0) for chance in swings.by_round[name]],
        )
        for name in names[:MOST_LINES]
    ]
    basis = "Each chance supposes that everyone plays for their best average from then on."
    if swings.margin:
        basis += f" Those of the early rounds are estimates, with {margin_of(swings.margin)}."
    if any(player.tie_break_dice for player in game.players):
        basis += " The chart ends before the tie-break."
    chart = chart_of(runs, range(1, game.rules.rounds + 1), _LEVELS)
    return Story(chart, _in_words(swings.largest) if swings.largest else "", basis)


def _in_words(swing: Swing) -> str:
    turn = swing.turn
    called = " on a call" if turn.called else ""
    bonus = f" and a bonus of {turn.yacht_bonus}" if turn.yacht_bonus else ""
    went = "rose" if swing.after.value >= swing.before.value else "fell"
    return (
        f"In round {swing.round}, {swing.player.name} scored {turn.points} in {turn.box.name}"
        f"{called}{bonus}. Their chance to win {went} from {percent(*swing.before)} to "
        f"{percent(*swing.after)}."
    )
