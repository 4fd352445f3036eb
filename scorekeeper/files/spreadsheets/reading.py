"""Each game in a spreadsheet, or why it cannot be taken."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.errors import MalformedError
from scorekeeper.files.incoming import Blank, HowToRead, Incoming, Origin, Refused, refused
from scorekeeper.files.spreadsheets import fitting, own_exports
from scorekeeper.files.spreadsheets.checker import Checker
from scorekeeper.files.spreadsheets.dates import Days, day_written_in, hints_at_a_date
from scorekeeper.files.spreadsheets.facts import cells_of, is_game_title, number_key
from scorekeeper.files.spreadsheets.labels import Role
from scorekeeper.files.spreadsheets.layouts import layout_of, tables_in_card, tables_in_list
from scorekeeper.files.spreadsheets.seating import games_in
from scorekeeper.files.spreadsheets.sheets import Notes, Sheet, SheetError
from scorekeeper.files.spreadsheets.strays import doubts_about
from scorekeeper.files.spreadsheets.tables import ScoreTable, Seat, settled
from scorekeeper.files.spreadsheets.totals import tables_of_totals
from scorekeeper.files.spreadsheets.turn_rows import tables_of_turns
from scorekeeper.files.spreadsheets.winners import winner_lines

_RULES = (Role.RULES, Role.SETTING)
_WHAT_IT_NEEDS = (
    "A score sheet needs a row or a column for each box, labelled Ones, Twos and so on; or, for "
    "totals alone, columns headed Player and Total."
)


class _Found(NamedTuple):
    """A game that is not yet checked against the rules."""

    origin: Origin
    boxes: frozenset[str] | None
    """The keys of the boxes on its card, by which rules are fitted; None if it names its own."""
    read: fitting.ReadGame


def read_games(
    sheets: list[Sheet],
    name: str,
    reading: HowToRead,
    note: Callable[[str], None],
    progress: Callable[[float], None],
) -> Iterator[Incoming | Refused]:
    """Each game, or why it is refused. `note` is given the notes after the last of them."""
    notes = Notes(name)
    found, faulty = _search(sheets, reading, notes)
    if not found and not faulty:
        raise MalformedError(f"{name} {_why_no_games(sheets)}")
    yield from faulty
    cards = Counter(game.boxes for game in found if game.boxes)
    usual_card = max(cards, key=cards.__getitem__, default=None)  # for the tables of totals
    found = [it._replace(boxes=usual_card) if it.boxes == frozenset() else it for it in found]
    by_card: defaultdict[frozenset[str] | None, list[fitting.ReadGame]] = defaultdict(list)
    for game in found:
        by_card[game.boxes].append(game.read)
    best: dict[frozenset[str] | None, list[Rules]] = {
        boxes: fitting.best_fitting(games, boxes, reading)
        for boxes, games in by_card.items()
        if boxes and reading.given_rules is None
    }
    advice = cache(lambda boxes, as_read: fitting.advice_on_rules(by_card[boxes], as_read))
    for done, (origin, boxes, read) in enumerate(found):
        progress(done / len(found))
        rules, *rivals = best.get(boxes, [DEFAULT_RULES])
        as_read = reading._replace(usual_rules=rules)
        try:
            checked = read(as_read, notes)
        except SheetError as error:
            is_advised = boxes and any(fault.kind != "cell" for fault in error.faults)
            yield Refused(origin.place, error.faults, advice(boxes, as_read) if is_advised else "")
            continue
        if rivals:
            cause = f"{name} names no rules, and does not fit the {DEFAULT_RULES.name} rules."
            yield refused(origin.place, cause, fitting.use_one_of([rules, *rivals]))
        else:
            yield checked._replace(origin=origin._replace(has_fitted_rules=rules != DEFAULT_RULES))
    for text in notes:
        note(text)


def _search(
    sheets: list[Sheet], reading: HowToRead, notes: Notes
) -> tuple[list[_Found], list[Refused]]:
    """The games of a file, and the tables that are at fault. Such a table spoils no other."""
    days = Days(are_replaced=reading.day is not None)
    games: list[list[Seat]] = []
    faulty = []
    for sheet in sheets:
        if own_exports.only_repeats_the_cards(sheet, sheets):
            continue
        try:
            tables = _tables_in(sheet, notes)
        except SheetError as error:
            faulty.append(Refused(sheet.place(), error.faults))
            continue
        its_games = []
        for table in tables:
            try:
                its_games += _games_in(settled(table, notes), reading, notes)
            except SheetError as error:
                faulty.append(Refused(sheet.place(), error.faults))
        if len(winners := winner_lines(sheet)) == len(its_games):  # fewer may be a season's
            for seats, winner in zip(its_games, winners, strict=True):
                seats[0] = seats[0]._replace(winner=winner)
        games += its_games
    others = [seats for seats in games if not own_exports.is_ours(seats[0].table)]
    for at, doubt in doubts_about(others, reading.takes_solo).items():
        others[at][0] = others[at][0]._replace(fault=others[at][0].fault or doubt)
    for first, *_ in games:
        dates = [first.date] if first.date else cells_of(first.table.facts, Role.DATE)
        days.see(first.table.sheet, dates)
    return [_found(seats, days) for seats in games], faulty


def _tables_in(sheet: Sheet, notes: Notes) -> Iterable[ScoreTable]:
    layout = layout_of(sheet)
    if sheet.is_hidden or not sheet.rows:
        if layout:
            notes.skip_worksheet(sheet, "is hidden")
        return []
    if layout and layout.shape == "turns":
        return tables_of_turns(sheet, layout.lines, notes)
    if layout and layout.shape == "card":
        return tables_in_card(sheet, layout.lines, notes)
    if layout:
        return tables_in_list(sheet, set(layout.lines), notes)
    tables = tables_of_totals(sheet, notes)
    has_figures = any(text.isdecimal() for row in sheet.rows.values() for text in row.values())
    if not tables and has_figures and day_written_in(sheet, sheet.title):
        raise sheet.refusal(None, f"This has a date, but no game was found. {_WHAT_IT_NEEDS}")
    if not tables:
        notes.skip_worksheet(sheet, "names no boxes")
    return tables


def _games_in(table: ScoreTable, reading: HowToRead, notes: Notes) -> list[list[Seat]]:
    if own_exports.is_ours(table):
        return [own_exports.our_game(table)]
    return games_in(table, reading.blank is Blank.OPEN, notes)


def _found(seats: list[Seat], days: Days) -> _Found:
    """A game, whose number is its own, or else a title's, or else its worksheet's."""
    table, sheet = seats[0].table, seats[0].table.sheet
    numbers = [seats[0].game, *(cell.text for cell in cells_of(table.facts, Role.GAME))]
    numbers.append(sheet.title if is_game_title(sheet.title) else "")
    number = number_key(next(filter(None, numbers), ""))
    of_each = (table.cell_under(role, seat.line) for role in _RULES for seat in seats)
    names_rules = any(it.text for it in of_each) or any(it.role in _RULES for it in table.facts)
    boxes = None if names_rules else frozenset(field.label.boxes[0] for field in table.boxes)
    origin = Origin("sheet", sheet.place(seats[0].place), number, names_rules)._replace(
        is_our_export=own_exports.is_ours(table), hints_at_a_date=hints_at_a_date(sheet)
    )
    return _Found(origin, boxes, lambda reading, notes: Checker(seats, reading, notes).game(days))


def _why_no_games(sheets: list[Sheet]) -> str:
    with_boxes = [sheet for sheet in sheets if layout_of(sheet)]
    if with_boxes and all(sheet.is_hidden for sheet in with_boxes):
        return "has cards only on hidden worksheets; unhide those that count."
    if with_boxes:
        return "has the labels of a card, but no player's points under them."
    return f"names no boxes. {_WHAT_IT_NEEDS}" if any(it.rows for it in sheets) else "is empty."
