"""The last few entries, a line each, so that a slip is seen."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rich.cells import set_cell_size
from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.game import Game, Player, Turn, yacht_bonus
from scorekeeper.engine.log import Log, Step
from scorekeeper.notation.dice import write_dice
from scorekeeper.terminal.card_cells import points_cell
from scorekeeper.terminal.widgets.names import clipped, told_apart, widest
from scorekeeper.terminal.widgets.palette import BAD, CALL, GOLD, GOOD, QUIET
from scorekeeper.terminal.widgets.text import Lines, Room, joined

_POINTS_WIDTH = 5
_LEAST_WHAT = 11
_USUAL_WHAT = 15
_WIDEST_WHAT = 24


class _Line(NamedTuple):
    name: str
    what: str
    style: str = QUIET
    dice: str = ""
    points: tuple[str, str] = ("", "")


def latest_entries(log: Log, room: Room) -> Lines:
    """Draw as many entries as fit, the latest first."""
    entries = list(islice(_backward(log), room.height))
    if not entries:
        return [Text("Nothing entered yet.", QUIET)]
    shared = room.width - HAND_SIZE - _POINTS_WIDTH
    longest = max(map(widest, log.game.names))
    gap = " " * (2 if shared >= longest + _USUAL_WHAT + 4 else 1)
    shared -= 2 * len(gap)
    name_width = min(longest, max(shared - _USUAL_WHAT, min(shared - _LEAST_WHAT, 5), 2))
    what_width = min(shared - name_width, _WIDEST_WHAT)

    def line_for(entry: _Line) -> Text:
        return joined(
            (set_cell_size(told_apart(entry.name, log.game.names, name_width), name_width), "bold"),
            f"{gap}{entry.dice:{HAND_SIZE}}{gap}",
            (set_cell_size(clipped(entry.what, what_width), what_width), entry.style),
            (entry.points[0].rjust(_POINTS_WIDTH), entry.points[1]),
        )

    return [line_for(entry) for entry in entries]


def _backward(log: Log) -> Iterator[_Line]:
    bonuses = _bonuses(log.game)
    for step in reversed(log.steps):
        yield from _entries(step, bonuses)


def _bonuses(game: Game) -> dict[tuple[str, int], int]:
    """The Yacht bonuses that are on the cards now, by the player's id and the round."""
    return {
        (player.id, number): turn.yacht_bonus
        for player in game.players
        for number, turn in enumerate(player.turns, start=1)
        if turn.yacht_bonus
    }


def _entries(step: Step, unlisted: dict[tuple[str, int], int]) -> Iterator[_Line]:
    """List what a step did. A Yacht bonus goes with the latest step that earned it.

    It then leaves `unlisted`, so that it is listed once.
    """
    event, before, after, _ = step
    if unlisted:
        names = {player.id: player.name for player in after.players}
        for earned in _bonuses(after).keys() - _bonuses(before).keys():
            if points := unlisted.pop(earned, 0):
                what = f"{after.rules.yacht_name} bonus"
                yield _Line(names[earned[0]], what, "", points=(f"{points} ", GOOD))
    if isinstance(event, events.TurnEvent | events.TimeUp):
        for seat in reversed(step.scorers):
            yield _scored(after.players[seat], after.players[seat].turns[-1])
    match event:
        case events.Called(seat, box):
            yield _Line(after.names[seat], f"calls {box.name}", CALL)
        case events.Threw(seat) | events.Scored(seat) | events.Placed(seat):
            if throws := after.players[seat].throws:
                hand = write_dice(throws[-1].dice)
                yield _Line(after.names[seat], f"throw {len(throws)}", dice=hand)
        case events.Kept(seat, kept):
            hand = write_dice(after.players[seat].throws[-1].dice)
            yield _Line(after.names[seat], f"keeps {write_dice(kept) or 'none'}", dice=hand)
        case events.TimeUp():
            yield _Line("", "time is up", BAD)
        case events.Ended():
            yield _Line("", "game ended")
        case events.PlayedOn():
            yield _Line("", "game goes on")
        case events.Fixed(seat, box, to=to, owner=owner):
            player = after.players[seat if owner is None else owner]
            fixed = _scored(player, player.filled[to or box])
            yield fixed._replace(what=f"fix: {fixed.what}", style=GOLD)
        case events.FixedBonus(seat):
            figure = f"{yacht_bonus(after.players[seat])} "
            yield _Line(after.names[seat], "fix: bonus", GOLD, points=(figure, ""))
        case events.FixedTotal(seat, points):
            yield _Line(after.names[seat], "fix: total", GOLD, points=(f"{points} ", ""))
        case events.FixedThrow(seat, throw):
            yield _Line(after.names[seat], "fix: throw", GOLD, write_dice(throw.dice))
        case events.FixedCall(seat, called):
            yield _Line(after.names[seat], f"calls {called.name}" if called else "no call", GOLD)
        case events.TakenBack(seat):
            yield _Line(after.names[seat], "taken back", GOLD)
        case events.TieBreak(dice):
            for seat, die in reversed(dice):
                yield _Line(after.names[seat], "tie-break", dice=str(die))
        case events.Joined(name):
            yield _Line(name, "joins")
        case events.Left(seat):
            yield _Line(before.names[seat], "leaves")
        case events.Renamed(_, name):
            yield _Line(name, "new name")
        case events.Reseated():
            yield _Line("", "new order")


def _scored(player: Player, turn: Turn) -> _Line:
    points, style, dice = points_cell(turn)
    return _Line(player.name, turn.box.name, "", dice, (points, style))
