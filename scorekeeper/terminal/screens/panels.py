"""The panels round the card: the standings, the coach, the dice and the latest entries.

As room runs out the latest entries go first, then the dice, and last the standings.
"""

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.engine.dice import HAND_SIZE, Dice, spaced
from scorekeeper.engine.order import who_is_up
from scorekeeper.terminal.entries import throws_left
from scorekeeper.terminal.reports.chances import commentary_lines
from scorekeeper.terminal.screens.latest import latest_entries
from scorekeeper.terminal.screens.scene import Scene
from scorekeeper.terminal.screens.scoreboard import bars
from scorekeeper.terminal.standings import runners, source_of
from scorekeeper.terminal.widgets import pictures, text
from scorekeeper.terminal.widgets.names import clipped, with_leeway
from scorekeeper.terminal.widgets.palette import ACTIVE, QUIET, bold
from scorekeeper.terminal.widgets.text import FRAME_HEIGHT, Lines, Room, centred, fitted, joined

_Panels = dict[str, Lines]
"""Panels by their titles, from the top down."""

NARROWEST = 27
USUAL_WIDTH = pictures.SMALL.across(HAND_SIZE)
_LEAST_DICE = pictures.SMALL.height + 1
_LEAST_ENTRIES = 2
_USUAL_ENTRIES = 5
_PLENTY_OF_ENTRIES = 9
_SPARE_FOR_A_HINT = 2
_LEAST_NAME = 5


def in_one_column(scene: Scene, room: Room, is_framed: bool) -> Lines:
    """Stack the panels that fit, spacing out the standings if plenty of entries remain."""
    inside = _inside(room, is_framed)
    coach = {"Coach": commentary_lines(scene.commentary, inside.width)} if scene.commentary else {}
    beside_coach = inside.less(height=_height(coach))
    race = _race(scene, beside_coach)
    rest = _dice_and_latest(scene, beside_coach.less(height=_height(race)))
    rows_for_spacing = _height(race) - FRAME_HEIGHT
    if len(rest.get("Latest", [])) - rows_for_spacing >= _PLENTY_OF_ENTRIES:
        race = _race(scene, beside_coach, is_spaced=True)
        rest = _dice_and_latest(scene, beside_coach.less(height=_height(race)))
    return _draw(race | coach | rest, room, is_framed)


def in_two_columns(scene: Scene, room: Room, is_framed: bool) -> Lines:
    """Put the standings on the left, spaced out if they fit so, and the rest on the right."""
    left = room.sized(width=(room.width - 1) // 2)
    right = room.less(width=left.width + 1)
    inside = _inside(left, is_framed)
    race = _race(scene, inside, is_spaced=True)
    if _height(race) - FRAME_HEIGHT > inside.height:
        race = _race(scene, inside)
    rest = _dice_and_latest(scene, _inside(right, is_framed))
    on_left, on_right = _draw(race, left, is_framed), _draw(rest, right, is_framed)
    return text.beside([(on_left, left.width), (on_right, right.width)])


def latest_alone(scene: Scene, room: Room, is_framed: bool) -> Lines:
    return _draw(_latest(scene, _inside(room, is_framed)), room, is_framed)


def coach_fits(scene: Scene, room: Room) -> bool:
    """Whether the coach fits under the whole standings. The answer holds while it is at work."""
    assert scene.commentary
    inside = room.inside_a_frame()
    at_work = scene.commentary._replace(hint=None, chances=None)
    coach = len(commentary_lines(at_work, inside.width)) + _SPARE_FOR_A_HINT
    return _height(_race(scene, inside)) + coach <= inside.height


def _inside(room: Room, is_framed: bool) -> Room:
    """The room for the lines of one panel, in its frame or under its rule."""
    return room.inside_a_frame() if is_framed else room.less(height=1)


def _height(panels: _Panels) -> int:
    """The rows that the panels take. A rule and a gap take as many as a frame."""
    return sum(len(lines) + FRAME_HEIGHT for lines in panels.values())


def _draw(panels: _Panels, room: Room, is_framed: bool) -> Lines:
    """Stack the panels, in frames or under rules. The last frame takes up any rows left."""
    drawn: Lines = []
    for number, (name, lines) in enumerate(panels.items(), start=1):
        title, is_last = Text(name, "bold"), number == len(panels)
        if is_framed:
            height = room.height - len(drawn) if is_last else len(lines) + FRAME_HEIGHT
            drawn += text.framed(title, lines, room.sized(height=height))
        else:
            rule = " " + "─" * (room.width - len(name) - 1)
            drawn += [joined(title, (rule, QUIET)), *lines, Text()]
    return drawn[: room.height]


def _race(scene: Scene, room: Room, is_spaced: bool = False) -> _Panels:
    rows = runners(scene.game, scene.personal_best)
    height = len(rows) * 2 - 1 if is_spaced else min(len(rows), room.height)
    lines = bars(rows, room.width, height)
    if not scene.game.has_one_player:
        return {"Standings": lines}
    if scene.personal_best is None:  # it is still being found
        return {"To beat": lines}
    source = fitted([Text(source_of(scene.personal_best), QUIET)], room.width)
    return {"To beat": [*lines, *source] if len(rows) > 1 else source}


def _dice_and_latest(scene: Scene, room: Room) -> _Panels:
    if room.height < _LEAST_DICE:
        return _latest(scene, room)
    height = max(room.height - _USUAL_ENTRIES - FRAME_HEIGHT, _LEAST_DICE)
    dice = {"Dice": _dice_on_the_table(scene, room.sized(height=height))}
    return dice | _latest(scene, room.less(height=_height(dice)))


def _latest(scene: Scene, room: Room) -> _Panels:
    if room.height < _LEAST_ENTRIES:
        return {}
    lines = latest_entries(scene.saved.log, room)
    return {"Latest": [*lines, *text.blanks(room.height - len(lines))]}


def _dice_on_the_table(scene: Scene, room: Room) -> Lines:
    """The dice that were just scored or else those of whoever is up, with the kept ones first."""
    steps, up = scene.saved.log.steps, scene.game.players[who_is_up(scene.game)]
    if not up.throws and steps and steps[-1].scorers:
        scorer = scene.game.players[steps[-1].scorers[-1]]
        if hand := scorer.turns[-1].dice:
            colour = scene.moments[0].colour if scene.moments else QUIET
            dice = [(face, colour) for face in hand]
            return _captioned(dice, scorer.name, ("'s final dice", "'s dice"), "", room)
    if up.kept is not None:
        dice, remark = [(face, ACTIVE) for face in up.kept], " holds these"
    elif throw := up.last_throw:
        kept = throw.kept or Dice()
        dice = [(face, ACTIVE) for face in kept] + [(face, "") for face in throw.dice.without(kept)]
        remark = f" kept {spaced(kept)}" if kept else ""
    else:
        dice, remark = [], f" calls {up.call.name}" if up.call else ""
    dice += [(pictures.BLANK, QUIET)] * (HAND_SIZE - len(dice))
    left = f": {throws_left(up)}"
    return _captioned(dice, up.name, (remark + left, left), bold(ACTIVE), room)


def _captioned(
    dice: list[tuple[int, str]], name: str, captions: tuple[str, str], style: str, room: Room
) -> Lines:
    """Draw dice over a name and a caption: the full one if it fits, and otherwise the short."""
    name, (full, short) = with_leeway(name), captions
    caption = full if cell_len(name + full) <= room.width else short
    name = clipped(name, max(room.width - len(caption), _LEAST_NAME))
    drawn = pictures.dice_in_a_row(dice, pictures.largest_size(HAND_SIZE, room.less(height=1)))
    words = joined((name, "bold"), (caption, style))
    return [*centred(drawn, room.width), *centred([words], room.width)]
