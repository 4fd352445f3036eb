"""Each game in a spreadsheet, under the rules that fit it, or why it cannot be taken."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from scorekeeper.engine.rules import DEFAULT_RULES, RULE_SETS, Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.files.incoming import Blank, Incoming, Origin, Reading, Refused
from scorekeeper.files.spreadsheets.cards import CardReader
from scorekeeper.files.spreadsheets.facts import Days, day_key, number_key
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
from scorekeeper.files.spreadsheets.tables import Fact, ScoreTable, is_game_title, settled
from scorekeeper.files.spreadsheets.turn_rows import game_of_turns, turns_by_game
from scorekeeper.phrases import listed, quoted

_OUR_WORKSHEETS = {"Standings", "Games", "Cards"}


ReadGame = Callable[[Reading, Notes], Incoming]
"""Checks a game that has been found against the rules."""


class _Found(NamedTuple):
    """A game that is not yet checked against the rules."""

    sheet: Sheet
    first_name: Cell
    number: str
    """The game's own in the file, if it has one."""
    boxes: frozenset[str] | None
    """None if it names its own rules."""
    read: ReadGame


def read_games(
    sheets: list[Sheet],
    name: str,
    reading: Reading,
    note: Callable[[str], None],
    progress: Callable[[float], None],
) -> Iterator[Incoming | Refused]:
    """The notes come after the last game."""
    search = _Search(name, reading)
    is_ours = {sheet.title for sheet in sheets} <= _OUR_WORKSHEETS
    for sheet in sheets:
        search.look_in(sheet, is_ours)
    if not search.found and not search.refused:
        raise search.no_games(sheets)
    yield from search.refused
    by_card: defaultdict[frozenset[str] | None, list[ReadGame]] = defaultdict(list)
    for found in search.found:
        by_card[found.boxes].append(found.read)
    fitting: dict[frozenset[str] | None, list[Rules]] = {
        boxes: best_fitting(games, boxes, reading)
        for boxes, games in by_card.items()
        if boxes is not None and reading.given_rules is None
    }
    advice = cache(lambda boxes, as_read: advice_on_rules(by_card[boxes], as_read))
    for done, found in enumerate(search.found):
        progress(done / len(search.found))
        rules, *rivals = fitting.get(found.boxes, [DEFAULT_RULES])
        place = found.sheet.place(found.first_name)
        as_read = reading._replace(usual_rules=rules)
        try:
            game = found.read(as_read, search.notes)
        except YachtError as error:
            is_illegal = any(isinstance(fault, IllegalError) for fault in faults_in(error))
            is_advised = is_illegal and found.boxes is not None
            how = advice(found.boxes, as_read) if is_advised else ""
            yield Refused(name, place, str(error), how)
            continue
        if rivals:
            cause = f"{name} names no rules, and does not fit the {DEFAULT_RULES.name} rules."
            yield Refused(name, place, cause, use_one_of([rules, *rivals]))
        else:
            origin = Origin(
                name, "sheet", place, found.sheet.title, found.number, rules != DEFAULT_RULES
            )
            yield game._replace(origin=origin)
    for text in search.notes:
        note(text)


def _number_among(own: str, facts: list[Fact], sheet: Sheet) -> str:
    """A game's number is in its own cell, or else in a title, or else is its worksheet's name."""
    titles = [fact.cell.text for fact in facts if fact.role is Role.GAME]
    if is_game_title(sheet.title):
        titles.append(sheet.title)
    return number_key(own or next(iter(titles), ""))


class _Search:
    """Finds the games of one file. A table whose labels are at fault spoils no other."""

    def __init__(self, name: str, reading: Reading) -> None:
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
            self._unless_refused(sheet, partial(self._take_turns, sheet, layout))
            return
        if layout.shape == "card":
            tables = tables_in_card(sheet, layout.lines, self.notes)
        else:
            tables = tables_in_list(sheet, set(layout.lines), self.notes)
        for table in tables:
            self._unless_refused(sheet, partial(self._take_cards, table))

    def _unless_refused(self, sheet: Sheet, take: Callable[[], None]) -> None:
        try:
            take()
        except YachtError as error:
            self.refused.append(Refused(self._name, sheet.name, str(error)))

    def _take_turns(self, sheet: Sheet, layout: SheetLayout) -> None:
        games = turns_by_game(sheet, layout.lines, self.notes)
        boxes = frozenset().union(*(game.box_keys for game in games if not game.names_rules))
        for game in games:
            first = game.first
            self._days.see(sheet, [first.date, *game.titles(Role.DATE)])
            read = partial(game_of_turns, game, self._days)
            number = _number_among(first.game.text, game.facts, sheet)
            self.found.append(
                _Found(sheet, first.player, number, None if game.names_rules else boxes, read)
            )

    def _take_cards(self, table: ScoreTable) -> None:
        sheet, table = table.sheet, settled(table, self.notes)
        games = games_in(table, self._reading.blank is Blank.OPEN, self.notes)
        self._days.see(sheet, [fact.cell for fact in table.facts if fact.role is Role.DATE])
        self._days.see(sheet, [seats[0].date for seats in games if seats[0].date])
        reader = CardReader(table, self._days)
        for seats in games:
            boxes = None if reader.names_rules(seats) else reader.box_keys
            number = _number_among(seats[0].game, table.facts, sheet)
            self.found.append(
                _Found(sheet, seats[0].name, number, boxes, partial(reader.game, seats))
            )
            if len(seats) == 1 and seats[0].game and seats[0].date:
                self._look_for_the_others(sheet, seats)

    def _look_for_the_others(self, sheet: Sheet, seats: list[Seat]) -> None:
        """With a worksheet for each player, every card would be a solo game."""
        (seat,) = seats
        key = seat.game, day_key(seat.date.text if seat.date else "")
        first_sheet, first_seats = self._lone_cards.setdefault(key, (sheet, seats))
        first = first_seats[0]
        if first_sheet is not sheet and name_key(first.name.text) != name_key(seat.name.text):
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
        how = "a row or a column for each box, labelled Ones, Twos and so on, in English"
        if any(map(has_totals_alone, sheets)):
            return MalformedError(f"{name} has totals alone, or no labels. A game needs {how}.")
        return MalformedError(f"{name} names no boxes. A score sheet needs {how}.")


class _Misfit(NamedTuple):
    """How much of a sheet some rules forbid. A cell that cannot be read is no fault of theirs."""

    games: int
    cells: int
    cells_but_for_bonuses: int


def best_fitting(games: list[ReadGame], boxes: frozenset[str], reading: Reading) -> list[Rules]:
    """The default if it fits as well as any, or else each of the sets that fit best.

    The games have those boxes. A few slips do not hide the rules that the rest were played under.
    """
    by_default = _misfit(games, DEFAULT_RULES, reading)
    if not by_default.games:
        return [DEFAULT_RULES]
    with_those_boxes = [rules for rules in RULE_SETS.values() if set(rules.boxes) == boxes]
    misfits = {
        rules: by_default if rules == DEFAULT_RULES else _misfit(games, rules, reading)
        for rules in with_those_boxes or RULE_SETS.values()
    }
    least = min(misfit[:2] for misfit in misfits.values())
    if not with_those_boxes and least[0] == len(games):
        return [min(RULE_SETS.values(), key=lambda rules: len(boxes ^ set(rules.boxes)))]
    # If only a bonus tells against the default, it may as well be a house rule.
    if DEFAULT_RULES in misfits and by_default.cells_but_for_bonuses <= least[1]:
        return [DEFAULT_RULES]
    return [rules for rules, misfit in misfits.items() if misfit[:2] == least]


def advice_on_rules(games: list[ReadGame], reading: Reading) -> str:
    """For games of which the rules in use forbid some. Nothing, if those look like slips."""
    fitting = [rules for rules in RULE_SETS.values() if _fits(games, rules, reading)]
    if fitting:
        return use_one_of(fitting)
    if _misfit(games, reading.rules, reading).games * 2 < len(games):
        return ""
    return "No built-in rule set fits all of it. For house rules, use --set or a rules file."


def use_one_of(fitting: list[Rules]) -> str:
    names = [rules.name for rules in fitting]
    return f"Its boxes and points fit the {listed(names, 'or')} rules: use --rules {names[0]}."


def _fits(games: Iterable[ReadGame], rules: Rules, reading: Reading) -> bool:
    return not any(_forbidden(game, rules, reading) for game in games)


def _misfit(games: list[ReadGame], rules: Rules, reading: Reading) -> _Misfit:
    by_game = [faults for game in games if (faults := _forbidden(game, rules, reading))]
    faults = [fault for theirs in by_game for fault in theirs]
    return _Misfit(len(by_game), len(faults), sum(fault is not BonusError for fault in faults))


def _forbidden(game: ReadGame, rules: Rules, reading: Reading) -> list[type[YachtError]]:
    """The kind of each fault that those rules find."""
    try:
        game(reading._replace(given_rules=rules), Notes(""))
    except YachtError as error:
        return [type(fault) for fault in faults_in(error) if isinstance(fault, IllegalError)]
    return []
