"""Moves, their costs and goals, in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scorekeeper.coach.answers import Goal
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice, spaced
from scorekeeper.engine.game import Player
from scorekeeper.phrases import counted

if TYPE_CHECKING:
    from scorekeeper.coach.moves import Move


def kept(keep: Dice) -> str:
    return spaced(keep) or "nothing"


def cost_in_figures(cost: float) -> str:
    """To two decimals, or more where a small cost would look like none."""
    return f"{cost:.2f}" if cost >= 0.005 or not cost else f"{cost:.4f}"


def move_in_words(move: Move) -> str:
    if move.box:
        return f"{move.action} {move.box.name}"
    return "no call" if move.keep is None else f"keep {kept(move.keep)}"


def goal_in_words(goal: Goal) -> str:
    return "win" if goal.target is None else f"reach {goal.target}"


def situation(player: Player) -> str:
    called = f" called {player.call.name} and" if player.call else ""
    if not player.throws:
        return f"{player.name}{called} is about to throw"
    left = counted(THROWS_PER_TURN - len(player.throws), "throw")
    return f"{player.name}{called} has {spaced(player.throws[-1].dice)}, with {left} left"
