"""A game as CSV, one row per turn."""

import csv
import io

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.settings import spelt
from scorekeeper.exchange.cells import as_text
from scorekeeper.store.documents import Saved

COLUMNS = ("game", "date", "round", "player", "category", "dice", "called", "points")


def write_csv(saved: Saved) -> str:
    turns = [
        (index, seat, player.name, turn)
        for seat, player in enumerate(saved.game.players)
        for index, turn in enumerate(player.turns, start=1)
    ]
    text = io.StringIO()
    text.write("\ufeff")  # without the mark, Excel takes UTF-8 for the local code page
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for index, _, name, turn in sorted(turns):
        box = [turn.box.key, spaced(turn.dice or ()), spelt(turn.called), turn.points]
        writer.writerow([saved.number, saved.date.isoformat(), index, as_text(name), *box])
    return text.getvalue()
