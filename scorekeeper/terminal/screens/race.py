"""Who is ahead, and by how much: the players or, for one alone, their own best and average."""

from collections import Counter
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.standings import Standing, owing_a_die, standings, status
from scorekeeper.phrases import ordinal, ranked
from scorekeeper.terminal.screens.scene import Scene
from scorekeeper.terminal.standings import targets
from scorekeeper.terminal.widgets.layout import joined, to_the_left
from scorekeeper.terminal.widgets.names import told_apart
from scorekeeper.terminal.widgets.palette import ACTIVE, GOLD, GOOD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines
from scorekeeper.terminal.widgets.widths import widest

_SHORTEST_BAR = 4
_SHORTEST_NAME = 12


class Runner(NamedTuple):
    name: str
    figure: str
    value: float
    colour: str
    verdict: str = ""
    seat: int | None = None
    """None for a best or an average."""
    place: str = ""
    """Such as =2."""
    ordinal: str = ""
    """The same as =2nd."""
    is_leading: bool = False


def runners(scene: Scene) -> list[Runner]:
    game = scene.game
    if game.has_one_player:
        points = total(game.players[0], game.rules)
        personal_best = [
            Runner(it.name, it.figure, it.value, GOOD if it.is_beaten else QUIET, it.verdict)
            for it in targets(game, scene.personal_best)
        ]
        return [Runner(game.names[0], str(points), points, ACTIVE, seat=0), *personal_best]
    rows = standings(game)
    sharing = Counter(row.place for row in rows)
    return [_runner(row, rows[0].total, sharing[row.place] > 1, game) for row in rows]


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
    return "wins" if row.place == 1 and status(game) == "finished" else "tied"


def bars(rows: list[Runner], width: int, height: int) -> Lines:
    """A line each, spaced out if the height allows. Those who do not fit are counted."""
    if len(rows) > height:
        rest = Text(f"  and {len(rows) - height + 1} more", QUIET)
        return [*bars(rows[: height - 1], width, height), rest]
    place_width = max(len(row.place) for row in rows)
    figure_width = max(len(row.figure) for row in rows)
    verdict_width = max(len(row.verdict) for row in rows)
    place_width += 3 if place_width else 0
    shared = width - place_width - (figure_width + 2) - (verdict_width + 2)
    names = [row.name for row in rows]
    longest = max(map(widest, names))
    name_width = max(min(longest, max(shared * 2 // 3, _SHORTEST_NAME), shared), 2)
    bar_width = shared - name_width - 2
    is_spaced = len(rows) * 2 - 1 <= height
    most = max(row.value for row in rows) or 1
    lines: Lines = []
    for row in rows:
        style = bold(GOLD) if row.is_leading else "bold" if row.seat is not None else ""
        star = "★" if row.is_leading else " "
        place = f"{star}{row.place.rjust(place_width - 2)} " if place_width else ""
        bar = ""
        if bar_width >= _SHORTEST_BAR:
            length = round(bar_width * row.value / most)
            bar = "  " + (("█" if is_spaced else "━") * length).ljust(bar_width)
        line = joined(
            (place, GOLD if row.is_leading else ""),
            (to_the_left(told_apart(row.name, names, name_width), name_width), style),
            (row.figure.rjust(figure_width + 2), style),
            (bar, row.colour),
            (row.verdict.rjust(verdict_width + 2), "" if row.colour == ACTIVE else row.colour),
        )
        lines += [Text(), line] if is_spaced and lines else [line]
    return lines
