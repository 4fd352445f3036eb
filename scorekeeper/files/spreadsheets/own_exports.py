"""The strict reader of our own exports: every line is a player, and nothing may be missing."""

from scorekeeper.files.spreadsheets.cells import figure_in
from scorekeeper.files.spreadsheets.labels import Role
from scorekeeper.files.spreadsheets.seating import seat_at
from scorekeeper.files.spreadsheets.sheets import Sheet
from scorekeeper.files.spreadsheets.tables import ScoreTable, Seat
from scorekeeper.files.spreadsheets.write_csv import COLUMNS

_EARLIER_COLUMNS = (COLUMNS[:8], COLUMNS[:14])
"""The headings of earlier releases' CSVs, which do not say whose they are."""


def is_ours(table: ScoreTable) -> bool:
    return table.field(Role.EXPORTED_BY) is not None or is_an_earlier_csv(table)


def is_an_earlier_csv(table: ScoreTable) -> bool:
    headings = next(iter(table.sheet.rows.values())).values()
    return table.layout == "turns" and tuple(map(str.casefold, headings)) in _EARLIER_COLUMNS


def only_repeats_the_cards(sheet: Sheet, workbook: list[Sheet]) -> bool:
    """Whether it is a worksheet that our export works out from its worksheet of cards."""
    first_row = list(next(iter(sheet.rows.values()), {}).values())
    has_our_games = sheet.title == "Games" and first_row[:3] == ["Game", "Date", "Won by"]
    is_derived = has_our_games or sheet.title == "Standings"
    return is_derived and any(other.title == "Cards" for other in workbook)


def our_game(table: ScoreTable) -> list[Seat]:
    """The seats of the table's one game, in their order."""
    seats = []
    for line in table.lines:
        name = table.cell_under(Role.PLAYER, line)
        if not name.text or (table.is_card and not table.cell_under(Role.PLACE, line).text):
            raise table.sheet.refusal(
                name,
                "In an export, each card has a name and a place, and this one does not. Fill them "
                "in, delete the card, or delete the row Exported by.",
            )
        seats.append(seat_at(table, line, name))
    if table.field(Role.SEAT):
        numbers = {it: figure_in(table.cell_under(Role.SEAT, it).text) or 0 for it in table.lines}
        seats.sort(key=lambda seat: numbers[seat.line])
        for number, seat in enumerate(seats, start=1):
            if numbers[seat.line] != number:
                cause = f"Seat {number} is not in its place; restore its rows, or mend a slip."
                raise table.sheet.refusal(seat.name, cause)
    return seats
