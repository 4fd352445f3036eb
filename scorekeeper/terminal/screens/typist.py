"""The typist's screen while the game is on: the card, with whatever else there is room for."""

from scorekeeper.terminal.screens import panels
from scorekeeper.terminal.screens.banners import headline
from scorekeeper.terminal.screens.live_card import LiveCard
from scorekeeper.terminal.screens.panels import Panels
from scorekeeper.terminal.screens.scene import Scene
from scorekeeper.terminal.widgets.layout import FRAME_WIDTH, Room, beside, spread, width_of
from scorekeeper.terminal.widgets.lettering import rows_at
from scorekeeper.terminal.widgets.text import Lines

_SIDE_SHARE = 0.45
_LEAST_HEADLINE = rows_at(1) + 1
_TALLEST_HEADLINE = rows_at(3) + 2
_LEAST_BENEATH = 7
_USUAL_BENEATH = 13


def table(scene: Scene, card: LiveCard, room: Room) -> Lines:
    """The room is at least the card's least height."""
    if side := _side(card, room):
        return _with_panels_beside(scene, card, room, side)
    spare = room.height - card.usual_height(room.width)
    if spare >= _LEAST_BENEATH:
        return _with_panels_beneath(scene, card, room, min(spare, _USUAL_BENEATH))
    return _under_a_headline(scene, _card_leaving_a_headline(card, room, shows_places=True), room)


def has_room_for_the_coach(scene: Scene, card: LiveCard, room: Room) -> bool:
    """Among the panels beside the card."""
    side = _side(card, room)
    least = room.sized(side, card.least_height(room.width))
    return bool(side) and Panels(scene, is_framed=True).has_room_for_the_coach(least)


def _side(card: LiveCard, room: Room) -> int:
    """The width of the panels beside the card. Zero is no panels."""
    side = _side_width(card, room.width, is_framed=card.is_framed_in(room))
    if side < panels.USUAL_WIDTH + FRAME_WIDTH:  # frames give way before panels do
        side = _side_width(card, room.width, is_framed=False)
    return side if side and card.least_height(room.width - side - 1) <= room.height else 0


def _side_width(card: LiveCard, width: int, is_framed: bool) -> int:
    """Long names give way to panels, and wide panels to ordinary names. Zero is no panels."""
    frame = FRAME_WIDTH if is_framed else 0
    most = width - 1 - card.narrowest(is_framed)
    if most < panels.NARROWEST + frame:
        return 0
    wanted = min(round(width * _SIDE_SHARE), width - 1 - card.comfortable(is_framed))
    return min(max(wanted, panels.USUAL_WIDTH + frame), most)


def _with_panels_beside(scene: Scene, card: LiveCard, room: Room, side: int) -> Lines:
    card_room = room.less(width=side + 1)
    lines = _card_leaving_a_headline(card, card_room, shows_places=False)
    width = width_of(lines)
    side_room = room.sized(room.width - width - 1, _height_under_headline(len(lines), room))
    is_framed = card.is_framed_in(card_room)
    side_lines = Panels(scene, is_framed).in_one_column(side_room)
    return _under_a_headline(scene, beside([(lines, width), (side_lines, side_room.width)]), room)


def _with_panels_beneath(scene: Scene, card: LiveCard, room: Room, height: int) -> Lines:
    lines = _card_leaving_a_headline(card, room.less(height=height), shows_places=False)
    below = room.sized(height=_height_under_headline(len(lines) + height, room) - len(lines))
    drawn = Panels(scene, is_framed=card.is_framed_in(room))
    if room.width > 2 * (panels.NARROWEST + FRAME_WIDTH):
        return _under_a_headline(scene, [*lines, *drawn.in_two_columns(below)], room)
    return _under_a_headline(scene, [*lines, *drawn.in_one_column(below)], room)


def _card_leaving_a_headline(card: LiveCard, room: Room, shows_places: bool) -> Lines:
    if card.usual_height(room.width) + _LEAST_HEADLINE <= room.height:
        room = room.less(height=_LEAST_HEADLINE)
    return card.whole(room, shows_places)


def _height_under_headline(needed: int, room: Room) -> int:
    spare = room.height - needed
    return room.height - min(spare, _TALLEST_HEADLINE) if spare >= _LEAST_HEADLINE else room.height


def _under_a_headline(scene: Scene, lines: Lines, room: Room) -> Lines:
    height = room.height - _height_under_headline(len(lines), room)
    if not height:
        return lines
    margins = 1 if height < _LEAST_HEADLINE + 2 else 2
    letters = headline(scene, room.sized(height=height - margins), clock_first=False)
    return [*spread([letters], height), *lines]
