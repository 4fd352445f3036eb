"""The last few entries, a line each, so that a slip is seen."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.engine.game import Player, Turn
from scorekeeper.engine.log import Log, Step
from scorekeeper.notation.dice import write_dice
from scorekeeper.views.card_cells import points_cell
from scorekeeper.views.layout import Room, joined, to_the_left
from scorekeeper.views.names import clipped, told_apart
from scorekeeper.views.palette import BAD, CALL, GOLD, GOOD, QUIET
from scorekeeper.views.text import Lines
from scorekeeper.views.widths import widest

_POINTS_WIDTH = 5
_LEAST_WHAT = 11
_USUAL_WHAT = 15
_WIDEST_WHAT = 24


class _Entry(NamedTuple):
    name: str
    what: str
    style: str = QUIET
    dice: str = ""
    points: tuple[str, str] = ("", "")


def latest_entries(log: Log, room: Room) -> Lines:
    """The latest first."""
    backward = (entry for step in reversed(log.steps) for entry in _entries(step))
    entries = list(islice(backward, room.height))
    if not entries:
        return [Text("Nothing entered yet.", QUIET)]
    shared = room.width - HAND_SIZE - _POINTS_WIDTH
    longest = max(map(widest, log.game.names))
    gap = " " * (2 if shared >= longest + _USUAL_WHAT + 4 else 1)
    shared -= 2 * len(gap)
    name_width = min(longest, max(shared - _USUAL_WHAT, min(shared - _LEAST_WHAT, 5), 2))
    what_width = min(shared - name_width, _WIDEST_WHAT)
    return [
        joined(
            (to_the_left(told_apart(entry.name, log.game.names, name_width), name_width), "bold"),
            f"{gap}{entry.dice:{HAND_SIZE}}{gap}",
            (clipped(entry.what, what_width).ljust(what_width), entry.style),
            (entry.points[0].rjust(_POINTS_WIDTH), entry.points[1]),
        )
        for entry in entries
    ]


def _entries(step: Step) -> Iterator[_Entry]:
    event, before, after = step
    if isinstance(event, events.TurnEvent | events.TimeUp):
        for seat in reversed(step.scorers):
            player = after.players[seat]
            if earned := player.turns[-1].yacht_bonus:
                what = f"{after.rules.yacht_name} bonus"
                yield _Entry(player.name, what, "", points=(f"{earned} ", GOOD))
            yield _scored(player, player.turns[-1])
    match event:
        case events.Called(seat, box):
            yield _Entry(after.names[seat], f"calls {box.name}", CALL)
        case events.Threw(seat) | events.Scored(seat) | events.Placed(seat):
            if throws := after.players[seat].throws:
                yield _Entry(
                    after.names[seat], f"throw {len(throws)}", dice=write_dice(throws[-1].dice)
                )
        case events.TimeUp():
            yield _Entry("", "time is up", BAD)
        case events.Fixed(seat, box, to=to, owner=owner):
            player = after.players[seat if owner is None else owner]
            fixed = _scored(player, player.filled[to or box])
            yield fixed._replace(what=f"fix: {fixed.what}", style=GOLD)
        case events.FixedThrow(seat, throw):
            yield _Entry(after.names[seat], "fix: throw", GOLD, write_dice(throw.dice))
        case events.FixedCall(seat, called):
            yield _Entry(after.names[seat], f"calls {called.name}" if called else "no call", GOLD)
        case events.TakenBack(seat):
            yield _Entry(after.names[seat], "taken back", GOLD)
        case events.TieBreak(dice):
            for seat, die in reversed(dice):
                yield _Entry(after.names[seat], "tie-break", dice=str(die))
        case events.Joined(name):
            yield _Entry(name, "joins")
        case events.Left(seat):
            yield _Entry(before.names[seat], "leaves")
        case events.Renamed(_, name):
            yield _Entry(name, "new name")
        case events.Reseated():
            yield _Entry("", "new order")


def _scored(player: Player, turn: Turn) -> _Entry:
    points, style, dice = points_cell(turn)
    return _Entry(player.name, turn.box.name, "", dice, (points, style))
