"""A lone player against their own best and average."""

import math
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.standings import status
from scorekeeper.phrases import counted
from scorekeeper.records.personal_bests import PersonalBest
from scorekeeper.terminal.text import Lines


class Target(NamedTuple):
    name: str
    figure: str
    value: float
    verdict: str
    is_beaten: bool


def targets(game: Game, personal_best: PersonalBest | None) -> list[Target]:
    if not personal_best or not personal_best.games:
        return []
    return [
        _target("Best", str(personal_best.best), personal_best.best, game),
        _target("Average", f"{personal_best.average:.1f}", personal_best.average, game),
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


def source_of(personal_best: PersonalBest | None) -> str:
    if personal_best is None:
        return ""
    if not personal_best.games:
        return "No best or average yet under these rules: this game sets them."
    return f"From {counted(personal_best.games, 'game')} under these rules."


def solo_lines(game: Game, personal_best: PersonalBest | None) -> Lines:
    lines = [f"{each.name} {each.figure}: {each.verdict}." for each in targets(game, personal_best)]
    return [Text(line) for line in [*lines, source_of(personal_best)] if line]
