"""Games as CSV, one row per turn."""

import csv
import io
from collections.abc import Iterable, Iterator

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.settings import spelt
from scorekeeper.exchange.spreadsheets.text_cells import as_text
from scorekeeper.store.documents import Saved

COLUMNS = ("game", "date", "round", "player", "category", "dice", "called", "points")


def write_csv(games: Iterable[Saved]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without the mark, Excel takes UTF-8 for the local code page
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for saved in games:
        writer.writerows([saved.number, saved.filing.date, *row] for row in _rows(saved))
    return text.getvalue()


def _rows(saved: Saved) -> Iterator[list[object]]:
    players = saved.game.players
    turns = [
        (number, seat, turn)
        for seat, player in enumerate(players)
        for number, turn in enumerate(player.turns, start=1)
    ]
    for number, seat, turn in sorted(turns):
        box = [turn.box.key, spaced(turn.dice or ()), spelt(turn.called), turn.points]
        yield ["" if turn.is_copied else number, as_text(players[seat].name), *box]
    for player in players:
        said = sum(turn.yacht_bonus for turn in player.turns if not turn.has_dice)
        if bonus := player.copied_bonus + said:  # any other bonus follows from the dice
            yield ["", as_text(player.name), "yacht_bonus", "", spelt(False), bonus]
