"""What the card says in each place.

Figures end in a space or a mark, so that their digits line up whether or not they are marked.
"""

from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.game import (
    Game,
    Player,
    Turn,
    bonus,
    total,
    upper_sum,
    would_pay,
    yacht_bonus,
    yacht_bonus_for,
)
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import waiting, who_is_up
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import standings, status
from scorekeeper.notation.dice import write_dice
from scorekeeper.phrases import ordinal
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, CALL, GOLD, GOOD, QUIET, badge, bold

Place = tuple[int, Box]
"""A box on one player's card. The player is known by their arrival."""


class Cell(NamedTuple):
    text: str
    style: str = ""
    aside: str = ""
    """Shown where there is room: a box's dice, or what the box needs."""


class Row(NamedTuple):
    label: Cell
    cells: list[Cell]
    """One for each seat."""


class Sections(NamedTuple):
    upper: list[Row]
    lower: list[Row]
    foot: list[Row]

    @property
    def rows(self) -> list[Row]:
        return [*self.upper, *self.lower, *self.foot]


def sections(game: Game, just_filled: frozenset[Place] = frozenset()) -> Sections:
    rules = game.rules
    columns = [_boxes(player, rules, just_filled) for player in game.players]
    rows = [
        Row(Cell(box.name, aside=box.in_words(rules)), [column[index] for column in columns])
        for index, box in enumerate(rules.card)
    ]
    upper, lower = rows[: len(UPPER_BOXES)], rows[len(UPPER_BOXES) :]
    if rules.upper_bonus:
        label = Cell("Bonus", aside=f"{rules.upper_bonus_at} or more above: {rules.upper_bonus}")
        upper.append(Row(label, [_bonus(player, rules) for player in game.players]))
    if rules.has_yacht_bonus:
        label = Cell(f"{rules.yacht_name} bonus", aside=f"each further one: {rules.extra_yacht}")
        lower.append(Row(label, [_yacht_bonus(player, rules) for player in game.players]))
    totals = [Cell(f"{total(player, rules)} ", "bold") for player in game.players]
    last_label = "Now" if status(game) == "playing" else "Place"
    foot = [Row(Cell("Total", "bold"), totals), Row(Cell(last_label), _notes(game))]
    return Sections(upper, lower, foot)


def filled_last(log: Log) -> frozenset[Place]:
    """The boxes that were filled or corrected by the latest entry to change any."""
    for _, before, after in reversed(log.steps):
        earlier = {player.arrival: player.turns for player in before.players}
        changed = [each for each in after.players if each.turns != earlier.get(each.arrival, ())]
        if changed:
            return frozenset(
                (player.arrival, turn.box)
                for player in changed
                for turn in player.turns
                if turn not in earlier[player.arrival]
            )
    return frozenset()


def points_cell(turn: Turn) -> Cell:
    dice = write_dice(turn.dice) if turn.dice else ""
    if turn.called and turn.points:
        return Cell(f"{turn.points}*", bold(GOOD), dice)
    if turn.called:
        return Cell("× 0*", bold(BAD), dice)
    return Cell(f"{turn.points} ", "" if turn.points else BAD, dice)


def _boxes(player: Player, rules: Rules, just_filled: frozenset[Place]) -> list[Cell]:
    filled, pays = player.filled, would_pay(player, rules)
    cells = []
    for box in rules.card:
        cell = points_cell(filled[box]) if box in filled else _open(player, box, pays)
        if (player.arrival, box) in just_filled:
            cell = cell._replace(style=badge(cell.style))
        cells.append(cell)
    return cells


def _open(player: Player, box: Box, pays: dict[Box, int]) -> Cell:
    if box == player.call:
        return Cell(f"*({pays[box]})" if pays else "CALLED", bold(CALL))
    if box in pays:
        return Cell(f"({pays[box]})", bold(ACTIVE) if pays[box] else QUIET)
    return Cell("· ", QUIET)


def _bonus(player: Player, rules: Rules) -> Cell:
    if earned := bonus(player, rules):
        return Cell(f"+{earned} ", bold(GOOD))
    return Cell(f"{upper_sum(player)}/{rules.upper_bonus_at}", QUIET)


def _yacht_bonus(player: Player, rules: Rules) -> Cell:
    """With five alike on the table, what the row would come to."""
    so_far = yacht_bonus(player)
    if player.throws and (more := yacht_bonus_for(player, player.throws[-1].dice, rules)):
        return Cell(f"(+{so_far + more})", bold(ACTIVE))
    return Cell(f"+{so_far} ", bold(GOOD)) if so_far else Cell("· ", QUIET)


def _notes(game: Game) -> list[Cell]:
    """Under each total: what the player is doing or, at the end, their place."""
    seats, stage = waiting(game), status(game)
    up = who_is_up(game) if stage == "playing" else None
    notes = [Cell("")] * len(game.players)
    for seat, player, place, _ in standings(game):
        if place is None:
            notes[seat] = Cell("left", QUIET)
        elif stage != "playing":
            notes[seat] = _final_place(place, in_tie_break=stage == "tiebreak")
        elif player.kept is not None:
            held = f"{write_dice(player.kept)}+" + "·" * (HAND_SIZE - len(player.kept))
            notes[seat] = Cell(held, bold(ACTIVE))
        elif player.throws:
            notes[seat] = Cell(write_dice(player.throws[-1].dice), bold(ACTIVE))
        elif player.out_of_time:
            notes[seat] = Cell("late", bold(BAD))
        elif seat == up:
            notes[seat] = Cell("up ", bold(ACTIVE))
        elif seat in seats:
            notes[seat] = Cell("to go", ACTIVE)
    return notes


def _final_place(place: int, in_tie_break: bool) -> Cell:
    if place > 1:
        return Cell(f"{ordinal(place)} ")
    return Cell("tied" if in_tie_break else "1st ", bold(GOLD))
