"""Games from a sheet with a row for each turn: our own CSV, or another program's log."""

import re
from collections import defaultdict
from typing import NamedTuple

from scorekeeper.engine.boxes import BOXES, Box
from scorekeeper.engine.copied import CopiedBox, CopiedCard
from scorekeeper.engine.game import yacht_bonus
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import possible_points
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import IllegalError
from scorekeeper.files.incoming import Blank, HowToRead, Incoming
from scorekeeper.files.spreadsheets.cells import BoxReader, figure_in, is_nothing, read_points
from scorekeeper.files.spreadsheets.dates import Days, day_key
from scorekeeper.files.spreadsheets.facts import (
    Fact,
    agreed,
    cells_of,
    dates_in,
    facts_in,
    is_a_remark,
    number_key,
    occasion_of,
    rules_of,
    with_earlier_facts,
)
from scorekeeper.files.spreadsheets.labels import ENDED_EARLY, SUMS, TOTALS_ONLY, Role
from scorekeeper.files.spreadsheets.rebuilding import (
    SheetPlayer,
    SheetTurn,
    merges_in,
    played_alone,
    rebuilt,
    require_a_tableful,
)
from scorekeeper.files.spreadsheets.sheets import Cell, Faults, Notes, Sheet
from scorekeeper.files.spreadsheets.sums import (
    Stated,
    states_a_yacht_bonus,
    total_alone,
    yacht_bonus_in,
)
from scorekeeper.files.spreadsheets.tables import FEWEST_BOXES, fields_of
from scorekeeper.files.spreadsheets.write_csv import STATED_BONUS, without_guard
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_throw
from scorekeeper.phrases import listed, quoted
from scorekeeper.store.fingerprints import read_earlier

_COLUMNS = (
    *(Role.GAME, Role.DATE, Role.ROUND, Role.PLAYER, Role.BOX_HEADING, Role.DICE, Role.CALLED),
    *(Role.SUM, Role.RULES, Role.SETTING, Role.OCCASION, Role.SEAT, Role.LEFT, Role.TIE_BREAK),
    *(Role.TOTAL, Role.CUT_SHORT, Role.COUNTS_AS, Role.MENDED_FROM),
)
"""The columns that are read, in the order of a _TurnRow's cells."""
_Columns = dict[Role, int]
_TIME = re.compile(r"\d:\d\d")
# A spreadsheet saves true and false in its own language.
_YES = "true yes y 1 x * called wahr vrai verdadero vero verdadeiro waar sant sann sand tosi prawda"
_NO = "false no n 0 - falsch faux falso onwaar falskt usann falsk epätosi fałsz"
_NOT_BOXES = (*SUMS, Role.BONUS, Role.YACHT_BONUS)


class _TurnRow(NamedTuple):
    game: Cell
    date: Cell
    round: Cell
    player: Cell
    box: Cell
    dice: Cell
    called: Cell
    points: Cell
    rules: Cell
    house_rules: Cell
    event: Cell
    seat: Cell
    left: Cell
    tie_break: Cell
    total: Cell
    cut_short: Cell
    counts_as: Cell
    mended_from: Cell


class TurnRows(NamedTuple):
    """Where one game's rows are. Their cells would fill the memory, so they are read late."""

    sheet: Sheet
    rows: list[tuple[int, _Columns]]
    facts: list[Fact]

    def read(self) -> list[_TurnRow]:
        rows = [_turn_row(self.sheet, row, columns) for row, columns in self.rows]
        for row in rows:
            self.sheet.require_calculated(row.game)
        return rows

    @property
    def first(self) -> _TurnRow:
        return _turn_row(self.sheet, *self.rows[0])

    @property
    def names_rules(self) -> bool:
        in_titles = cells_of(self.facts, Role.RULES) or cells_of(self.facts, Role.SETTING)
        return bool(in_titles or self.first.rules.text or self.first.house_rules.text)

    @property
    def box_keys(self) -> frozenset[str]:
        cells = (self.sheet.cell(row, columns[Role.BOX_HEADING]) for row, columns in self.rows)
        labels = (self.sheet.glossary.label_of(cell.text) for cell in cells)
        return frozenset(label.boxes[0] for label in labels if len(label.boxes) == 1)


def turns_by_game(sheet: Sheet, heading_rows: list[int], notes: Notes) -> list[TurnRows]:
    games: dict[tuple[str, ...], TurnRows] = {}
    columns: _Columns = {}
    groups: list[int] = []
    facts: list[Fact] = []
    headings, days = set(heading_rows), _DayOfEachTurn()
    for row in sheet.rows:
        if row in headings:
            columns = _columns_in(sheet, row, notes)
            fields = fields_of(sheet, sheet.cells_in(row))
            groups = [field.cell.column for field in fields if field.role is Role.GROUP]
            continue
        game, day, player, box, points, seat = (
            _cell(sheet, row, columns, role).text
            for role in (Role.GAME, Role.DATE, Role.PLAYER, Role.BOX_HEADING, Role.SUM, Role.SEAT)
        )
        if box or (player and (points or seat)):
            number = number_key(game)
            key = (
                *(number, days.of_the_game(number, day, (player, box))),
                *(sheet.cell(row, column).text for column in groups),
                *(fact.cell.text for fact in facts),
            )
            games.setdefault(key, TurnRows(sheet, [], facts)).rows.append((row, columns))
        elif (found := facts_in(sheet, sheet.cells_in(row))) and not (games and is_a_remark(found)):
            facts = with_earlier_facts(found, facts)
        else:
            notes.skip(sheet, sheet.cells_in(row)[0], is_row=True)
    return list(games.values())


class _DayOfEachTurn:
    """Gives each row its game's day, since a game whose turns have times may run past midnight."""

    def __init__(self) -> None:
        self._number = self._day = ""
        self._turns: set[tuple[str, str]] = set()

    def of_the_game(self, number: str, text: str, turn: tuple[str, str]) -> str:
        goes_on = number and number == self._number and turn not in self._turns
        if not (goes_on and _TIME.search(text)):
            self._number, self._day, self._turns = number, day_key(text), set()
        self._turns.add(turn)
        return self._day


def _columns_in(sheet: Sheet, row: int, notes: Notes) -> _Columns:
    """Where each heading is. Of two columns of points, the one called a total is the card's."""
    fields = fields_of(sheet, sheet.cells_in(row))
    sums = [field.cell for field in fields if field.role is Role.SUM]
    points = min(sums, key=lambda cell: "total" in cell.text.casefold())
    columns: _Columns = {}
    for cell, label in fields:
        role = Role.TOTAL if label.role is Role.SUM and cell != points else label.role
        if role is Role.TOTAL and "total" in cell.text.casefold():
            columns[role] = cell.column  # rather than a GameResult before it
        elif role in _COLUMNS and role not in columns:
            columns[role] = cell.column
        elif role in (Role.BONUS, Role.YACHT_BONUS):
            raise sheet.refusal(
                cell, "With a row for each turn, a bonus needs a row of its own, not a column."
            )
        elif role is not Role.GROUP:
            notes.skip(sheet, cell, is_row=False)
    return columns


def _cell(sheet: Sheet, row: int, columns: _Columns, role: Role) -> Cell:
    cell = sheet.cell(row, columns.get(role, 0))
    return sheet.shown_in(cell) if role in (Role.GAME, Role.DATE, Role.PLAYER) else cell


def _turn_row(sheet: Sheet, row: int, columns: _Columns) -> _TurnRow:
    return _TurnRow(*(_cell(sheet, row, columns, role) for role in _COLUMNS))


def game_of_turns(found: TurnRows, days: Days, reading: HowToRead, notes: Notes) -> Incoming:
    sheet, rows = found.sheet, found.read()

    def said(role: Role, cells: list[Cell]) -> list[Cell]:
        own = agreed(sheet, cells)
        return [own] if own.text else cells_of(found.facts, role)

    named = said(Role.RULES, [row.rules for row in rows])
    settings = said(Role.SETTING, [row.house_rules for row in rows])
    rules = rules_of(sheet, named, settings, reading, notes)
    by_player = _by_player(sheet, rows, notes)
    require_a_tableful(sheet, [theirs[0].player for theirs in by_player])
    mark = agreed(sheet, [row.cut_short for row in rows])
    if mark.text.casefold() not in ("", TOTALS_ONLY, ENDED_EARLY):
        cause = f"{quoted(mark.text)} is neither {quoted(TOTALS_ONLY)} nor {quoted(ENDED_EARLY)}."
        raise sheet.refusal(mark, cause)
    cards = [_PlayerRows(sheet, theirs, rules, mark.text.casefold()) for theirs in by_player]
    someone_has_finished = any(not card.missing for card in cards)
    players, faults = [], Faults()
    for card in cards:
        with faults.gathered():
            players.append(card.player(reading.blank, someone_has_finished, notes))
    faults.require_none()
    log = rebuilt(sheet, rules, players, notes)
    day = rows[0].date if rows[0].date.text else days.stated(sheet, dates_in(found.facts), notes)
    occasions = [_unguarded(it) for it in said(Role.OCCASION, [row.event for row in rows])]
    when, occasion = days.read(sheet, day, notes), occasion_of(sheet, occasions, notes)
    memory = read_earlier(rows[0].mended_from.text)
    return Incoming(log, when, occasion, memory=memory, merges=merges_in(sheet, players))


def _by_player(sheet: Sheet, rows: list[_TurnRow], notes: Notes) -> list[list[_TurnRow]]:
    """Each one's rows by round, and the players by seat, without those who did not play."""
    by_name: defaultdict[str, list[_TurnRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: _number_in(sheet, row.round, "round")):
        if not row.player.text:
            raise sheet.refusal(row.player, "These points have no player's name; write the name.")
        by_name[name_key(_unguarded(row.player).text)].append(row)
    cards = list(by_name.values())
    if playing := [theirs for theirs in cards if not _is_absent(theirs)]:
        for theirs in filter(_is_absent, cards):
            notes.absent(sheet, theirs[0].player)
    return sorted(playing or cards, key=lambda theirs: _number_in(sheet, theirs[0].seat, "seat"))


def _is_absent(rows: list[_TurnRow]) -> bool:
    has_no_turn = all(is_nothing(row.points.text) and not row.dice.text for row in rows)
    return has_no_turn and len(rows) > FEWEST_BOXES and not rows[0].left.text


def _number_in(sheet: Sheet, cell: Cell, what: str) -> int:
    figure = figure_in(cell.text or "0")
    if figure is None:
        raise sheet.refusal(cell, f"{quoted(cell.text)} is not the number of a {what}.")
    return figure


def _is_true(sheet: Sheet, cell: Cell) -> bool:
    word = cell.text.casefold()
    if word and word not in (*_YES.split(), *_NO.split()):
        raise sheet.refusal(cell, f"{quoted(cell.text)} is neither true nor false.")
    return word in _YES.split()


def _unguarded(cell: Cell) -> Cell:
    return cell._replace(text=without_guard(cell.text))


class _PlayerRows:
    """One player's rows."""

    def __init__(self, sheet: Sheet, rows: list[_TurnRow], rules: Rules, cut_short: str) -> None:
        self._sheet, self._rows, self._rules, self._cut_short = sheet, rows, rules, cut_short
        self._name = _unguarded(rows[0].player)
        self._turns: list[tuple[_TurnRow, Box]] = []
        self._stated: list[Stated] = []
        for row in rows:
            role = sheet.glossary.label_of(row.box.text).role
            if role in _NOT_BOXES:
                self._stated.append(Stated(role, row.box, row.points))
            elif row.box.text or row.points.text:
                with sheet.blame(row.box):
                    box = _box_in(sheet, row.box, rules)
                self._require_new(row, box)
                self._turns.append((row, box))
        if len({row.total.text for row in rows} - {""}) == 1:  # and so it is no running total
            cell = agreed(sheet, [row.total for row in rows])
            self._stated.append(Stated(Role.TOTAL, cell, cell))
        filled = {box for _, box in self._turns}
        self.missing = [box for box in rules.card if box not in filled]

    def _require_new(self, row: _TurnRow, box: Box) -> None:
        for earlier, its_box in self._turns:
            if its_box == box:
                raise self._sheet.refusal(
                    row.box,
                    f"{quoted(self._name.text)} has {box.name} twice in this game, in cell "
                    f"{earlier.box.address} too. For two games, give each its own number.",
                )

    def player(self, blank: Blank | None, someone_has_finished: bool, notes: Notes) -> SheetPlayer:
        """The player's card. Turns with neither a round nor dice were copied, not played."""
        sheet, rules, faults = self._sheet, self._rules, Faults()
        left = agreed(sheet, [row.left for row in self._rows])
        copied, played = [], []
        for row, box in self._turns:
            with faults.gathered():
                turn = self._turn(row, box, BoxReader(sheet, rules, blank, notes))
                if turn and (row.round.text or row.dice.text):
                    played.append(turn)
                elif turn:
                    copied.append(turn.held)
        faults.require_none()
        if self.missing and not left.text and (someone_has_finished or blank is Blank.ZERO):
            copied += self._in_place_of_missing(blank)
        tie_break = agreed(sheet, [row.tie_break for row in self._rows])
        card, has_left = CopiedCard(tuple(copied)), _is_true(sheet, left)
        if self._cut_short == TOTALS_ONLY:
            boxes = (*copied, *(turn.held for turn in played))  # which a result must not have
            card = CopiedCard(boxes, total=total_alone(sheet, self._name, self._stated))
        counts_as = _unguarded(agreed(sheet, [row.counts_as for row in self._rows]))
        player = SheetPlayer(
            self._name, card, tuple(played), has_left, tie_break, self._stated, counts_as
        )._replace(has_ended_early=self._cut_short == ENDED_EARLY)
        if not states_a_yacht_bonus(self._stated):
            return player
        _, label, cell = next(it for it in self._stated if it.role is Role.YACHT_BONUS)
        if left.text and label.text.casefold() == STATED_BONUS:
            with sheet.blame(cell):
                bonus = read_points(cell.text).points
        else:  # the whole bonus, of which the dice may have earned some already
            alone = played_alone(sheet, rules, player)
            bonus = yacht_bonus_in(sheet, self._stated, alone, rules)
            if label.text.casefold() != STATED_BONUS:
                bonus = max(bonus - yacht_bonus(alone), 0)
        return player._replace(copied=card._replace(yacht_bonus=bonus))

    def _in_place_of_missing(self, blank: Blank | None) -> list[CopiedBox]:
        """Zeros or nothing, as --blank says: a short card may be a leaver's, or be cut short."""
        can_be_zero = all(0 in possible_points(box, self._rules) for box in self.missing)
        if blank is Blank.OPEN:
            return []
        if blank is Blank.ZERO and can_be_zero:
            return [CopiedBox(box, 0) for box in self.missing]
        boxes = listed((box.name for box in self.missing), "or")
        raise self._sheet.refusal(
            self._name,
            f"{quoted(self._name.text)} has no row for {boxes}. Add what is missing, or use "
            "--blank open; if that player left, enter leave afterwards.",
        )

    def _turn(self, row: _TurnRow, box: Box, reader: BoxReader) -> SheetTurn | None:
        """The turn in a row; None if its box is still open."""
        sheet = self._sheet
        sheet.require_calculated(row.dice)
        with sheet.blame(row.dice):
            throw = read_throw(row.dice.text) if row.dice.text else None
        is_called = _is_true(sheet, row.called)
        with sheet.blame(row.points):
            held = reader.read(row.points, box, is_called if row.called.text else None)
        return SheetTurn(held, throw, row.box, row.points) if held else None


def _box_in(sheet: Sheet, cell: Cell, rules: Rules) -> Box:
    keys = sheet.glossary.label_of(cell.text).boxes
    if len(keys) == 1 and keys[0] not in rules.boxes:
        raise IllegalError(
            f"{BOXES[keys[0]].name} is not on the card of the {rules.short_label} rules."
        )
    return read_box(keys[0] if len(keys) == 1 else cell.text, rules.card)
