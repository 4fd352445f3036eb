"""The lists of games and of merged names, and players' records."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from rich.text import Text

from scorekeeper.phrases import counted, visible
from scorekeeper.records.games import GameList
from scorekeeper.records.history import Outline
from scorekeeper.records.stats import Record, Statistics
from scorekeeper.store.merges import Merge
from scorekeeper.terminal.filing import result_of
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.palette import QUIET
from scorekeeper.terminal.widgets.text import Lines, flowed, stacked

_BARS = "▁▂▃▄▅▆▇█"


def game_list_lines(found: GameList, width: int) -> Lines:
    if found.is_selection and not found.games:
        return [Text("No game is in that selection; games on its own lists them all.")]
    return [*_games_lines(found.games, found.current, width), *_home_lines(found.home, width)]


def statistics_lines(found: Statistics, width: int) -> Lines:
    if found.selection and not found.records:
        return [Text(f"No finished game is in that selection ({found.selection}).")]
    heading = [Text(found.selection, "bold")] if found.selection else []
    if found.of_one_player:
        return stacked(
            [heading, *(part for each in found.records for part in _details(each, width))]
        )
    return stacked([heading, _stats_lines(found.records, width)])


def _games_lines(games: Sequence[Outline], current: int | None, width: int) -> Lines:
    rows: list[list[Cell]] = []
    has_occasions = any(game.occasion for game in games)
    for game in games:
        is_current = game.number == current
        number = f"> {game.number}" if is_current else str(game.number)
        texts = [number, ", ".join(game.names), str(game.date), game.rules_label, result_of(game)]
        if has_occasions:
            texts.append(game.occasion or "")
        rows.append([(text, "bold" if is_current else "") for text in texts])
    if not rows:
        return [Text("No games yet; start one with yacht play.")]
    heads, text_columns = ["Game", "Players", "Date", "Rules", "Result"], [1, 3, 4]
    if has_occasions:
        heads, text_columns = [*heads, "Event"], [*text_columns, 5]
    table = grid.draw_framed(Grid(heads, rows, text_columns), width)
    return [*table, Text("> is the current game; yacht resume NUMBER switches.", QUIET)]


def _home_lines(home: Path, width: int) -> Lines:
    """The path stays on one line if any line can hold it."""
    pieces = ["Games are kept in", visible(str(home))]
    return [Text(line, QUIET) for line in flowed(pieces, width)]


def merges_lines(merges: Sequence[Merge], width: int) -> Lines:
    if not merges:
        return [
            Text("No names are merged; merge Kathryn Katherine counts the first as the second.")
        ]
    table = grid.draw_framed(Grid(["Name", "Counts as"], merges, text_columns=(0, 1)), width)
    return [*table, Text("merge --undo NAME counts one on its own again.", QUIET)]


def _stats_lines(records: Sequence[Record], width: int) -> Lines:
    if not records:
        return [Text("No finished games yet, so there are no records.")]
    return stacked(
        [
            [Text(f"Rules: {rules}", "bold"), *_results(list(group), width)]
            for rules, group in groupby(records, lambda record: record.label)
        ]
    )


def sparkline(totals: Sequence[int]) -> str:
    low, spread = min(totals), max(totals) - min(totals)
    tallest = len(_BARS) - 1
    if not spread:
        return _BARS[tallest // 2] * len(totals)
    return "".join(_BARS[round(tallest * (each - low) / spread)] for each in totals)


def _results(records: Sequence[Record], width: int) -> Lines:
    rows = [
        [
            record.name,
            str(record.games),
            str(record.wins),
            "solo" if record.win_rate is None else f"{record.win_rate:.0%}",
            f"{record.average:.1f}",
            str(record.best),
        ]
        for record in records
    ]
    return grid.draw_framed(
        Grid(["Player", "Games", "Wins", "Win rate", "Average", "Best"], rows), width
    )


def _details(record: Record, width: int) -> list[Lines]:
    form = record.form
    facts = [
        f"Recent form: {sparkline(form)} ({min(form)} to {max(form)}, latest {form[-1]})",
        f"{record.rules.yacht_name}s: {record.yachts}",
    ]
    if record.yacht_bonus:
        further, odd = divmod(record.yacht_bonus, record.rules.extra_yacht)
        how_many = "" if odd else f"{further} more for "  # a sheet may state any bonus
        facts[-1] += f", and {how_many}{counted(record.yacht_bonus, 'bonus point')}"
    if record.calls:
        facts.append(
            f"Calls: {record.calls} made, {record.calls_hit} hit, "
            f"adding {counted(record.call_points, 'point')}"
        )
    boxes = [[box.name, f"{average:.1f}"] for box, average in record.box_averages.items()]
    rivals = [[r.name, str(r.ahead), str(r.behind), str(r.level)] for r in record.rivals.values()]
    return [
        _stats_lines([record], width),
        [Text(fact) for fact in facts],
        grid.draw_framed(Grid(["Box", "Average"], boxes), width),
        grid.draw_framed(Grid(["Head to head", "Ahead", "Behind", "Level"], rivals), width)
        if rivals
        else [],
    ]
