"""The screen once every box is filled: the winner, the places, the tie-break and the story."""

from rich.text import Text

from scorekeeper.engine.standings import status
from scorekeeper.terminal.finish import roll_in_dice, roll_in_words, story, winner_in_large
from scorekeeper.terminal.reports.tally import evening_lines
from scorekeeper.terminal.screens import tiles
from scorekeeper.terminal.screens.live_card import LiveCard
from scorekeeper.terminal.screens.race import Runner, bars, runners
from scorekeeper.terminal.screens.scene import Scene
from scorekeeper.terminal.screens.tiles import State, Tile
from scorekeeper.terminal.standings import source_of, whats_next
from scorekeeper.terminal.widgets.layout import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Room,
    beside,
    blanks,
    centred,
    framed,
    spread,
    width_of,
)
from scorekeeper.terminal.widgets.lettering import rows_at
from scorekeeper.terminal.widgets.palette import GOLD, QUIET
from scorekeeper.terminal.widgets.text import Lines, fitted
from scorekeeper.terminal.widgets.widths import sure_width

_NARROWEST_BESIDE_CARD = 64
_WIDEST_BARS = 64
_NARROWEST_BARS = 30
_TALLEST_WINNER = rows_at(4) + 2
_WIDEST_TILE = 40
_MOST_IN_A_ROW = 4
_LEAST_FOR_A_FRAME = 40
_LEAST_SPARE_FOR_A_MARGIN = 10
_GAP = 3


def finale_and_card(scene: Scene, card: LiveCard, room: Room) -> Lines:
    """Nothing unless both fit."""
    card_room = room.sized(width=card.comfortable(is_framed=True))
    rest = room.less(width=card_room.width + _GAP)
    if rest.width < _NARROWEST_BESIDE_CARD or card.least_height(card_room.width) > room.height:
        return []
    is_framed = room.height >= _LEAST_FOR_A_FRAME
    results = finale(scene, rest.less(FRAME_WIDTH, FRAME_HEIGHT) if is_framed else rest)
    if not results:
        return []
    if is_framed:
        results = framed(Text(), results, rest, GOLD)
    lines = spread([card.whole(card_room, shows_places=False)], room.height)
    return beside([(results, rest.width), (lines, card_room.width)], _GAP)


def finale(scene: Scene, room: Room) -> Lines:
    """Nothing if even its words and places do not fit."""
    game, rows = scene.game, runners(scene)
    if len(rows) == 1:
        rows = []  # there is nobody and nothing to be compared with
    is_finished = status(game) == "finished"
    result = _sentences([whats_next(game)] if is_finished else [], room.width)
    remarks = (
        [Text(source_of(scene.personal_best), QUIET)]
        if game.has_one_player and scene.personal_best
        else []
    )
    remarks += [Text(line) for line in story(game)] if is_finished else []
    closing = _sentences([*roll_in_words(game), *remarks], room.width)
    if scene.evening:
        closing += _sentences(evening_lines(scene.evening, room.width - 2), room.width)
    spare = room.height - len(result) - len(rows) - len(closing)
    if spare < 0:
        return []
    margin = blanks(spare >= _LEAST_SPARE_FOR_A_MARGIN)
    room, spare = room.less(height=len(margin)), spare - len(margin)
    drawn_roll = roll_in_dice(game, room.sized(height=spare))
    for_winner = max((spare - len(drawn_roll) // 2) // 2, min(spare, rows_at(1) + 1))
    winner = winner_in_large(
        game, scene.personal_best, room.sized(height=min(for_winner, _TALLEST_WINNER))
    )
    gaps = min(spare - len(winner), max(room.height // 7, 3))
    middle = _places_and_roll(
        scene, rows, room.sized(height=len(rows) + spare - len(winner) - gaps)
    )
    return [*margin, *spread([winner, result, *middle, closing], room.height)]


def _sentences(lines: Lines, width: int) -> Lines:
    sure = sure_width(lines, width)
    return [each for line in fitted(lines, sure) for each in centred([line], sure)]


def _places_and_roll(scene: Scene, rows: list[Runner], room: Room) -> list[Lines]:
    """The roll stands under the places or, failing that, beside them."""
    if not rows:
        return []
    spare = room.height - len(rows) - 1
    roll = roll_in_dice(scene.game, room.sized(height=spare // 3))
    roll = roll or roll_in_dice(scene.game, room.sized(height=spare))
    if roll:
        return [_places(rows, room.less(height=len(roll) + 1)), centred(roll, room.width)]
    if roll := roll_in_dice(scene.game, room.less(width=_NARROWEST_BARS + _GAP)):
        width = min(room.width - width_of(roll) - _GAP, _WIDEST_BARS)
        places = bars(rows, width, len(rows))
        height = max(len(roll), len(places))
        columns = [(spread([places], height), width), (spread([roll], height), width_of(roll))]
        return [centred(beside(columns, _GAP), room.width)]
    return [_places(rows, room)]


def _places(rows: list[Runner], room: Room) -> Lines:
    """Tiles if they make full rows, and never so large as to rival the winner's name."""
    shown = [Tile(runner, _state(runner)) for runner in rows]
    scale = 2 if len(rows) <= _MOST_IN_A_ROW else 1  # which leaves room for large names
    for plan in tiles.plans(shown, room, has_lead_tile=False, largest_scale=scale):
        is_tidy = plan.rows == 1 or (plan.rows == 2 and plan.columns > 2 and plan.empty_cells <= 1)
        if is_tidy and all(runner.place for runner in rows):
            size = room.sized(min(room.width, plan.columns * _WIDEST_TILE), plan.least_height)
            return centred(tiles.board(shown, plan, size), room.width)
    width = min(room.width, max(_WIDEST_BARS, room.width * 2 // 3))
    return centred(bars(rows, width, room.height), room.width)


def _state(runner: Runner) -> State:
    if runner.verdict == "to throw":
        return State(("TO THROW",), ("to throw", "throw"), GOLD, is_waited_for=True)
    wordings = (f"{runner.ordinal} with {runner.figure}", runner.figure)
    return State(wordings, (runner.ordinal,), GOLD if runner.is_leading else QUIET)
