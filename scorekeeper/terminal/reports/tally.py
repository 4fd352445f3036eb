"""Overall standings: in full, and in a line or two for the finish of a game."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.phrases import counted, ranked
from scorekeeper.records.tally import GameResult, Score, Tally, outcome_of, ranking_of
from scorekeeper.terminal.standings import shared_places
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.names import clipped, told_apart
from scorekeeper.terminal.widgets.palette import GOLD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines, flowed, stacked

_MOST_GAMES_SHOWN = 100
_MOST_GAMES_BELOW = 10
"""More would push the standings off the top of a terminal, and so go above them."""
_MOST_IN_BRIEF = 8
_WIDEST_NAME = 16


def tally_lines(tally: Tally, width: int) -> Lines:
    if not tally.games:
        return [Text(f"{tally.title}: no game is finished yet.")]
    rules = tally.rules
    about = f"{tally.title} · {counted(len(tally.games), 'game')}"
    heading = Text(f"{about} · {rules[0] if len(rules) == 1 else 'different rules'}", "bold")
    standings = [
        Text(outcome_of(tally), bold(GOLD)),
        *grid.draw_framed(_standings(tally), width),
        Text(ranking_of(tally), QUIET),
    ]
    if len(tally.games) <= _MOST_GAMES_BELOW:
        return stacked([[heading, *standings], _games(tally, width)])
    return stacked([[heading, *_games(tally, width)], standings])


def evening_lines(tally: Tally, width: int) -> Lines:
    """Sum up the evening so far in a line or two, in order of place."""
    mixed = ", under different rules" if len(tally.rules) > 1 else ""
    pieces = [f"The evening after {len(tally.games)} games{mixed}:"]
    for each in tally.placings[:_MOST_IN_BRIEF]:
        wins = f"{counted(each.wins, 'win')}, " if each.wins else ""
        pieces.append(f"{clipped(each.name, _WIDEST_NAME)} {wins}{each.total};")
    if rest := tally.placings[_MOST_IN_BRIEF:]:
        pieces.append(f"and {len(rest)} more;")
    pieces[-1] = pieces[-1].removesuffix(";") + "."
    return [Text(line, "bold") for line in flowed(pieces, width)]


def _standings(tally: Tally) -> Grid:
    shared = shared_places(each.place for each in tally.placings)
    rows: list[list[Cell]] = []
    for each in tally.placings:
        place = ranked(each.place, each.place in shared)
        figures = [each.games, each.wins, each.total, f"{each.average:.1f}", each.best]
        style = bold(GOLD) if each.place == 1 else ""
        rows.append([(str(text), style) for text in (place, each.name, *figures)])
    heads = ["Place", "Player", "Games", "Wins", "Total", "Average", "Best"]
    return Grid(heads, rows, text_columns=(1,))


def _games(tally: Tally, width: int) -> Lines:
    games = tally.games[-_MOST_GAMES_SHOWN:]
    playing = {score.name for game in games for score in game.scores}
    names = [each.name for each in tally.placings if each.name in playing]
    columns: dict[str, list[Cell]] = {"Game": [str(game.number) for game in games]}
    if len({game.filing.date for game in tally.games}) > 1:
        columns["Date"] = [str(game.filing.date) for game in games]
    if len(tally.rules) > 1:
        columns["Rules"] = [game.rules.short_label for game in games]
    table = _games_table(columns, games, names)
    if not grid.fits_in_a_frame(table, width):  # the totals matter more
        columns.pop("Date", None)
        table = _games_table(columns, games, names)
    key = "★ marks a win. tally --open makes a page to print."
    if len(games) < len(tally.games):
        key += f" These are the last {len(games)} games; that page has them all."
    return [*grid.draw_framed(table, width), Text(key, QUIET)]


def _games_table(
    about: dict[str, list[Cell]], games: Sequence[GameResult], names: list[str]
) -> Grid:
    rows = []
    for game, *cells in zip(games, *about.values(), strict=True):
        scores = {score.name: score for score in game.scores}
        rows.append([*cells, *(_score(scores.get(name)) for name in names)])
    return Grid([*about, *(told_apart(name, names, _WIDEST_NAME) for name in names)], rows)


def _score(score: Score | None) -> Cell:
    if score is None:
        return "·", QUIET
    return (f"★ {score.total}", bold(GOLD)) if score.is_win else str(score.total)
