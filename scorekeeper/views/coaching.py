"""Odds, hints and reviews."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from scorekeeper.engine.dice import THROWS_PER_TURN, Dice, spaced
from scorekeeper.engine.game import Player, would_pay, yacht_bonus_for
from scorekeeper.engine.rules import Rules
from scorekeeper.phrases import counted, listed, ranked
from scorekeeper.views import tables
from scorekeeper.views.grid import Cell, Table
from scorekeeper.views.palette import GOOD, QUIET, bold
from scorekeeper.views.text import Lines, stacked

if TYPE_CHECKING:
    from fractions import Fraction

    from scorekeeper.coach.advice import Move, Options
    from scorekeeper.coach.odds import BoxOdds, Odds
    from scorekeeper.coach.review import Choice, Review

_MOVES_SHOWN = 6
_MISTAKES_SHOWN = 3


def _kept(keep: Dice) -> str:
    return spaced(keep) or "nothing"


def _percent(chance: Fraction) -> str:
    """To one decimal, or two where one would pass a long shot off as no chance or a sure thing."""
    is_extreme = 0 < min(chance, 1 - chance) < 0.001
    return f"{float(chance):.2%}" if is_extreme else f"{float(chance):.1%}"


def _points(cost: float) -> str:
    """To two decimals, or more where a small cost would look like none."""
    return f"{cost:.2f}" if cost >= 0.005 or not cost else f"{cost:.4f}"


def _move(move: Move) -> str:
    if move.box:
        return f"{move.action} {move.box.name}"
    return "no call" if move.keep is None else f"keep {_kept(move.keep)}"


def odds_lines(odds: Odds, rules: Rules, width: int) -> Lines:
    keeping = "" if odds.kept is None else f", keeping {_kept(odds.kept)}"
    heading = (
        f"{spaced(odds.dice)} with {counted(odds.throws, 'throw')} left{keeping} "
        f"· {rules.short_label}"
    )
    rows = [
        [box.name, str(it.chance), _percent(it.chance), f"{float(it.expected):.2f}", _keep(it)]
        for box, it in odds.boxes.items()
    ]
    lines = [
        Text(heading, "bold"),
        *tables.draw(
            Table(["Box", "Chance", "%", "Average", "Keep"], rows, text_columns=(0, 4)), width
        ),
    ]
    if odds.wanted:
        wanted = listed((box.name for box in odds.wanted), "or")
        chance = f"{odds.any_chance} ({_percent(odds.any_chance)})"
        lines.append(Text(f"{wanted}: {chance}, keeping {_kept(odds.any_keep)}.", "bold"))
    return lines


def _keep(box: BoxOdds) -> str:
    if not box.chance:
        return "-"
    richer = (
        "" if box.keep_for_points == box.keep else f" (for points: {_kept(box.keep_for_points)})"
    )
    return _kept(box.keep) + richer


def hint_lines(player: Player, options: Options, rules: Rules, width: int) -> Lines:
    values = list(options.values())
    lowest_shown = values[:_MOVES_SHOWN][-1]  # moves equal to the last one shown are shown too
    pays = would_pay(player, rules)
    may_throw = len(player.throws) < THROWS_PER_TURN
    rows: list[list[Cell]] = []
    for move, value in options.items():
        if value < lowest_shown:
            break
        words = _move(move)
        if move.action == "score" and move.box:
            words = f"{words} for {pays[move.box]}"
            if bonus_due := yacht_bonus_for(player, player.throws[-1].dice, rules):
                words = f"{words} + {bonus_due}"
            if may_throw:
                words = f"stop and {words}"
        if move.action == "no_call" and len(options) == 1:
            words = "throw; there is no call to make"
        rank = ranked(values.index(value) + 1, is_shared=values.count(value) > 1)
        loss = values[0] - value
        texts = [rank, words, f"{value:.2f}", _points(loss) if loss else "best"]
        rows.append([(text, "" if loss else bold(GOOD)) for text in texts])
    return [
        Text(_situation(player), "bold"),
        *tables.draw(
            Table(["", "Move", "Expected total", "Gives up"], rows, text_columns=(1,)), width
        ),
    ]


def _situation(player: Player) -> str:
    called = f" called {player.call.name} and" if player.call else ""
    if not player.throws:
        return f"{player.name}{called} is about to throw."
    left = counted(THROWS_PER_TURN - len(player.throws), "throw")
    return f"{player.name}{called} has {spaced(player.throws[-1].dice)}, with {left} left."


def review_lines(reviews: Sequence[Review], width: int) -> Lines:
    all_done = all(review.player.done for review in reviews)
    expected_head = [] if all_done else ["= Expected"]
    heads = ["Player", "Start", "+ Luck", "- Choices", *expected_head, "Total"]
    rows = []
    for review in reviews:
        luck = round(review.luck, 1) + 0.0  # adding zero turns -0.0 into 0.0
        row = [review.player.name, f"{review.start:.1f}", f"{luck:+.1f}", f"{review.cost:.1f}"]
        if not all_done:
            row.append(f"{review.expected:.1f}")
        rows.append([*row, str(review.total)])
    key = Text("Start is the average under best play; Choices is what they gave away.", QUIET)
    summary = [*tables.draw(Table(heads, rows), width), key]
    return stacked([summary, *(_player_review(review) for review in reviews)])


def _player_review(review: Review) -> Lines:
    mistakes = sorted((c for c in review.choices if c.cost), key=lambda choice: -choice.cost)
    calls = [choice for choice in review.choices if choice.made.action == "call"]
    best = len(review.choices) - len(mistakes)
    lines = [
        Text.assemble(
            (review.player.name, "bold"),
            f": {best} of {counted(len(review.choices), 'judged choice')} as good as any.",
        )
    ]
    if mistakes:
        lines += [Text("Costliest:"), *(_verdict(c) for c in mistakes[:_MISTAKES_SHOWN])]
    if calls:
        lines += [Text("Calls:"), *map(_verdict, calls)]
    final_only, keeps, timed_out, unknown = review.unjudged
    gaps = []
    if final_only:
        gaps.append(f"keeps and stops in {counted(final_only, 'turn')} entered as final dice")
    if keeps:
        gaps.append(f"{counted(keeps, 'keep')} entered without +")
    if timed_out:
        gaps.append(f"the box in {counted(timed_out, 'turn')} placed when time was up")
    if unknown:
        gaps.append(f"the box and last keep in {counted(unknown, 'turn')} with dice unknown")
    if gaps:
        lines.append(Text(f"Not judged, so counted as luck: {listed(gaps)}.", QUIET))
    return lines


def _verdict(choice: Choice) -> Text:
    having = f", with {spaced(choice.dice)}" if choice.dice else ""
    verdict = (
        f"cost {_points(choice.cost)}; better: {_move(choice.best)}" if choice.cost else "was sound"
    )
    return Text(f"  Round {choice.round}{having}: {_move(choice.made)} {verdict}.")
