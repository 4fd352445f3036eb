"""Overall standings: in full, and in a line or two for the finish of a game."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.languages.sentences import Sentence
from scorekeeper.phrases import counted, ranked
from scorekeeper.records.ranking import By, points_in_figures
from scorekeeper.records.tally import GameResult, Placing, Score, Tally
from scorekeeper.records.tally_words import how_ranked, outcome_of
from scorekeeper.terminal.standings import shared_places
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.names import clipped, told_apart
from scorekeeper.terminal.widgets.palette import GOLD, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines, flowed, stacked

_MOST_GAMES_SHOWN = 10
"""More would push the table off the top of a terminal."""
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
        Text(" ".join(sentence.in_english() for sentence in how_ranked(tally)), QUIET),
    ]
    return stacked([[heading, *standings], _games(tally, width)])


def average_and_best(average: float | None, best: int | None) -> list[str]:
    """The two figures, or dashes for a player whose games all ended early."""
    return ["-", "-"] if average is None else [f"{average:.1f}", str(best)]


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
    has_points = tally.ranking.by is By.POINTS
    rows: list[list[Cell]] = []
    for each in tally.placings:
        place = ranked(each.place, each.place in shared) if each.place else "-"
        points = [points_in_figures(each.points)] if has_points else []
        games = f"{each.games} of {each.played}" if each.dropped else each.games
        figures = [games, each.wins, each.total, *average_and_best(each.average, each.best)]
        style = {1: bold(GOLD), None: QUIET}.get(each.place, "")
        rows.append([(str(text), style) for text in (place, each.name, *points, *figures)])
    heads = ["Place", "Player", "Games", "Wins", "Total", "Average", "Best"]
    if has_points:
        heads.insert(2, "Points")
    return Grid(heads, rows, text_columns=(1,))


def _games(tally: Tally, width: int) -> Lines:
    games = tally.games[-_MOST_GAMES_SHOWN:]
    playing = {score.name for game in games for score in game.scores}
    players = [each for each in tally.placings if each.name in playing]
    has_points = tally.ranking.by is By.POINTS
    columns: dict[str, list[Cell]] = {"Game": [str(game.number) for game in games]}
    if len({game.filing.date for game in tally.games}) > 1:
        columns["Date"] = [str(game.filing.date) for game in games]
    if len(tally.rules) > 1:
        columns["Rules"] = [game.rules.short_label for game in games]
    table = _games_table(columns, games, players, has_points)
    if not grid.fits_in_a_frame(table, width):  # the totals matter more
        columns.pop("Date", None)
        table = _games_table(columns, games, players, has_points)
    keys = ["★ marks a win. Place points follow the +." if has_points else "★ marks a win."]
    if any(each.dropped for each in players):
        keys.append(Sentence("key_dropped", {}).in_english())
    keys.append("--open makes this a page to print.")
    if len(games) < len(tally.games):
        keys.append(f"These are the last {len(games)} games; that page has them all.")
    return [*grid.draw_framed(table, width), Text(" ".join(keys), QUIET)]


def _games_table(
    about: dict[str, list[Cell]],
    games: Sequence[GameResult],
    players: list[Placing],
    has_points: bool,
) -> Grid:
    names, rows = [each.name for each in players], []
    for game, *cells in zip(games, *about.values(), strict=True):
        scores = {score.name: score for score in game.scores}
        cells += [
            _score(scores.get(it.name), game.number in it.dropped, has_points) for it in players
        ]
        rows.append(cells)
    return Grid([*about, *(told_apart(name, names, _WIDEST_NAME) for name in names)], rows)


def _score(score: Score | None, is_dropped: bool, has_points: bool) -> Cell:
    if score is None:
        return "·", QUIET
    text = f"★ {score.total}" if score.is_win else str(score.total)
    if has_points:
        text += f" +{points_in_figures(score.points)}"
    if is_dropped:
        return f"({text})", QUIET
    return text, bold(GOLD) if score.is_win else ""
