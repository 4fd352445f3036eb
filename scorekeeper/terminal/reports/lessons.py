"""What a choice cost, and why another was better: in a review, and straight after the entry."""

from rich.text import Text

from scorekeeper.coach.answers import Choice, Lesson, Move, Prospect
from scorekeeper.engine.dice import spaced
from scorekeeper.phrases import listed
from scorekeeper.terminal.reports.hints import cost_in_figures, move_in_words
from scorekeeper.terminal.widgets.palette import GOLD, GOOD, QUIET
from scorekeeper.terminal.widgets.text import Lines

_LEAST_SHOWN = 0.05
"""A smaller difference would be written as 0.0."""


def lesson_lines(lesson: Lesson) -> Lines:
    lead, lines = f"Coach for {lesson.name}:", []
    if sound := [it.made for it in lesson.choices if not it.cost and it.made.action != "no_call"]:
        moves = listed(map(move_in_words, sound))
        lines.append(Text(f"{lead} {moves} cost nothing.", GOOD))
    lines += [Text(f"{lead} {verdict_on(it)}", GOLD) for it in lesson.choices if it.cost]
    if lesson.unrecorded_keep:
        dice, best = lesson.unrecorded_keep
        advice = f"From {spaced(dice)}, best was to {move_in_words(best)}."
        lines.append(Text(f"{lead} the keep was not entered, so it is not judged. {advice}", QUIET))
    if lesson.lacks_dice:
        lines.append(Text(f"{lead} without the dice, the box cannot be judged.", QUIET))
    return lines


def verdict_on(choice: Choice) -> str:
    """A choice that had a cost, with the better move and, if that is known, why it is better."""
    made, best = choice.made_brings, choice.best_brings
    cost = f"{move_in_words(choice.made)} cost {cost_in_figures(choice.cost)}"
    verdict = f"{cost}; better: {_with_prospect(choice.best, best)}."
    return f"{verdict} {_why(choice, made, best)}" if made and best else verdict


def _with_prospect(move: Move, prospect: Prospect | None) -> str:
    if prospect and move.action == "score" and move.box and not prospect.points:
        return f"a zero in {move.box.name}"
    if prospect and move.action == "score":
        return f"{move_in_words(move)} for {prospect.points:g}"
    if prospect and prospect.aims:
        return (
            f"{move_in_words(move)}, aiming for {listed((it.name for it in prospect.aims), 'or')}"
        )
    return move_in_words(move)


def _why(choice: Choice, made: Prospect, best: Prospect) -> str:
    """Split the cost into what this turn pays and what the rest of the card is then worth."""
    now = best.points - made.points
    later = choice.cost - now
    are_boxes = choice.made.action == choice.best.action == "score"
    if abs(now) < _LEAST_SHOWN:
        this_turn = "It pays the same now" if are_boxes else "It averages the same this turn"
    elif are_boxes:
        this_turn = f"It pays {abs(now):g} {'more' if now > 0 else 'less'} now"
    else:
        this_turn = f"It averages {best.points:.1f} this turn against {made.points:.1f}"
    if abs(later) < _LEAST_SHOWN:
        return f"{this_turn}."
    if later < 0:
        return f"{this_turn}, and only {-later:.1f} less later."
    link = "but" if now < _LEAST_SHOWN else "and"
    if are_boxes and choice.made.box:
        return f"{this_turn}, {link} saves {choice.made.box.name}, for {later:.1f} more later."
    return f"{this_turn}, {link} leaves a card worth {later:.1f} more."
