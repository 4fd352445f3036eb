"""Everyone's chances, and who can no longer win or be caught."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from scorekeeper.engine.standings import status
from scorekeeper.notation.explaining import outcome
from scorekeeper.phrases import listed, margin_of, percent
from scorekeeper.terminal import grid
from scorekeeper.terminal.grid import Cell, Grid
from scorekeeper.terminal.palette import QUIET
from scorekeeper.terminal.text import Lines

if TYPE_CHECKING:
    from scorekeeper.coach.chance import Chance
    from scorekeeper.coach.outlooks import Chances


def chances_lines(chances: Chances, width: int) -> Lines:
    heads = ["Player", "Total", "Expected", "Highest possible", "To win"]
    if chances.target is not None:
        heads.append(f"To reach {chances.target}")
    rows: list[list[Cell]] = []
    for each in chances.outlooks:
        figures = [each.win, each.reach] if each.reach else [each.win]
        rows.append(
            [
                *(each.player.name, str(each.total), f"{each.expected:.1f}", str(each.most)),
                *(_percent(chance, bool(chances.margin)) for chance in figures),
            ]
        )
    return [
        *grid.draw_framed(Grid(heads, rows), width),
        *(Text(sentence, "bold") for sentence in _who_can_win(chances) + _who_can_reach(chances)),
        *(Text(sentence, QUIET) for sentence in _assumptions(chances)),
    ]


def _percent(chance: Chance, is_estimate: bool) -> str:
    if is_estimate and chance.is_possible and not chance.is_certain:
        figure = percent(*chance, decimals=0)
        return f"about {figure}" if figure[0].isdigit() else figure
    return percent(*chance)


def _who_can_win(chances: Chances) -> list[str]:
    game, sentences = chances.game, []
    seated = [each for each in chances.outlooks if not each.player.left]
    if status(game) == "finished":
        sentences.append(outcome(game))
    elif len(seated) == 1:
        advice = "; --target adds the chance of a total" if chances.target is None else ""
        sentences.append(f"{seated[0].player.name} has nobody to beat{advice}.")
    else:
        sentences += [
            f"{each.player.name} can no longer be caught." for each in seated if each.win.is_certain
        ]
        if beaten := [each.player.name for each in seated if not each.win.is_possible]:
            sentences.append(f"{listed(beaten)} can no longer win.")
        if behind := [it.player.name for it in seated if it.win.is_possible and not it.win.value]:
            sentences.append(
                f"{listed(behind)} can still win, but only if somebody does not play for the "
                "average."
            )
    if leavers := [player.name for player in game.players if player.left]:
        sentences.append(f"{listed(leavers)} left the table.")
    return sentences


def _who_can_reach(chances: Chances) -> list[str]:
    short = [
        each.player.name
        for each in chances.outlooks
        if each.reach and not (each.reach.is_possible or each.player.left or each.player.done)
    ]
    return [f"{listed(short)} can no longer reach {chances.target}."] if short else []


def _assumptions(chances: Chances) -> list[str]:
    if status(chances.game) != "playing":
        return []
    if not chances.margin:
        return ["Exact, if everyone plays for their best average from here on."]
    return [
        f"An estimate, with {margin_of(chances.margin)}, if everyone plays for their best average "
        "from here on. With an upper bonus, chances are exact only later in the game."
    ]
