"""The rules in force, in plain words."""

from rich.text import Text

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points
from scorekeeper.notation.explaining import explain_play
from scorekeeper.terminal import grid
from scorekeeper.terminal.grid import Grid
from scorekeeper.terminal.text import Lines, stacked


def rules_lines(rules: Rules, width: int) -> Lines:
    rows = [_row(box, rules) for box in rules.card]
    heads = ["Box", "Type", "Needs and pays", "Example", "Score"]
    return stacked(
        [
            [Text(f"Rules: {rules.label}", "bold")],
            grid.draw_framed(Grid(heads, rows, text_columns=(0, 1, 2)), width),
            [Text(sentence) for sentence in explain_play(rules)],
        ]
    )


def _row(box: Box, rules: Rules) -> list[str]:
    example = box.example(rules)
    paid = points(example, box, rules)
    return [box.name, box.short_forms[0], box.in_words(rules), spaced(example), str(paid)]
