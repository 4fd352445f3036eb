"""Who is ahead and by how much, or what a lone player has to beat, and what comes next."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.order import current_round, waiting
from scorekeeper.engine.standings import Standing, owing_a_die, standings, status
from scorekeeper.explaining import outcome
from scorekeeper.phrases import counted, listed, ordinal, ranked
from scorekeeper.records.history import PersonalBest
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.names import some_of
from scorekeeper.terminal.widgets.palette import ACTIVE, GOLD, GOOD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines


class Runner(NamedTuple):
    """One line of the standings on a screen: a player or, with no seat, a figure to beat."""

    name: str
    figure: str
    value: float
    colour: str
    verdict: str = ""
    seat: int | None = None
    place: str = ""
    """Such as =2, for which the ordinal is =2nd."""
    ordinal: str = ""
    is_leading: bool = False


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
    stage = f"Round {current_round(game)} of {game.last_round}"
    if len(seats) == 1:
        return Text(f"{stage}: {names[0]} is up.")
    who = some_of(names, room=width - len(f"{stage}:  still to play."))
    if who != listed(names) and seats == game.seated:
        who = "everyone"
    return Text(f"{stage}: {who} still to play.")


def standings_table(game: Game) -> Grid:
    rows, owing = standings(game), owing_a_die(game)
    shared = shared_places(row.place for row in rows)
    has_tie_break = bool(owing)  # the finish tells the whole roll by itself
    styles = {1: bold(GOLD) if status(game) == "finished" else "bold", None: QUIET}
    cells: list[list[Cell]] = []
    for row in rows:
        behind = rows[0].total - row.total
        texts = [
            ranked(row.place, row.place in shared) if row.place else "left",
            row.player.name,
            str(row.total),
            str(behind) if row.place and behind else "",
        ]
        if has_tie_break:
            dice = spaced(row.player.tie_break_dice)
            texts.append(f"{dice} to throw".strip() if row.seat in owing else dice)
        style = styles.get(row.place, "")
        cells.append([(text, style) for text in texts])
    heads = ["Place", "Player", "Total", "Behind"]
    if has_tie_break:
        return Grid([*heads, "Tie-break"], cells, text_columns=(1, 4))
    return Grid(heads, cells, text_columns=(1,))


def shared_places(places: Iterable[int | None]) -> set[int | None]:
    return {place for place, count in Counter(places).items() if count > 1}


def runners(game: Game, personal_best: PersonalBest | None = None) -> list[Runner]:
    """The players in order of place, or a lone player and then their best and their average."""
    if game.has_one_player:
        points = total(game.players[0], game.rules)
        player = Runner(game.names[0], str(points), points, ACTIVE, seat=0)
        return [player, *_targets(game, personal_best)]
    rows = standings(game)
    shared = shared_places(row.place for row in rows)
    return [_runner(row, rows[0].total, row.place in shared, game) for row in rows]


def _runner(row: Standing, best: int, is_shared: bool, game: Game) -> Runner:
    runner = Runner(row.player.name, str(row.total), row.total, ACTIVE, seat=row.seat)
    if row.place is None:
        return runner._replace(colour=QUIET, verdict="left")
    if not best and status(game) == "playing":  # there are no places before the first points
        return runner
    return runner._replace(
        colour=GOLD if row.place == 1 else ACTIVE,
        verdict=_verdict(row, best, is_shared, game),
        place=ranked(row.place, is_shared),
        ordinal=ranked(ordinal(row.place), is_shared),
        is_leading=row.place == 1,
    )


def _verdict(row: Standing, best: int, is_shared: bool, game: Game) -> str:
    if row.total < best:
        return f"-{best - row.total}"
    if status(game) == "playing":
        return "level" if is_shared else "leads"
    if row.seat in owing_a_die(game):
        return "to throw"
    return "" if status(game) == "finished" else "tied"


def solo_lines(game: Game, personal_best: PersonalBest | None) -> Lines:
    """Say how a lone player stands against their best and their average."""
    lines = [Text(f"{it.name} {it.figure}: {it.verdict}.") for it in _targets(game, personal_best)]
    return [*lines, Text(source_of(personal_best))] if personal_best else lines


def source_of(personal_best: PersonalBest) -> str:
    if not personal_best.games:
        return "No best or average yet under these rules: this game sets them."
    return f"From {counted(personal_best.games, 'game')} under these rules."


def _targets(game: Game, personal_best: PersonalBest | None) -> list[Runner]:
    if not personal_best or not personal_best.games:
        return []
    best, average = personal_best.best, personal_best.average
    points, targets = total(game.players[0], game.rules), []
    for name, figure, value in [("Best", str(best), best), ("Average", f"{average:.1f}", average)]:
        if points > value:
            verdict = "beaten"
        elif status(game) != "finished":
            verdict = f"needs {math.floor(value) + 1 - points}"
        else:
            verdict = "equalled" if points == value else f"{round(value - points, 1):g} short"
        targets.append(Runner(name, figure, value, GOOD if points > value else QUIET, verdict))
    return targets
