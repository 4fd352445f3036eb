"""Checking the sums that a sheet states. The boxes are the truth, so a wrong one is only noted."""

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.cards import UPPER_KEYS
from scorekeeper.engine.game import Player, bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.rules import Rules
from scorekeeper.exchange.spreadsheets.grids import Cell
from scorekeeper.exchange.spreadsheets.labels import SUMS, Kind
from scorekeeper.exchange.spreadsheets.points import is_empty, written_in
from scorekeeper.exchange.spreadsheets.tables import Field, Table
from scorekeeper.phrases import quoted

_NAMES = {
    Kind.TOTAL: "total",
    Kind.SUM: "sum",
    Kind.UPPER_SUM: "upper sum",
    Kind.LOWER_SUM: "lower sum",
    Kind.BONUS: "upper bonus",
}


def sums_of(table: Table) -> list[tuple[Field, Kind]]:
    """Each sum, with what it adds up. Pads print several that are all called Total."""
    boxes = [(at, it.label.boxes[0]) for at, it in enumerate(table.fields) if it.kind is Kind.BOX]
    last_upper = max((at for at, key in boxes if key in UPPER_KEYS), default=0)
    first_lower = min((at for at, key in boxes if key not in UPPER_KEYS), default=0)
    kinds: list[tuple[Field, Kind]] = []
    for at, field in enumerate(table.fields):
        if field.kind is Kind.SUM and last_upper < at < first_lower:
            kinds.append((field, Kind.UPPER_SUM))
        elif field.kind in (*SUMS, Kind.BONUS):
            kinds.append((field, field.kind))
    unsure = [it for it, kind in kinds if kind is Kind.SUM and "sub" not in it.cell.text.casefold()]
    if unsure and not table.field(Kind.TOTAL):
        return [(field, Kind.TOTAL if field is unsure[-1] else kind) for field, kind in kinds]
    return kinds


def check_sums(
    table: Table, sums: list[tuple[Field, Kind]], line: int, player: Player, rules: Rules
) -> list[tuple[Cell, str]]:
    """A note for each that is not what the boxes make it."""
    whole, upper_bonus = total(player, rules), bonus(player, rules)
    upper = sum(turn.points for turn in player.turns if turn.box in UPPER_BOXES)
    lower = whole - upper - upper_bonus
    right = {  # the first of each is the one to name
        Kind.TOTAL: [whole],
        Kind.BONUS: [upper_bonus],
        Kind.UPPER_SUM: [upper, upper + upper_bonus, upper_sum(player)],
        Kind.LOWER_SUM: [lower, lower - yacht_bonus(player)],
    }
    without_bonuses = whole - upper_bonus - yacht_bonus(player)
    right[Kind.SUM] = [whole, without_bonuses, *right[Kind.UPPER_SUM], *right[Kind.LOWER_SUM]]
    notes = []
    for field, kind in sums:
        cell = table.cell(field, line)
        written = written_in(cell.text)
        if is_empty(cell.text) or cell.text.startswith("="):
            continue
        if written is None or written.points not in right[kind]:
            stated = written.points if written else quoted(cell.text)
            text = (
                f"{player.name}'s {_NAMES[kind]} is written as {stated}, but the boxes make it "
                f"{right[kind][0]}; the boxes count."
            )
            notes.append((cell, text))
    return notes
