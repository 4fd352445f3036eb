"""Games from our own CSV, which has a row for each turn."""

from collections import defaultdict, deque
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.boxes import BOXES, Box
from scorekeeper.engine.copied import CopiedBox, CopiedCard, with_copied_card
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.log import Log
from scorekeeper.engine.order import waiting
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.standings import cards_are_full
from scorekeeper.errors import IllegalError
from scorekeeper.exchange.incoming import Incoming, Reading
from scorekeeper.exchange.spreadsheets.days import Days
from scorekeeper.exchange.spreadsheets.game_keys import day_key, number_key
from scorekeeper.exchange.spreadsheets.grids import Cell, Grid
from scorekeeper.exchange.spreadsheets.labels import Kind, label_of
from scorekeeper.exchange.spreadsheets.players import name_in, seated
from scorekeeper.exchange.spreadsheets.points import (
    Written,
    box_holding,
    points_of_box,
    read_points,
    written_in,
)
from scorekeeper.exchange.spreadsheets.tables import Notes, fields_of
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_throw
from scorekeeper.phrases import quoted

_COLUMNS = (
    *(Kind.GAME, Kind.DATE, Kind.ROUND, Kind.PLAYER),
    *(Kind.BOX_HEADING, Kind.DICE, Kind.CALLED, Kind.SUM),
)
# A spreadsheet saves true and false in its own language.
_YES = "true yes y 1 x * called wahr vrai verdadero vero verdadeiro waar sant sann sand tosi prawda"
_NO = "false no n 0 - falsch faux falso onwaar falskt usann falsk epätosi fałsz"


class TurnRow(NamedTuple):
    game: Cell
    date: Cell
    round: Cell
    player: Cell
    box: Cell
    dice: Cell
    called: Cell
    points: Cell


class _Turn(NamedTuple):
    row: TurnRow
    held: CopiedBox
    throw: Throw | None
    points: int
    """As written."""


def turns_by_game(grid: Grid, heading_rows: list[int], notes: Notes) -> list[list[TurnRow]]:
    games: defaultdict[tuple[str, str], list[TurnRow]] = defaultdict(list)
    columns: dict[Kind, int] = {}
    headings = set(heading_rows)
    for row in grid.rows:
        if row in headings:
            columns = {}
            for cell, label in fields_of(grid.cells_in(row)):
                if label.kind in _COLUMNS and label.kind not in columns:
                    columns[label.kind] = cell.column
                else:
                    notes.skip(cell, is_row=False)
            continue
        turn = TurnRow(*(grid.cell(row, columns.get(kind, 0)) for kind in _COLUMNS))
        if turn.box.text or (turn.player.text and turn.points.text):
            games[number_key(turn.game.text), day_key(turn.date.text)].append(turn)
        else:
            notes.skip(grid.cells_in(row)[0], is_row=True)
    return list(games.values())


def game_of_turns(
    grid: Grid, rows: list[TurnRow], reading: Reading, days: Days, notes: Notes
) -> Incoming:
    rules = reading.rules
    by_player: defaultdict[str, list[TurnRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: _round_of(grid, row)):
        by_player[name_key(row.player.text)].append(row)
    cards = list(by_player.values())
    if len(cards) > rules.max_players:  # some have left, and those with the fewest turns went first
        cards.sort(key=len)
        if full := [theirs[0].player for theirs in cards if len(theirs) >= rules.rounds]:
            seated(grid, full, rules)  # refuses more than could have stayed
    names = [theirs[0].player for theirs in cards]
    game = seated(grid, names[: rules.max_players], rules)
    to_play: list[deque[_Turn]] = []
    for seat, theirs in enumerate(cards):
        copied, played = _turns_of(grid, theirs, reading, notes)
        to_play.append(deque(played))
        if copied.boxes or copied.yacht_bonus:
            if seat >= rules.max_players:
                game = seated(grid, names, rules)  # which refuses so many
            with grid.blame(names[seat]):
                game = with_copied_card(game, seat, copied)
    log = Log(game)
    _play(log, grid, names, to_play, notes)
    stated = rows[0].date
    return Incoming(log, days.read(stated) if stated.text else None, None, is_from_spreadsheet=True)


def _round_of(grid: Grid, row: TurnRow) -> int:
    written = written_in(row.round.text or "0")
    if written is None:
        raise grid.refusal(row.round, f"{quoted(row.round.text)} is not the number of a round.")
    return written.points


def _turns_of(
    grid: Grid, rows: list[TurnRow], reading: Reading, notes: Notes
) -> tuple[CopiedCard, list[_Turn]]:
    """Those with neither a round nor dice were copied from a sheet; the others are played."""
    copied, played, yacht_bonus = [], [], 0
    for row in rows:
        if label_of(row.box.text).kind is Kind.YACHT_BONUS:
            with grid.blame(row.points):
                yacht_bonus += read_points(row.points.text).points
        elif turn := _turn(grid, row, reading, notes):
            if row.round.text or row.dice.text:
                played.append(turn)
            else:
                copied.append(turn.held)
    return CopiedCard(tuple(copied), yacht_bonus), played


def _turn(grid: Grid, row: TurnRow, reading: Reading, notes: Notes) -> _Turn | None:
    """None for a box that is still open."""
    with grid.blame(row.box):
        box = _box_in(row.box, reading.rules)
    with grid.blame(row.dice):
        throw = read_throw(row.dice.text) if row.dice.text else None
    called = row.called.text.casefold()
    if called and called not in (*_YES.split(), *_NO.split()):
        raise grid.refusal(row.called, f"{quoted(row.called.text)} is neither true nor false.")
    with grid.blame(row.points):
        written = points_of_box(row.points.text, box, reading.blank)
        if written is None:
            return None
        points = written.points
        written = Written(points, written.is_starred or called in _YES.split())
        held = box_holding(written, box, reading.rules, may_infer_call=not called)
    if held.called and not written.is_starred:
        notes.add(row.points, f"{points} in {box.name} was read as called, and doubled.")
    return _Turn(row, held, throw, points)


def _box_in(cell: Cell, rules: Rules) -> Box:
    keys = label_of(cell.text).boxes
    if len(keys) == 1 and keys[0] not in rules.boxes:
        raise IllegalError(
            f"{BOXES[keys[0]].name} is not on the card of the {rules.short_label} rules."
        )
    return read_box(keys[0] if len(keys) == 1 else cell.text, rules.card)


def _play(
    log: Log, grid: Grid, names: list[Cell], to_play: list[deque[_Turn]], notes: Notes
) -> None:
    """The rows do not say who left. It is whoever the others would have had to wait for."""
    while any(to_play):
        game = log.game
        seats = [] if cards_are_full(game) else waiting(game)
        latecomer = len(game.players)
        if latecomer < len(names) and (len(game.seated) < game.rules.max_players or not seats):
            name = name_in(grid, names[latecomer])
            with grid.blame(names[latecomer]):
                log.enter(events.Joined(name))
        elif ready := [seat for seat in seats if to_play[seat]]:
            _enter(log, grid, ready[0], to_play[ready[0]].popleft())
        elif seats:
            with grid.blame(names[seats[0]]):
                log.enter(events.Left(seats[0]))
        else:
            extra = next(turns[0] for turns in to_play if turns)
            raise grid.refusal(extra.row.box, "This player's card is already full.")
    for seat, player in enumerate(log.game.players):
        has_room = len(log.game.seated) < log.game.rules.max_players
        if player.left and has_room and not cards_are_full(log.game):
            log.enter(events.Joined(player.name))  # in an unfinished game, they may yet catch up
        elif player.left:
            notes.add(names[seat], f"{player.name} stops early, and so is taken to have left.")


def _enter(log: Log, grid: Grid, seat: int, turn: _Turn) -> None:
    box, paid, called = turn.held
    if turn.throw:
        entry = events.Scored(seat, turn.throw, box, called=called)
    else:  # any bonus that it earned has a row of its own
        entry = events.Scored(seat, None, box, paid, called, as_written=True)
    with grid.blame(turn.row.box):
        log.enter(entry)
    scored = log.game.players[seat].turns[-1].points
    if scored != turn.points:
        raise grid.against_the_rules(
            turn.row.points,
            f"{turn.row.dice.text} pays {scored} in {box.name} under the "
            f"{log.game.rules.short_label} rules, not {turn.points}.",
        )
