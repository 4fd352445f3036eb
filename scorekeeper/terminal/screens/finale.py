"""The screen once every box is filled: the winner, the places, the tie-break and the story."""

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import owing_a_die, status
from scorekeeper.terminal.card import RuledCard
from scorekeeper.terminal.finish import (
    broken_lines,
    roll_in_dice,
    roll_in_words,
    story,
    winner_in_large,
)
from scorekeeper.terminal.reports.tally import evening_lines
from scorekeeper.terminal.screens.scene import Scene
from scorekeeper.terminal.screens.scoreboard import Tile, bars, board, tilings
from scorekeeper.terminal.standings import Runner, runners, source_of, whats_next
from scorekeeper.terminal.widgets import text
from scorekeeper.terminal.widgets.names import sure_width
from scorekeeper.terminal.widgets.palette import GOLD, QUIET, bold
from scorekeeper.terminal.widgets.pictures import rows_at
from scorekeeper.terminal.widgets.text import Lines, Room, beside, centred, fitted, spread, width_of

_NARROWEST_BESIDE_CARD = 64
_WIDEST_BARS = 64
_NARROWEST_BARS = 30
_TALLEST_WINNER = rows_at(4) + 2
_WIDEST_TILE = 40
_MOST_IN_A_ROW = 4
_LEAST_FOR_A_FRAME = 40
_LEAST_SPARE_FOR_A_MARGIN = 10
_GAP = 3


def finale_and_card(scene: Scene, card: RuledCard, room: Room) -> Lines:
    """Draw the finish beside the card. Nothing unless both fit."""
    card_room = room.sized(width=card.comfortable_width(is_framed=True))
    rest = room.less(width=card_room.width + _GAP)
    if rest.width < _NARROWEST_BESIDE_CARD or card.least_height(card_room.width) > room.height:
        return []
    is_framed = room.height >= _LEAST_FOR_A_FRAME
    results = finale(scene, rest.inside_a_frame() if is_framed else rest)
    if not results:
        return []
    if is_framed:
        results = text.framed(Text(), results, rest, GOLD)
    lines = spread([card.whole(card_room)], room.height)
    return beside([(results, rest.width), (lines, card_room.width)], _GAP)


def finale(scene: Scene, room: Room) -> Lines:
    """Draw the finish. Nothing if the winner and the places do not fit.

    The remarks give way to those, and pictures share what is left.
    """
    game, rows = scene.game, runners(scene.game, scene.personal_best)
    if len(rows) == 1:
        rows = []  # there is nobody and nothing to be compared with
    result = _centred_lines([whats_next(game)], room.width) if status(game) == "finished" else []
    in_words = _centred_lines(roll_in_words(game), room.width)
    spare = room.height - len(result) - len(rows) - len(in_words)
    if spare < 0:
        return []
    closing = _closing_words(scene, room.sized(height=spare))
    spare -= len(closing)
    margin = text.blanks(spare >= _LEAST_SPARE_FOR_A_MARGIN)
    room, spare = room.less(height=len(margin)), spare - len(margin)
    roll_height = len(roll_in_dice(game, room.sized(height=spare)))
    share = max((spare - roll_height // 2) // 2, min(spare, rows_at(1) + 1))
    for_winner = room.sized(height=min(share, _TALLEST_WINNER))
    winner = winner_in_large(game, scene.personal_best, for_winner)
    gaps = min(spare - len(winner), max(room.height // 7, 3))
    for_places = room.sized(height=len(rows) + spare - len(winner) - gaps)
    middle = _places_and_dice(game, rows, for_places) if in_words else []
    if rows and not middle:
        middle = [_places(game, rows, for_places), in_words]
    return [*margin, *spread([winner, result, *middle, closing], room.height)]


def _closing_words(scene: Scene, room: Room) -> Lines:
    """The story, any new records and how the evening stands.

    If they do not all fit, the story gives way, then the records' details, and then the evening.
    """
    remarks = []
    if scene.game.has_one_player and scene.personal_best:
        remarks.append(Text(source_of(scene.personal_best), QUIET))
    if status(scene.game) == "finished":
        remarks += [Text(line) for line in story(scene.game)]
    evening = evening_lines(scene.evening, room.width - 2) if scene.evening else []
    records = broken_lines(scene.broken)
    wordings = [[*remarks, *records, *evening], [*records, *evening]]
    if len(records) > 1:
        records = [Text(f"{len(records)} new records! Type standings to see them.", bold(GOLD))]
    wordings += [[*records, *evening], records, evening, []]
    choices = (_centred_lines(lines, room.width) for lines in wordings)
    return next(lines for lines in choices if len(lines) <= room.height)


def _centred_lines(lines: Lines, width: int) -> Lines:
    sure = sure_width(lines, width)
    return [each for line in fitted(lines, sure) for each in centred([line], sure)]


def _places_and_dice(game: Game, rows: list[Runner], room: Room) -> list[Lines]:
    """Draw the places with the tie-break's dice under or beside them; nothing if neither fits."""
    spare = room.height - len(rows) - 1
    roll = roll_in_dice(game, room.sized(height=spare // 3))
    roll = roll or roll_in_dice(game, room.sized(height=spare))
    if roll:
        return [_places(game, rows, room.less(height=len(roll) + 1)), centred(roll, room.width)]
    if roll := roll_in_dice(game, room.less(width=_NARROWEST_BARS + _GAP)):
        width = min(room.width - width_of(roll) - _GAP, _WIDEST_BARS)
        places = bars(rows, width, len(rows))
        height = max(len(roll), len(places))
        columns = [(spread([places], height), width), (spread([roll], height), width_of(roll))]
        return [centred(beside(columns, _GAP), room.width)]
    return []


def _places(game: Game, rows: list[Runner], room: Room) -> Lines:
    """Draw tiles if they make full rows, and otherwise bars. Neither rivals the winner's name."""
    tiles = [_tile(runner, game) for runner in rows]
    scale = 2 if len(rows) <= _MOST_IN_A_ROW else 1  # which leaves room for large names
    for tiling in tilings(tiles, room, has_lead_tile=False, largest_scale=scale):
        is_two_full_rows = tiling.rows == 2 and tiling.columns > 2 and tiling.empty_cells <= 1
        if (tiling.rows == 1 or is_two_full_rows) and all(runner.place for runner in rows):
            size = room.sized(min(room.width, tiling.columns * _WIDEST_TILE), tiling.least_height)
            return centred(board(tiles, tiling, size), room.width)
    width = min(room.width, max(_WIDEST_BARS, room.width * 2 // 3))
    return centred(bars(rows, width, room.height), room.width)


def _tile(runner: Runner, game: Game) -> Tile:
    if runner.seat in owing_a_die(game):
        return Tile(runner, ("TO THROW",), ("to throw", "throw"), GOLD, is_waited_for=True)
    captions = (f"{runner.ordinal} with {runner.figure}", runner.figure)
    return Tile(runner, captions, (runner.ordinal,), GOLD if runner.is_leading else QUIET)
