"""A tie-break as a sheet has it: each player's dice in one cell, in the order thrown."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game, Player, total
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import owing_a_die, status
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.points import is_empty
from scorekeeper.notation.dice import read_die
from scorekeeper.store.documents import MOST_TIE_BREAK_DICE

_OUT = "out"


class Throws(NamedTuple):
    dice: list[int]
    is_out: bool
    """They lost by being away while a throw was decided, and then came back."""


def tie_break_of(player: Player, game: Game) -> str:
    """The text of the player's cell."""
    dice = player.tie_break_dice
    last = slice(len(dice) - 1, len(dice))
    was_beaten = bool(dice) and any(it.tie_break_dice[last] > dice[last] for it in game.players)
    is_out = player.lost_tie_break and not (was_beaten or player.left)
    return f"{spaced(dice)} {_OUT}".strip() if is_out else spaced(dice)


def read_tie_break(grid: Grid, cells: list[Cell | None]) -> list[Throws]:
    """The cells are by seat."""
    throws = []
    for cell in cells:
        if cell is None or is_empty(cell.text) or cell.text == "0":
            throws.append(Throws([], is_out=False))
            continue
        grid.require_calculated(cell)
        text = cell.text.casefold()
        with grid.blame(cell):
            dice = [read_die(char) for char in text.removesuffix(_OUT) if char not in " ,;-–"]
        throws.append(Throws(dice, text.endswith(_OUT)))
        if sum(len(each.dice) for each in throws) > MOST_TIE_BREAK_DICE:
            raise grid.refusal(cell, f"A tie-break holds at most {MOST_TIE_BREAK_DICE:,} dice.")
    return throws


def leavers_who_tied(game: Game) -> list[int]:
    totals = [total(player, game.rules) for player in game.players]
    best = max(totals[seat] for seat in game.seated)
    return [
        seat
        for seat, player in enumerate(game.players)
        if player.left and player.done and totals[seat] == best
    ]


def throw_tie_break(log: Log, throws: list[Throws], lingering: list[int]) -> list[int]:
    """Throw every die that is owed, and see the `lingering` off.

    Nothing can be entered in a finished game, so whatever would finish it comes last. Gives the
    seats whose throws could not all be entered.
    """
    to_throw = [deque(each.dice) for each in throws]
    stayers = set(log.game.seated) - set(lingering)
    out = [seat for seat, each in enumerate(throws) if each.is_out and seat in stayers]
    while steps := list(_next_steps(log.game, to_throw, out, lingering)):
        outcomes = ((step, outcome_of(log.game, step)) for step in steps)
        harmless = (step for step, game in outcomes if game and status(game) != "finished")
        step = next(harmless, steps[0])
        log.enter(step)
        if isinstance(step, events.TieBreak):
            to_throw[step.dice[0][0]].popleft()
    still_away = [seat for seat in out if log.game.players[seat].left]
    return [*(seat for seat, dice in enumerate(to_throw) if dice), *still_away]


def _next_steps(
    game: Game, to_throw: list[deque[int]], out: list[int], lingering: list[int]
) -> Iterator[events.Event]:
    """What could come next, the likeliest first. Who is out throws first, goes and comes back."""
    for seat in out:
        player = game.players[seat]
        if player.left:
            back = outcome_of(game, events.Joined(player.name))
            if back and back.players[seat].lost_tie_break:
                yield events.Joined(player.name)
        elif not to_throw[seat] and not player.lost_tie_break and status(game) == "tiebreak":
            yield events.Left(seat)
    for seat in sorted(owing_a_die(game), key=lambda seat: seat not in out):
        if to_throw[seat]:
            yield events.TieBreak(((seat, to_throw[seat][0]),))
    for seat in lingering:
        if not to_throw[seat] and not game.players[seat].left:
            yield events.Left(seat)


def why_needless(rules: Rules) -> str:
    """For dice that are left over."""
    if rules.tie_break:
        return "By the boxes, no tie-break calls for all of these dice; mend a box, or this cell."
    return (
        f"The {rules.short_label} rules have no tie-break; add --set tie_break=true, or empty "
        "this cell."
    )
