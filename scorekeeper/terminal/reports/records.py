"""The lists of games and of merged names, and players' records."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from scorekeeper.languages import chosen
from scorekeeper.phrases import counted, visible
from scorekeeper.records.games import GameList
from scorekeeper.records.history import Outline
from scorekeeper.records.stats import Record, Statistics
from scorekeeper.store.merges import Merge
from scorekeeper.terminal.filing import result_of, totals_of
from scorekeeper.terminal.reports.tally import average_and_best
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.palette import QUIET
from scorekeeper.terminal.widgets.text import Lines, flowed, stacked

_LONGEST_CHANGES = 24
_BARS = "▁▂▃▄▅▆▇█"


def game_list_lines(found: GameList, width: int) -> Lines:
    if found.is_selection and not found.games:
        return [Text("No game is in that selection; games on its own lists them all.")]
    home = flowed(["Games are kept in", visible(str(found.home))], width)  # the path is one word
    return [*_games(found.games, found.current, width), *(Text(line, QUIET) for line in home)]


def merges_lines(merges: Sequence[Merge], width: int) -> Lines:
    if not merges:
        advice = "merge Kathryn Katherine counts the first as the second"
        return [Text(f"No names are merged; {advice}.")]
    table = grid.draw_framed(Grid(["Name", "Counts as"], merges, text_columns=(0, 1)), width)
    return [*table, Text("merge --undo NAME counts one on its own again.", QUIET)]


def statistics_lines(found: Statistics, width: int) -> Lines:
    if found.selection and not found.records:
        return [Text(f"No finished game is in that selection ({found.selection}).")]
    parts = [[Text(found.selection, "bold")]] if found.selection else []
    if found.of_one_player:
        for record in found.records:
            parts += [_results(record.label, [record], width), *_details(record, width)]
    elif found.records:
        for rules, records in groupby(found.records, lambda record: record.label):
            parts.append(_results(rules, list(records), width))
    else:
        parts.append([Text("No finished games yet, so there are no records.")])
    return stacked(parts)


def _games(games: Sequence[Outline], current: int | None, width: int) -> Lines:
    if not games:
        return [Text("No games yet; start one with yacht play.")]
    heads, text_columns = ["Game", "Totals", "Date", "Rules", "Result"], [1, 3, 4]
    if has_occasions := any(game.occasion for game in games):
        heads, text_columns = [*heads, "Event"], [*text_columns, 5]
    rows: list[list[Cell]] = []
    for game in games:
        is_current = game.number == current
        number = f"> {game.number}" if is_current else str(game.number)
        texts = [number, totals_of(game), str(game.date), _rules(game), result_of(game)]
        if has_occasions:
            texts.append(game.occasion or "")
        rows.append([(text, "bold" if is_current else "") for text in texts])
    table = grid.draw_framed(Grid(heads, rows, text_columns), width)
    if all(game.number != current for game in games):
        return [*table, Text("yacht resume NUMBER makes one the current game.", QUIET)]
    return [*table, Text("> is the current game; yacht resume NUMBER switches.", QUIET)]


def _rules(game: Outline) -> str:
    """The game's rules, without their changes if those would take several rows."""
    name, _, changes = game.rules_label.partition(" (house rules: ")
    return f"{name} (house rules)" if len(changes) > _LONGEST_CHANGES else game.rules_label


def _results(rules: str, records: Sequence[Record], width: int) -> Lines:
    heads, rows = ["Player", "Games", "Wins", "Win rate", "Average", "Best"], []
    for record in records:
        rate = "solo" if record.win_rate is None else f"{record.win_rate:.0%}"
        figures = [record.games, record.wins, rate, *average_and_best(record.average, record.best)]
        rows.append([record.name, *map(str, figures)])
    return [Text(f"Rules: {rules}", "bold"), *grid.draw_framed(Grid(heads, rows), width)]


def _details(record: Record, width: int) -> list[Lines]:
    facts, tables = [], []
    if form := record.form:
        facts.append(
            f"Recent form: {_sparkline(form)} ({min(form)} to {max(form)}, latest {form[-1]})"
        )
    if ended := record.games - record.whole_games:
        facts.append(f"Ended early, and in no average or best: {counted(ended, 'game')}")
    if results := record.whole_games - record.cards:
        facts.append(f"Totals only, with no boxes or dice to count: {counted(results, 'game')}")
    if record.cards:
        facts.append(f"{record.rules.yacht_name}{'' if chosen() else 's'}: {record.yachts}")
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
    if boxes:
        tables.append(Grid(["Box", "Average"], boxes))
    if rivals:
        tables.append(Grid(["Head to head", "Ahead", "Behind", "Level"], rivals))
    return [[Text(fact) for fact in facts], *(grid.draw_framed(each, width) for each in tables)]


def _sparkline(totals: Sequence[int]) -> str:
    low, spread = min(totals), max(totals) - min(totals)
    tallest = len(_BARS) - 1
    if not spread:
        return _BARS[tallest // 2] * len(totals)
    return "".join(_BARS[round(tallest * (each - low) / spread)] for each in totals)
