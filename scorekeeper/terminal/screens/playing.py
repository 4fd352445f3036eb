"""The two screens of a game in play: the typist's, with panels, and the television, with tiles.

Each is given a room that holds at least the barest card.
"""

from functools import partial

from rich.text import Text

from scorekeeper.engine.dice import THROWS_PER_TURN, spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import waiting
from scorekeeper.phrases import counted
from scorekeeper.terminal.card import RuledCard
from scorekeeper.terminal.screens import panels
from scorekeeper.terminal.screens.scene import Scene, clock_face, headline
from scorekeeper.terminal.screens.scoreboard import Tile, board, tilings
from scorekeeper.terminal.standings import Runner, runners
from scorekeeper.terminal.widgets import text
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, CALL, QUIET
from scorekeeper.terminal.widgets.pictures import rows_at
from scorekeeper.terminal.widgets.text import FRAME_WIDTH, Lines, Room, beside, spread, width_of

_SIDE_SHARE = 0.45
_LEAST_HEADLINE = rows_at(1) + 1
_TALLEST_HEADLINE = rows_at(3) + 2
_LEAST_BENEATH = 7
_USUAL_BENEATH = 13
_LEAST_RULES = 2
_LEAST_LATEST = 5
_LEAST_SHARE = 5  # beside tiles, the card has at least a fifth of the width


def typists_view(scene: Scene, card: RuledCard, room: Room) -> Lines:
    """Draw the card with panels beside it, or else beneath it, or else with the places on it.

    If rows are still to spare, a headline in large letters stands above.
    """
    spare = room.height - card.usual_height(room.width)
    if side := _side(card, room):
        lines = _with_panels_beside(scene, card, room, side)
    elif spare >= _LEAST_BENEATH:
        lines = _with_panels_beneath(scene, card, room, min(spare, _USUAL_BENEATH))
    else:
        lines = card.whole(_leaving_a_headline(card, room), shows_places=True)
    height = _headline_height(room.height - len(lines))
    if not height:
        return lines
    margins = 1 if height < _LEAST_HEADLINE + 2 else 2
    letters = headline(scene, room.sized(height=height - margins), clock_first=False)
    return [*spread([letters], height), *lines]


def television(scene: Scene, card: RuledCard, room: Room) -> Lines:
    """Draw tiles beside or above the card, whichever makes them larger, if they fit at all."""
    rows = runners(scene.game, scene.personal_best)
    rows.sort(key=lambda runner: (runner.seat is None, runner.seat or 0))
    tiles, lead_tile = [_tile(runner, scene.game) for runner in rows], partial(_lead_tile, scene)
    above = room.less(height=card.least_height(room.width) + _LEAST_RULES)
    on_top = min(tilings(tiles, above, has_lead_tile=True), default=None)
    comfortable = max(card.comfortable_width(card.is_framed_in(room)), room.width // _LEAST_SHARE)
    for card_width in (comfortable, card.least_width(is_framed=False)):
        side = room.less(width=card_width + 1)
        tiling = min(tilings(tiles, side, has_lead_tile=True), default=None)
        is_better = tiling is not None and (on_top is None or tiling.rank <= on_top.rank)
        if tiling and is_better and card.least_height(card_width) <= room.height:
            right = board(tiles, tiling, side, lead_tile)
            height = min(max(len(right), card.usual_height(card_width)), room.height)
            left = _card_and_latest(scene, card, room.sized(card_width, height))
            return beside([(left, card_width), (right, side.width)])
    if on_top:
        lines = board(tiles, on_top, above, lead_tile)
        return [*lines, *card.whole(room.less(height=len(lines)))]
    return typists_view(scene, card, room)


def coach_has_a_panel(scene: Scene, card: RuledCard, room: Room) -> bool:
    side = _side(card, room)
    return bool(side) and panels.coach_fits(scene, room.sized(side, card.least_height(room.width)))


def _side(card: RuledCard, room: Room) -> int:
    """The width of the panels beside the card, or zero if none fit."""
    side = _side_width(card, room.width, is_framed=card.is_framed_in(room))
    if side < panels.USUAL_WIDTH + FRAME_WIDTH:  # frames give way before panels do
        side = _side_width(card, room.width, is_framed=False)
    return side if side and card.least_height(room.width - side - 1) <= room.height else 0


def _side_width(card: RuledCard, width: int, is_framed: bool) -> int:
    """Share out the width: long names give way to panels, and wide panels to ordinary names."""
    frame = FRAME_WIDTH if is_framed else 0
    most = width - 1 - card.least_width(is_framed)
    if most < panels.NARROWEST + frame:
        return 0
    wanted = min(round(width * _SIDE_SHARE), width - 1 - card.comfortable_width(is_framed))
    return min(max(wanted, panels.USUAL_WIDTH + frame), most)


def _with_panels_beside(scene: Scene, card: RuledCard, room: Room, side: int) -> Lines:
    card_room = room.less(width=side + 1)
    left = card.whole(_leaving_a_headline(card, card_room))
    side_room = room.less(width_of(left) + 1, _headline_height(room.height - len(left)))
    right = panels.in_one_column(scene, side_room, card.is_framed_in(card_room))
    return beside([(left, width_of(left)), (right, side_room.width)])


def _with_panels_beneath(scene: Scene, card: RuledCard, room: Room, least_height: int) -> Lines:
    lines = card.whole(_leaving_a_headline(card, room.less(height=least_height)))
    spare = room.height - len(lines)
    below = room.sized(height=spare - _headline_height(spare - least_height))
    if room.width > 2 * (panels.NARROWEST + FRAME_WIDTH):
        return [*lines, *panels.in_two_columns(scene, below, card.is_framed_in(room))]
    return [*lines, *panels.in_one_column(scene, below, card.is_framed_in(room))]


def _leaving_a_headline(card: RuledCard, room: Room) -> Room:
    """The card's room, less the rows for a headline if its usual look can spare them."""
    if card.usual_height(room.width) + _LEAST_HEADLINE <= room.height:
        return room.less(height=_LEAST_HEADLINE)
    return room


def _headline_height(spare_rows: int) -> int:
    return min(spare_rows, _TALLEST_HEADLINE) if spare_rows >= _LEAST_HEADLINE else 0


def _card_and_latest(scene: Scene, card: RuledCard, room: Room) -> Lines:
    lines = card.whole(room)
    rest = room.sized(width_of(lines), room.height - len(lines))
    if rest.height < _LEAST_LATEST or rest.width < panels.NARROWEST + FRAME_WIDTH:
        return lines
    return [*lines, *panels.latest_alone(scene, rest, card.is_framed_in(room))]


def _lead_tile(scene: Scene, room: Room) -> Lines:
    """The countdown if there is one, and otherwise the latest moment or the round."""
    inside = room.inside_a_frame()
    letters = spread([headline(scene, inside, clock_first=True)], inside.height)
    label = clock_face(scene.clock) or Text()
    is_rung = scene.clock.phase == "rung"
    if label.cell_len > room.width - text.TITLE_MARGIN:
        label = Text()
    return text.framed(label, letters, room, BAD if is_rung else QUIET, is_heavy=is_rung)


def _tile(runner: Runner, game: Game) -> Tile:
    """Caption a tile with the player's call, their dice, or what they scored last."""
    if runner.seat is None:
        return Tile(runner, (runner.verdict,), (runner.verdict,), runner.colour)
    player = game.players[runner.seat]
    if player.left:
        return Tile(runner, ("left",), ("left",))
    if player.call:
        box = player.call.name
        captions: tuple[str, ...] = (f"CALLED {box}", box, "CALLED")
        if player.kept:
            captions = (f"CALLED {box}, keeps {spaced(player.kept)}", *captions)
        shouts = (f"Calls {box}", f"{box} ×2", f"{box}×2")
        return Tile(runner, captions, shouts, CALL, is_waited_for=True)
    if player.kept:
        held = spaced(player.kept)
        captions = (f"TO GO: keeps {held}", f"keeps {held}")
        return Tile(runner, captions, (f"Keeps {held}", f"{held} +"), ACTIVE, is_waited_for=True)
    if player.throws:
        dice, left = spaced(player.throws[-1].dice), THROWS_PER_TURN - len(player.throws)
        captions = (f"TO GO: {dice}, {counted(left, 'throw')} left", f"TO GO: {dice}", dice)
        return Tile(runner, captions, (dice,), ACTIVE, is_waited_for=True)
    if player.out_of_time:
        return Tile(runner, ("LATE",), ("late",), BAD, is_waited_for=True)
    if runner.seat in waiting(game):
        return Tile(runner, ("TO GO",), ("to go",), ACTIVE, is_waited_for=True)
    if not player.turns:
        return Tile(runner)
    turn = player.turns[-1]
    if turn.called and not turn.points:
        return Tile(runner, (f"missed {turn.box.name}", "missed"), colour=BAD)
    gain = f"+{turn.points} +{turn.yacht_bonus}" if turn.yacht_bonus else f"+{turn.points}"
    return Tile(runner, (f"{gain} in {turn.box.name}", gain))
