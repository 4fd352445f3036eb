"""What the card says: in each cell, in its title and in its key.

Figures end in a space or a mark, so that their digits line up whether or not they are marked.
"""

from typing import NamedTuple

from rich.text import Text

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
from scorekeeper.engine.order import current_round, waiting, who_is_up
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import standings, status
from scorekeeper.languages import sum_names
from scorekeeper.notation.dice import write_dice
from scorekeeper.phrases import ordinal
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, CALL, GOLD, GOOD, QUIET, badge, bold

ON_A_PHONE = "phone"
_IDLE_NOTES = ("", "to go", "up ")


class CardCell(NamedTuple):
    text: str
    style: str = ""
    aside: str = ""
    """Shown where there is room: a box's dice, or what the box needs."""


class CardRow(NamedTuple):
    label: CardCell
    cells: list[CardCell]
    """One for each seat."""


def title(game: Game, number: int | None) -> Text:
    stage = {
        "playing": f"Round {current_round(game)} of {game.last_round}",
        "tiebreak": "Tie-break",
        "finished": "Finished",
    }[status(game)]
    if game.is_result:
        stage += ", totals only"
    elif game.ended_after and status(game) == "finished":
        stage = f"Ended after round {game.ended_after}"
    which = "Replay" if number is None else f"Game {number}"
    return Text.assemble((stage, "bold"), f" · {which} · {game.rules.short_label}")


def key(game: Game, width: int) -> Text:
    """As far as there is room, what the marks now on the card mean."""
    calls = [turn for player in game.players for turn in player.turns if turn.called]
    meanings = {
        "* doubled": bool(calls),
        "× missed": any(not turn.points for turn in calls),
        "( ) would pay": any(player.throws for player in game.players),
    }
    line = Text(style=QUIET)
    for meaning, is_used in meanings.items():
        if is_used and line.cell_len + len(f"   {meaning}") <= width:
            line.append(f"   {meaning}")
    return line


def sections(game: Game, log: Log | None) -> tuple[list[CardRow], list[CardRow], list[CardRow]]:
    """The upper rows, the lower rows and the foot. Given a log, the latest boxes are marked."""
    rules, just_filled = game.rules, _filled_last(log) if log else set()
    columns = [_boxes(player, rules, just_filled) for player in game.players]
    rows = [
        CardRow(CardCell(box.name, aside=box.in_words(rules)), cells)
        for box, *cells in zip(rules.card, *columns, strict=True)
    ]
    upper, lower = rows[: len(UPPER_BOXES)], rows[len(UPPER_BOXES) :]
    sums = sum_names(rules.yacht_name)
    if rules.upper_bonus:
        label = CardCell(
            sums.bonus, "", f"{rules.upper_bonus_at} or more above: {rules.upper_bonus}"
        )
        upper.append(CardRow(label, [_bonus(player, rules) for player in game.players]))
    if rules.has_yacht_bonus:
        label = CardCell(sums.yacht_bonus, "", f"each further one: {rules.extra_yacht}")
        lower.append(CardRow(label, [_yacht_bonus(player, rules) for player in game.players]))
    totals = [CardCell(f"{total(player, rules)} ", "bold") for player in game.players]
    last_label = "Now" if status(game) == "playing" else "Place"
    foot = [
        CardRow(CardCell(sums.total, "bold"), totals),
        CardRow(CardCell(last_label), _notes(game)),
    ]
    return upper, lower, foot


def with_phones(notes: CardRow, seats: list[int]) -> CardRow:
    """The last row, with those seats marked unless it shows their dice or their place."""
    cells = [
        CardCell(ON_A_PHONE, cell.style or QUIET)
        if seat in seats and cell.text in _IDLE_NOTES
        else cell
        for seat, cell in enumerate(notes.cells)
    ]
    return notes._replace(cells=cells)


def points_cell(turn: Turn) -> CardCell:
    dice = write_dice(turn.dice) if turn.dice else ""
    if turn.called and turn.points:
        return CardCell(f"{turn.points}*", bold(GOOD), dice)
    if turn.called:
        return CardCell("× 0*", bold(BAD), dice)
    return CardCell(f"{turn.points} ", "" if turn.points else BAD, dice)


def _filled_last(log: Log) -> set[tuple[str, Box]]:
    """The boxes last filled or corrected, each with its player's id."""
    for _, before, after, _ in reversed(log.steps):
        earlier = {player.id: player.turns for player in before.players}
        changed = [each for each in after.players if each.turns != earlier.get(each.id, ())]
        if changed:
            return {
                (player.id, turn.box)
                for player in changed
                for turn in player.turns
                if turn not in earlier[player.id]
            }
    return set()


def _boxes(player: Player, rules: Rules, just_filled: set[tuple[str, Box]]) -> list[CardCell]:
    filled, pays = player.filled, {} if player.left else would_pay(player, rules)
    cells = []
    for box in rules.card:
        cell = points_cell(filled[box]) if box in filled else _open(player, box, pays)
        if (player.id, box) in just_filled:
            cell = cell._replace(style=badge(cell.style))
        cells.append(cell)
    return cells


def _open(player: Player, box: Box, pays: dict[Box, int]) -> CardCell:
    if box == player.call:
        return CardCell(f"*({pays[box]})" if pays else "CALLED", bold(CALL))
    if box in pays:
        return CardCell(f"({pays[box]})", bold(ACTIVE) if pays[box] else QUIET)
    return CardCell("· ", QUIET)


def _bonus(player: Player, rules: Rules) -> CardCell:
    if player.stated_total is not None:
        return CardCell("· ", QUIET)
    if earned := bonus(player, rules):
        return CardCell(f"+{earned} ", bold(GOOD))
    return CardCell(f"{upper_sum(player)}/{rules.upper_bonus_at}", QUIET)


def _yacht_bonus(player: Player, rules: Rules) -> CardCell:
    """The bonus so far or, with five alike on the table, what it would come to."""
    so_far = yacht_bonus(player)
    if player.throws and (more := yacht_bonus_for(player, player.throws[-1].dice, rules)):
        return CardCell(f"(+{so_far + more})", bold(ACTIVE))
    return CardCell(f"+{so_far} ", bold(GOOD)) if so_far else CardCell("· ", QUIET)


def _notes(game: Game) -> list[CardCell]:
    """Under each total: what the player is doing or, at the end, their place."""
    seats, stage = waiting(game), status(game)
    up = who_is_up(game) if stage == "playing" else None
    notes = [CardCell("")] * len(game.players)
    for seat, player, place, _ in standings(game):
        if place is None:
            notes[seat] = CardCell("left", QUIET)
        elif stage != "playing" and place > 1:
            notes[seat] = CardCell(f"{ordinal(place)} ")
        elif stage != "playing":
            notes[seat] = CardCell("tied" if stage == "tiebreak" else "1st ", bold(GOLD))
        elif player.kept is not None:
            held = f"{write_dice(player.kept)}+" + "·" * (HAND_SIZE - len(player.kept))
            notes[seat] = CardCell(held, bold(ACTIVE))
        elif player.throws:
            notes[seat] = CardCell(write_dice(player.throws[-1].dice), bold(ACTIVE))
        elif player.out_of_time:
            notes[seat] = CardCell("late", bold(BAD))
        elif seat == up:
            notes[seat] = CardCell("up ", bold(ACTIVE))
        elif seat in seats:
            notes[seat] = CardCell("to go", ACTIVE)
    return notes
