"""The panels round the card. As room runs out the latest entries go first, and then the dice."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.engine.dice import HAND_SIZE, Dice, spaced
from scorekeeper.engine.game import Player
from scorekeeper.engine.order import who_is_up
from scorekeeper.terminal.confirmations import throws_left
from scorekeeper.terminal.reports.chances import commentary_lines
from scorekeeper.terminal.screens.latest import latest_entries
from scorekeeper.terminal.screens.race import bars, runners
from scorekeeper.terminal.screens.scene import Scene
from scorekeeper.terminal.standings import source_of
from scorekeeper.terminal.widgets import pips
from scorekeeper.terminal.widgets.layout import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Room,
    beside,
    blanks,
    centred,
    framed,
    joined,
    ruled,
)
from scorekeeper.terminal.widgets.names import clipped
from scorekeeper.terminal.widgets.palette import ACTIVE, QUIET, bold
from scorekeeper.terminal.widgets.text import Lines, fitted
from scorekeeper.terminal.widgets.widths import with_leeway

NARROWEST = 27
USUAL_WIDTH = pips.SMALL.across(5)
_LEAST_DICE = pips.SMALL.height + 1
_LEAST_ENTRIES = 2
_USUAL_ENTRIES = 5
_SPARE_FOR_A_HINT = 2


class _Panel(NamedTuple):
    title: str
    lines: Lines


class Panels:
    def __init__(self, scene: Scene, is_framed: bool) -> None:
        self._scene, self._is_framed = scene, is_framed

    def in_one_column(self, room: Room) -> Lines:
        inside = self._inside(room)
        coach = self._coach(inside)
        inside = inside.less(height=sum(len(each.lines) + FRAME_HEIGHT for each in coach))
        race = self._race(inside)
        rest = self._dice_and_latest(inside.less(height=len(race.lines) + FRAME_HEIGHT))
        spare = len(rest[-1].lines) - 2 * _USUAL_ENTRIES + 1 if len(rest) == 2 else 0
        if spare >= len(race.lines):
            race = self._race(inside, is_spaced=True)
            rest = self._dice_and_latest(inside.less(height=len(race.lines) + FRAME_HEIGHT))
        return self._drawn([race, *coach, *rest], room)

    def has_room_for_the_coach(self, room: Room) -> bool:
        """In one column, with the whole race. The answer holds while the coach is still at work."""
        assert self._scene.commentary
        inside = self._inside(room)
        at_work = self._scene.commentary._replace(hint=None, chances=None)
        coach = len(commentary_lines(at_work, inside.width)) + _SPARE_FOR_A_HINT
        return len(self._race(inside).lines) + FRAME_HEIGHT + coach <= inside.height

    def in_two_columns(self, room: Room) -> Lines:
        left = room.sized(width=(room.width - 1) // 2)
        right = room.less(width=left.width + 1)
        inside = self._inside(left)
        race = self._race(inside, is_spaced=True)
        if len(race.lines) > inside.height:
            race = self._race(inside)
        others = self._dice_and_latest(self._inside(right))
        return beside(
            [(self._drawn([race], left), left.width), (self._drawn(others, right), right.width)]
        )

    def latest_alone(self, room: Room) -> Lines:
        return self._drawn(self._latest(self._inside(room)), room)

    def _inside(self, room: Room) -> Room:
        """Without a frame, a panel has a rule above it and a gap below, but for the last."""
        if self._is_framed:
            return room.less(FRAME_WIDTH, FRAME_HEIGHT)
        return room.less(height=1)

    def _race(self, room: Room, is_spaced: bool = False) -> _Panel:
        rows = runners(self._scene)
        height = len(rows) * 2 - 1 if is_spaced else min(len(rows), room.height)
        lines = bars(rows, room.width, height)
        if not self._scene.game.has_one_player:
            return _Panel("Standings", lines)
        if self._scene.personal_best is None:  # they are still being found
            return _Panel("To beat", lines)
        source = fitted([Text(source_of(self._scene.personal_best), QUIET)], room.width)
        return _Panel("To beat", [*lines, *source] if len(rows) > 1 else source)

    def _coach(self, room: Room) -> list[_Panel]:
        commentary = self._scene.commentary
        return [_Panel("Coach", commentary_lines(commentary, room.width))] if commentary else []

    def _dice_and_latest(self, room: Room) -> list[_Panel]:
        if room.height < _LEAST_DICE:
            return self._latest(room)
        height = max(room.height - _USUAL_ENTRIES - FRAME_HEIGHT, _LEAST_DICE)
        dice = dice_on_the_table(self._scene, room.sized(height=height))
        return [_Panel("Dice", dice), *self._latest(room.less(height=len(dice) + FRAME_HEIGHT))]

    def _latest(self, room: Room) -> list[_Panel]:
        if room.height < _LEAST_ENTRIES:
            return []
        lines = latest_entries(self._scene.saved.log, self._scene.refusals, room)
        return [_Panel("Latest", [*lines, *blanks(room.height - len(lines))])]

    def _drawn(self, panels: list[_Panel], room: Room) -> Lines:
        """The last takes up any rows that are left."""
        lines: Lines = []
        for panel in panels:
            title = Text(panel.title, "bold")
            if self._is_framed:
                is_last = panel is panels[-1]
                height = room.height - len(lines) if is_last else len(panel.lines) + FRAME_HEIGHT
                lines += framed(title, panel.lines, room.sized(height=height))
            else:
                lines += [*ruled(title, panel.lines, room.width), Text()]
        return lines[: room.height]


_LEAST_NAME = 5


class _Shown(NamedTuple):
    dice: list[tuple[int, str]]
    name: str
    captions: list[str]
    """The fullest first."""
    style: str


def dice_on_the_table(scene: Scene, room: Room) -> Lines:
    shown = _shown(scene)
    size = pips.largest_size(HAND_SIZE, room.less(height=1))
    name = with_leeway(shown.name)
    fitting = (each for each in shown.captions if cell_len(name + each) <= room.width)
    caption = next(fitting, shown.captions[-1])
    name = clipped(name, max(room.width - len(caption), _LEAST_NAME))
    return [
        *centred(pips.dice_in_a_row(shown.dice, size), room.width),
        *centred([joined((name, "bold"), Text(caption, shown.style))], room.width),
    ]


def _shown(scene: Scene) -> _Shown:
    steps, up = scene.saved.log.steps, scene.game.players[who_is_up(scene.game)]
    if up.kept is not None:
        return _held(up, up.kept)
    if up.throws:
        return _in_play(up)
    if steps and steps[-1].scorers:
        scorer = scene.game.players[steps[-1].scorers[-1]]
        if dice := scorer.turns[-1].dice:
            colour = scene.moments[0].colour if scene.moments else QUIET
            captions = ["'s final dice", "'s dice"]
            return _Shown([(face, colour) for face in dice], scorer.name, captions, "")
    throws = f": {throws_left(up)}"
    captions = [f" calls {up.call.name}{throws}", throws] if up.call else [throws]
    return _Shown([(pips.BLANK, QUIET)] * HAND_SIZE, up.name, captions, bold(ACTIVE))


def _held(player: Player, kept: Dice) -> _Shown:
    """Those to be thrown again are blank."""
    dice = [*((face, ACTIVE) for face in kept), *[(pips.BLANK, QUIET)] * (HAND_SIZE - len(kept))]
    more = f": {throws_left(player)}"
    return _Shown(dice, player.name, [f" holds these{more}", more], bold(ACTIVE))


def _in_play(player: Player) -> _Shown:
    """Kept dice come first."""
    throw = player.throws[-1]
    kept = throw.kept or Dice()
    dice = [*((face, ACTIVE) for face in kept), *((face, "") for face in throw.dice.without(kept))]
    more = f": {throws_left(player)}"
    captions = [f" kept {spaced(kept)}{more}"] if kept else []
    return _Shown(dice, player.name, [*captions, more], bold(ACTIVE))
