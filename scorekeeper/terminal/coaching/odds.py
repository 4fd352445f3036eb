"""The odds of each box."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from scorekeeper.coach.answers import TurnOdds
from scorekeeper.engine.dice import spaced
from scorekeeper.phrases import counted, listed, percent
from scorekeeper.terminal import grid
from scorekeeper.terminal.coaching.wording import kept, situation
from scorekeeper.terminal.grid import Cell, Grid
from scorekeeper.terminal.text import Lines

if TYPE_CHECKING:
    from fractions import Fraction

    from scorekeeper.coach.odds import BoxOdds

_LARGEST_DENOMINATOR = 36


def odds_lines(reply: TurnOdds, width: int) -> Lines:
    odds, boxes = reply.odds, reply.odds.boxes.values()
    columns: dict[str, list[Cell]] = {
        "Box": [box.name for box in odds.boxes],
        "Chance": [_percent(each.chance) for each in boxes],
    }
    if odds.throws and all(_is_short(each.chance) for each in boxes):
        columns["Exactly"] = [str(each.chance) for each in boxes]
    columns["Average" if odds.throws else "Pays"] = [
        f"{float(each.expected):.2f}" if odds.throws else str(each.expected) for each in boxes
    ]
    can_keep = bool(odds.dice and odds.throws)
    if can_keep:
        columns["Keep"] = [_keep(each) for each in boxes]
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    text_columns = (0, len(columns) - 1) if can_keep else (0,)
    table = Grid(list(columns), rows, text_columns=text_columns)
    lines = [Text(_heading(reply), "bold"), *grid.draw_framed(table, width)]
    if odds.wanted:
        wanted, chance = listed((box.name for box in odds.wanted), "or"), _percent(odds.any_chance)
        if _is_short(odds.any_chance) and 0 < odds.any_chance < 1:
            chance = f"{odds.any_chance} ({chance})"
        keeping = f", keeping {kept(odds.any_keep)}" if can_keep else ""
        lines.append(Text(f"{wanted}: {chance}{keeping}.", "bold"))
    return lines


def _heading(reply: TurnOdds) -> str:
    odds = reply.odds
    keeping = "" if odds.kept is None else f", keeping {kept(odds.kept)}"
    if reply.player:
        return f"{situation(reply.player)}{keeping}."
    left = counted(odds.throws, "throw")
    return f"{spaced(odds.dice)} with {left} left{keeping} · {reply.rules.short_label}"


def _is_short(chance: Fraction) -> bool:
    return chance.denominator <= _LARGEST_DENOMINATOR


def _percent(chance: Fraction) -> str:
    return percent(float(chance), is_possible=chance > 0, is_certain=chance == 1)


def _keep(box: BoxOdds) -> str:
    if not box.chance:
        return "-"
    if box.keep_for_points == box.keep:
        return kept(box.keep)
    return f"{kept(box.keep)} (for points: {kept(box.keep_for_points)})"
