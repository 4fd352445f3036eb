"""Games as CSV, one row per turn."""

import csv
import io
from collections.abc import Iterable, Iterator

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import spelt
from scorekeeper.files.spreadsheets.grids import Size
from scorekeeper.files.spreadsheets.text_cells import as_text
from scorekeeper.files.spreadsheets.tie_breaks import tie_break_of
from scorekeeper.store.documents import Saved

COLUMNS = (
    *("game", "date", "round", "player", "category", "dice", "called", "points"),
    *("rules", "house_rules", "event", "seat", "left", "tiebreak"),
)
STATED_BONUS = "yacht_bonus"
"""The category of the part of a Yacht bonus that no dice in the file show."""


def write_csv(games: Iterable[Saved]) -> str:
    """What holds for a game or a player is on each of their rows, so that any may be sorted."""
    text, size = io.StringIO(), Size("The CSV")
    text.write("\ufeff")  # without the mark, Excel takes UTF-8 for the local code page
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    size.add_row(len(COLUMNS))
    for saved in games:
        game, filing = saved.game, saved.filing
        about = [game.rules.base, _house_rules(game.rules), as_text(filing.occasion or "")]
        names = [as_text(name) for name in game.names]
        for number, seat, turn in _turns(game):
            player = game.players[seat]
            ending = [seat + 1, spelt(player.left), tie_break_of(player, game)]
            writer.writerow(
                [saved.number, filing.date, number, names[seat], *turn, *about, *ending]
            )
            size.add_row(len(COLUMNS))
    return text.getvalue()


def _house_rules(rules: Rules) -> str:
    name = [] if rules.name == rules.base else [f"name={rules.name}"]
    return "; ".join([*rules.changes, *name])


def _turns(game: Game) -> Iterator[tuple[int | str, int, list[object]]]:
    """Each row's round and seat, with its category, dice, called and points."""
    turns = [
        (number, seat, turn)
        for seat, player in enumerate(game.players)
        for number, turn in enumerate(player.turns, start=1)
    ]
    for number, seat, turn in sorted(turns):
        box: list[object] = [turn.box.key, spaced(turn.dice or ()), spelt(turn.called), turn.points]
        yield "" if turn.is_copied else number, seat, box
    for seat, player in enumerate(game.players):
        said = sum(turn.yacht_bonus for turn in player.turns if not turn.has_dice)
        if bonus := player.copied_bonus + said:
            yield "", seat, [STATED_BONUS, "", spelt(False), bonus]
        elif not player.turns:
            yield "", seat, ["", "", "", ""]
