"""The players' screen while the game is on: a scoreboard, beside or above the card."""

from functools import partial

from rich.text import Text

from scorekeeper.engine.dice import THROWS_PER_TURN, spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import waiting
from scorekeeper.phrases import counted
from scorekeeper.terminal.screens import tiles
from scorekeeper.terminal.screens.banners import headline
from scorekeeper.terminal.screens.live_card import LiveCard
from scorekeeper.terminal.screens.panels import NARROWEST, Panels
from scorekeeper.terminal.screens.race import Runner, runners
from scorekeeper.terminal.screens.scene import Scene, clock_face
from scorekeeper.terminal.screens.tiles import State, Tile
from scorekeeper.terminal.screens.typist import table
from scorekeeper.terminal.widgets.layout import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    TITLE_MARGIN,
    Room,
    beside,
    framed,
    spread,
    width_of,
)
from scorekeeper.terminal.widgets.palette import ACTIVE, BAD, CALL, QUIET
from scorekeeper.terminal.widgets.text import Lines

_LEAST_RULES = 2
_LEAST_LATEST = 5
_LEAST_SHARE = 5  # the card has at least a fifth of the width


def television(scene: Scene, card: LiveCard, room: Room) -> Lines:
    """The room is at least the card's least height. Without room for a board, it is the table."""
    in_seats = sorted(runners(scene), key=lambda each: (each.seat is None, each.seat or 0))
    shown = [Tile(runner, _state(runner, scene.game)) for runner in in_seats]
    lead_tile = partial(_lead_tile, scene)
    card_height = card.least_height(room.width) + _LEAST_RULES
    on_top = room.less(height=card_height)
    top_plan = min(tiles.plans(shown, on_top, has_lead_tile=True), default=None)
    for card_width in _card_widths(card, room):
        to_the_side = room.less(width=card_width + 1)
        plan = min(tiles.plans(shown, to_the_side, has_lead_tile=True), default=None)
        is_better = plan is not None and (top_plan is None or plan.rank <= top_plan.rank)
        if plan and is_better and card.least_height(card_width) <= room.height:
            board = tiles.board(shown, plan, to_the_side, lead_tile)
            height = min(max(len(board), card.usual_height(card_width)), room.height)
            left = _card_and_latest(scene, card, room.sized(card_width, height))
            return beside([(left, card_width), (board, to_the_side.width)])
    if top_plan:
        board = tiles.board(shown, top_plan, on_top, lead_tile)
        return [*board, *card.whole(room.less(height=len(board)), shows_places=False)]
    return table(scene, card, room)


def _card_widths(card: LiveCard, room: Room) -> list[int]:
    """The card is squeezed only if there would otherwise be no board."""
    comfortable = max(card.comfortable(card.is_framed_in(room)), room.width // _LEAST_SHARE)
    return [comfortable, card.narrowest(is_framed=False)]


def _card_and_latest(scene: Scene, card: LiveCard, room: Room) -> Lines:
    lines = card.whole(room, shows_places=False)
    rest = room.sized(width_of(lines), room.height - len(lines))
    if rest.height < _LEAST_LATEST or rest.width < NARROWEST + FRAME_WIDTH:
        return lines
    return [*lines, *Panels(scene, card.is_framed_in(room)).latest_alone(rest)]


def _lead_tile(scene: Scene, room: Room) -> Lines:
    """The countdown if there is one, and otherwise the latest moment or the round."""
    inside = room.less(FRAME_WIDTH, FRAME_HEIGHT)
    letters = spread([headline(scene, inside, clock_first=True)], inside.height)
    label = clock_face(scene.clock) or Text()
    is_rung = scene.clock.phase == "rung"
    if label.cell_len > room.width - TITLE_MARGIN:
        label = Text()
    return framed(label, letters, room, BAD if is_rung else QUIET, is_heavy=is_rung)


def _state(runner: Runner, game: Game) -> State:
    if runner.seat is None:
        return State((runner.verdict,), (runner.verdict,), runner.colour)
    player = game.players[runner.seat]
    if player.left:
        return State(("left",), ("left",))
    if player.call:
        box = player.call.name
        wordings: tuple[str, ...] = (f"CALLED {box}", box, "CALLED")
        if player.kept:
            wordings = (f"CALLED {box}, keeps {spaced(player.kept)}", *wordings)
        return State(wordings, (f"Calls {box}", f"{box} ×2", f"{box}×2"), CALL, is_waited_for=True)
    if player.kept:
        held = spaced(player.kept)
        wordings = (f"TO GO: keeps {held}", f"keeps {held}")
        return State(wordings, (f"Keeps {held}", f"{held} +"), ACTIVE, is_waited_for=True)
    if player.throws:
        dice, left = spaced(player.throws[-1].dice), THROWS_PER_TURN - len(player.throws)
        wordings = (f"TO GO: {dice}, {counted(left, 'throw')} left", f"TO GO: {dice}", dice)
        return State(wordings, (dice,), ACTIVE, is_waited_for=True)
    if player.out_of_time:
        return State(("LATE",), ("late",), BAD, is_waited_for=True)
    if runner.seat in waiting(game):
        return State(("TO GO",), ("to go",), ACTIVE, is_waited_for=True)
    if not player.turns:
        return State()
    turn = player.turns[-1]
    if turn.called and not turn.points:
        return State((f"missed {turn.box.name}", "missed"), colour=BAD)
    gain = f"+{turn.points} +{turn.yacht_bonus}" if turn.yacht_bonus else f"+{turn.points}"
    return State((f"{gain} in {turn.box.name}", gain))
