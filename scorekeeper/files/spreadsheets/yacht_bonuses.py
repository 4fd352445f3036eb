"""The bonus for further five alike, which a sheet must state, since it has no dice."""

from scorekeeper.engine.game import Player, total, yacht_bonus
from scorekeeper.engine.rules import Rules
from scorekeeper.files.spreadsheets.faults import BonusError
from scorekeeper.files.spreadsheets.grids import Grid
from scorekeeper.files.spreadsheets.labels import Kind
from scorekeeper.files.spreadsheets.points import figure_in, is_empty, ticks_in
from scorekeeper.files.spreadsheets.sums import (
    CROSSES,
    USUAL_YACHT_BONUS,
    Stated,
    says_zero,
    setting_advice,
    written_total,
)
from scorekeeper.phrases import quoted


def yacht_bonus_in(grid: Grid, stated: list[Stated], player: Player, rules: Rules) -> int:
    """The card's whole Yacht bonus. Pads have ticks there, which only the total can settle."""
    cell = next(each.cell for each in stated if each.kind is Kind.YACHT_BONUS)
    name, each_time = rules.yacht_name, rules.extra_yacht
    figure, ticks = figure_in(cell.text), ticks_in(cell.text)
    if not player.has_yacht and (cell.text.casefold() == "x" or grid.is_uncalculated(cell)):
        return 0
    grid.require_calculated(cell)
    if figure is None and not ticks:
        raise grid.refusal(cell, f"{quoted(cell.text)} is not the points of a {name} bonus.")
    if not rules.has_yacht_bonus:
        how = setting_advice(rules, f"extra_yacht={USUAL_YACHT_BONUS}")
        cause = f"The {rules.short_label} rules have no {name} bonus; {how}, or empty this cell."
        raise BonusError(f"{grid.place(cell)}: {cause}")
    if not player.has_yacht and not any(box.is_yacht for box in player.open_boxes):
        raise grid.refusal(cell, f"{player.name} has no points in {name}, and so has no bonus.")
    if figure and not figure % each_time:
        return figure
    found = written_total(stated, player, rules)
    unexplained = found[1] - total(player, rules) + yacht_bonus(player) if found else None
    if figure and figure > rules.rounds:
        if figure == unexplained:
            return figure
        cause = f"A {name} bonus is {each_time} a time under these rules, so never {figure}"
        how = setting_advice(rules, f"extra_yacht={figure}")
        raise BonusError(f"{grid.place(cell)}: {cause}; mend it, or {how}.")
    count = figure or ticks
    if unexplained == count * each_time or (unexplained == 0 and cell.text.casefold() in CROSSES):
        return unexplained
    raise grid.refusal(
        cell,
        f"{quoted(cell.text)} could be a tick or a count of {name} bonuses, and no total settles "
        f"it; write {player.name}'s points, such as {count * each_time} or 0.",
    )


def states_a_yacht_bonus(stated: list[Stated]) -> bool:
    """Whether that cell has more than a zero or a dash."""
    texts = (each.cell.text for each in stated if each.kind is Kind.YACHT_BONUS)
    return any(ticks_in(text) or not (is_empty(text) or says_zero(text)) for text in texts)
