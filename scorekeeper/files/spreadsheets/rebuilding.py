"""A game from its players' cards: who played when, and who left.

A sheet says how a game ended, but the engine takes entries in an order that the rules allow.
"""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.copied import CopiedBox, CopiedCard, copied_card, with_copied_card
from scorekeeper.engine.dice import Throw, spaced
from scorekeeper.engine.game import Game, Player, yacht_bonus
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import waiting
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.settings import MOST_PLAYERS
from scorekeeper.errors import IllegalError
from scorekeeper.files.spreadsheets.grids import Cell, Grid
from scorekeeper.files.spreadsheets.tie_breaks import (
    leavers_who_tied,
    read_tie_break,
    throw_tie_break,
    why_needless,
)
from scorekeeper.notation.names import read_name, write_name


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
    throws = read_tie_break(grid, [player.tie_break for player in players])
    tied = leavers_who_tied(log.game)
    unused = throw_tie_break(log, throws, lingering=[])
    if unused and tied:
        with suppress(IllegalError):  # the dice of those who stayed have settled it already
            in_full = _played(grid, rules, players, lingering=tied)
            throw_tie_break(in_full, throws, lingering=tied)
            return in_full
    if unused and not any(player.has_left for player in players):
        player = players[unused[0]]
        raise grid.against_the_rules(player.tie_break or player.name, why_needless(rules))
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
