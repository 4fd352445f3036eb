"""Games from the cards in a table."""

from scorekeeper.engine.boxes import BOXES, UPPER_KEYS
from scorekeeper.engine.copied import CopiedCard
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.files.incoming import Blank, HowToRead, Incoming
from scorekeeper.files.spreadsheets.cells import BoxReader, figure_in, is_empty
from scorekeeper.files.spreadsheets.dates import Days
from scorekeeper.files.spreadsheets.facts import (
    agreed,
    cells_of,
    dates_in,
    occasion_of,
    rules_of,
)
from scorekeeper.files.spreadsheets.labels import ENDED_EARLY, SUMS, TOTALS_ONLY, Label, Role
from scorekeeper.files.spreadsheets.rebuilding import (
    SheetPlayer,
    merges_in,
    name_in,
    played_alone,
    rebuilt,
    require_a_tableful,
)
from scorekeeper.files.spreadsheets.seating import Seat, has_left
from scorekeeper.files.spreadsheets.sheets import Cell, Faults, FaultyGameError, Notes
from scorekeeper.files.spreadsheets.sums import (
    Stated,
    states_a_yacht_bonus,
    total_alone,
    yacht_bonus_in,
)
from scorekeeper.files.spreadsheets.tables import Field, ScoreTable
from scorekeeper.phrases import listed, quoted
from scorekeeper.store.fingerprints import read_earlier

_MOST_UNKNOWN_LABELS = 20


class CardReader:
    """Reads the games of one table."""

    def __init__(self, table: ScoreTable, days: Days) -> None:
        self._table, self._sheet, self._days = table, table.sheet, days
        self._boxes = {it.label.boxes[0]: it for it in table.boxes}
        self.box_keys = frozenset(self._boxes)
        self._beside = [*_sums_of(table), *_unknown_among_boxes(table), *_winner_fields(table)]
        """The fields that state something of each card, beside its boxes."""

    def names_rules(self, seats: list[Seat]) -> bool:
        return bool(self._said(Role.RULES, seats) or self._said(Role.SETTING, seats))

    def game(self, seats: list[Seat], reading: HowToRead, notes: Notes) -> Incoming:
        """The game of those seats. If it is refused, there is a line for each wrong cell."""
        sheet, faults = self._sheet, Faults()
        if misseated := [seat.fault for seat in seats if seat.fault]:
            raise FaultyGameError(misseated)
        require_a_tableful(sheet, [seat.name for seat in seats])
        named, settings = self._said(Role.RULES, seats), self._said(Role.SETTING, seats)
        if named and self._table.field(Role.RULES):
            named = [agreed(sheet, named)]
        rules = rules_of(sheet, named, settings, reading, notes)
        self._require_same_boxes(seats, rules, reading.blank, notes)
        players, day = [], None
        for seat in seats:
            with faults.gathered():
                players.append(self._player(seat, rules, reading.blank, notes))
        with faults.gathered():
            cell = seats[0].date or self._days.stated(sheet, dates_in(self._table.facts), notes)
            day = self._days.read(sheet, cell, notes)
        faults.require_none()
        log = rebuilt(sheet, rules, players, notes)
        occasion = occasion_of(sheet, self._said(Role.OCCASION, seats), notes)
        mends = (self._table.text_under(Role.MENDED_FROM, seat.line) for seat in seats)
        memory = read_earlier(" ".join(mends))
        return Incoming(log, day, occasion, memory=memory, merges=merges_in(sheet, players))

    def _said(self, role: Role, seats: list[Seat]) -> list[Cell]:
        """What is said on those cards themselves or, failing that, for the whole table."""
        table, field = self._table, self._table.field(role)
        cells = [self._sheet.shown_in(table.cell(field, seat.line)) for seat in seats if field]
        own = [cell for cell in cells if cell.text]
        return own or cells_of(table.facts, role)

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
        if not missing:
            return
        first = self._table.boxes[0].cell
        lack = f"boxes that start here have no {self._table.field_word} for {listed(missing, 'or')}"
        if blank is not Blank.OPEN:
            unknown = "".join(
                f" {quoted(cell.text)} in cell {cell.address} is not a box."
                for cell in self._table.unknown[: len(missing)]
            )
            cause = f"The {lack}, which the {rules.short_label} rules need.{unknown}"
            raise self._sheet.against_the_rules(first, cause)
        notes.add(self._sheet, first, f"the {lack}; that is left open.")

    def _player(self, seat: Seat, rules: Rules, blank: Blank | None, notes: Notes) -> SheetPlayer:
        table, sheet = self._table, self._sheet
        name, left = name_in(sheet, seat.name), has_left(table, seat.line)
        blank = Blank.OPEN if table.is_unfinished or table.cut_short or left else blank
        reader, boxes, faults = BoxReader(sheet, rules, blank, notes), [], []
        for box in rules.card:
            if box.key not in self._boxes:
                continue
            cell = table.cell(self._boxes[box.key], seat.line)
            try:
                if (over := sheet.shown_in(cell)) != cell:
                    cause = f"{box.name} is merged with cell {over.address}; part them."
                    raise MalformedError(cause)
                if held := reader.read(cell, box, whose=f"{name}'s "):
                    boxes.append(held)
            except YachtError as error:
                faults.append(type(error)(f"{sheet.place(cell)} ({name}): {error}"))
        if faults:
            raise FaultyGameError(faults)
        tie_break, counts_as = (
            table.cell(field, seat.line) if field else None
            for field in map(table.field, (Role.TIE_BREAK, Role.COUNTS_AS))
        )
        stated = [Stated(it.role, it.cell, table.cell(it, seat.line)) for it in self._beside]
        total = total_alone(sheet, seat.name, stated) if table.cut_short == TOTALS_ONLY else None
        card, has_ended = CopiedCard(tuple(boxes), total=total), table.cut_short == ENDED_EARLY
        player = SheetPlayer(seat.name, card, (), left, tie_break, stated, counts_as, has_ended)
        if not states_a_yacht_bonus(stated):
            return player
        bonus = figure_in(table.text_under(Role.YACHT_BONUS, seat.line))
        if bonus is None or not table.is_ours:  # an earlier release saved any bonus as written
            bonus = yacht_bonus_in(sheet, stated, played_alone(sheet, rules, player), rules)
        return player._replace(copied=card._replace(yacht_bonus=bonus))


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


def _unknown_among_boxes(table: ScoreTable) -> list[Field]:
    """Unknown labels that may hide points. Those before the boxes are titles or the like."""
    first = table.boxes[0].cell
    if table.is_card:
        after = [cell for cell in table.unknown if cell.row > first.row]
    else:
        after = [cell for cell in table.unknown if cell.column > first.column]
    unknown = [
        cell for cell in after if table.sheet.glossary.label_of(cell.text).role is Role.UNKNOWN
    ]
    return [Field(cell, Label(Role.UNKNOWN)) for cell in unknown[:_MOST_UNKNOWN_LABELS]]


def _winner_fields(table: ScoreTable) -> list[Field]:
    """The fields that say who won. Position is not one, since it may as well be a seat."""
    places = [it.cell for it in table.fields if it.role is Role.PLACE]
    cells = [cell for cell in places if cell.text.casefold() != "position"]
    label_of = table.sheet.glossary.label_of
    cells += [cell for cell in table.unknown if label_of(cell.text).role is Role.WINNER][:1]
    return [Field(cell, Label(Role.PLACE)) for cell in cells]
