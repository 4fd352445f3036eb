"""Holding what a sheet says of a game's winner against its points."""

import re

from scorekeeper.engine.game import Game
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.standings import tied_for_first
from scorekeeper.files.spreadsheets.cells import TRUTH_WORDS, is_empty
from scorekeeper.files.spreadsheets.labels import Role
from scorekeeper.files.spreadsheets.sheets import Cell, Sheet
from scorekeeper.files.spreadsheets.tables import Seat, is_wordy
from scorekeeper.phrases import listed, quoted

_WON = ("y", "yes", "true", "w", "win", "won", "winner", "ja", "oui", "✓", "✔", "*")
_MARKS = (*TRUTH_WORDS, *_WON, "l", "lost", "loss", "nein", "non")


def winner_lines(sheet: Sheet) -> list[Cell]:
    """The name in each row that only says "Winner: Ann", in one cell or two."""
    found = []
    for cells in (sheet.cells_in(row) for row, texts in sheet.rows.items() if len(texts) <= 2):
        label, _, name = ":".join(cell.text for cell in cells).partition(":")
        if name.strip(": ") and sheet.glossary.label_of(label.strip()).role is Role.WINNER:
            found.append(cells[-1]._replace(text=name.strip(": ")))
    return found


def require_same_winner(seats: list[Seat], game: Game) -> None:
    """Refuse a first place, or a name or a mark under Winner, that the points do not bear out."""
    table, first = seats[0].table, tied_for_first(game)
    place = table.field(Role.PLACE)
    has_places = place is not None and place.cell.text.casefold() != "position"  # maybe a seat
    marked = sum(bool(table.cell_under(Role.WINNER, seat.line).text) for seat in seats)
    for at, seat in enumerate(seats if first else []):
        own = table.cell_under(Role.WINNER, seat.line)
        marks = [own, table.cell_under(Role.TOTAL, seat.line)]  # as a Result may say Won
        claims = [cell for cell in marks if cell.text.casefold() in _WON]
        if own.text in ("1", "1st") or (own.text.casefold() == "x" and marked == 1):
            claims.append(own)
        if has_places and (rank := table.cell_under(Role.PLACE, seat.line)).text in ("1", "1st"):
            claims.append(rank)
        for cell in (it for it in (*claims, own, seat.winner) if it and not is_empty(it.text)):
            text = cell.text.casefold()
            named = _seats_named(game, cell.text)
            if cell in claims and not named:
                named = [at]
            is_a_stranger = not named and is_wordy(text) and text not in _MARKS and len(first) == 1
            if is_a_stranger or not set(named) <= set(first):
                who = listed(game.names_of(named)) if named else quoted(cell.text)
                raise table.sheet.refusal(
                    cell,
                    f"The sheet puts {who} first, but the points put "
                    f"{listed(game.names_of(first))} first; mend those, or this cell.",
                )


def _seats_named(game: Game, text: str) -> list[int]:
    """The seats named in a text such as "Ann & Bob". The start of one name is enough."""
    names, seats = list(map(name_key, game.names)), set()
    for part in (
        [name_key(text)] if name_key(text) in names else re.split("[&,/+]| and ", name_key(text))
    ):
        start = part.strip(" .!*")
        fitting = [at for at, name in enumerate(names) if start and name.startswith(start)]
        if start in names:
            seats.add(names.index(start))
        elif len(fitting) == 1 and start not in _MARKS:
            seats.add(fitting[0])
    return sorted(seats)
