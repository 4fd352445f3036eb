"""The standings, or what a lone player has to beat, and what comes next."""

import math
from collections import Counter
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine import tie_break
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.order import current_round, waiting
from scorekeeper.engine.standings import owing_a_die, standings, status
from scorekeeper.notation.explaining import outcome
from scorekeeper.phrases import counted, listed, ranked
from scorekeeper.records.personal_bests import PersonalBest
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.names import some_of
from scorekeeper.terminal.widgets.palette import GOLD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines


def standings_table(game: Game) -> Grid:
    rows, owing = standings(game), owing_a_die(game)
    sharing = Counter(row.place for row in rows)
    has_tie_break = bool(owing) or tie_break.has_dice(game)
    cells: list[list[Cell]] = []
    for row in rows:
        behind = rows[0].total - row.total
        texts = [
            ranked(row.place, is_shared=sharing[row.place] > 1) if row.place else "left",
            row.player.name,
            str(row.total),
            str(behind) if row.place and behind else "",
        ]
        if has_tie_break:
            dice = spaced(row.player.tie_break_dice)
            texts.append(f"{dice} to throw".strip() if row.seat in owing else dice)
        style = _style(row.place, game)
        cells.append([(text, style) for text in texts])
    heads = ["Place", "Player", "Total", "Behind"]
    if has_tie_break:
        return Grid([*heads, "Tie-break"], cells, text_columns=(1, 4))
    return Grid(heads, cells, text_columns=(1,))


def _style(place: int | None, game: Game) -> str:
    if place is None:
        return QUIET
    if place > 1:
        return ""
    return bold(GOLD) if status(game) == "finished" else "bold"


def whats_next(game: Game, width: int = 80) -> Text:
    """The round and who is still to play; who owes a tie-break die; or the winner."""
    if status(game) == "finished":
        return Text(outcome(game), bold(GOLD))
    seats = waiting(game)
    names = game.names_of(seats)
    if status(game) == "tiebreak":
        tied_on = total(game.players[seats[0]], game.rules)
        again = " again" if all(game.players[seat].tie_break_dice for seat in seats) else ""
        return Text(
            f"Tie for first on {tied_on}: {some_of(names)} to throw one die{again}, "
            f"as in tiebreak {names[0]} 5.",
            bold(GOLD),
        )
    stage = f"Round {current_round(game)} of {game.rules.rounds}"
    if len(seats) == 1:
        return Text(f"{stage}: {names[0]} is up.")
    who = some_of(names, room=width - len(f"{stage}:  still to play."))
    if who != listed(names) and seats == game.seated:
        who = "everyone"
    return Text(f"{stage}: {who} still to play.")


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
