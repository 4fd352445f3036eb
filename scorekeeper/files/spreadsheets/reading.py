"""Each game in a spreadsheet, under the rules that fit it, or why it cannot be taken."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from scorekeeper.engine.rules import DEFAULT_RULES, RULE_SETS, Rules
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.files.incoming import Blank, HowToRead, Incoming, Origin, Refused
from scorekeeper.files.spreadsheets.cards import CardReader
from scorekeeper.files.spreadsheets.dates import Days
from scorekeeper.files.spreadsheets.facts import Fact, cells_of, is_game_title, number_key
from scorekeeper.files.spreadsheets.labels import Role
from scorekeeper.files.spreadsheets.layouts import (
    SheetLayout,
    has_totals_alone,
    layout_of,
    tables_in_card,
    tables_in_list,
)
from scorekeeper.files.spreadsheets.seating import Seat, games_in
from scorekeeper.files.spreadsheets.sheets import BonusError, Cell, Notes, Sheet, faults_in
from scorekeeper.files.spreadsheets.tables import ScoreTable, settled
from scorekeeper.files.spreadsheets.turn_rows import game_of_turns, turns_by_game
from scorekeeper.phrases import listed, quoted

_OUR_WORKSHEETS = {"Standings", "Games", "Cards"}
_ReadGame = Callable[[HowToRead, Notes], Incoming]
"""Checks a game that has been found against the rules."""


class _Found(NamedTuple):
    """A game that is not yet checked against the rules."""

    origin: Origin
    boxes: frozenset[str] | None
    """The keys of the boxes on its card, by which rules are fitted; None if it names its own."""
    read: _ReadGame


def read_games(
    sheets: list[Sheet],
    name: str,
    reading: HowToRead,
    note: Callable[[str], None],
    progress: Callable[[float], None],
) -> Iterator[Incoming | Refused]:
    """Each game, or why it is refused. `note` is given the notes after the last of them."""
    search = _Search(name, reading)
    is_ours = {sheet.title for sheet in sheets} <= _OUR_WORKSHEETS
    for sheet in sheets:
        search.look_in(sheet, is_ours)
    if not search.found and not search.refused:
        raise search.no_games(sheets)
    yield from search.refused
    by_card: defaultdict[frozenset[str] | None, list[_ReadGame]] = defaultdict(list)
    for found in search.found:
        by_card[found.boxes].append(found.read)
    fitting: dict[frozenset[str] | None, list[Rules]] = {
        boxes: _best_fitting(games, boxes, reading)
        for boxes, games in by_card.items()
        if boxes is not None and reading.given_rules is None
    }
    advice = cache(lambda boxes, as_read: _advice_on_rules(by_card[boxes], as_read))
    for done, found in enumerate(search.found):
        progress(done / len(search.found))
        rules, *rivals = fitting.get(found.boxes, [DEFAULT_RULES])
        place = found.origin.place
        as_read = reading._replace(usual_rules=rules)
        try:
            game = found.read(as_read, search.notes)
        except YachtError as error:
            is_illegal = any(isinstance(fault, IllegalError) for fault in faults_in(error))
            is_advised = is_illegal and found.boxes is not None
            how = advice(found.boxes, as_read) if is_advised else ""
            yield Refused(place, str(error), how)
            continue
        if rivals:
            cause = f"{name} names no rules, and does not fit the {DEFAULT_RULES.name} rules."
            yield Refused(place, cause, _use_one_of([rules, *rivals]))
        else:
            origin = found.origin._replace(has_fitted_rules=rules != DEFAULT_RULES)
            yield game._replace(origin=origin)
    for text in search.notes:
        note(text)


def _origin(sheet: Sheet, first_name: Cell, number: str, facts: list[Fact]) -> Origin:
    """Where a game stands. Its number is its own, or else a title's, or else its worksheet's."""
    titles = [cell.text for cell in cells_of(facts, Role.GAME)]
    if is_game_title(sheet.title):
        titles.append(sheet.title)
    return Origin("sheet", sheet.place(first_name), number_key(number or next(iter(titles), "")))


class _Search:
    """Finds the games of one file. A table whose labels are at fault spoils no other."""

    def __init__(self, name: str, reading: HowToRead) -> None:
        self._name, self._reading = name, reading
        self._days = Days(are_replaced=reading.day is not None)
        self._has_boxes = False
        self._hidden: list[str] = []
        self._lone_cards: dict[tuple[str, str], tuple[Sheet, list[Seat]]] = {}
        self.notes = Notes(name)
        self.found: list[_Found] = []
        self.refused: list[Refused] = []

    def look_in(self, sheet: Sheet, is_ours: bool) -> None:
        layout = layout_of(sheet)
        if layout and sheet.is_hidden:
            self._hidden.append(quoted(sheet.title))
            self.notes.skip_worksheet(sheet, "is hidden")
        elif layout:
            self._has_boxes = True
            self._take_games(sheet, layout)
        elif sheet.rows and not (is_ours or sheet.is_hidden):
            why = "has totals alone" if has_totals_alone(sheet) else "names no boxes"
            self.notes.skip_worksheet(sheet, why)

    def _take_games(self, sheet: Sheet, layout: SheetLayout) -> None:
        if layout.shape == "turns":
            with self._refusal_kept(sheet):
                self._take_turns(sheet, layout)
            return
        if layout.shape == "card":
            tables = tables_in_card(sheet, layout.lines, self.notes)
        else:
            tables = tables_in_list(sheet, set(layout.lines), self.notes)
        for table in tables:
            with self._refusal_kept(sheet):
                self._take_cards(table)

    @contextmanager
    def _refusal_kept(self, sheet: Sheet) -> Iterator[None]:
        try:
            yield
        except YachtError as error:
            self.refused.append(Refused(sheet.place(), str(error)))

    def _take_turns(self, sheet: Sheet, layout: SheetLayout) -> None:
        games = turns_by_game(sheet, layout.lines, self.notes)
        boxes = frozenset().union(*(game.box_keys for game in games if not game.names_rules))
        for game in games:
            first = game.first
            self._days.see(sheet, [first.date, *cells_of(game.facts, Role.DATE)])
            read = partial(game_of_turns, game, self._days)
            origin = _origin(sheet, first.player, first.game.text, game.facts)
            self.found.append(_Found(origin, None if game.names_rules else boxes, read))

    def _take_cards(self, table: ScoreTable) -> None:
        sheet, table = table.sheet, settled(table, self.notes)
        games = games_in(table, self._reading.blank is Blank.OPEN, self.notes)
        self._days.see(sheet, cells_of(table.facts, Role.DATE))
        self._days.see(sheet, [seats[0].date for seats in games if seats[0].date])
        reader = CardReader(table, self._days)
        for seats in games:
            boxes = None if reader.names_rules(seats) else reader.box_keys
            origin = _origin(sheet, seats[0].name, seats[0].game, table.facts)
            self.found.append(_Found(origin, boxes, partial(reader.game, seats)))
            if len(seats) == 1 and seats[0].game and seats[0].date:
                self._look_for_the_others(sheet, seats)

    def _look_for_the_others(self, sheet: Sheet, seats: list[Seat]) -> None:
        """Refuse a game that has a worksheet for each player, or each would have played alone."""
        (seat,) = seats
        key = seat.game, seat.day
        first_sheet, first_seats = self._lone_cards.setdefault(key, (sheet, seats))
        first = first_seats[0]
        if first_sheet is not sheet and first.who != seat.who:
            fault = sheet.refusal(
                seat.name,
                f"This card has the game and date of one on worksheet {quoted(first_sheet.title)}. "
                "For one game, put its cards on one worksheet; for two, give each its own number.",
            )
            seats[0], first_seats[0] = seat._replace(fault=fault), first._replace(fault=fault)

    def no_games(self, sheets: list[Sheet]) -> YachtError:
        name = self._name
        if self._hidden:
            return MalformedError(
                f"{name} has cards only on hidden worksheets ({listed(self._hidden[:5])}); "
                "unhide those that count."
            )
        if self._has_boxes:
            return MalformedError(
                f"{name} has the labels of a card, but no player's points under them."
            )
        if not any(sheet.rows for sheet in sheets):
            return MalformedError(f"{name} is empty.")
        how = "a row or a column for each box, labelled Ones, Twos and so on"
        if any(map(has_totals_alone, sheets)):
            return MalformedError(f"{name} has totals alone, or no labels. A game needs {how}.")
        return MalformedError(f"{name} names no boxes. A score sheet needs {how}.")


@dataclass(order=True)
class _Misfit:
    """How much of a sheet some rules forbid. A cell that cannot be read is no fault of theirs."""

    games: int
    cells: int
    cells_but_for_bonuses: int = field(compare=False)


def _best_fitting(games: list[_ReadGame], boxes: frozenset[str], reading: HowToRead) -> list[Rules]:
    """The built-in rules for games that have those boxes and name none.

    It is the default if that fits as well as any, or else each of the sets that fit best. A few
    slips do not hide the rules that the rest were played under.
    """
    by_default = _misfit(games, DEFAULT_RULES, reading)
    if not by_default.games:
        return [DEFAULT_RULES]
    with_those_boxes = [rules for rules in RULE_SETS.values() if set(rules.boxes) == boxes]
    misfits = {
        rules: by_default if rules == DEFAULT_RULES else _misfit(games, rules, reading)
        for rules in with_those_boxes or RULE_SETS.values()
    }
    least = min(misfits.values())
    if not with_those_boxes and least.games == len(games):
        return [min(RULE_SETS.values(), key=lambda rules: len(boxes ^ set(rules.boxes)))]
    # If only a bonus tells against the default, it may as well be a house rule.
    if DEFAULT_RULES in misfits and by_default.cells_but_for_bonuses <= least.cells:
        return [DEFAULT_RULES]
    return [rules for rules, misfit in misfits.items() if misfit == least]


def _advice_on_rules(games: list[_ReadGame], reading: HowToRead) -> str:
    """Which rules to try, if those in use forbid some games; nothing if those look like slips."""
    fitting = [
        rules
        for rules in RULE_SETS.values()
        if not any(_forbidden(game, rules, reading) for game in games)
    ]
    if fitting:
        return _use_one_of(fitting)
    if _misfit(games, reading.rules, reading).games * 2 < len(games):
        return ""
    return "No built-in rule set fits all of it. For house rules, use --set or a rules file."


def _use_one_of(fitting: list[Rules]) -> str:
    names = [rules.name for rules in fitting]
    return f"Its boxes and points fit the {listed(names, 'or')} rules: use --rules {names[0]}."


def _misfit(games: list[_ReadGame], rules: Rules, reading: HowToRead) -> _Misfit:
    by_game = [faults for game in games if (faults := _forbidden(game, rules, reading))]
    faults = [fault for theirs in by_game for fault in theirs]
    return _Misfit(len(by_game), len(faults), sum(fault is not BonusError for fault in faults))


def _forbidden(game: _ReadGame, rules: Rules, reading: HowToRead) -> list[type[YachtError]]:
    """The kind of each fault that those rules find."""
    try:
        game(reading._replace(given_rules=rules), Notes(""))
    except YachtError as error:
        return [type(fault) for fault in faults_in(error) if isinstance(fault, IllegalError)]
    return []
