"""A lone player against their own best and average."""

import math
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.standings import status
from scorekeeper.phrases import counted
from scorekeeper.records.marks import Marks
from scorekeeper.terminal.text import Lines


class Target(NamedTuple):
    name: str
    figure: str
    value: float
    verdict: str
    is_beaten: bool


def targets(game: Game, marks: Marks | None) -> list[Target]:
    if not marks or not marks.games:
        return []
    return [
        _target("Best", str(marks.best), marks.best, game),
        _target("Average", f"{marks.average:.1f}", marks.average, game),
    ]


def _target(name: str, figure: str, value: float, game: Game) -> Target:
    points = total(game.players[0], game.rules)
    if points > value:
        verdict = "beaten"
    elif status(game) != "finished":
        verdict = f"needs {math.floor(value) + 1 - points}"
    else:
        verdict = "equalled" if points == value else f"{round(value - points, 1):g} short"
    return Target(name, figure, value, verdict, is_beaten=points > value)


def source_of(marks: Marks | None) -> str:
    if marks is None:
        return ""
    if not marks.games:
        return "No best or average yet under these rules: this game sets them."
    return f"From {counted(marks.games, 'game')} under these rules."


def solo_lines(game: Game, marks: Marks | None) -> Lines:
    lines = [f"{each.name} {each.figure}: {each.verdict}." for each in targets(game, marks)]
    return [Text(line) for line in [*lines, source_of(marks)] if line]
