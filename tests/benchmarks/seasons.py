"""What it costs to import many games, and to tally them."""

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
    stats, *times = on_one_core(yacht(home, "stats"), *tallies.values(), runs=5)
    for (how, command), seconds in zip(tallies.items(), times, strict=True):
        yield ratio(f"tally of 10,000 games {how}, to stats", seconds, stats, 1.2)
        yield peak_memory(f"tally of 10,000 games {how}, peak memory", command, 100)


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
