"""The list of games, and players' records."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.text import Text

from scorekeeper.phrases import counted, listed
from scorekeeper.records.stats import Record
from scorekeeper.store.documents import Listing
from scorekeeper.views import grid
from scorekeeper.views.grid import Cell, Lines

_BARS = "▁▂▃▄▅▆▇█"


def result(listing: Listing) -> str:
    card = listing.summary
    if card["status"] != "finished":
        return "in the tie-break" if card["status"] == "tiebreak" else f"in round {card['round']}"
    return "finished" if listing.is_solo else f"won by {listed(card['winners'])}"


def one_line(listing: Listing) -> str:
    return f"{listing.date}, {', '.join(listing.names)}, {result(listing)}"


def games_lines(listings: Iterable[Listing], current: int | None, width: int) -> Lines:
    rows: list[list[Cell]] = [
        [
            f"{'> ' * (listing.number == current)}{listing.number}",
            ", ".join(listing.names),
            listing.date.isoformat(),
            listing.summary["rules"],
            result(listing),
        ]
        for listing in listings
    ]
    if not rows:
        return [Text("No games yet; start one with yacht play.")]
    table = grid.table(["Game", "Players", "Date", "Rules", "Result"], rows, width, text=(1, 3, 4))
    return [*table, Text("> is the current game; yacht resume NUMBER switches.", "dim")]


def stats_lines(records: Sequence[Record], width: int) -> Lines:
    if not records:
        return [Text("No finished games yet, so there are no records.")]
    return grid.stacked(
        [
            [Text(f"Rules: {rules}", "bold"), *_results(list(group), width)]
            for rules, group in groupby(records, lambda record: record.label)
        ]
    )


def player_lines(records: Sequence[Record], width: int) -> Lines:
    return grid.stacked([part for record in records for part in _details(record, width)])


def sparkline(totals: Sequence[int]) -> str:
    low, spread = min(totals), max(totals) - min(totals)
    return "".join(_BARS[round(7 * (each - low) / spread) if spread else 3] for each in totals)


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
    return grid.table(["Player", "Games", "Wins", "Win rate", "Average", "Best"], rows, width)


def _details(record: Record, width: int) -> list[Lines]:
    form = record.form
    facts = [
        f"Recent form: {sparkline(form)} ({min(form)} to {max(form)}, latest {form[-1]})",
        f"Yachts: {record.yachts}",
    ]
    if record.calls:
        facts.append(
            f"Calls: {record.calls} made, {record.calls_hit} hit, "
            f"adding {counted(record.call_points, 'point')}"
        )
    boxes = [[box.name, f"{average:.1f}"] for box, average in record.box_averages.items()]
    rivals = [[r.name, str(r.ahead), str(r.behind), str(r.level)] for r in record.rivals.values()]
    return [
        stats_lines([record], width),
        [Text(fact) for fact in facts],
        grid.table(["Box", "Average"], boxes, width),
        grid.table(["Head to head", "Ahead", "Behind", "Level"], rivals, width) if rivals else [],
    ]
