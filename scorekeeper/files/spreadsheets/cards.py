"""Games from the cards in a table."""

from datetime import date

from scorekeeper.engine.boxes import BOXES, UPPER_KEYS, Box
from scorekeeper.engine.copied import CopiedBox, CopiedCard
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files.incoming import Blank, Incoming, Reading
from scorekeeper.files.spreadsheets.facts import Days, agreed, occasion_of, rules_of, stated_day
from scorekeeper.files.spreadsheets.labels import SUMS, Label, Role, label_of
from scorekeeper.files.spreadsheets.points import box_holding, figure_in, is_empty, points_of_box
from scorekeeper.files.spreadsheets.rebuilding import (
    SheetPlayer,
    name_in,
    played_alone,
    rebuilt,
    require_a_tableful,
)
from scorekeeper.files.spreadsheets.seating import Seat, has_left
from scorekeeper.files.spreadsheets.sheets import Cell, Faults, FaultyGameError, Notes
from scorekeeper.files.spreadsheets.sums import (
    Stated,
    check_result,
    states_a_yacht_bonus,
    yacht_bonus_in,
)
from scorekeeper.files.spreadsheets.tables import Field, ScoreTable
from scorekeeper.phrases import listed, quoted

_MOST_UNKNOWN_LABELS = 20


class CardReader:
    """Reads the games of one table."""

    def __init__(self, table: ScoreTable, days: Days) -> None:
        self._table, self._sheet, self._days = table, table.sheet, days
        self._boxes = {it.label.boxes[0]: it for it in table.boxes}
        self._beside_the_boxes = [
            *_sums_of(table),
            *_unknown_after_the_first_box(table),
            *_places_and_winners(table),
        ]

    @property
    def box_keys(self) -> frozenset[str]:
        return frozenset(self._boxes)

    def names_rules(self, seats: list[Seat]) -> bool:
        return bool(self._said(Role.RULES, seats) or self._said(Role.SETTING, seats))

    def game(self, seats: list[Seat], reading: Reading, notes: Notes) -> Incoming:
        """Raises with a line for each cell that is wrong."""
        sheet, faults = self._sheet, Faults()
        if misseated := [seat.fault for seat in seats if seat.fault]:
            raise FaultyGameError(misseated)
        require_a_tableful(sheet, [seat.name for seat in seats])
        named, settings = self._said(Role.RULES, seats), self._said(Role.SETTING, seats)
        if named and self._table.field(Role.RULES):
            named = [agreed(sheet, named)]
        rules = rules_of(sheet, named, settings, reading, notes)
        self._require_same_boxes(seats, rules, reading.blank, notes)
        stated = [self._stated(seat.line) for seat in seats]
        players, day = [], None
        for seat, theirs in zip(seats, stated, strict=True):
            with faults.gathered():
                players.append(self._player(seat, theirs, rules, reading.blank, notes))
        with faults.gathered():
            day = self._day(seats[0], notes)
        faults.require_none()
        log = rebuilt(sheet, rules, players)
        check_result(sheet, log.game, stated, notes)
        return Incoming(log, day, occasion_of(sheet, self._said(Role.OCCASION, seats), notes))

    def _said(self, role: Role, seats: list[Seat]) -> list[Cell]:
        """For those cards themselves or, failing that, for the whole table."""
        table, field = self._table, self._table.field(role)
        cells = [self._sheet.shown_in(table.cell(field, seat.line)) for seat in seats if field]
        own = [cell for cell in cells if cell.text]
        return own or [fact.cell for fact in table.facts if fact.role is role]

    def _day(self, seat: Seat, notes: Notes) -> date | None:
        titles = [fact.cell for fact in self._table.facts if fact.role is Role.DATE]
        cell = seat.date or stated_day(self._sheet, titles, notes)
        return self._days.read(self._sheet, cell, notes)

    def _stated(self, line: int) -> list[Stated]:
        return [
            Stated(field.role, field.cell, self._table.cell(field, line))
            for field in self._beside_the_boxes
        ]

    def _require_same_boxes(
        self, seats: list[Seat], rules: Rules, blank: Blank | None, notes: Notes
    ) -> None:
        for key, field in self._boxes.items():
            if key in rules.boxes:
                continue
            if not all(is_empty(self._table.cell(field, seat.line).text) for seat in seats):
                raise self._sheet.against_the_rules(
                    field.cell,
                    f"{BOXES[key].name} is not on the card of the {rules.short_label} rules.",
                )
            notes.skip(self._sheet, field.cell, is_row=self._table.is_card)
        missing = [box.name for box in rules.card if box.key not in self._boxes]
        if missing:
            first = next(iter(self._boxes.values())).cell
            lack = f"no {self._table.field_word} for {listed(missing, 'or')}"
            if blank is not Blank.OPEN:
                unknown = "".join(
                    f" {quoted(cell.text)} in cell {cell.address} is not a box."
                    for cell in self._table.unknown[: len(missing)]
                )
                raise self._sheet.against_the_rules(
                    first,
                    f"The boxes that start here have {lack}, which the {rules.short_label} "
                    f"rules need.{unknown}",
                )
            text = f"the boxes that start here have {lack}; that is left open."
            notes.add(self._sheet, first, text)

    def _player(
        self, seat: Seat, stated: list[Stated], rules: Rules, blank: Blank | None, notes: Notes
    ) -> SheetPlayer:
        table, sheet, faults = self._table, self._sheet, Faults()
        name, left = name_in(sheet, seat.name), has_left(table, seat.line)
        blank = Blank.OPEN if table.is_unfinished or left else blank
        boxes = []
        for box in rules.card:
            if box.key in self._boxes:
                with faults.gathered():
                    cell = table.cell(self._boxes[box.key], seat.line)
                    boxes += self._filling(cell, box, name, rules, blank, notes)
        faults.require_none()
        field = table.field(Role.TIE_BREAK)
        tie_break = table.cell(field, seat.line) if field else None
        player = SheetPlayer(seat.name, CopiedCard(tuple(boxes)), (), left, tie_break)
        if not states_a_yacht_bonus(stated):
            return player
        bonus = figure_in(table.text_under(Role.YACHT_BONUS, seat.line))
        if bonus is None or not table.is_ours:  # an earlier release saved any bonus as written
            bonus = yacht_bonus_in(sheet, stated, played_alone(sheet, rules, player), rules)
        return player._replace(copied=CopiedCard(tuple(boxes), bonus))

    def _filling(
        self, cell: Cell, box: Box, name: str, rules: Rules, blank: Blank | None, notes: Notes
    ) -> list[CopiedBox]:
        """Nothing for an open box."""
        try:
            if (over := self._sheet.shown_in(cell)) != cell:
                raise MalformedError(f"{box.name} is merged with cell {over.address}; part them.")
            written = points_of_box(cell.text, box, blank)
            if written is None:
                return []
            held = box_holding(written, box, rules, may_infer_call=True)
        except YachtError as error:
            raise type(error)(f"{self._sheet.place(cell)} ({name}): {error}") from None
        if held.called and not written.is_starred:
            text = f"{name}'s {written.points} in {box.name} was read as called, and doubled."
            notes.add(self._sheet, cell, text)
        return [held]


def _sums_of(table: ScoreTable) -> list[Field]:
    """The sums and bonuses. A plain Total between the two halves of the card is the upper sum."""
    boxes = [(at, it.label.boxes[0]) for at, it in enumerate(table.fields) if it.role is Role.BOX]
    last_upper = max((at for at, key in boxes if key in UPPER_KEYS), default=0)
    first_lower = min((at for at, key in boxes if key not in UPPER_KEYS), default=0)
    sums = []
    for at, field in enumerate(table.fields):
        if field.role is Role.SUM and last_upper < at < first_lower:
            sums.append(Field(field.cell, Label(Role.UPPER_SUM)))
        elif field.role in (*SUMS, Role.BONUS, Role.YACHT_BONUS):
            sums.append(field)
    return sums


def _unknown_after_the_first_box(table: ScoreTable) -> list[Field]:
    """Those before it are titles, or say which game it was."""
    first = table.boxes[0].cell
    if table.is_card:
        after = [cell for cell in table.unknown if cell.row > first.row]
    else:
        after = [cell for cell in table.unknown if cell.column > first.column]
    unknown = [cell for cell in after if label_of(cell.text).role is Role.UNKNOWN]
    return [Field(cell, Label(Role.UNKNOWN)) for cell in unknown[:_MOST_UNKNOWN_LABELS]]


def _places_and_winners(table: ScoreTable) -> list[Field]:
    """A position may as well be a seat."""
    places = [it.cell for it in table.fields if it.role is Role.PLACE]
    cells = [cell for cell in places if cell.text.casefold() != "position"]
    cells += [cell for cell in table.unknown if cell.text.casefold().rstrip(":") == "winner"][:1]
    return [Field(cell, Label(Role.PLACE)) for cell in cells]
