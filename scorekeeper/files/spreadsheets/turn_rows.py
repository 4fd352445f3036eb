"""Games from a sheet with a row for each turn: our own CSV, or another program's log."""

from collections import defaultdict

from scorekeeper.engine.boxes import BOXES, Box
from scorekeeper.engine.copied import CopiedBox, CopiedCard
from scorekeeper.engine.game import yacht_bonus
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import possible_points
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import IllegalError
from scorekeeper.files.incoming import Blank, Incoming, Reading
from scorekeeper.files.spreadsheets.days import Days
from scorekeeper.files.spreadsheets.facts import agreed, occasion_of, rules_of, stated_day
from scorekeeper.files.spreadsheets.faults import Faults
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.labels import SUMS, Kind, label_of
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.files.spreadsheets.points import (
    Written,
    box_holding,
    figure_in,
    is_nothing,
    points_of_box,
    read_points,
)
from scorekeeper.files.spreadsheets.rebuilding import (
    SheetPlayer,
    SheetTurn,
    played_alone,
    rebuilt,
    require_a_tableful,
)
from scorekeeper.files.spreadsheets.results import check_result
from scorekeeper.files.spreadsheets.sums import Stated
from scorekeeper.files.spreadsheets.tables import FEWEST_BOXES
from scorekeeper.files.spreadsheets.text_cells import without_guard
from scorekeeper.files.spreadsheets.turn_layout import TurnRow, TurnRows
from scorekeeper.files.spreadsheets.write_csv import STATED_BONUS
from scorekeeper.files.spreadsheets.yacht_bonuses import states_a_yacht_bonus, yacht_bonus_in
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_throw
from scorekeeper.phrases import listed, quoted

# A spreadsheet saves true and false in its own language.
_YES = "true yes y 1 x * called wahr vrai verdadero vero verdadeiro waar sant sann sand tosi prawda"
_NO = "false no n 0 - falsch faux falso onwaar falskt usann falsk epätosi fałsz"
_NOT_BOXES = (*SUMS, Kind.BONUS, Kind.YACHT_BONUS)


def game_of_turns(found: TurnRows, days: Days, reading: Reading, notes: Notes) -> Incoming:
    grid, rows = found.grid, found.read()

    def said(kind: Kind, cells: list[Cell]) -> list[Cell]:
        own = agreed(grid, cells)
        return [own] if own.text else found.titles(kind)

    named = said(Kind.RULES, [row.rules for row in rows])
    settings = said(Kind.SETTING, [row.house_rules for row in rows])
    rules = rules_of(grid, named, settings, reading, notes)
    by_player = _by_player(grid, rows, notes)
    require_a_tableful(grid, [theirs[0].player for theirs in by_player])
    cards = [_Card(grid, theirs, rules) for theirs in by_player]
    someone_has_finished = any(not card.missing for card in cards)
    players, faults = [], Faults()
    for card in cards:
        with faults.gathered():
            players.append(card.player(reading.blank, someone_has_finished, notes))
    faults.require_none()
    log = rebuilt(grid, rules, players)
    check_result(grid, log.game, [card.stated for card in cards], notes)
    day = rows[0].date if rows[0].date.text else stated_day(grid, found.titles(Kind.DATE), notes)
    occasions = [_unguarded(it) for it in said(Kind.OCCASION, [row.event for row in rows])]
    return Incoming(log, days.read(grid, day, notes), occasion_of(grid, occasions, notes))


def _by_player(grid: Grid, rows: list[TurnRow], notes: Notes) -> list[list[TurnRow]]:
    """Each one's rows by round, and the players by seat, without those who did not play."""
    by_name: defaultdict[str, list[TurnRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: _number_in(grid, row.round, "round")):
        if not row.player.text:
            raise grid.refusal(row.player, "These points have no player's name; write the name.")
        by_name[name_key(_unguarded(row.player).text)].append(row)
    cards = list(by_name.values())
    playing = [theirs for theirs in cards if not _is_absent(theirs)]
    if not playing:
        playing = cards
    else:
        for theirs in filter(_is_absent, cards):
            notes.absent(grid, theirs[0].player)
    return sorted(playing, key=lambda theirs: _number_in(grid, theirs[0].seat, "seat"))


def _is_absent(rows: list[TurnRow]) -> bool:
    has_no_turn = all(is_nothing(row.points.text) and not row.dice.text for row in rows)
    return has_no_turn and len(rows) > FEWEST_BOXES and not rows[0].left.text


def _number_in(grid: Grid, cell: Cell, what: str) -> int:
    figure = figure_in(cell.text or "0")
    if figure is None:
        raise grid.refusal(cell, f"{quoted(cell.text)} is not the number of a {what}.")
    return figure


def _is_true(grid: Grid, cell: Cell) -> bool:
    word = cell.text.casefold()
    if word and word not in (*_YES.split(), *_NO.split()):
        raise grid.refusal(cell, f"{quoted(cell.text)} is neither true nor false.")
    return word in _YES.split()


def _unguarded(cell: Cell) -> Cell:
    return cell._replace(text=without_guard(cell.text))


class _Card:
    """One player's rows."""

    def __init__(self, grid: Grid, rows: list[TurnRow], rules: Rules) -> None:
        self._grid, self._rows, self._rules = grid, rows, rules
        self._name = _unguarded(rows[0].player)
        self._turns: list[tuple[TurnRow, Box]] = []
        self.stated: list[Stated] = []
        for row in rows:
            kind = label_of(row.box.text).kind
            if kind in _NOT_BOXES:
                self.stated.append(Stated(kind, row.box, row.points))
            elif row.box.text or row.points.text:
                with grid.blame(row.box):
                    box = _box_in(row.box, rules)
                self._require_new(row, box)
                self._turns.append((row, box))
        if len({row.total.text for row in rows} - {""}) == 1:  # and so it is no running total
            cell = agreed(grid, [row.total for row in rows])
            self.stated.append(Stated(Kind.TOTAL, cell, cell))
        filled = {box for _, box in self._turns}
        self.missing = [box for box in rules.card if box not in filled]

    def _require_new(self, row: TurnRow, box: Box) -> None:
        for earlier, its_box in self._turns:
            if its_box == box:
                raise self._grid.refusal(
                    row.box,
                    f"{quoted(self._name.text)} has {box.name} twice in this game, in cell "
                    f"{earlier.box.address} too. For two games, give each its own number.",
                )

    def player(self, blank: Blank | None, someone_has_finished: bool, notes: Notes) -> SheetPlayer:
        """Turns with neither a round nor dice were copied from a sheet; the others are played."""
        grid, rules, faults = self._grid, self._rules, Faults()
        left = agreed(grid, [row.left for row in self._rows])
        copied, played = [], []
        for row, box in self._turns:
            with faults.gathered():
                turn = self._turn(row, box, blank, notes)
                if turn and (row.round.text or row.dice.text):
                    played.append(turn)
                elif turn:
                    copied.append(turn.held)
        faults.require_none()
        if self.missing and not left.text and (someone_has_finished or blank is Blank.ZERO):
            copied += self._in_place_of_missing(blank)
        tie_break = agreed(grid, [row.tie_break for row in self._rows])
        card = CopiedCard(tuple(copied))
        player = SheetPlayer(self._name, card, tuple(played), _is_true(grid, left), tie_break)
        if not states_a_yacht_bonus(self.stated):
            return player
        label, cell = next(it[1:] for it in self.stated if it.kind is Kind.YACHT_BONUS)
        if left.text and label.text.casefold() == STATED_BONUS:
            with grid.blame(cell):
                bonus = read_points(cell.text).points
        else:  # the whole bonus, of which the dice may have earned some already
            alone = played_alone(grid, rules, player)
            bonus = yacht_bonus_in(grid, self.stated, alone, rules)
            if label.text.casefold() != STATED_BONUS:
                bonus = max(bonus - yacht_bonus(alone), 0)
        return player._replace(copied=card._replace(yacht_bonus=bonus))

    def _in_place_of_missing(self, blank: Blank | None) -> list[CopiedBox]:
        """With no column to say so, a short card may be a leaver's, or be cut short."""
        can_be_zero = all(0 in possible_points(box, self._rules) for box in self.missing)
        if blank is Blank.OPEN:
            return []
        if blank is Blank.ZERO and can_be_zero:
            return [CopiedBox(box, 0) for box in self.missing]
        boxes = listed((box.name for box in self.missing), "or")
        raise self._grid.refusal(
            self._name,
            f"{quoted(self._name.text)} has no row for {boxes}. Add what is missing, or use "
            "--blank open; if that player left, enter leave afterwards.",
        )

    def _turn(self, row: TurnRow, box: Box, blank: Blank | None, notes: Notes) -> SheetTurn | None:
        """None for a box that is still open."""
        grid = self._grid
        grid.require_calculated(row.dice)
        with grid.blame(row.dice):
            throw = read_throw(row.dice.text) if row.dice.text else None
        is_called = _is_true(grid, row.called)
        with grid.blame(row.points):
            written = points_of_box(row.points.text, box, blank)
            if written is None:
                return None
            written = Written(written.points, written.is_starred or is_called)
            held = box_holding(written, box, self._rules, may_infer_call=not row.called.text)
        if held.called and not written.is_starred:
            text = f"{written.points} in {box.name} was read as called, and doubled."
            notes.add(grid, row.points, text)
        return SheetTurn(held, throw, row.box, row.points, written.points)


def _box_in(cell: Cell, rules: Rules) -> Box:
    keys = label_of(cell.text).boxes
    if len(keys) == 1 and keys[0] not in rules.boxes:
        raise IllegalError(
            f"{BOXES[keys[0]].name} is not on the card of the {rules.short_label} rules."
        )
    return read_box(keys[0] if len(keys) == 1 else cell.text, rules.card)
