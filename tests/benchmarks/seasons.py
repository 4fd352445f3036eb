"""What it costs to import many games, to tally them and to find their records."""

import random
from datetime import date, timedelta
from functools import partial
from itertools import count

from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.scoring import possible_points
from tests.benchmarks.measuring import (
    EIGHT,
    on_one_core,
    peak_memory,
    ratio,
    run,
    side_by_side,
    yacht,
)
from tests.spreadsheets.sheets import csv_text, xlsx_bytes

CLASSIC = RULE_SETS["classic"]


def measure(folder):
    folder.mkdir()
    for ending in ("csv", "xlsx"):
        sheets = [_sheet(folder, games, ending) for games in (2000, 200)]
        imports = [partial(_import, sheet) for sheet in sheets]
        what = f"Import of a list in {ending}, 2,000 games to 200"
        yield ratio(what, *side_by_side(*imports, runs=3), 12)
        again = [partial(_import, sheet, home=_import(sheet)) for sheet in sheets]
        yield ratio(f"{what}, all saved already", *side_by_side(*again, runs=3), 12)
    home = _import(_sheet(folder, 10_000, "csv"))
    tallies = {
        "on screen": yacht(home, "tally", "--all"),
        "as JSON": yacht(home, "tally", "--all", "--json"),
        "as a page": yacht(home, "tally", "--all", "-o", "-"),
    }
    league = ["tally", "--all", "--points", "10,6,3", "--best", "500", "--min-games", "20"]
    others = {
        "tally by place points": yacht(home, "tally", "--all", "--by", "points"),
        "tally on a scale, best 500, least 20": yacht(home, *league),
        "the same as JSON": yacht(home, *league, "--json"),
        "the same as a page": yacht(home, *league, "-o", "-"),
        "records": yacht(home, "records"),
        "records as a page": yacht(home, "records", "-o", "-"),
    }
    stats, *times = on_one_core(yacht(home, "stats"), *tallies.values(), runs=5)
    for (how, command), seconds in zip(tallies.items(), times, strict=True):
        yield ratio(f"tally of 10,000 games {how}, to stats", seconds, stats, 1.2)
        yield peak_memory(f"tally of 10,000 games {how}, peak memory", command, 100)
    stats, *times = on_one_core(yacht(home, "stats"), *others.values(), runs=3)
    for (what, command), seconds in zip(others.items(), times, strict=True):
        yield ratio(f"10,000 games, {what}, to stats", seconds, stats, 1.3)
        yield peak_memory(f"10,000 games, {what}, peak memory", command, 100)


def _sheet(folder, games, ending):
    """Four of eight players a game, and three games a day."""
    rng, rows = random.Random(games), [["Game", "Date", "Player", *CLASSIC.boxes]]
    for game in range(games):
        day = date(2010, 1, 1) + timedelta(game // 3)
        for name in rng.sample(EIGHT, 4):
            points = [rng.choice(possible_points(box, CLASSIC)) for box in CLASSIC.card]
            rows.append([game + 1, day, name, *points])
    path = folder / f"{games}.{ending}"
    path.write_bytes(xlsx_bytes(Games=rows) if ending == "xlsx" else csv_text(rows).encode())
    return path


def _import(sheet, home=None):
    """By default into a new home, so that no game is found to be there already."""
    if home is None:
        home = next(it for n in count() if not (it := sheet.with_name(f"home-{n}")).exists())
    run(yacht(home, "import", sheet, "--rules", "classic"))
    return home
