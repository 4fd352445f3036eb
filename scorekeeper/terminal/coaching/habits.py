"""What each player gives away per game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from scorekeeper.coach.answers import Habits
from scorekeeper.terminal import grid
from scorekeeper.terminal.grid import Cell, Grid
from scorekeeper.terminal.palette import BAD, GOOD, QUIET
from scorekeeper.terminal.text import Lines, stacked

if TYPE_CHECKING:
    from scorekeeper.coach.habits import Habit

_LATEST_GAMES = 10
_TREND_COLOURS = {"falling": GOOD, "rising": BAD}
_KEY = (
    "Gives away is the points a game that choices cost. Earlier and Later are the same for each "
    "half of the games. Judged is the choices a game that were recorded well enough to judge, so "
    "compare games that were entered alike."
)


def habits_lines(reply: Habits, width: int) -> Lines:
    if not reply.habits:
        return [Text(f"No full card in that selection ({reply.selection}) has a choice to judge.")]
    heads = ["Player", "Games", "Judged", "Gives away", "Earlier", "Later", "Trend"]
    parts = []
    for label in dict.fromkeys(habit.rules_label for habit in reply.habits):
        habits = [habit for habit in reply.habits if habit.rules_label == label]
        table = Grid(heads, list(map(_row, habits)), text_columns=(0, len(heads) - 1))
        lines = [Text(f"{reply.selection} · {label}", "bold"), *grid.draw_framed(table, width)]
        if reply.of_one_player:
            costs = (f"{game.cost:.1f}" for game in habits[0].games[-_LATEST_GAMES:])
            lines.append(Text(f"The latest games, oldest first: {', '.join(costs)}."))
        parts.append(lines)
    return [*stacked(parts), Text(_KEY, QUIET)]


def _row(habit: Habit) -> list[Cell]:
    halves = [f"{half:.1f}" for half in habit.halves] if habit.halves else ["-", "-"]
    trend = habit.trend or "one game"
    return [
        *(habit.name, str(len(habit.games)), f"{habit.judged:.0f}", f"{habit.cost:.1f}", *halves),
        (trend, _TREND_COLOURS.get(trend, "")),
    ]
