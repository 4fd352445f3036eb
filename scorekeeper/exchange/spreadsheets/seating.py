"""Which lines of a table are players' cards, and which of those sat together in one game."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import YachtError
from scorekeeper.exchange.spreadsheets.game_keys import day_key, number_key
from scorekeeper.exchange.spreadsheets.grids import Cell
from scorekeeper.exchange.spreadsheets.labels import SUMS, Kind, label_of
from scorekeeper.exchange.spreadsheets.points import is_empty, written_in
from scorekeeper.exchange.spreadsheets.tables import Field, Notes, Table, is_game_title, is_wordy
from scorekeeper.phrases import quoted


class Seat(NamedTuple):
    line: int
    name: Cell
    game: str
    date: Cell | None
    is_blank: bool
    """No box is filled."""


def games_in(table: Table, keeps_blank_cards: bool, notes: Notes) -> list[list[Seat]]:
    together: defaultdict[tuple[str, str], list[Seat]] = defaultdict(list)
    for seat in _seats(table, notes):
        together[seat.game, day_key(seat.date.text if seat.date else "")].append(seat)
    games = []
    for seats in together.values():
        is_begun = not all(seat.is_blank for seat in seats)
        playing = []
        for seat in seats:
            is_kept = is_begun and (
                keeps_blank_cards or table.is_unfinished or has_left(table, seat.line)
            )
            if is_kept or not seat.is_blank:
                playing.append(seat)
            else:
                notes.skip(seat.name, is_row=not table.is_card)
        if playing:
            games += _parted_by_repeats(playing, table, notes)
    _note_a_lone_player(games, notes)
    return games


def _note_a_lone_player(games: list[list[Seat]], notes: Notes) -> None:
    """Among other players, that may be a slip in a game's number or date."""
    names = {name_key(seat.name.text) for seats in games for seat in seats}
    alone = [seats[0].name for seats in games if len(seats) == 1]
    if alone and len(names) > 1:
        others = f" So were {len(alone) - 1:,} more." if alone[1:] else ""
        notes.add(
            alone[0], f"nobody else has this game and date, so it was read as played alone.{others}"
        )


def _seats(table: Table, notes: Notes) -> list[Seat]:
    """A game or a date that is left out is the one before, as under a merged cell."""
    player, game_field, date_field = map(table.field, (Kind.PLAYER, Kind.GAME, Kind.DATE))
    if game_field and not any(table.cell(game_field, line).text for line in table.lines):
        game_field = None
    boxes = [field for field in table.fields if field.kind is Kind.BOX]
    seats: list[Seat] = []
    game, day, is_noted = "", None, False
    for line in table.lines:
        name = table.cell(player, line) if player else None
        scores = [cell for box in boxes if not is_empty((cell := table.cell(box, line)).text)]
        if _is_an_aside(table, line, name, scores):
            notes.skip(_first_in(table, line), is_row=not table.is_card)
            continue
        last_game = game
        if game_field:
            game = _game_of(table, game_field, line, game)
        if date_field and not is_empty(table.cell(date_field, line).text):
            day = table.cell(date_field, line)
        elif day and game != last_game and not is_noted:
            notes.add(day, "this date was taken for the next game too; so for any that has none.")
            is_noted = True
        if name and name.text:
            _require_more_than_a_total(table, line, scores)
            seats.append(Seat(line, name, game, day, is_blank=not scores))
        elif scores:
            raise _nameless(table, name or scores[0])
    return seats


def _game_of(table: Table, field: Field, line: int, before: str) -> str:
    cell = table.cell(field, line)
    is_error = re.fullmatch(r"#[A-Z/0]+[!?]?", cell.text) or (cell.text and is_empty(cell.text))
    if is_error or not (cell.text or before or table.is_card):
        raise table.grid.refusal(cell, "This card has no game's number; write it.")
    return number_key(cell.text) or before


def _first_in(table: Table, line: int) -> Cell:
    if not table.is_card:
        return table.grid.cells_in(line)[0]
    return max((table.cell(field, line) for field in table.fields), key=lambda it: bool(it.text))


def _is_an_aside(table: Table, line: int, name: Cell | None, scores: list[Cell]) -> bool:
    """Such as averages under a list, or "How to score" beside a card's boxes."""
    if _text_under(Kind.PLACE, table, line) and name and name.text:
        return False
    if sum(is_wordy(cell.text) for cell in scores) * 2 > len(scores):
        return True
    if table.is_card and _counts_the_rows(scores):
        return True
    if name and name.text:
        is_in_a_game = not table.is_card and bool(_text_under(Kind.GAME, table, line))
        return _is_no_name(name.text) and not is_in_a_game
    if not table.is_card and _is_no_name(table.grid.cells_in(line)[0].text):
        return True
    if not scores:
        return not (_text_under(Kind.GAME, table, line) or _text_under(Kind.DATE, table, line))
    box_count = sum(field.kind is Kind.BOX for field in table.fields)
    points = [written.points for cell in scores if (written := written_in(cell.text))]
    return len(points) * 2 < box_count or not any(points)  # dashes may only rule a line


def _counts_the_rows(scores: list[Cell]) -> bool:
    """As a column of 1, 2, 3 and so on does, past the upper boxes."""
    figures = [cell.text for cell in scores]
    return len(figures) > len(UPPER_BOXES) and figures == [str(n + 1) for n in range(len(figures))]


def _is_no_name(text: str) -> bool:
    return label_of(text).kind in (*SUMS, Kind.ASIDE)


def _text_under(kind: Kind, table: Table, line: int) -> str:
    field = table.field(kind)
    return table.cell(field, line).text if field else ""


def has_left(table: Table, line: int) -> bool:
    return _text_under(Kind.PLACE, table, line).casefold() == "left"


def _require_more_than_a_total(table: Table, line: int, scores: list[Cell]) -> None:
    sums = (table.cell(field, line) for field in table.fields if field.kind in SUMS)
    for cell in [] if scores else sums:
        if (written := written_in(cell.text)) and written.points:
            raise table.grid.refusal(
                cell, "This card has a total alone, and a game needs the points in each box."
            )


def _nameless(table: Table, cell: Cell) -> YachtError:
    if not table.is_card:
        advice = "write the name" if table.field(Kind.PLAYER) else "add a column headed Player"
    elif any(is_game_title(fact.cell.text) for fact in table.facts) or table.field(Kind.GAME):
        advice = "put a row of names, headed Player, under the row of games"
    else:
        advice = "write each name above its column"
    return table.grid.refusal(cell, f"These points have no player's name; {advice}.")


def _parted_by_repeats(seats: list[Seat], table: Table, notes: Notes) -> list[list[Seat]]:
    """Where no game is named, the same players again are another game."""
    times: Counter[str] = Counter()
    games: defaultdict[int, list[Seat]] = defaultdict(list)
    for seat in seats:
        games[times[name_key(seat.name.text)]].append(seat)
        times[name_key(seat.name.text)] += 1
    if len(games) == 1:
        return [seats]
    again = games[1][0]
    first = next(it for it in games[0] if name_key(it.name.text) == name_key(again.name.text))
    could_be_a_slip = len(times) == 1 and table.is_card
    if again.game or len(set(times.values())) > 1 or could_be_a_slip:
        advice = "give each game its own number" if again.game else f"add a Game {table.field_word}"
        raise table.grid.refusal(
            again.name,
            f"{quoted(again.name.text)} is already in this game, in cell {first.name.address}. "
            f"For two games, {advice}; for two people, tell their names apart.",
        )
    notes.add(again.name, f"the same players come again, so this was read as {len(games)} games.")
    return list(games.values())
