"""A player's best moves, for the average or for a goal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from scorekeeper.coach.answers import Goal, Hint
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import would_pay, yacht_bonus_for
from scorekeeper.phrases import listed, percent, ranked
from scorekeeper.terminal import grid
from scorekeeper.terminal.coaching.wording import (
    cost_in_figures,
    goal_in_words,
    move_in_words,
    situation,
)
from scorekeeper.terminal.grid import Cell, Grid
from scorekeeper.terminal.palette import GOOD, bold
from scorekeeper.terminal.text import Lines

if TYPE_CHECKING:
    from scorekeeper.coach.chance import Chance
    from scorekeeper.coach.moves import Move

_MOVES_SHOWN = 6
_LEAST_GAIN_SHOWN = 0.0001


def hint_lines(hint: Hint, width: int) -> Lines:
    ranks = _ranks(hint)
    last_rank = list(ranks.values())[:_MOVES_SHOWN][-1]  # moves equal to the last are shown too
    shown = [move for move, rank in ranks.items() if rank <= last_rank]
    is_shared = {move: list(ranks.values()).count(ranks[move]) > 1 for move in shown}
    heading = "Move, and what it is aiming for" if any(map(hint.aims.get, shown)) else "Move"
    columns = {
        "": [ranked(ranks[move], is_shared[move]) for move in shown],
        heading: [advice(hint, move, before_aims="for") for move in shown],
    }
    if hint.goal and hint.chances:
        columns[f"To {goal_in_words(hint.goal)}"] = [_percent(hint.chances[move]) for move in shown]
    columns["Expected total"] = [f"{hint.options[move]:.2f}" for move in shown]
    if not hint.goal:
        losses = [max(hint.options.values()) - hint.options[move] for move in shown]
        columns["Gives up"] = [cost_in_figures(loss) if loss else "best" for loss in losses]
    rows: list[list[Cell]] = [
        [(text, bold(GOOD) if ranks[move] == 1 else "") for text in texts]
        for move, *texts in zip(shown, *columns.values(), strict=True)
    ]
    lines = [
        Text(f"{situation(hint.player)}.", "bold"),
        *grid.draw_framed(Grid(list(columns), rows, text_columns=(1,)), width),
    ]
    if hint.goal and hint.chances:
        lines.append(Text(_verdict(hint, hint.goal, hint.chances)))
    return lines


def advice(hint: Hint, move: Move, before_aims: str = "aiming for") -> str:
    words, player, rules = move_in_words(move), hint.player, hint.game.rules
    if move.action == "no_call" and len(hint.options) == 1:
        return "throw; there is no call to make"
    if aims := hint.aims.get(move):
        return f"{words}, {before_aims} {listed((box.name for box in aims), 'or')}"
    if move.action != "score" or not move.box:
        return words
    words = f"{words} for {would_pay(player, rules)[move.box]}"
    if bonus_due := yacht_bonus_for(player, player.throws[-1].dice, rules):
        words = f"{words} + {bonus_due}"
    return f"stop and {words}" if len(player.throws) < THROWS_PER_TURN else words


def _ranks(hint: Hint) -> dict[Move, int]:
    """Where chances are equal, the average decides."""
    chances = hint.chances or {}
    merits = {move: (chances.get(move), hint.options[move]) for move in chances or hint.options}
    in_order = list(merits.values())
    return {move: in_order.index(merit) + 1 for move, merit in merits.items()}


def _percent(chance: Chance) -> str:
    return percent(*chance, decimals=2)


def _verdict(hint: Hint, goal: Goal, chances: dict[Move, Chance]) -> str:
    """How the best move for the goal compares with the best for the average."""
    name, (best, chance) = hint.player.name, next(iter(chances.items()))
    by_average = "so the moves are ranked by their average."
    if goal.target is None and len(hint.game.seated) == 1:
        return f"{name} has nobody to beat, {by_average} Try hint --target with a total."
    if not chance.is_possible:
        return f"{name} can no longer {goal_in_words(goal)}, {by_average}"
    if all(each.is_certain for each in chances.values()):
        return f"{name} can be sure to {goal_in_words(goal)} after any of these, {by_average}"
    most = max(hint.options.values())
    if hint.options[best] == most:
        return f"The best move to {goal_in_words(goal)} is also the best for the average."
    usual = next(move for move in chances if hint.options[move] == most)
    gain = 100 * (chance.value - chances[usual].value)
    more = cost_in_figures(gain) if gain >= _LEAST_GAIN_SHOWN else f"under {_LEAST_GAIN_SHOWN}"
    return (
        f"This differs from the best move for the average, {move_in_words(usual)}. It gives up "
        f"{cost_in_figures(most - hint.options[best])} points on average, and lifts the chance "
        f"from {_percent(chances[usual])} to {_percent(chance)}, by {more} percentage points."
    )
