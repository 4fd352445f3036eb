"""The rules in force, in plain words."""

from rich.text import Text

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points
from scorekeeper.notation.categories import SHORT_FORMS
from scorekeeper.notation.explaining import explain_boxes, explain_play
from scorekeeper.views import grid
from scorekeeper.views.grid import Lines


def rules_lines(rules: Rules, width: int) -> Lines:
    rows = [
        [
            box.label,
            SHORT_FORMS[box][0],
            rule.pays,
            spaced(rule.example),
            str(points(rule.example, box, rules)),
        ]
        for box, rule in explain_boxes(rules).items()
    ]
    heads = ["Box", "Type", "Needs and pays", "Example", "Points"]
    return grid.stacked(
        [
            [Text(f"Rules: {rules.label}", "bold")],
            grid.table(heads, rows, width, text=(0, 1, 2)),
            [Text(sentence) for sentence in explain_play(rules)],
        ]
    )
