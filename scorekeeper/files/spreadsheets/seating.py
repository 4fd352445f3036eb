"""Which of a table's players sat together in one game, and which were away."""

import re
from collections import Counter, defaultdict
from itertools import groupby

from scorekeeper.files.spreadsheets import asides
from scorekeeper.files.spreadsheets.cells import (
    is_empty,
    read_truth,
)
from scorekeeper.files.spreadsheets.facts import number_key
from scorekeeper.files.spreadsheets.labels import CutShort, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, SheetError
from scorekeeper.files.spreadsheets.tables import ScoreTable, Seat
from scorekeeper.phrases import listed, quoted, visible


def games_in(table: ScoreTable, keeps_blank_cards: bool, notes: Notes) -> list[list[Seat]]:
    together: defaultdict[tuple[str, ...], list[Seat]] = defaultdict(list)
    for seat in _seats(table, notes):
        together[seat.game, seat.day, *seat.group].append(seat)
    games, is_ranked = [], _is_sorted_by_total(list(together.values()))
    for seats in asides.without_summaries(list(together.values()), notes):
        if playing := _who_played(seats, keeps_blank_cards, notes):
            games += _parted_by_repeats(playing, is_ranked, notes)
    return games


def has_left(table: ScoreTable, line: int) -> bool:
    cell = table.cell_under(Role.LEFT, line)
    with table.sheet.blame(cell):
        return read_truth(cell.text) or table.cell_under(Role.PLACE, line).text.casefold() == "left"


def cut_short(table: ScoreTable, line: int) -> CutShort | None:
    """Why the sheet says that the cards are not full: in a column, or after the label Place."""
    place, cell = table.field(Role.PLACE), table.cell_under(Role.CUT_SHORT, line)
    said = cell.text or (place.cell.text.partition("(")[2].rstrip(")") if place else "")
    mark = next((mark for mark in CutShort if mark == said.casefold()), None)
    if cell.text and not mark:
        raise table.sheet.refusal(cell, f"{quoted(cell.text)} is not {listed(CutShort, 'or')}.")
    return mark


def seat_at(table: ScoreTable, line: int, name: Cell) -> Seat:
    """The seat of a line, with the game and the date that the line itself gives."""
    game, day = (table.cell_under(role, line) for role in (Role.GAME, Role.DATE))
    day = table.sheet.shown_in(day)
    table.sheet.require_calculated(game)
    if surname := name.text and table.cell_under(Role.SURNAME, line).text:
        name = name._replace(text=f"{name.text} {surname}")
    return Seat(table, line, name, number_key(game.text), (), None if is_empty(day.text) else day)


def _seats(table: ScoreTable, notes: Notes) -> list[Seat]:
    """Each line that holds a card. Without a game or a date, it has those of the one before."""
    has_numbers = any(table.cell_under(Role.GAME, line).text for line in table.lines)
    groups = [field for field in table.fields if field.role in (Role.GROUP, Role.OCCASION)]
    last, seats = Seat(table, 0, Cell(0, 0, ""), group=("",) * len(groups)), []
    for line in table.lines:
        seat = seat_at(table, line, table.cell_under(Role.PLAYER, line))
        if seat.scores:
            seat = seat_at(table, line, table.sheet.shown_in(table.cell_under(Role.PLAYER, line)))
        if asides.is_an_aside(seat):
            cells = (table.cell(field, line) for field in table.fields)
            notes.skip(table.sheet, max(cells, key=lambda it: bool(it.text)), not table.is_card)
            continue
        texts = (number_key(table.cell(field, line).text) for field in groups)
        group = tuple(text or before for text, before in zip(texts, last.group, strict=True))
        last = seat._replace(game=seat.game or last.game, group=group, date=seat.date or last.date)
        if has_numbers:
            _require_a_number(last)
        if seat.name.text:
            seats.append(
                last._replace(fault=_if_hidden(seat) or asides.if_too_good_to_be_true(seat))
            )
        elif seat.scores or seat.has_total:
            seats.append(last._replace(fault=asides.nameless(seat)))
    return seats


def _require_a_number(seat: Seat) -> None:
    """Refuse the whole table, since any of its games may be the one that lacks this card."""
    cell = seat.table.cell_under(Role.GAME, seat.line)
    is_error = re.fullmatch(r"#[A-Z/0]+[!?]?", cell.text) or (cell.text and is_empty(cell.text))
    if is_error or not (seat.game or seat.table.is_card):
        raise seat.table.sheet.refusal(cell, "This card has no game's number; write it.")


def _if_hidden(seat: Seat) -> SheetError | None:
    sheet, cell = seat.table.sheet, seat.place
    is_in_a_column = seat.table.layout != "list" and any(
        cell.column in columns for columns in sheet.hidden_columns
    )
    is_in_a_row = not seat.table.is_card and cell.row in sheet.hidden_rows
    if not (is_in_a_column or is_in_a_row) or not (seat.has_points or seat.has_total):
        return None
    return sheet.refusal(
        cell,
        f"The card of {quoted(seat.name.text)} is in a hidden {'row' if is_in_a_row else 'column'}"
        "; unhide it if it counts, or delete it.",
    )


def _who_played(seats: list[Seat], keeps_blank_cards: bool, notes: Notes) -> list[Seat]:
    """The seats without those of absent players; none if the card is ruled but not yet used."""
    table, playing, has_points = seats[0].table, [], any(seat.has_points for seat in seats)
    is_in_play = cut_short(table, seats[0].line) is CutShort.SO_FAR
    if not (has_points or is_in_play or any(seat.has_total or seat.fault for seat in seats)):
        return []
    for seat in seats:
        may_be_blank = keeps_blank_cards and has_points and not seat.scores
        if (
            seat.fault
            or seat.has_points
            or is_in_play
            or may_be_blank
            or has_left(table, seat.line)
        ):
            playing.append(seat)
        elif seat.has_total and has_points:
            cause = "This card has a total alone. Give every player's boxes, or only the totals."
            playing.append(seat._replace(fault=table.sheet.refusal(seat.name, cause)))
        elif seat.has_total:
            playing.append(seat)
        else:
            text = f"{visible(seat.name.text)} has no points, and so did not play there."
            notes.add(table.sheet, seat.name, text)
    return playing


def _is_sorted_by_total(days: list[list[Seat]]) -> bool:
    """Whether the totals of each day all fall, or all rise, so that their order pairs nobody."""
    figures = [[seat.written_total for seat in day] for day in days]
    return any(map(any, figures)) and any(
        all(day == sorted(day, reverse=is_falling) for day in figures)
        for is_falling in (True, False)
    )


def _parted_by_repeats(seats: list[Seat], is_ranked: bool, notes: Notes) -> list[list[Seat]]:
    """Part the seats into games: where none is named, the same players again are another."""
    times: Counter[str] = Counter()
    games: defaultdict[int, list[Seat]] = defaultdict(list)
    for seat in seats:
        games[times[seat.who]].append(seat)
        times[seat.who] += 1
    if len(games) == 1 or "" in times:  # a card with no name is refused already
        return [seats]
    again, table = games[1][0], seats[0].table
    first = next(it for it in games[0] if it.who == again.who)
    could_be_a_slip = table.layout == "totals" or (len(times) == 1 and table.is_card)
    in_turn = [seat for game in games.values() for seat in game] == seats
    is_by_player = len(list(groupby(seat.who for seat in seats))) == len(times)
    is_shuffled = len(times) > 1 and (is_ranked or not (in_turn or is_by_player))
    if again.game or len(set(times.values())) > 1 or could_be_a_slip or is_shuffled:
        fault = table.sheet.refusal(
            again.name,
            f"{quoted(again.name.text)} is already in this game, in cell {first.name.address}. "
            "For two games, give each its own number under Game; for two people, tell their "
            "names apart.",
        )
        return [[seat._replace(fault=fault) if seat is again else seat for seat in seats]]
    text = f"the same players come again, so this was read as {len(games)} games."
    notes.add(table.sheet, again.name, text)
    return list(games.values())
