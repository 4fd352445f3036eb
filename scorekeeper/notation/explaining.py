"""Rules and results in plain words, for the terminal and the printed sheet alike."""

from typing import NamedTuple

from scorekeeper.engine.categories import UPPER, Category
from scorekeeper.engine.dice import Dice, five_dice
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import winners
from scorekeeper.phrases import counted, listed


class BoxRule(NamedTuple):
    pays: str
    example: Dice


def explain_boxes(rules: Rules) -> dict[Category, BoxRule]:
    runs = rules.straights == "runs"
    upper = {
        box: BoxRule(f"the sum of the {face}s", five_dice([face] * 3 + [face % 6 + 1] * 2))
        for box, face in UPPER.items()
    }
    house = "three and two alike" + (", or five alike" if rules.yacht_is_full_house else "")
    four = "all five dice" if rules.four_of_a_kind == "all" else "those four dice"
    return {
        **upper,
        Category.FULL_HOUSE: BoxRule(f"{house}: all five dice", (2, 2, 5, 5, 5)),
        Category.FOUR_OF_A_KIND: BoxRule(f"four or more alike: {four}", (1, 4, 4, 4, 4)),
        Category.LITTLE_STRAIGHT: BoxRule(
            f"{'any four in a row' if runs else '1 2 3 4 5'}: {rules.little_straight}",
            (1, 2, 3, 4, 6) if runs else (1, 2, 3, 4, 5),
        ),
        Category.BIG_STRAIGHT: BoxRule(
            f"{'any five in a row' if runs else '2 3 4 5 6'}: {rules.big_straight}", (2, 3, 4, 5, 6)
        ),
        Category.CHOICE: BoxRule("anything: all five dice", (3, 4, 5, 6, 6)),
        Category.YACHT: BoxRule(f"five alike: {rules.yacht}", (3, 3, 3, 3, 3)),
    }


def explain_play(rules: Rules) -> list[str]:
    at_once = rules.order == "any"
    sentences = [
        f"Up to {counted(rules.max_players, 'player')}, "
        + ("all throwing at once." if at_once else "one at a time in seat order."),
        "Any open box but the last may be called before the first throw; it binds, and pays double."
        if rules.calls
        else "There are no calls.",
        "A tie for first is settled with one die."
        if rules.tie_break
        else "A tie for first is a shared win.",
    ]
    if rules.upper_bonus:
        sentences.append(
            f"Ones to Sixes earn a bonus of {rules.upper_bonus} once they reach "
            f"{rules.upper_bonus_at}{', counted before doubling' if rules.calls else ''}."
        )
    return sentences


def outcome(game: Game) -> str:
    """Who won, in a sentence; empty until the game is finished."""
    seats = winners(game)
    if not seats:
        return ""
    first = game.players[seats[0]]
    points = counted(total(first, game.rules), "point")
    if len(game.seated) == 1:
        return f"{first.name} finishes with {points}."
    if len(seats) > 1:
        return f"{listed(game.names_of(seats))} share the win with {points}."
    return f"{first.name} wins with {points}{', on the tie-break' if first.tiebreak else ''}."
