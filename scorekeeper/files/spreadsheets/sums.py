"""Holding a sheet's own sums and bonuses against its boxes.

The boxes are the truth, so a slip in adding up is only noted. A game is refused if the sheet counts
points that we would drop, drops points that we would count, or has another winner.
A figure under 10 is no total.
"""

from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import Game, Player, bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.engine.standings import tied_for_first
from scorekeeper.files.spreadsheets.cells import (
    figure_in,
    is_empty,
    may_be_a_total,
    number_among,
    ticks_in,
    written_in,
)
from scorekeeper.files.spreadsheets.labels import SUMS, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet, each_checked, no_result
from scorekeeper.files.spreadsheets.tables import Seat
from scorekeeper.phrases import listed, quoted

_NAMES = {
    Role.TOTAL: "total",
    Role.SUM: "sum",
    Role.UPPER_SUM: "upper sum",
    Role.LOWER_SUM: "lower sum",
}
_LEAST_TOTAL = 10
"""A smaller figure under Result or Score is no total, but a win, a place or league points."""
_LIKELY_BONUSES = range(20, 100, 5)
_USUAL_YACHT_BONUS = 100
_CROSSES = ("x", "/")
"""Marks that are a zero in a box, but may be a tick beside a bonus."""


class Stated(NamedTuple):
    """Something that a sheet says of one card beside its boxes."""

    role: Role
    """A sum, a bonus, or UNKNOWN for a label that was not understood."""
    label: Cell
    cell: Cell


def stated_of(seat: Seat) -> list[Stated]:
    """What a card has beside its boxes. An unknown label before the boxes is a title's."""
    table = seat.table
    fields = [it for it in table.fields if it.role in (*SUMS, Role.BONUS, Role.YACHT_BONUS)]
    if table.boxes:
        fields += [it for it in table.unknown if table.layout == "turns" or it > table.boxes[0]]
    return [Stated(field.role, field.cell, table.cell(field, seat.line)) for field in fields]


def check_result(sheet: Sheet, game: Game, stated: list[list[Stated]], notes: Notes) -> None:
    """Note any slips in adding up, unless they change the winner. `stated` is by seat."""
    cards = [] if game.is_result else zip(game.players, stated, strict=True)
    checks = [_Check(sheet, player, game.rules, theirs) for player, theirs in cards]
    slips = [slip for theirs in each_checked(_Check.slips, checks) for slip in theirs]
    if slips:
        _require_same_winner(sheet, game, stated)
    for cell, text in slips:
        notes.add(sheet, cell, text)


def _says_zero(text: str) -> bool:
    written = written_in(text)
    return text.casefold() in ("no", "false") or (written is not None and not written.points)


def _setting_advice(rules: Rules, setting: str) -> str:
    base = "" if rules.base == DEFAULT_RULES.base else f"--rules {rules.base} "
    return f"for a house rule, use {base}--set {setting}"


def _right_sums(player: Player, rules: Rules) -> dict[Role, list[int]]:
    """What each kind of sum may rightly hold. The first of each is the one to name."""
    whole, upper_bonus = total(player, rules), bonus(player, rules)
    upper = sum(turn.points for turn in player.turns if turn.box in UPPER_BOXES)
    lower = whole - upper - upper_bonus
    uppers = [upper, upper + upper_bonus, upper_sum(player)]
    lowers = [lower, lower - yacht_bonus(player)]
    without_bonuses = [whole - upper_bonus, whole - upper_bonus - yacht_bonus(player)]
    return {
        Role.TOTAL: [whole],
        Role.UPPER_SUM: uppers,
        Role.LOWER_SUM: lowers,
        Role.SUM: [whole, *without_bonuses, *uppers, *lowers],
    }


def _written_total(stated: list[Stated], player: Player, rules: Rules) -> tuple[Cell, int] | None:
    """The card's total as written, and its cell.

    Pads print several sums that are all called Total: it is the last one that is no part's.
    """
    right = _right_sums(player, rules)
    parts = {*right[Role.UPPER_SUM], *right[Role.LOWER_SUM]}
    if any(each.role is Role.BONUS and figure_in(each.cell.text) for each in stated):
        parts |= set(right[Role.SUM])  # the bonus may stand after the last sum
    parts -= set(right[Role.TOTAL])
    for wanted in (Role.TOTAL, Role.SUM):
        for role, label, cell in reversed(stated):
            figure = number_among(cell.text) or 0
            is_a_part = role is Role.SUM and (figure in parts or "sub" in label.text.casefold())
            if role is wanted and figure >= _LEAST_TOTAL and not is_a_part:
                return cell, figure
    return None


class _Check:
    """One card against what is stated of it."""

    def __init__(self, sheet: Sheet, player: Player, rules: Rules, stated: list[Stated]) -> None:
        self._sheet, self._player, self._rules = sheet, player, rules
        self._stated = [each for each in stated if not is_empty(each.cell.text)]
        self._right = _right_sums(player, rules)
        self._paid = bonus(player, rules)
        self._has_bonus_cell = any(each.role is Role.BONUS for each in self._stated)

    def slips(self) -> list[tuple[Cell, str]]:
        """Each sum that is merely wrong, with a note on it. Anything worse is refused."""
        for each in self._stated:
            if each.role is Role.BONUS:
                self._require_same_bonus(each.cell)
        found = _written_total(self._stated, self._player, self._rules)
        excess = found[1] - self._right[Role.TOTAL][0] if found else None
        self._require_known_labels(excess)
        if found and excess:
            self._require_no_bonus_in(found[0], excess)
        slips = []
        for role, _, cell in self._stated:
            figure = number_among(cell.text) or 0
            role = Role.TOTAL if found and cell == found[0] else role
            if role not in SUMS or figure < _LEAST_TOTAL or figure in self._right[role]:
                continue
            right = self._right[role][0]
            if role is Role.UPPER_SUM and figure > right + self._paid and excess != 0:
                self._require_no_bonus_in(cell, figure - right - self._paid)
            what = f"{self._player.name}'s {_NAMES[role]}"
            text = f"{what} is written as {figure}, but the boxes make it {right}; the boxes count."
            slips.append((cell, text))
        return slips

    def _require_same_bonus(self, cell: Cell) -> None:
        """Refuse a wrong upper bonus. The cell may hold it, the upper sum with it, or a tick."""
        upper, figure = self._right[Role.UPPER_SUM][0], figure_in(cell.text)
        has_enough = upper_sum(self._player) >= self._rules.upper_bonus_at
        if self._sheet.is_uncalculated(cell):
            if has_enough and not self._paid:
                raise self._sheet.refusal(cell, no_result(cell.text))
        elif cell.text.casefold() in _CROSSES and self._paid:
            return
        elif _says_zero(cell.text):
            self._require_awarded(cell, 0)
        elif figure == 1 or ticks_in(cell.text):
            if not self._paid:
                self._require_awarded(cell, self._rules.upper_bonus or 35)
        elif figure and figure not in (self._paid, upper + self._paid):
            is_with_the_sum = has_enough and figure >= upper
            self._require_awarded(cell, figure - upper if is_with_the_sum else figure)

    def _require_no_bonus_in(self, cell: Cell, excess: int) -> None:
        """Refuse a sum that is out by what looks like a bonus that has no cell of its own."""
        player, rules = self._player, self._rules
        has_enough = upper_sum(player) >= rules.upper_bonus_at
        awarded = self._paid + excess
        is_likely = awarded == 0 or (awarded in _LIKELY_BONUSES and abs(excess) > _LEAST_TOTAL)
        if has_enough and is_likely and not self._has_bonus_cell:
            self._require_awarded(cell, awarded)
        each_yacht = rules.extra_yacht or _USUAL_YACHT_BONUS
        if player.has_yacht and excess > 0 and not excess % each_yacht:
            raise self._sheet.refusal(
                cell,
                f"{player.name}'s total is {excess} more than the boxes make it. If that is a "
                f"bonus, write it under the label {rules.yacht_name} bonus; or mend the total.",
            )

    def _require_awarded(self, cell: Cell, awarded: int) -> None:
        name, rules, upper = self._player.name, self._rules, upper_sum(self._player)
        if awarded == self._paid:
            return
        if rules.upper_bonus and not self._paid:
            why = f"Ones to Sixes add up to {upper}, and it takes {rules.upper_bonus_at}"
            setting = f"upper_bonus_at={upper}"
        else:
            why = f"the {rules.short_label} rules pay {self._paid or 'none'}"
            setting = f"upper_bonus={awarded}"
        given = f"an upper bonus of {awarded}" if awarded else "no upper bonus"
        how = _setting_advice(rules, setting)
        cause = f"The sheet gives {name} {given}, but {why}. Mend the sheet or, {how}."
        raise self._sheet.refusal(cell, cause, "bonus")

    def _require_known_labels(self, excess: int | None) -> None:
        """Refuse a figure under an unknown label, unless the total shows that it does not count."""
        counted = {1, self._paid, yacht_bonus(self._player), *self._right[Role.SUM]}
        unknown = [
            (label, cell, figure)
            for role, label, cell in self._stated
            if role is Role.UNKNOWN and (figure := figure_in(cell.text.strip("+-−*")))
        ]
        for label, cell, figure in unknown:
            if excess is None:
                may_count = figure not in counted
            else:  # alone or, as Yams has Plus and Moins, with another
                has_company = len(unknown) > 1 or _LEAST_TOTAL <= figure < excess
                may_be_a_part = excess != 0 and has_company and figure not in counted
                may_count = figure == abs(excess) or may_be_a_part
            if may_count:
                raise self._sheet.refusal(
                    cell,
                    f"{self._player.name}'s {quoted(cell.text)} may count, but "
                    f"{quoted(label.text)} is no box or bonus. Label it Bonus if it is the upper "
                    "bonus, or Notes if it does not count.",
                )


def _require_same_winner(sheet: Sheet, game: Game, stated: list[list[Stated]]) -> None:
    by_boxes = tied_for_first(game)
    totals = {seat: total(game.players[seat], game.rules) for seat in game.seated}
    found = {seat: _written_total(stated[seat], game.players[seat], game.rules) for seat in totals}
    wrong = {seat: it for seat, it in found.items() if it and it[1] != totals[seat]}
    written = totals | {seat: figure for seat, (_, figure) in wrong.items()}
    by_sheet = [seat for seat, figure in written.items() if figure == max(written.values())]
    if by_boxes and by_sheet != by_boxes:
        seat = next(seat for seat in wrong if seat in (*by_sheet, *by_boxes))
        raise sheet.refusal(
            wrong[seat][0],
            f"{game.players[seat].name}'s total is written as {written[seat]}, but the boxes make "
            f"it {totals[seat]}, which puts {listed(game.names_of(by_boxes))} first and not "
            f"{listed(game.names_of(by_sheet))}; mend a box, or the total.",
        )


def yacht_bonus_in(sheet: Sheet, stated: list[Stated], player: Player, rules: Rules) -> int:
    """The card's whole Yacht bonus. Pads have ticks there, which only the total can settle."""
    cell = next(each.cell for each in stated if each.role is Role.YACHT_BONUS)
    name, each_time = rules.yacht_name, rules.extra_yacht
    figure, ticks = figure_in(cell.text), ticks_in(cell.text)
    if not player.has_yacht and (cell.text.casefold() == "x" or sheet.is_uncalculated(cell)):
        return 0
    sheet.require_calculated(cell)
    if figure is None and not ticks:
        raise sheet.refusal(cell, f"{quoted(cell.text)} is not the points of a {name} bonus.")
    if not rules.has_yacht_bonus:
        how = _setting_advice(rules, f"extra_yacht={_USUAL_YACHT_BONUS}")
        cause = f"The {rules.short_label} rules have no {name} bonus; {how}, or empty this cell."
        raise sheet.refusal(cell, cause, "bonus")
    if not player.has_yacht and not any(box.is_yacht for box in player.open_boxes):
        raise sheet.refusal(cell, f"{player.name} has no points in {name}, and so has no bonus.")
    if figure and not figure % each_time:
        return figure
    found = _written_total(stated, player, rules)
    unexplained = found[1] - total(player, rules) + yacht_bonus(player) if found else None
    if figure and figure > rules.rounds:
        if figure == unexplained:
            return figure
        cause = f"A {name} bonus is {each_time} a time under these rules, so never {figure}"
        how = _setting_advice(rules, f"extra_yacht={figure}")
        raise sheet.refusal(cell, f"{cause}; mend it, or {how}.", "bonus")
    count = figure or ticks
    if unexplained == count * each_time or (unexplained == 0 and cell.text.casefold() in _CROSSES):
        return unexplained
    raise sheet.refusal(
        cell,
        f"{quoted(cell.text)} could be a tick or a count of {name} bonuses, and no total settles "
        f"it; write {player.name}'s points, such as {count * each_time} or 0.",
    )


def total_alone(sheet: Sheet, name: Cell, stated: list[Stated]) -> int:
    """The total of a card in a result. A small figure beside it is a place or league points."""
    sums = [it for it in stated if it.role in (Role.TOTAL, Role.SUM) and it.cell.text]
    sums = [it for it in sums if may_be_a_total(it.cell.text)] or sums
    sums = [it for it in sums if it.role is Role.TOTAL] or sums
    figure, *others = {figure_in(each.cell.text) for each in sums} or [None]
    if figure is None or others:
        cause = (
            f"This game has totals only, so {quoted(name.text)} needs one total, or an empty cell."
        )
        raise sheet.refusal(sums[-1].cell if sums else name, cause)
    return figure


def stated_yacht_bonus(stated: list[Stated]) -> Stated | None:
    """The cell for the Yacht bonus, if it has more than a zero or a dash."""
    for each in stated:
        text = each.cell.text
        if each.role is Role.YACHT_BONUS and (ticks_in(text) or not _says_zero(text or "0")):
            return None if is_empty(text) else each
    return None
