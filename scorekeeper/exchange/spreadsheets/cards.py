"""Games from the cards in a table."""

from datetime import date

from scorekeeper.engine import events
from scorekeeper.engine.boxes import BOXES, Box
from scorekeeper.engine.copied import (
    CopiedBox,
    CopiedCard,
    require_yacht_bonus,
    with_copied_card,
)
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import owing_a_die, status
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.exchange.incoming import Blank, Incoming, Reading
from scorekeeper.exchange.spreadsheets.days import Days
from scorekeeper.exchange.spreadsheets.facts import occasion_of, rules_of, stated_day
from scorekeeper.exchange.spreadsheets.grids import Cell
from scorekeeper.exchange.spreadsheets.labels import Kind
from scorekeeper.exchange.spreadsheets.players import seated
from scorekeeper.exchange.spreadsheets.points import (
    box_holding,
    is_empty,
    points_of_box,
    read_points,
)
from scorekeeper.exchange.spreadsheets.seating import Seat, has_left
from scorekeeper.exchange.spreadsheets.sums import check_sums, sums_of
from scorekeeper.exchange.spreadsheets.tables import Field, Notes, Table
from scorekeeper.notation.dice import read_die
from scorekeeper.notation.table_lines import tie_break_within_limit
from scorekeeper.phrases import listed, quoted


class CardReader:
    """Reads the games of one table."""

    def __init__(self, table: Table, reading: Reading, days: Days, notes: Notes) -> None:
        self._table, self._grid = table, table.grid
        self._reading, self._days, self._notes = reading, days, notes
        self._boxes = {it.label.boxes[0]: it for it in table.fields if it.kind is Kind.BOX}
        self._sums = sums_of(table)

    def game(self, seats: list[Seat]) -> Incoming:
        """Raises with a line for each cell that is wrong."""
        table, notes, lines = self._table, self._notes, [seat.line for seat in seats]
        rules = rules_of(table, lines, self._reading, notes)
        self._require_same_boxes(lines, rules)
        game = seated(self._grid, [seat.name for seat in seats], rules)
        problems: list[YachtError] = []
        for at, seat in enumerate(seats):
            card = self._card(seat.line, game.names[at], rules, problems)
            with self._grid.blame(seat.name):
                game = with_copied_card(game, at, card)
        if problems:
            is_illegal = any(isinstance(problem, IllegalError) for problem in problems)
            raise (IllegalError if is_illegal else MalformedError)("\n".join(map(str, problems)))
        for line, player in zip(lines, game.players, strict=True):
            for cell, text in check_sums(table, self._sums, line, player, rules):
                notes.add(cell, text)
        log = self._with_leavers(game, seats)
        self._throw_tie_break(log, lines)
        occasion = occasion_of(table, lines, notes)
        return Incoming(log, self._day(seats[0]), occasion, is_from_spreadsheet=True)

    def _day(self, seat: Seat) -> date | None:
        cell = seat.date or stated_day(self._table, self._notes)
        return self._days.read(cell) if cell else None

    def _require_same_boxes(self, lines: list[int], rules: Rules) -> None:
        for key, field in self._boxes.items():
            if key in rules.boxes:
                continue
            if not all(is_empty(self._table.cell(field, line).text) for line in lines):
                raise self._grid.against_the_rules(
                    field.cell,
                    f"{BOXES[key].name} is not on the card of the {rules.short_label} rules.",
                )
            self._notes.skip(field.cell, is_row=self._table.is_card)
        missing = [box.name for box in rules.card if box.key not in self._boxes]
        if missing:
            first = next(iter(self._boxes.values())).cell
            lack = f"no {self._table.field_word} for {listed(missing, 'or')}"
            if self._reading.blank is not Blank.OPEN:
                unknown = "".join(
                    f" {quoted(cell.text)} in cell {cell.address} is not a box."
                    for cell in self._table.unknown[: len(missing)]
                )
                raise self._grid.against_the_rules(
                    first,
                    f"The boxes that start here have {lack}, which the {rules.short_label} "
                    f"rules need.{unknown}",
                )
            self._notes.add(first, f"the boxes that start here have {lack}; that is left open.")

    def _card(self, line: int, name: str, rules: Rules, problems: list[YachtError]) -> CopiedCard:
        stops_early = self._table.is_unfinished or has_left(self._table, line)
        blank = Blank.OPEN if stops_early else self._reading.blank
        boxes, yacht_bonus = [], 0
        for box in rules.card:
            if box.key in self._boxes:
                cell = self._table.cell(self._boxes[box.key], line)
                try:
                    boxes += self._filling(cell, box, name, rules, blank)
                except YachtError as error:
                    problems.append(type(error)(f"{self._grid.place(cell)} ({name}): {error}"))
        if field := self._table.field(Kind.YACHT_BONUS):
            try:
                yacht_bonus = self._yacht_bonus(field, line, boxes, rules)
            except YachtError as error:
                problems.append(error)
        return CopiedCard(tuple(boxes), yacht_bonus)

    def _filling(
        self, cell: Cell, box: Box, name: str, rules: Rules, blank: Blank | None
    ) -> list[CopiedBox]:
        """Nothing for an open box."""
        written = points_of_box(cell.text, box, blank)
        if written is None:
            return []
        held = box_holding(written, box, rules, may_infer_call=True)
        if held.called and not written.is_starred:
            text = f"{name}'s {written.points} in {box.name} was read as called, and doubled."
            self._notes.add(cell, text)
        return [held]

    def _yacht_bonus(self, field: Field, line: int, boxes: list[CopiedBox], rules: Rules) -> int:
        cell = self._table.cell(field, line)
        with self._grid.blame(cell):
            points = 0 if is_empty(cell.text) else read_points(cell.text).points
            require_yacht_bonus(points, rules)
        has_yacht = any(each.box.is_yacht and each.points for each in boxes)
        if points and (points % rules.extra_yacht or not has_yacht):
            self._notes.add(
                cell,
                f"the bonus of {points} counts as written, though these rules pay "
                f"{rules.extra_yacht} a time, and only after points in {rules.yacht_name}.",
            )
        return points

    def _with_leavers(self, game: Game, seats: list[Seat]) -> Log:
        """Those with full cards go first, while the game is still unfinished."""
        log = Log(game)
        leavers = [at for at, seat in enumerate(seats) if has_left(self._table, seat.line)]
        for at in sorted(leavers, key=lambda at: not game.players[at].done):
            if status(log.game) == "finished":
                self._notes.add(
                    seats[at].name, "this card is full, so it counts despite the 'left'."
                )
            else:
                with self._grid.blame(seats[at].name):
                    log.enter(events.Left(at))
        return log

    def _throw_tie_break(self, log: Log, lines: list[int]) -> None:
        field = self._table.field(Kind.TIE_BREAK)
        cells = [self._table.cell(field, line) for line in lines if field]
        dice = [[char for char in cell.text if char not in " ,;-–"] for cell in cells]
        while dice and (seats := [seat for seat in owing_a_die(log.game) if dice[seat]]):
            with self._grid.blame(cells[seats[0]]):
                die = read_die(dice[seats[0]].pop(0))
                log.enter(tie_break_within_limit([(seats[0], die)], log.game))
        for cell, unused in zip(cells, dice, strict=True):
            if unused:
                self._notes.add(
                    cell, "no tie-break calls for all of these dice; the rest are skipped."
                )
