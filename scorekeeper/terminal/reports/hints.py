"""What the coach says of a turn: the best moves, and the odds of each box."""

from fractions import Fraction

from rich.text import Text

from scorekeeper.coach.answers import BoxOdds, Chance, Goal, Hint, Move, Odds
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice, spaced
from scorekeeper.engine.game import Player, would_pay, yacht_bonus_for
from scorekeeper.phrases import counted, listed, percent, ranked
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.palette import GOOD, bold
from scorekeeper.terminal.widgets.text import Lines


def _kept(keep: Dice) -> str:
    return spaced(keep) or "nothing"


def cost_in_figures(cost: float) -> str:
    """A cost to two decimals, or to four where a small one would look like none."""
    return f"{cost:.2f}" if cost >= 0.005 or not cost else f"{cost:.4f}"


def move_in_words(move: Move) -> str:
    if move.box:
        return f"{move.action} {move.box.name}"
    return "no call" if move.keep is None else f"keep {_kept(move.keep)}"


def goal_in_words(goal: Goal) -> str:
    return "win" if goal.target is None else f"reach {goal.target}"


def _situation(player: Player) -> str:
    called = f" called {player.call.name} and" if player.call else ""
    if not player.throws:
        return f"{player.name}{called} is about to throw"
    left = counted(THROWS_PER_TURN - len(player.throws), "throw")
    return f"{player.name}{called} has {spaced(player.throws[-1].dice)}, with {left} left"


_MOVES_SHOWN = 6
_LEAST_GAIN_SHOWN = 0.0001


def hint_lines(hint: Hint, width: int) -> Lines:
    ranks = _ranks(hint)
    last_rank = list(ranks.values())[:_MOVES_SHOWN][-1]  # moves equal to the last are shown too
    shown = [move for move, rank in ranks.items() if rank <= last_rank]
    is_shared = {move: list(ranks.values()).count(ranks[move]) > 1 for move in shown}
    names_boxes = any(map(hint.likely_boxes.get, shown))
    heading = "Move, and what it is aiming for" if names_boxes else "Move"
    columns = {
        "": [ranked(ranks[move], is_shared[move]) for move in shown],
        heading: [advice(hint, move, before_boxes="for") for move in shown],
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
        Text(f"{_situation(hint.player)}.", "bold"),
        *grid.draw_framed(Grid(list(columns), rows, text_columns=(1,)), width),
    ]
    if hint.goal and hint.chances:
        lines.append(Text(_verdict(hint, hint.goal, hint.chances)))
    return lines


def advice(hint: Hint, move: Move, before_boxes: str = "aiming for") -> str:
    """A move in words, with what it would score or what it is aiming for."""
    words, player, rules = move_in_words(move), hint.player, hint.game.rules
    if move.action == "no_call" and len(hint.options) == 1:
        return "throw; there is no call to make"
    if boxes := hint.likely_boxes.get(move):
        return f"{words}, {before_boxes} {listed((box.name for box in boxes), 'or')}"
    if move.action != "score" or not move.box:
        return words
    words = f"{words} for {would_pay(player, rules)[move.box]}"
    if bonus_due := yacht_bonus_for(player, player.throws[-1].dice, rules):
        words = f"{words} + {bonus_due}"
    return f"stop and {words}" if len(player.throws) < THROWS_PER_TURN else words


def _ranks(hint: Hint) -> dict[Move, int]:
    """Each move's rank, which equal moves share. Where chances are equal, the average decides."""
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


_LARGEST_DENOMINATOR = 36


def odds_lines(odds: Odds, width: int) -> Lines:
    boxes = odds.boxes.values()
    columns: dict[str, list[Cell]] = {
        "Box": [box.name for box in odds.boxes],
        "Chance": [_exact_percent(each.chance) for each in boxes],
    }
    if odds.throws and all(_is_short(each.chance) for each in boxes):
        columns["Exactly"] = [str(each.chance) for each in boxes]
    if odds.throws:
        columns["Average"] = [f"{float(each.expected):.2f}" for each in boxes]
    else:
        columns["Pays"] = [str(each.expected) for each in boxes]
    can_keep = bool(odds.dice and odds.throws)
    if can_keep:
        columns["Keep"] = [_keep(each) for each in boxes]
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    text_columns = (0, len(columns) - 1) if can_keep else (0,)
    table = Grid(list(columns), rows, text_columns=text_columns)
    lines = [Text(_heading(odds), "bold"), *grid.draw_framed(table, width)]
    if odds.wanted:
        wanted = listed((box.name for box in odds.wanted), "or")
        chance = _exact_percent(odds.any_chance)
        if _is_short(odds.any_chance) and 0 < odds.any_chance < 1:
            chance = f"{odds.any_chance} ({chance})"
        keeping = f", keeping {_kept(odds.any_keep)}" if can_keep else ""
        lines.append(Text(f"{wanted}: {chance}{keeping}.", "bold"))
    return lines


def _heading(odds: Odds) -> str:
    keeping = "" if odds.kept is None else f", keeping {_kept(odds.kept)}"
    if odds.player:
        return f"{_situation(odds.player)}{keeping}."
    left = counted(odds.throws, "throw")
    return f"{spaced(odds.dice)} with {left} left{keeping} · {odds.rules.short_label}"


def _is_short(chance: Fraction) -> bool:
    return chance.denominator <= _LARGEST_DENOMINATOR


def _exact_percent(chance: Fraction) -> str:
    return percent(float(chance), is_possible=chance > 0, is_certain=chance == 1)


def _keep(box: BoxOdds) -> str:
    if not box.chance:
        return "-"
    if box.keep_for_points == box.keep:
        return _kept(box.keep)
    return f"{_kept(box.keep)} (for points: {_kept(box.keep_for_points)})"
