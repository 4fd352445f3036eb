"""How the cards of one game were played, and what each player gives away over many."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.coach.answers import Choice, Habit, Habits, Review
from scorekeeper.engine.dice import spaced
from scorekeeper.phrases import counted, listed
from scorekeeper.terminal.reports.hints import move_in_words
from scorekeeper.terminal.reports.lessons import verdict_on
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.palette import BAD, GOOD, QUIET
from scorekeeper.terminal.widgets.text import Lines, stacked

_MISTAKES_SHOWN = 3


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
    summary = [*grid.draw_framed(Grid(heads, rows), width), key]
    return stacked([summary, *(_player_review(review) for review in reviews)])


def _player_review(review: Review) -> Lines:
    mistakes = sorted((c for c in review.choices if c.cost), key=lambda choice: -choice.cost)
    calls = [choice for choice in review.choices if choice.made.action == "call"]
    best = len(review.choices) - len(mistakes)
    verdict = "no choice can be judged"
    if review.choices:
        verdict = f"{best} of {counted(len(review.choices), 'judged choice')} as good as any"
    lines = [Text.assemble((review.player.name, "bold"), f": {verdict}.")]
    if mistakes:
        lines += [Text("Costliest:"), *(_verdict(c) for c in mistakes[:_MISTAKES_SHOWN])]
    if calls:
        lines += [Text("Calls:"), *map(_verdict, calls)]
    final_only, keeps, timed_out, unknown = review.unjudged
    gaps = []
    if final_only:
        gaps.append(f"keeps and stops in {counted(final_only, 'turn')} entered as final dice")
    if keeps:
        gaps.append(f"{counted(keeps, 'keep')} not entered")
    if timed_out:
        gaps.append(f"the box in {counted(timed_out, 'turn')} placed when time was up")
    if unknown:
        gaps.append(f"the box and last keep in {counted(unknown, 'turn')} with dice unknown")
    if gaps:
        lines.append(Text(f"Not judged, so counted as luck: {listed(gaps)}.", QUIET))
    return lines


def _verdict(choice: Choice) -> Text:
    having = f", with {spaced(choice.dice)}" if choice.dice else ""
    verdict = verdict_on(choice) if choice.cost else f"{move_in_words(choice.made)} was sound."
    return Text(f"  Round {choice.round}{having}: {verdict}")


_LATEST_GAMES = 10
_TRENDS = {
    "falling": ("Improving", GOOD),
    "rising": ("Slipping", BAD),
    "steady": ("Steady", ""),
    None: ("None yet", QUIET),
}
"""How each trend in the cost is shown."""
_KEY = (
    "Gives away is the points a game that choices cost. Earlier and Later are the same for each "
    "half of the games. Judged is the choices a game that were recorded well enough to judge, so "
    "compare games that were entered alike."
)


def habits_lines(reply: Habits, width: int) -> Lines:
    if not reply.habits:
        return [Text(f"No full card in that selection ({reply.selection}) has a choice to judge.")]
    heads = ["Player", "Games", "Judged", "Gives away", "Earlier", "Later", "Trend"]
    parts = []
    for label in dict.fromkeys(habit.rules_label for habit in reply.habits):
        habits = [habit for habit in reply.habits if habit.rules_label == label]
        table = Grid(heads, list(map(_row, habits)), text_columns=(0, len(heads) - 1))
        lines = [Text(f"{reply.selection} · {label}", "bold"), *grid.draw_framed(table, width)]
        if reply.of_one_player:
            costs = (f"{game.cost:.1f}" for game in habits[0].games[-_LATEST_GAMES:])
            lines.append(Text(f"The latest games, oldest first: {', '.join(costs)}."))
        parts.append(lines)
    return [*stacked(parts), Text(_KEY, QUIET)]


def _row(habit: Habit) -> list[Cell]:
    halves = [f"{half:.1f}" for half in habit.halves] if habit.halves else ["-", "-"]
    figures = [str(len(habit.games)), f"{habit.judged:.0f}", f"{habit.cost:.1f}", *halves]
    return [habit.name, *figures, _TRENDS[habit.trend]]
