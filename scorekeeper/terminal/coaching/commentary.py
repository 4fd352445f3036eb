"""Coaching that stays on, in few enough lines to stand with the card."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.coach.answers import Commentary, Hint
from scorekeeper.phrases import margin_in_figures, percent, visible
from scorekeeper.terminal.coaching.hints import advice
from scorekeeper.terminal.coaching.wording import goal_in_words
from scorekeeper.terminal.layout import blanks, joined
from scorekeeper.terminal.names import told_apart
from scorekeeper.terminal.palette import BAD, GOLD, GOOD, QUIET, bold
from scorekeeper.terminal.text import Lines, fitted, packed

if TYPE_CHECKING:
    from scorekeeper.coach.chance import Chance

_WORKING = "…"
_MOST_PLAYERS = 12
_LONGEST_NAME = 12
_FIGURE_WIDTH = len("100%")
_USUAL_HINT_LENGTH = 60


def commentary_lines(commentary: Commentary, width: int) -> Lines:
    """What is still being worked out keeps its place, so that the card above keeps still."""
    if commentary.trouble:
        return fitted([Text(visible(commentary.trouble), BAD)], width)
    topics, lines = commentary.topics, []
    if topics.chances:
        lines += _chances(commentary, width)
    if topics.hint:
        words = [Text(word, style) for text, style in _hint(commentary) for word in text.split()]
        hint = _side_by_side(words, width)
        lines += [*hint, *blanks(math.ceil(_USUAL_HINT_LENGTH / width) - len(hint))]
    return lines


def _chances(commentary: Commentary, width: int) -> Lines:
    game, found, target = commentary.game, commentary.chances, commentary.topics.target
    outlooks = found.outlooks if found else []
    wins = {seat: each.win for seat, each in enumerate(outlooks)}
    reaches = {seat: each.reach for seat, each in enumerate(outlooks) if each.reach}
    lines = []
    if len(game.seated) > 1 or target is None:
        lines += _by_player("To win:", wins, commentary, width)
    if target is not None:
        lines += _by_player(f"To reach {target}:", reaches, commentary, width)
    return lines


def _by_player(label: str, chances: dict[int, Chance], commentary: Commentary, width: int) -> Lines:
    game, found = commentary.game, commentary.chances
    values = {seat: chances[seat].value if chances else 0 for seat in game.seated}
    likeliest = sorted(game.seated, key=lambda seat: -values[seat])[:_MOST_PLAYERS]
    parts = [Text(label, QUIET)]
    for seat in sorted(likeliest):
        name = told_apart(game.names[seat], game.names, _LONGEST_NAME)
        figure = percent(*chances[seat], decimals=0) if chances else _WORKING
        is_favourite = bool(chances) and values[seat] == max(values.values()) > min(values.values())
        style = bold(GOLD) if is_favourite else "bold"
        parts.append(joined(f"{name} ", (figure.ljust(_FIGURE_WIDTH), style)))
    if len(game.seated) > len(likeliest):
        parts.append(Text(f"and {len(game.seated) - len(likeliest)} more", QUIET))
    if game.rules.upper_bonus:
        margin = f"estimate +/-{margin_in_figures(found.margin)}" if found and found.margin else ""
        parts.append(Text(margin.ljust(cell_len("estimate +/-0.0")), QUIET))
    return _side_by_side(parts, width)


def _side_by_side(parts: list[Text], width: int) -> Lines:
    lines = []
    for row in packed([part.cell_len for part in parts], 1, width):
        line = joined(*(piece for at in row for piece in (parts[at], " ")))
        line.rstrip()
        lines.append(line)
    return fitted(lines, width)


def _hint(commentary: Commentary) -> list[tuple[str, str]]:
    """In pieces, each with its style."""
    hint, goal = commentary.hint, commentary.topics.goal
    if not isinstance(hint, Hint):
        return [(hint or f"Hint: {_WORKING}", QUIET)]
    move = next(iter(hint.chances or hint.options))
    if goal and hint.chances:
        remark = f" ({percent(*hint.chances[move], decimals=0)} to {goal_in_words(goal)})"
    else:
        remark = " (for the average, this early)" if goal else ""
    name = told_apart(hint.player.name, hint.game.names, _LONGEST_NAME)
    return [(f"Hint for {name}:", QUIET), (advice(hint, move), bold(GOOD)), (remark, QUIET)]
