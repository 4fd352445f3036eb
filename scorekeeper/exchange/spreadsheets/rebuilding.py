"""A game from its players' cards: who played when, who left, and how its tie-break went.

A sheet says how a game ended, but the engine takes entries in an order that the rules allow.
"""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import apply
from scorekeeper.engine.copied import CopiedBox, CopiedCard, copied_card, with_copied_card
from scorekeeper.engine.dice import Throw, spaced
from scorekeeper.engine.game import Game, Player, total, yacht_bonus
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import waiting
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.settings import MOST_PLAYERS
from scorekeeper.engine.standings import owing_a_die, status
from scorekeeper.errors import IllegalError
from scorekeeper.exchange.spreadsheets.grids import Cell, Grid
from scorekeeper.exchange.spreadsheets.points import is_empty
from scorekeeper.notation.dice import read_die
from scorekeeper.notation.names import read_name, write_name
from scorekeeper.store.documents import MOST_TIE_BREAK_DICE


class SheetTurn(NamedTuple):
    """A turn whose round or dice are known."""

    held: CopiedBox
    throw: Throw | None
    box_cell: Cell
    points_cell: Cell
    points: int
    """As written."""


class SheetPlayer(NamedTuple):
    name: Cell
    copied: CopiedCard
    turns: tuple[SheetTurn, ...] = ()
    has_left: bool = False
    tie_break: Cell | None = None


def rebuilt(grid: Grid, rules: Rules, players: list[SheetPlayer]) -> Log:
    try:
        log = _played(grid, rules, players, lingering=())
    except IllegalError:
        # Mends can leave cards that no order of turns leads to. Their points still stand.
        players = [_without_turns(grid, rules, player) for player in players]
        log = _played(grid, rules, players, lingering=())
    dice = _tie_break_dice(grid, players)
    unused = _throw_tie_break(log, dice, lingering=[])
    if unused and (tied := _leavers_who_tied(log.game)):
        with suppress(IllegalError):  # the dice of those who stayed have settled it already
            in_full = _played(grid, rules, players, lingering=tied)
            _throw_tie_break(in_full, dice, lingering=tied)
            return in_full
    if unused and not any(player.has_left for player in players):
        raise _needless_dice(grid, players[unused[0]], rules)
    return log


def played_alone(grid: Grid, rules: Rules, player: SheetPlayer) -> Player:
    """One card's score, which no other card can change."""
    log = Log(_start(grid, rules, [player], away=()))
    for turn in player.turns:
        _enter(log, grid, 0, turn)
    return log.game.players[0]


def _without_turns(grid: Grid, rules: Rules, player: SheetPlayer) -> SheetPlayer:
    alone = played_alone(grid, rules, player)
    card = copied_card(alone)._replace(yacht_bonus=yacht_bonus(alone))
    return player._replace(copied=card, turns=())


def require_a_tableful(grid: Grid, names: list[Cell]) -> None:
    if len(names) > MOST_PLAYERS:
        cause = f"A game holds at most {MOST_PLAYERS} players; give each game its own number."
        raise grid.refusal(names[MOST_PLAYERS], cause)


def name_in(grid: Grid, cell: Cell) -> str:
    grid.require_calculated(cell)
    with grid.blame(cell):
        return read_name(write_name(cell.text))


def _start(grid: Grid, rules: Rules, players: list[SheetPlayer], away: Collection[int]) -> Game:
    names = [name_in(grid, player.name) for player in players]
    with grid.blame(players[-1].name):
        game = new_game(rules, names, away)
    for seat, player in enumerate(players):
        with grid.blame(player.name):
            game = with_copied_card(game, seat, player.copied)
    return game


def _played(
    grid: Grid, rules: Rules, players: list[SheetPlayer], lingering: Collection[int]
) -> Log:
    """Every turn, round by round. A leaver goes after their last, unless they are `lingering`."""
    to_play = [deque(player.turns) for player in players]
    leavers = [at for at, player in enumerate(players) if player.has_left and at not in lingering]
    gone = [seat for seat in leavers if not to_play[seat]]
    stayers = [seat for seat in range(len(players)) if seat not in leavers]
    # If there are more than the table holds, the last who stayed took the seats of the leavers.
    in_turn = [*stayers[:1], *(seat for seat in leavers if to_play[seat]), *stayers[1:]]
    to_come = in_turn[rules.max_players :] if len(stayers) <= rules.max_players else []
    log = Log(_start(grid, rules, players, away=[*gone, *to_come]))
    to_return: list[int] = []
    while any(to_play):
        game = log.game
        if to_come and len(game.seated) < rules.max_players:
            log.enter(events.Joined(game.players[to_come.pop(0)].name))
        elif ready := [seat for seat in waiting(game) if to_play[seat]]:
            seat = min(ready, key=lambda it: not (it in leavers and len(to_play[it]) == 1))
            _enter(log, grid, seat, to_play[seat].popleft())
            if seat in leavers and not to_play[seat]:
                log.enter(events.Left(seat))
        else:  # in an unfinished game, a latecomer who is still catching up
            seat = (waiting(game) or game.seated)[0]
            log.enter(events.Left(seat))
            to_return.append(seat)
    for seat in [*to_come, *to_return]:
        log.enter(events.Joined(log.game.players[seat].name))
    return log


def _enter(log: Log, grid: Grid, seat: int, turn: SheetTurn) -> None:
    box, paid, called = turn.held
    if turn.throw:
        entry = events.Scored(seat, turn.throw, box, called=called)
    else:  # any bonus that it earned is on the copied card
        entry = events.Scored(seat, None, box, paid, called, as_written=True)
    with grid.blame(turn.box_cell):
        log.enter(entry)
    scored = log.game.players[seat].turns[-1]
    if scored.points != turn.points:
        raise grid.against_the_rules(
            turn.points_cell,
            f"{spaced(scored.dice or ())} pays {scored.points} in {box.name} under the "
            f"{log.game.rules.short_label} rules, not {turn.points}.",
        )


def _tie_break_dice(grid: Grid, players: list[SheetPlayer]) -> list[list[int]]:
    dice: list[list[int]] = [[] for _ in players]
    for theirs, player in zip(dice, players, strict=True):
        cell = player.tie_break
        if cell is None or is_empty(cell.text) or cell.text == "0":
            continue
        grid.require_calculated(cell)
        with grid.blame(cell):
            theirs += [read_die(char) for char in cell.text if char not in " ,;-–"]
        if sum(map(len, dice)) > MOST_TIE_BREAK_DICE:
            raise grid.refusal(cell, f"A tie-break holds at most {MOST_TIE_BREAK_DICE:,} dice.")
    return dice


def _leavers_who_tied(game: Game) -> list[int]:
    totals = [total(player, game.rules) for player in game.players]
    best = max(totals[seat] for seat in game.seated)
    return [
        seat
        for seat, player in enumerate(game.players)
        if player.left and player.done and totals[seat] == best
    ]


def _throw_tie_break(log: Log, dice: list[list[int]], lingering: list[int]) -> list[int]:
    """Throw every die that is owed, and see the leavers off. Gives the seats with dice over.

    Nothing can be entered in a finished game, so whatever would finish it comes last.
    """
    to_throw = [deque(theirs) for theirs in dice]
    while True:
        game = log.game
        next_steps: list[events.TieBreak | events.Left] = [
            events.TieBreak(((seat, to_throw[seat][0]),))
            for seat in owing_a_die(game)
            if to_throw[seat]
        ]
        next_steps += [
            events.Left(seat)
            for seat in lingering
            if not to_throw[seat] and not game.players[seat].left
        ]
        if not next_steps:
            return [seat for seat, theirs in enumerate(to_throw) if theirs]
        harmless = (it for it in next_steps if status(apply(game, it)) != "finished")
        step = next(harmless, next_steps[0])
        log.enter(step)
        if isinstance(step, events.TieBreak):
            to_throw[step.dice[0][0]].popleft()


def _needless_dice(grid: Grid, player: SheetPlayer, rules: Rules) -> IllegalError:
    cell = player.tie_break or player.name
    if not rules.tie_break:
        return grid.against_the_rules(
            cell,
            f"The {rules.short_label} rules have no tie-break; add --set tie_break=true, or "
            "empty this cell.",
        )
    return grid.against_the_rules(
        cell, "By the boxes, no tie-break calls for all of these dice; mend a box, or this cell."
    )
