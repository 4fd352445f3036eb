"""A grid of totals, by game and by player, without the lines that only sum up the others."""

import re

from scorekeeper.files.spreadsheets.asides import WAYS_TO_SUM_UP, may_head_figures, summed_up
from scorekeeper.files.spreadsheets.cells import are_totals, figure_in, is_nothing, number_among
from scorekeeper.files.spreadsheets.labels import MOST_LABELS, Label, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Sheet
from scorekeeper.files.spreadsheets.tables import Field, ScoreTable

Line = list[Cell]
"""A game's or a player's label, and then its totals."""
_MOST_SUMMARIES = 5


def table_of_grid(
    found: ScoreTable, names: list[Cell], games: list[Line], about: dict[Field, list[Cell]]
) -> ScoreTable:
    """A table with a line for each total. `about` has each game's date, number and the like."""
    sheet = found.sheet
    if len(names) > MOST_LABELS:
        raise sheet.refusal(names[-1], f"This is over the limit of {MOST_LABELS} players a table.")
    headed = {at for at, line in enumerate(games) if may_head_figures(sheet, line[0].text)}
    if len(headed) == len(games):  # as on a card with only its sums
        headed.remove(len(games) - 1)
    dated = {
        at for cells in about.values() for at, it in enumerate(cells) if re.search(r"\d", it.text)
    }
    played = {
        at: line
        for at, line in enumerate(games)
        if at not in headed and (at in dated or are_totals(cell.text for cell in line[1:]))
    }
    played = _without_summaries(sheet, played, dated)
    players = {at: [name, *(it[at] for it in played.values())] for at, name in enumerate(names, 1)}
    players = _without_summaries(sheet, _without_running_counts(players), set())
    own = {game: [line[at] for at in (0, *players)] for game, line in enumerate(games)}
    _require_true_summaries(
        sheet, {it: own[it] for it in sorted(headed)}, {it: own[it] for it in played}
    )
    seats = [
        (game, at) for game in played for at in players if not is_nothing(games[game][at].text)
    ]
    name, total, apart = (
        Field(found.fields[0].cell, Label(it)) for it in (Role.PLAYER, Role.SUM, Role.GROUP)
    )

    def cell_of(field: Field, line: int) -> Cell:
        game, player = seats[line]
        if field == apart:  # two lines are two games, even with one date
            return field.cell._replace(text=str(game))
        if field == name:
            return names[player - 1]
        return games[game][player] if field == total else about_by_cell[field.cell][game]

    about_by_cell = {field.cell: cells for field, cells in about.items()}
    fields = [name, total, apart, *about]
    return ScoreTable(sheet, "totals", fields, list(range(len(seats))), found.facts, cell_of)


def _require_true_summaries(sheet: Sheet, headed: dict[int, Line], games: dict[int, Line]) -> None:
    """Hold each line such as Total against all the games, or else those since the line before."""
    every, start, last_game = list(games.values()), 0, max(games, default=0)
    for at, line in headed.items():
        latest, start = [games[game] for game in range(start, at) if game in games], at
        if re.search(r"(?i)\b(wins|won)\b", line[0].text):
            _require_those_wins(sheet, line, every)
            continue
        spans = [latest, every] if at > last_game or not latest else [latest]
        fits = [summed_up(_figures(line), list(map(_figures, it)), WAYS_TO_SUM_UP) for it in spans]
        if len(span := spans[fits.index(max(fits))]) > 1:
            _is_a_summary(sheet, line, span, is_headed=True)


def _figures(line: Line) -> list[int]:
    return [number_among(cell.text) or 0 for cell in line[1:]]


def _without_summaries(sheet: Sheet, lines: dict[int, Line], sure: set[int]) -> dict[int, Line]:
    """The lines, without any near either end that hold the sum, mean or best of the others."""
    order = list(lines)
    for _ in ("at the end", "at the start"):
        kept = order[:-_MOST_SUMMARIES]
        for at in order[-_MOST_SUMMARIES:]:
            others = [lines[other] for other in kept]
            if at in sure or len(others) < 2 or not _is_a_summary(sheet, lines[at], others):
                kept.append(at)
        order = kept[::-1]
    return {at: lines[at] for at in order}


def _is_a_summary(sheet: Sheet, line: Line, others: list[Line], is_headed: bool = False) -> bool:
    """Whether a line sums up the others. If it does only in most places, a total is mistyped."""
    filled = [at for at in range(1, len(line)) if number_among(line[at].text)]
    if not is_headed:  # a figure that equals the only other one is a tie
        filled = [at for at in filled if sum(bool(figure_in(it[at].text)) for it in others) > 1]
    own, *cards = ([number_among(it[at].text) or 0 for at in filled] for it in (line, *others))
    # A few figures could be the mean or the best by chance, but hardly the sum.
    fitting = summed_up(own, cards, WAYS_TO_SUM_UP)
    if not is_headed and fitting < 3:
        fitting = summed_up(own, cards, [sum])
    if 0 < len(filled) / 2 <= fitting < len(filled):
        raise sheet.refusal(
            line[filled[0]],
            "The line that starts here sums up the others in most places, but not in all; look "
            "for a mistyped total.",
        )
    return fitting == len(filled) > 1


def _without_running_counts(players: dict[int, Line]) -> dict[int, Line]:
    """The lines, without any like "Ann so far" that has another's name and first total."""
    starts = {
        at: (name.text, next(filter(None, (figure_in(it.text) for it in totals)), None))
        for at, (name, *totals) in players.items()
    }
    return {
        at: players[at]
        for at, (name, first) in starts.items()
        if not any(
            other != name and f" {other} " in f" {name} " and first == theirs
            for other, theirs in starts.values()
        )
    }


def _require_those_wins(sheet: Sheet, wins: Line, games: list[Line]) -> None:
    """Refuse a count of wins that the totals do not bear out, however its ties were counted."""
    totals = [[figure_in(cell.text) or 0 for cell in game[1:]] for game in games]
    for seat, cell in enumerate(wins[1:]):
        sharing = [game.count(max(game)) for game in totals if game[seat] == max(game) > 0]
        said = figure_in(cell.text)
        if said is not None and not sharing.count(1) <= said <= len(sharing):
            cause = f"By the totals, these wins are {len(sharing)}; mend this, or a mistyped total."
            raise sheet.refusal(cell, cause)
