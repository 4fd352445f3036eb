"""Checking one game of a table against the rules, whichever layout it came from."""

from collections.abc import Callable
from typing import TypeVar

from scorekeeper.engine import ending
from scorekeeper.engine.boxes import BOXES, Box
from scorekeeper.engine.copied import CopiedCard, copied_box, require_yacht_bonus, with_copied_card
from scorekeeper.engine.entering import log_of, played_alone
from scorekeeper.engine.game import Game, Player, Turn, yacht_bonus
from scorekeeper.engine.log import Log
from scorekeeper.engine.scoring import with_call
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.settings import MOST_PLAYERS
from scorekeeper.engine.tie_break import has_dice
from scorekeeper.files.incoming import Blank, HowToRead, Incoming
from scorekeeper.files.spreadsheets import own_exports, sums
from scorekeeper.files.spreadsheets.cells import (
    figure_in,
    is_empty,
    read_box_cell,
    read_tie_break,
    read_truth,
)
from scorekeeper.files.spreadsheets.dates import Days
from scorekeeper.files.spreadsheets.facts import agreed, cells_of, dates_in, rules_of
from scorekeeper.files.spreadsheets.labels import CutShort, Role
from scorekeeper.files.spreadsheets.seating import cut_short, has_left
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, SheetError, each_checked
from scorekeeper.files.spreadsheets.tables import Seat
from scorekeeper.files.spreadsheets.winners import require_same_winner
from scorekeeper.files.spreadsheets.write_csv import STATED_BONUS
from scorekeeper.notation.dice import read_throw
from scorekeeper.notation.filing import read_begun, read_occasion
from scorekeeper.notation.names import read_name, write_name
from scorekeeper.phrases import listed, quoted
from scorekeeper.store.fingerprints import NO_MEMORY, read_earlier
from scorekeeper.store.merges import Merge

_Value = TypeVar("_Value")


def said_of(seats: list[Seat], role: Role) -> list[Cell]:
    """What the game's cards agree on or, if they say nothing, what its table's titles say."""
    table = seats[0].table
    cells = [table.sheet.shown_in(table.cell_under(role, seat.line)) for seat in seats]
    own = agreed(table.sheet, cells)
    return [own] if own.text else cells_of(table.facts, role)


class Checker:
    """Reads the game of some seats. If it is refused, each wrong box is named."""

    def __init__(self, seats: list[Seat], reading: HowToRead, notes: Notes) -> None:
        if faults := [fault for seat in seats if seat.fault for fault in seat.fault.faults]:
            raise SheetError(faults)
        self._seats, self._notes = seats, notes
        self._table, self._sheet = seats[0].table, seats[0].table.sheet
        self._boxes = {field.label.boxes[0]: field for field in self._table.boxes}
        self._is_ours = own_exports.is_ours(self._table)
        named, settings = said_of(seats, Role.RULES), said_of(seats, Role.SETTING)
        self._rules = rules_of(self._sheet, named, settings, reading, notes)
        self._cut_short = cut_short(self._table, seats[0].line) or self._how_it_ended()
        self._blank = Blank.OPEN if self._cut_short else reading.blank

    def game(self, days: Days) -> Incoming:
        table, sheet, seats = self._table, self._sheet, self._seats
        log = self._log()
        sums.check_result(sheet, log.game, list(map(sums.stated_of, seats)), self._notes)
        require_same_winner(seats, log.game)
        own_date = seats[0].date
        day = (
            days.read(sheet, own_date)
            if own_date
            else days.of_titles(sheet, *dates_in(table.facts))
        )
        occasion = self._read(Role.OCCASION, read_occasion)
        after_midnight = self._read(Role.BEGUN, read_begun) if self._is_ours else None
        memory = self._read(Role.MENDED_FROM, read_earlier) or NO_MEMORY
        merges = tuple(
            Merge(name, self._name_in(into))
            for name, seat in zip(log.game.names, seats, strict=True)
            if (into := table.cell_under(Role.COUNTS_AS, seat.line)).text
        )
        return Incoming(log, day, occasion, after_midnight, memory=memory, merges=merges)

    def _read(self, role: Role, read: Callable[[str], _Value]) -> _Value | None:
        for cell in said_of(self._seats, role):
            with self._sheet.blame(cell):
                return read(cell.text)
        return None

    def _how_it_ended(self) -> CutShort | None:
        """What the cards themselves show, in a sheet that does not say."""
        table = self._table
        if own_exports.is_an_earlier_csv(table):
            # The earliest do not say who left, so a short card beside a full one is in doubt.
            has_a_full_card = any(len(seat.scores) >= self._rules.rounds for seat in self._seats)
            return CutShort.SO_FAR if table.field(Role.LEFT) or not has_a_full_card else None
        return None if any(seat.has_points for seat in self._seats) else CutShort.TOTALS_ONLY

    def _log(self) -> Log:
        """The game with each player's card as the sheet has it."""
        sheet, seats = self._sheet, self._seats
        if len(seats) > MOST_PLAYERS:
            cause = f"A game holds at most {MOST_PLAYERS} players; give each game its own number."
            raise sheet.refusal(seats[MOST_PLAYERS].name, cause)
        if self._table.boxes:
            self._require_same_boxes()
        names = [self._name_in(seat.name) for seat in seats]
        away = [at for at, seat in enumerate(seats) if has_left(self._table, seat.line)]
        with sheet.blame(seats[-1].name):
            game = new_game(self._rules, names, away)
        players = each_checked(lambda at: self._player(game, at), range(len(seats)))
        game = game._replace(players=tuple(players))
        with sheet.blame(seats[0].name):
            log = log_of(ending.end(game) if self._cut_short is CutShort.ENDED_EARLY else game)
        was_anyone_away = any(player.left or player.lost_tie_break for player in players)
        if has_dice(log.start) and not (was_anyone_away or self._is_ours):
            cause = "No tie-break calls for all of these dice; each player throws one at a time."
            raise sheet.refusal(self._table.cell_under(Role.TIE_BREAK, seats[0].line), cause)
        return log

    def _name_in(self, cell: Cell) -> str:
        with self._sheet.blame(cell):
            return read_name(write_name(cell.text))

    def _require_same_boxes(self) -> None:
        table, rules = self._table, self._rules
        for key, field in self._boxes.items():
            is_used = any(not is_empty(table.cell(field, seat.line).text) for seat in self._seats)
            if key not in rules.boxes and is_used:
                cause = f"{BOXES[key].name} is not on the card of the {rules.short_label} rules."
                raise self._sheet.refusal(field.cell, cause, "rules")
        missing = [box.name for box in rules.card if box.key not in self._boxes]
        may_lack_boxes = self._blank is Blank.OPEN and self._cut_short is not CutShort.TOTALS_ONLY
        if missing and not may_lack_boxes and table.layout != "turns":
            unknown = "".join(
                f" {quoted(cell.text)} in cell {cell.address} is not a box."
                for cell, _ in table.unknown[: len(missing)]
            )
            cause = (
                f"The boxes that start here have no {'row' if table.is_card else 'column'} for "
                f"{listed(missing, 'or')}, which the {rules.short_label} rules need.{unknown}"
            )
            raise self._sheet.refusal(table.boxes[0].cell, cause, "rules")

    def _player(self, game: Game, at: int) -> Player:
        """The card in that seat. Turns with a round were played, and the others are copied."""
        sheet, seat = self._sheet, self._seats[at]
        stated, blank = sums.stated_of(seat), Blank.OPEN if game.players[at].left else self._blank
        is_result = self._cut_short is CutShort.TOTALS_ONLY
        boxes = () if is_result and not seat.has_points else self._rules.card
        found = each_checked(lambda box: self._turn(seat, box, blank), boxes)
        turns = sorted((turn for turn in found if turn), key=lambda turn: turn[0])
        copied = tuple(copied_box(turn) for round_, turn in turns if not round_)
        tie_break = self._table.cell_under(Role.TIE_BREAK, seat.line)
        with sheet.blame(tie_break):
            dice, is_out = read_tie_break(tie_break.text)
        total = sums.total_alone(sheet, seat.name, stated) if is_result else None
        with sheet.blame(seat.place if is_result else seat.name):
            card = CopiedCard(copied, 0, total, dice, is_out)
            player = with_copied_card(game, at, card).players[at]
        played = [turn for round_, turn in turns if round_]
        if self._is_ours and played and turns[-1][0] != len(turns):
            cause = f"This export lacks a row for one of {player.name}'s turns; restore it."
            raise sheet.refusal(seat.name, cause)
        player = player._replace(turns=(*player.turns, *played))
        return player._replace(copied_bonus=self._stated_bonus(game, player, stated))

    def _turn(self, seat: Seat, box: Box, blank: Blank | None) -> tuple[int, Turn] | None:
        """The turn that filled a box, after its round or 0; None if the box is open."""
        table, sheet, field = self._table, self._sheet, self._boxes.get(box.key)
        cell = table.cell(field, seat.line) if field else seat.name._replace(text="")
        if (over := sheet.shown_in(cell)) != cell:
            raise sheet.refusal(cell, f"{box.name} is merged with cell {over.address}; part them.")
        round_, dice, called = (
            sheet.cell(cell.row, table.turn_columns.get(role, 0) if cell.text else 0)
            for role in (Role.ROUND, Role.DICE, Role.CALLED)
        )
        with sheet.blame(dice):
            throws = (read_throw(dice.text),) if dice.text else ()
        with sheet.blame(called):
            is_called = read_truth(called.text) if called.text else None
        with sheet.blame(cell, whose=seat.name.text):
            held = read_box_cell(cell.text, box, self._rules, blank, is_called)
        if held is None:
            return None
        points = with_call(held.points, held.called)
        if held.called and not is_called and "*" not in cell.text:
            text = f"{seat.name.text}'s {points} in {box.name} was read as called, and doubled."
            self._notes.add(sheet, cell, text)
        is_in_order = dice.text and Role.ROUND not in table.turn_columns
        number = cell.row if is_in_order else figure_in(round_.text) or 0
        return number, Turn(box, throws, held.called, points, has_dice=bool(throws))

    def _stated_bonus(self, game: Game, player: Player, stated: list[sums.Stated]) -> int:
        """The part of the card's Yacht bonus that its dice do not show."""
        bonus = sums.stated_yacht_bonus(stated)
        if bonus is None or player.stated_total is not None:
            return 0
        with self._sheet.blame(bonus.cell):
            alone = played_alone(game, player)
            if self._is_ours and (figure := figure_in(bonus.cell.text)):
                require_yacht_bonus(figure, game.rules)  # an earlier release saved any bonus
                return figure
        whole = sums.yacht_bonus_in(self._sheet, stated, alone, game.rules)
        is_only_the_rest = bonus.label.text.casefold() == STATED_BONUS
        return whole if is_only_the_rest else max(whole - yacht_bonus(alone), 0)
