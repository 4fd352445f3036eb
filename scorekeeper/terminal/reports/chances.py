"""Everyone's chances: in full, and in the few lines that stay with the card."""

import math

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.coach.answers import Chance, Chances, Commentary, Hint
from scorekeeper.engine.standings import status
from scorekeeper.explaining import outcome
from scorekeeper.phrases import listed, margin_in_figures, margin_of, percent, visible
from scorekeeper.terminal.reports.hints import advice, goal_in_words
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.names import told_apart
from scorekeeper.terminal.widgets.palette import BAD, GOLD, GOOD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines, blanks, fitted, joined, packed


def chances_lines(chances: Chances, width: int) -> Lines:
    heads = ["Player", "Total", "Expected", "Highest possible", "To win"]
    if chances.target is not None:
        heads.append(f"To reach {chances.target}")
    rows: list[list[Cell]] = []
    for each in chances.players:
        totals = [str(each.total), f"{each.expected:.1f}", str(each.most)]
        figures = [each.win, each.reach] if each.reach else [each.win]
        percents = [_percent(chance, bool(chances.margin)) for chance in figures]
        rows.append([each.player.name, *totals, *percents])
    return [
        *grid.draw_framed(Grid(heads, rows), width),
        *(Text(sentence, "bold") for sentence in _who_can_win(chances) + _who_can_reach(chances)),
        *(Text(sentence, QUIET) for sentence in _assumptions(chances)),
    ]


def _percent(chance: Chance, is_estimate: bool) -> str:
    if is_estimate and chance.is_possible and not chance.is_certain:
        figure = percent(*chance, decimals=0)
        return f"about {figure}" if figure[0].isdigit() else figure
    return percent(*chance)


def _who_can_win(chances: Chances) -> list[str]:
    game, sentences = chances.game, []
    seated = [each for each in chances.players if not each.player.left]
    if status(game) == "finished":
        sentences.append(outcome(game))
    elif len(seated) == 1:
        advice = "; --target adds the chance of a total" if chances.target is None else ""
        sentences.append(f"{seated[0].player.name} has nobody to beat{advice}.")
    else:
        sentences += [
            f"{each.player.name} can no longer be caught." for each in seated if each.win.is_certain
        ]
        if beaten := [each.player.name for each in seated if not each.win.is_possible]:
            sentences.append(f"{listed(beaten)} can no longer win.")
        if behind := [it.player.name for it in seated if it.win.is_possible and not it.win.value]:
            sentences.append(
                f"{listed(behind)} can still win, but only if somebody does not play for the "
                "average."
            )
    if leavers := [player.name for player in game.players if player.left]:
        sentences.append(f"{listed(leavers)} left the table.")
    return sentences


def _who_can_reach(chances: Chances) -> list[str]:
    short = [
        each.player.name
        for each in chances.players
        if each.reach and not (each.reach.is_possible or each.player.left or each.player.done)
    ]
    return [f"{listed(short)} can no longer reach {chances.target}."] if short else []


def _assumptions(chances: Chances) -> list[str]:
    if status(chances.game) != "playing":
        return []
    if not chances.margin:
        return ["Exact, if everyone plays for their best average from here on."]
    return [
        f"An estimate, with {margin_of(chances.margin)}, if everyone plays for their best average "
        "from here on. With an upper bonus, chances are exact only later in the game."
    ]


_WORKING = "…"
_MOST_PLAYERS = 12
_LONGEST_NAME = 12
_FIGURE_WIDTH = len("100%")
_USUAL_HINT_LENGTH = 60


def commentary_lines(commentary: Commentary, width: int) -> Lines:
    """The coaching under the card. What is not ready keeps its place, so the card keeps still."""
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
    players = found.players if found else []
    wins = {seat: each.win for seat, each in enumerate(players)}
    reaches = {seat: each.reach for seat, each in enumerate(players) if each.reach}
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
    """The hint in pieces, each with its style."""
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
