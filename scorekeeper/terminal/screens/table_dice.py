"""The dice on the table: the throw in play or the hand that has just been scored."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.engine.dice import HAND_SIZE, Dice, spaced
from scorekeeper.engine.game import Player
from scorekeeper.engine.order import who_is_up
from scorekeeper.terminal import pips
from scorekeeper.terminal.confirmations import throws_left
from scorekeeper.terminal.layout import Room, centred, joined
from scorekeeper.terminal.names import clipped
from scorekeeper.terminal.palette import ACTIVE, QUIET, bold
from scorekeeper.terminal.screens.scene import Scene
from scorekeeper.terminal.text import Lines
from scorekeeper.terminal.widths import with_leeway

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
