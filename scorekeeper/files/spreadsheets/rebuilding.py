"""A game from its players' cards: who played when, who left, and how the tie-break went.

A sheet says how a game ended, but the engine takes entries in an order that the rules allow.
"""

from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.copied import CopiedBox, CopiedCard, copied_card, with_copied_card
from scorekeeper.engine.dice import Throw, spaced
from scorekeeper.engine.game import Game, Player, total, yacht_bonus
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import waiting
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import with_call
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.settings import MOST_PLAYERS
from scorekeeper.engine.standings import owing_a_die, status
from scorekeeper.errors import IllegalError
from scorekeeper.files.spreadsheets.cells import is_empty
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.files.spreadsheets.sums import Stated, check_result
from scorekeeper.files.spreadsheets.write_csv import OUT_OF_THE_TIE_BREAK
from scorekeeper.notation.dice import read_die
from scorekeeper.notation.names import read_name, write_name
from scorekeeper.store.documents import MOST_TIE_BREAK_DICE
from scorekeeper.store.merges import Merge


class SheetTurn(NamedTuple):
    """A turn whose round or dice are known."""

    held: CopiedBox
    throw: Throw | None
    box_cell: Cell
    points_cell: Cell


class SheetPlayer(NamedTuple):
    """All that a sheet says of one player."""

    name: Cell
    copied: CopiedCard
    turns: tuple[SheetTurn, ...]
    has_left: bool
    tie_break: Cell | None
    stated: list[Stated]
    counts_as: Cell | None = None
    has_ended_early: bool = False


class _Throws(NamedTuple):
    """One player's part in a tie-break. A sheet has it in one cell, in the order thrown."""

    dice: list[int]
    is_out: bool
    """They lost by being away while a throw was decided, and then came back."""


def rebuilt(sheet: Sheet, rules: Rules, players: list[SheetPlayer], notes: Notes) -> Log:
    """The game of those players, once it is held against the sheet's own sums and winner."""
    log = _with_tie_break(sheet, rules, players)
    check_result(sheet, log.game, [player.stated for player in players], notes)
    return log


def merges_in(sheet: Sheet, players: list[SheetPlayer]) -> tuple[Merge, ...]:
    return tuple(
        Merge(name_in(sheet, player.name), name_in(sheet, player.counts_as))
        for player in players
        if player.counts_as and player.counts_as.text
    )


def _with_tie_break(sheet: Sheet, rules: Rules, players: list[SheetPlayer]) -> Log:
    """The entries that lead to those cards, leavers and tie-break."""
    try:
        log = _played(sheet, rules, players, lingering=())
    except IllegalError:
        # Mends can leave cards that no order of turns leads to. Their points still stand.
        players = [_without_turns(sheet, rules, player) for player in players]
        log = _played(sheet, rules, players, lingering=())
    throws = _read_tie_break(sheet, [player.tie_break for player in players])
    tied = _leavers_who_tied(log.game)
    unused = _throw_tie_break(log, throws, lingering=[])
    if unused and tied:
        with suppress(IllegalError):  # the dice of those who stayed have settled it already
            in_full = _played(sheet, rules, players, lingering=tied)
            _throw_tie_break(in_full, throws, lingering=tied)
            return in_full
    if unused and not any(player.has_left for player in players):
        player = players[unused[0]]
        raise sheet.against_the_rules(player.tie_break or player.name, _why_needless(rules))
    return log


def played_alone(sheet: Sheet, rules: Rules, player: SheetPlayer) -> Player:
    """One player's card as the engine scores it, which no other card can change."""
    log = Log(_start(sheet, rules, [player], away=()))
    for turn in player.turns:
        _enter(log, sheet, 0, turn)
    return log.game.players[0]


def _without_turns(sheet: Sheet, rules: Rules, player: SheetPlayer) -> SheetPlayer:
    alone = played_alone(sheet, rules, player)
    card = copied_card(alone)._replace(yacht_bonus=yacht_bonus(alone))
    return player._replace(copied=card, turns=())


def require_a_tableful(sheet: Sheet, names: list[Cell]) -> None:
    if len(names) > MOST_PLAYERS:
        cause = f"A game holds at most {MOST_PLAYERS} players; give each game its own number."
        raise sheet.refusal(names[MOST_PLAYERS], cause)


def name_in(sheet: Sheet, cell: Cell) -> str:
    sheet.require_calculated(cell)
    with sheet.blame(cell):
        return read_name(write_name(cell.text))


def _start(sheet: Sheet, rules: Rules, players: list[SheetPlayer], away: Collection[int]) -> Game:
    names = [name_in(sheet, player.name) for player in players]
    with sheet.blame(players[-1].name):
        game = new_game(rules, names, away)
    for seat, player in enumerate(players):
        with sheet.blame(player.name):
            game = with_copied_card(game, seat, player.copied)
    return game


def _played(
    sheet: Sheet, rules: Rules, players: list[SheetPlayer], lingering: Collection[int]
) -> Log:
    """Every turn, round by round. A leaver goes after their last, unless they are `lingering`."""
    to_play = [deque(player.turns) for player in players]
    leavers = [at for at, player in enumerate(players) if player.has_left and at not in lingering]
    gone = [seat for seat in leavers if not to_play[seat]]
    stayers = [seat for seat in range(len(players)) if seat not in leavers]
    # If there are more than the table holds, the last who stayed took the seats of the leavers.
    in_turn = [*stayers[:1], *(seat for seat in leavers if to_play[seat]), *stayers[1:]]
    to_come = in_turn[rules.max_players :] if len(stayers) <= rules.max_players else []
    log = Log(_start(sheet, rules, players, away=[*gone, *to_come]))
    to_return: list[int] = []
    while any(to_play):
        game = log.game
        if to_come and len(game.seated) < rules.max_players:
            log.enter(events.Joined(game.players[to_come.pop(0)].name))
        elif ready := [seat for seat in waiting(game) if to_play[seat]]:
            seat = min(ready, key=lambda it: not (it in leavers and len(to_play[it]) == 1))
            _enter(log, sheet, seat, to_play[seat].popleft())
            if seat in leavers and not to_play[seat]:
                log.enter(events.Left(seat))
        else:  # in an unfinished game, a latecomer who is still catching up
            seat = (waiting(game) or game.seated)[0]
            log.enter(events.Left(seat))
            to_return.append(seat)
    for seat in [*to_come, *to_return]:
        log.enter(events.Joined(log.game.players[seat].name))
    if players[0].has_ended_early:
        with sheet.blame(players[0].name):
            log.enter(events.Ended())
    return log


def _enter(log: Log, sheet: Sheet, seat: int, turn: SheetTurn) -> None:
    box, paid, called = turn.held
    if turn.throw:
        entry = events.Scored(seat, turn.throw, box, called=called)
    else:  # any bonus that it earned is on the copied card
        entry = events.Scored(seat, None, box, paid, called, as_written=True)
    with sheet.blame(turn.box_cell):
        log.enter(entry)
    scored, written = log.game.players[seat].turns[-1], with_call(paid, called)
    if scored.points != written:
        raise sheet.against_the_rules(
            turn.points_cell,
            f"{spaced(scored.dice or ())} pays {scored.points} in {box.name} under the "
            f"{log.game.rules.short_label} rules, not {written}.",
        )


def _read_tie_break(sheet: Sheet, cells: list[Cell | None]) -> list[_Throws]:
    """Each seat's throws, from its cell."""
    throws = []
    for cell in cells:
        if cell is None or is_empty(cell.text) or cell.text == "0":
            throws.append(_Throws([], is_out=False))
            continue
        sheet.require_calculated(cell)
        text = cell.text.casefold()
        with sheet.blame(cell):
            dice = [
                read_die(char)
                for char in text.removesuffix(OUT_OF_THE_TIE_BREAK)
                if char not in " ,;-–"
            ]
        throws.append(_Throws(dice, text.endswith(OUT_OF_THE_TIE_BREAK)))
        if sum(len(each.dice) for each in throws) > MOST_TIE_BREAK_DICE:
            raise sheet.refusal(cell, f"A tie-break holds at most {MOST_TIE_BREAK_DICE:,} dice.")
    return throws


def _leavers_who_tied(game: Game) -> list[int]:
    totals = [total(player, game.rules) for player in game.players]
    best = max(totals[seat] for seat in game.seated)
    return [
        seat
        for seat, player in enumerate(game.players)
        if player.left and game.has_played_out(player) and totals[seat] == best
    ]


def _throw_tie_break(log: Log, throws: list[_Throws], lingering: list[int]) -> list[int]:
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


def _why_needless(rules: Rules) -> str:
    """The refusal of tie-break dice that are left over."""
    if rules.tie_break:
        return "By the boxes, no tie-break calls for all of these dice; mend a box, or this cell."
    return (
        f"The {rules.short_label} rules have no tie-break; add --set tie_break=true, or empty "
        "this cell."
    )
