"""Holding a sheet's own sums and bonuses against its boxes.

The boxes are the truth, so a slip in adding up is only noted. A game is refused if the sheet counts
points that we would drop, or drops points that we would count.
"""

from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import Game, Player, bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.files.spreadsheets.faults import BonusError, Faults
from scorekeeper.files.spreadsheets.grids import Cell, Grid, no_result
from scorekeeper.files.spreadsheets.labels import SUMS, Kind
from scorekeeper.files.spreadsheets.points import figure_in, is_empty, ticks_in, written_in
from scorekeeper.phrases import quoted

_NAMES = {
    Kind.TOTAL: "total",
    Kind.SUM: "sum",
    Kind.UPPER_SUM: "upper sum",
    Kind.LOWER_SUM: "lower sum",
}
_LEAST_TOTAL = 10
"""A smaller figure under Result or Score is a win, a place or a league's points."""
_LIKELY_BONUSES = range(20, 100, 5)
USUAL_YACHT_BONUS = 100
CROSSES = ("x", "/")
"""In a box they are a zero, but beside a bonus they may be a tick."""


class Stated(NamedTuple):
    """Something that a sheet says of one card beside its boxes."""

    kind: Kind
    """A sum, a bonus, a place or winner, or UNKNOWN for a label that was not understood."""
    label: Cell
    cell: Cell


def says_zero(text: str) -> bool:
    written = written_in(text)
    return text.casefold() in ("no", "false") or (written is not None and not written.points)


def setting_advice(rules: Rules, setting: str) -> str:
    base = "" if rules.base == DEFAULT_RULES.base else f"--rules {rules.base} "
    return f"for a house rule, use {base}--set {setting}"


def wrong_sums(grid: Grid, game: Game, stated: list[list[Stated]]) -> list[tuple[Cell, str]]:
    """Each sum that is merely wrong, with a note on it. `stated` is by seat."""
    faults, slips = Faults(), []
    for player, theirs in zip(game.players, stated, strict=True):
        with faults.gathered():
            slips += _Check(grid, player, game.rules, theirs).slips()
    faults.require_none()
    return slips


def _right_sums(player: Player, rules: Rules) -> dict[Kind, list[int]]:
    """What each kind of sum may rightly hold. The first of each is the one to name."""
    whole, upper_bonus = total(player, rules), bonus(player, rules)
    upper = sum(turn.points for turn in player.turns if turn.box in UPPER_BOXES)
    lower = whole - upper - upper_bonus
    uppers = [upper, upper + upper_bonus, upper_sum(player)]
    lowers = [lower, lower - yacht_bonus(player)]
    without_bonuses = [whole - upper_bonus, whole - upper_bonus - yacht_bonus(player)]
    return {
        Kind.TOTAL: [whole],
        Kind.UPPER_SUM: uppers,
        Kind.LOWER_SUM: lowers,
        Kind.SUM: [whole, *without_bonuses, *uppers, *lowers],
    }


def written_total(stated: list[Stated], player: Player, rules: Rules) -> tuple[Cell, int] | None:
    """Pads print several sums that are all called Total. The last one that is no part's is it."""
    right = _right_sums(player, rules)
    parts = {*right[Kind.UPPER_SUM], *right[Kind.LOWER_SUM]}
    if any(each.kind is Kind.BONUS and figure_in(each.cell.text) for each in stated):
        parts |= set(right[Kind.SUM])  # the bonus may stand after the last sum
    parts -= set(right[Kind.TOTAL])
    for wanted in (Kind.TOTAL, Kind.SUM):
        for kind, label, cell in reversed(stated):
            figure = figure_in(cell.text) or 0
            is_a_part = kind is Kind.SUM and (figure in parts or "sub" in label.text.casefold())
            if kind is wanted and figure >= _LEAST_TOTAL and not is_a_part:
                return cell, figure
    return None


class _Check:
    """One card against what is stated of it."""

    def __init__(self, grid: Grid, player: Player, rules: Rules, stated: list[Stated]) -> None:
        self._grid, self._player, self._rules = grid, player, rules
        self._stated = [each for each in stated if not is_empty(each.cell.text)]
        self._right = _right_sums(player, rules)
        self._paid = bonus(player, rules)
        self._has_bonus_cell = any(each.kind is Kind.BONUS for each in self._stated)

    def slips(self) -> list[tuple[Cell, str]]:
        """The sums that are merely wrong. Raises for anything worse."""
        for each in self._stated:
            if each.kind is Kind.BONUS:
                self._require_same_bonus(each.cell)
        found = written_total(self._stated, self._player, self._rules)
        excess = found[1] - self._right[Kind.TOTAL][0] if found else None
        self._require_known_labels(excess)
        if found and excess:
            self._require_no_bonus_in(found[0], excess)
        slips = []
        for kind, _, cell in self._stated:
            figure = figure_in(cell.text) or 0
            kind = Kind.TOTAL if found and cell == found[0] else kind
            if kind not in SUMS or figure < _LEAST_TOTAL or figure in self._right[kind]:
                continue
            right = self._right[kind][0]
            if kind is Kind.UPPER_SUM and figure > right + self._paid and excess != 0:
                self._require_no_bonus_in(cell, figure - right - self._paid)
            what = f"{self._player.name}'s {_NAMES[kind]}"
            text = f"{what} is written as {figure}, but the boxes make it {right}; the boxes count."
            slips.append((cell, text))
        return slips

    def _require_same_bonus(self, cell: Cell) -> None:
        """The cell may hold the bonus, the upper sum with the bonus added, or a tick."""
        upper, figure = self._right[Kind.UPPER_SUM][0], figure_in(cell.text)
        has_enough = upper_sum(self._player) >= self._rules.upper_bonus_at
        if self._grid.is_uncalculated(cell):
            if has_enough and not self._paid:
                raise self._grid.refusal(cell, no_result(cell.text))
        elif cell.text.casefold() in CROSSES and self._paid:
            return
        elif says_zero(cell.text):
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
        if (
            player.has_yacht
            and excess > 0
            and not excess % (rules.extra_yacht or USUAL_YACHT_BONUS)
        ):
            raise self._grid.refusal(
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
        raise BonusError(
            f"{self._grid.place(cell)}: The sheet gives {name} {given}, but {why}. Mend the sheet "
            f"or, {setting_advice(rules, setting)}."
        )

    def _require_known_labels(self, excess: int | None) -> None:
        """Refuse a figure under an unknown label, unless the total shows that it does not count."""
        counted = {1, self._paid, yacht_bonus(self._player), *self._right[Kind.SUM]}
        for kind, label, cell in self._stated:
            figure = figure_in(cell.text.lstrip("+-−"))
            if kind is not Kind.UNKNOWN or not figure:
                continue
            if (excess is None and figure not in counted) or figure == abs(excess or 0):
                raise self._grid.refusal(
                    cell,
                    f"{self._player.name}'s {quoted(cell.text)} may count, but "
                    f"{quoted(label.text)} is no box or bonus. Label it Bonus if it is the upper "
                    "bonus, or Notes if it does not count.",
                )
