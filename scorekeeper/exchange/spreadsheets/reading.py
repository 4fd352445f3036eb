"""All the games in a spreadsheet's grids, or every reason why they cannot be taken."""

from collections.abc import Callable, Iterator
from functools import partial

from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.exchange.incoming import Blank, Incoming, Reading
from scorekeeper.exchange.spreadsheets.card_layout import tables_in_card
from scorekeeper.exchange.spreadsheets.cards import CardReader
from scorekeeper.exchange.spreadsheets.days import Days
from scorekeeper.exchange.spreadsheets.fields import settled
from scorekeeper.exchange.spreadsheets.grids import Grid
from scorekeeper.exchange.spreadsheets.labels import Kind
from scorekeeper.exchange.spreadsheets.layouts import Layout, has_totals_alone, layout_of
from scorekeeper.exchange.spreadsheets.list_layout import tables_in_list
from scorekeeper.exchange.spreadsheets.seating import games_in
from scorekeeper.exchange.spreadsheets.tables import Notes
from scorekeeper.exchange.spreadsheets.turn_rows import game_of_turns, turns_by_game
from scorekeeper.phrases import listed

_MOST_PROBLEMS = 10

_Unread = Callable[[], Incoming]
"""A game that has been found, but not yet checked against the rules."""


def read_games(
    grids: list[Grid],
    name: str,
    reading: Reading,
    note: Callable[[str], None],
    progress: Callable[[float], None],
) -> Iterator[Incoming]:
    """None of them may be kept until the last has come, since any may be refused."""
    laid_out = [(grid, layout_of(grid), Notes(grid)) for grid in grids]
    unread = [
        game
        for grid, layout, notes in laid_out
        if layout
        for game in _games_in(grid, layout, reading, notes)
    ]
    if not unread:
        raise _no_games(name, grids, has_boxes=any(layout for _, layout, _ in laid_out))
    problems: dict[str, None] = {}
    breaks_the_rules = False
    for done, read in enumerate(unread):
        progress(done / len(unread))
        try:
            game = read()
        except YachtError as error:
            problems |= dict.fromkeys(str(error).split("\n"))
            breaks_the_rules |= isinstance(error, IllegalError)
        else:
            yield game
        if len(problems) > _MOST_PROBLEMS:
            break
    if problems:
        shown = list(problems)[:_MOST_PROBLEMS]
        more = ["There are more after these."] if len(problems) > len(shown) else []
        layouts = [(grid, layout) for grid, layout, _ in laid_out if layout]
        advice = [_advice_on_rules(layouts)] if breaks_the_rules else []
        raise MalformedError("\n".join([*shown, *more, *advice]))
    for grid, layout, notes in laid_out:
        if layout is None:
            why = "has totals alone" if has_totals_alone(grid) else "names no boxes"
            note(f"{grid.name} {why}, so it was skipped.")
        for text in notes:
            note(text)


def _games_in(grid: Grid, layout: Layout, reading: Reading, notes: Notes) -> list[_Unread]:
    has_day = reading.day is not None
    if layout.kind == "turns":
        turns = turns_by_game(grid, layout.lines, notes)
        days = Days(grid, (rows[0].date for rows in turns), notes, has_day)
        return [partial(game_of_turns, grid, rows, reading, days, notes) for rows in turns]
    if layout.kind == "card":
        found = tables_in_card(grid, layout.lines, notes)
    else:
        found = tables_in_list(grid, set(layout.lines), notes)
    tables = [settled(table, notes) for table in found]
    seatings = [games_in(table, reading.blank is Blank.OPEN, notes) for table in tables]
    dates = [fact.cell for table in tables for fact in table.facts if fact.kind is Kind.DATE]
    dates += [seats[0].date for games in seatings for seats in games if seats[0].date]
    days = Days(grid, dates, notes, has_day)
    readers = [CardReader(table, reading, days, notes) for table in tables]
    return [
        partial(reader.game, seats)
        for reader, games in zip(readers, seatings, strict=True)
        for seats in games
    ]


def _no_games(name: str, grids: list[Grid], has_boxes: bool) -> YachtError:
    if has_boxes:
        return MalformedError(
            f"{name} has the labels of a card, but no player's points under them."
        )
    if not any(grid.rows for grid in grids):
        return MalformedError(f"{name} is empty.")
    how = "a row or a column for each box, labelled Ones, Twos and so on, in English"
    if any(map(has_totals_alone, grids)):
        return MalformedError(f"{name} has totals alone, or no labels. A game needs {how}.")
    return MalformedError(f"{name} names no boxes. A score sheet needs {how}.")


def _advice_on_rules(layouts: list[tuple[Grid, Layout]]) -> str:
    fitting = [name for name, rules in RULE_SETS.items() if _fits(layouts, Reading(rules))]
    if not fitting:
        return "No built-in rule set fits all of it. For house rules, use --set or a rules file."
    return f"Its boxes and points fit the {listed(fitting, 'or')} rules: use --rules {fitting[0]}."


def _fits(layouts: list[tuple[Grid, Layout]], reading: Reading) -> bool:
    """A cell that cannot be read is no fault of the rules."""
    for grid, layout in layouts:
        for read in _games_in(grid, layout, reading, Notes(grid)):
            try:
                read()
            except IllegalError:
                return False
            except YachtError:
                continue
    return True
