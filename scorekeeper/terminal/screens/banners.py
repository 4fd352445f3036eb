"""Announcements: a band across the window and, where there is room, a headline."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.engine.order import current_round
from scorekeeper.phrases import in_minutes
from scorekeeper.terminal.moments import LAST_ROUND, Moment
from scorekeeper.terminal.screens.scene import Scene, is_nearly_out
from scorekeeper.terminal.widgets.layout import Room, in_the_middle
from scorekeeper.terminal.widgets.lettering import large
from scorekeeper.terminal.widgets.names import clipped
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, GOLD, QUIET, badge
from scorekeeper.terminal.widgets.text import Lines

_BELL = Moment("Hands off!", "Time!", "HANDS OFF THE DICE!", BAD)


class _Headline(NamedTuple):
    wordings: tuple[str, ...]
    colour: str
    largest_scale: int = 8


def band(scene: Scene, width: int, sure_width: int) -> Lines:
    """One line, or none. Its words keep within the sure width."""
    moments = scene.moments or ((_BELL,) if scene.clock.phase == "rung" else ())
    if not moments:
        return []
    sentences = [moment.sentence for moment in moments]
    shouts = [moment.shout for moment in moments]
    wordings = [
        "   ".join(dict.fromkeys([*sentences[:count], *shouts[count:]]))
        for count in range(len(moments), -1, -1)
    ]
    words = next((each for each in wordings if cell_len(each) <= sure_width), wordings[-1])
    text = in_the_middle(clipped(words, sure_width), sure_width)
    return [Text(text + " " * (width - sure_width), badge(moments[0].colour))]


def headline(scene: Scene, room: Room, clock_first: bool) -> Lines:
    """The latest moment or the countdown, whichever is put first; without either, the round."""
    moments = [_Headline((each.headline, each.shout), each.colour) for each in scene.moments[:1]]
    clock = _clock(scene)
    is_urgent = clock_first or scene.clock.phase == "rung"
    in_order = [*clock, *moments] if is_urgent else [*moments, *clock]
    for each in [*in_order, _round(scene)]:
        for words in each.wordings:
            if lines := large(words, each.colour, room, each.largest_scale):
                return lines
    return []


def _clock(scene: Scene) -> list[_Headline]:
    clock = scene.clock
    if clock.phase == "rung":
        return [_Headline((_BELL.headline, _BELL.shout, in_minutes(0)), BAD)]
    if clock.phase == "running":
        return [_Headline((in_minutes(clock.left),), BAD if is_nearly_out(clock) else ACTIVE)]
    if clock.phase == "paused" or (clock.phase == "waiting" and not scene.moments):
        return [_Headline((in_minutes(clock.left),), QUIET)]
    return []


def _round(scene: Scene) -> _Headline:
    number = current_round(scene.game)
    if number == scene.game.rules.rounds:
        return _Headline((LAST_ROUND.headline, str(number)), GOLD, largest_scale=2)
    return _Headline((f"Round {number}", str(number)), ACTIVE, largest_scale=2)
