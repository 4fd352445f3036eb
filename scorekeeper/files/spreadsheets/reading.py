"""Each game in a spreadsheet's grids, or why it cannot be taken."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.files.incoming import Blank, Incoming, Origin, Reading, Refused
from scorekeeper.files.spreadsheets.card_layout import tables_in_card
from scorekeeper.files.spreadsheets.cards import CardReader
from scorekeeper.files.spreadsheets.days import Days
from scorekeeper.files.spreadsheets.faults import faults_in
from scorekeeper.files.spreadsheets.fields import settled
from scorekeeper.files.spreadsheets.fitting import (
    ReadGame,
    advice_on_rules,
    best_fitting,
    use_one_of,
)
from scorekeeper.files.spreadsheets.game_keys import day_key, number_key
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.labels import Kind
from scorekeeper.files.spreadsheets.layouts import Layout, has_totals_alone, layout_of
from scorekeeper.files.spreadsheets.list_layout import tables_in_list
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.files.spreadsheets.seating import Seat, games_in
from scorekeeper.files.spreadsheets.tables import Fact, Table, is_game_title
from scorekeeper.files.spreadsheets.turn_layout import turns_by_game
from scorekeeper.files.spreadsheets.turn_rows import game_of_turns
from scorekeeper.phrases import listed, quoted

_OUR_WORKSHEETS = {"Standings", "Games", "Cards"}


class _Found(NamedTuple):
    """A game that is not yet checked against the rules."""

    grid: Grid
    first_name: Cell
    number: str
    """The game's own in the file, if it has one."""
    boxes: frozenset[str] | None
    """None if it names its own rules."""
    read: ReadGame


def read_games(
    grids: list[Grid],
    name: str,
    reading: Reading,
    note: Callable[[str], None],
    progress: Callable[[float], None],
) -> Iterator[Incoming | Refused]:
    """The notes come after the last game."""
    search = _Search(name, reading)
    is_ours = {grid.title for grid in grids} <= _OUR_WORKSHEETS
    for grid in grids:
        search.look_in(grid, is_ours)
    if not search.found and not search.refused:
        raise search.no_games(grids)
    yield from search.refused
    by_card: defaultdict[frozenset[str] | None, list[ReadGame]] = defaultdict(list)
    for found in search.found:
        by_card[found.boxes].append(found.read)
    fitting: dict[frozenset[str] | None, list[Rules]] = {
        boxes: best_fitting(games, boxes, reading)
        for boxes, games in by_card.items()
        if boxes is not None and reading.given_rules is None
    }
    advice = cache(lambda boxes, as_read: advice_on_rules(by_card[boxes], as_read))
    for done, found in enumerate(search.found):
        progress(done / len(search.found))
        rules, *rivals = fitting.get(found.boxes, [DEFAULT_RULES])
        place = found.grid.place(found.first_name)
        as_read = reading._replace(usual_rules=rules)
        try:
            game = found.read(as_read, search.notes)
        except YachtError as error:
            is_illegal = any(isinstance(fault, IllegalError) for fault in faults_in(error))
            is_advised = is_illegal and found.boxes is not None
            how = advice(found.boxes, as_read) if is_advised else ""
            yield Refused(name, place, str(error), how)
            continue
        if rivals:
            cause = f"{name} names no rules, and does not fit the {DEFAULT_RULES.name} rules."
            yield Refused(name, place, cause, use_one_of([rules, *rivals]))
        else:
            origin = Origin(
                name, "sheet", place, found.grid.title, found.number, rules != DEFAULT_RULES
            )
            yield game._replace(origin=origin)
    for text in search.notes:
        note(text)


def _number_among(own: str, facts: list[Fact], grid: Grid) -> str:
    """A game's number is in its own cell, or else in a title, or else is its worksheet's name."""
    titles = [fact.cell.text for fact in facts if fact.kind is Kind.GAME]
    if is_game_title(grid.title):
        titles.append(grid.title)
    return number_key(own or next(iter(titles), ""))


class _Search:
    """Finds the games of one file. A table whose labels are at fault spoils no other."""

    def __init__(self, name: str, reading: Reading) -> None:
        self._name, self._reading = name, reading
        self._days = Days(are_replaced=reading.day is not None)
        self._has_boxes = False
        self._hidden: list[str] = []
        self._lone_cards: dict[tuple[str, str], tuple[Grid, list[Seat]]] = {}
        self.notes = Notes(name)
        self.found: list[_Found] = []
        self.refused: list[Refused] = []

    def look_in(self, grid: Grid, is_ours: bool) -> None:
        layout = layout_of(grid)
        if layout and grid.is_hidden:
            self._hidden.append(quoted(grid.title))
            self.notes.skip_worksheet(grid, "is hidden")
        elif layout:
            self._has_boxes = True
            self._take_games(grid, layout)
        elif grid.rows and not (is_ours or grid.is_hidden):
            why = "has totals alone" if has_totals_alone(grid) else "names no boxes"
            self.notes.skip_worksheet(grid, why)

    def _take_games(self, grid: Grid, layout: Layout) -> None:
        if layout.kind == "turns":
            self._unless_refused(grid, partial(self._take_turns, grid, layout))
            return
        if layout.kind == "card":
            tables = tables_in_card(grid, layout.lines, self.notes)
        else:
            tables = tables_in_list(grid, set(layout.lines), self.notes)
        for table in tables:
            self._unless_refused(grid, partial(self._take_cards, table))

    def _unless_refused(self, grid: Grid, take: Callable[[], None]) -> None:
        try:
            take()
        except YachtError as error:
            self.refused.append(Refused(self._name, grid.name, str(error)))

    def _take_turns(self, grid: Grid, layout: Layout) -> None:
        games = turns_by_game(grid, layout.lines, self.notes)
        boxes = frozenset().union(*(game.box_keys for game in games if not game.names_rules))
        for game in games:
            first = game.first
            self._days.see(grid, [first.date, *game.titles(Kind.DATE)])
            read = partial(game_of_turns, game, self._days)
            number = _number_among(first.game.text, game.facts, grid)
            self.found.append(
                _Found(grid, first.player, number, None if game.names_rules else boxes, read)
            )

    def _take_cards(self, table: Table) -> None:
        grid, table = table.grid, settled(table, self.notes)
        games = games_in(table, self._reading.blank is Blank.OPEN, self.notes)
        self._days.see(grid, [fact.cell for fact in table.facts if fact.kind is Kind.DATE])
        self._days.see(grid, [seats[0].date for seats in games if seats[0].date])
        reader = CardReader(table, self._days)
        for seats in games:
            boxes = None if reader.names_rules(seats) else reader.box_keys
            number = _number_among(seats[0].game, table.facts, grid)
            self.found.append(
                _Found(grid, seats[0].name, number, boxes, partial(reader.game, seats))
            )
            if len(seats) == 1 and seats[0].game and seats[0].date:
                self._look_for_the_others(grid, seats)

    def _look_for_the_others(self, grid: Grid, seats: list[Seat]) -> None:
        """With a worksheet for each player, every card would be a solo game."""
        (seat,) = seats
        key = seat.game, day_key(seat.date.text if seat.date else "")
        first_grid, first_seats = self._lone_cards.setdefault(key, (grid, seats))
        first = first_seats[0]
        if first_grid is not grid and name_key(first.name.text) != name_key(seat.name.text):
            fault = grid.refusal(
                seat.name,
                f"This card has the game and date of one on worksheet {quoted(first_grid.title)}. "
                "For one game, put its cards on one worksheet; for two, give each its own number.",
            )
            seats[0], first_seats[0] = seat._replace(fault=fault), first._replace(fault=fault)

    def no_games(self, grids: list[Grid]) -> YachtError:
        name = self._name
        if self._hidden:
            return MalformedError(
                f"{name} has cards only on hidden worksheets ({listed(self._hidden[:5])}); "
                "unhide those that count."
            )
        if self._has_boxes:
            return MalformedError(
                f"{name} has the labels of a card, but no player's points under them."
            )
        if not any(grid.rows for grid in grids):
            return MalformedError(f"{name} is empty.")
        how = "a row or a column for each box, labelled Ones, Twos and so on, in English"
        if any(map(has_totals_alone, grids)):
            return MalformedError(f"{name} has totals alone, or no labels. A game needs {how}.")
        return MalformedError(f"{name} names no boxes. A score sheet needs {how}.")
