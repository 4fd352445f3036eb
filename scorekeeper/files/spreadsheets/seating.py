"""Which lines of a table are players' cards, and which of those sat together in one game.

The other lines are asides: advice, averages and sums that stand beside the cards.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.scoring import possible_points, with_call
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import YachtError
from scorekeeper.files.spreadsheets.cells import figure_in, is_empty, is_nothing, written_in
from scorekeeper.files.spreadsheets.dates import day_key
from scorekeeper.files.spreadsheets.facts import is_game_title, number_key
from scorekeeper.files.spreadsheets.labels import SUMS, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Notes
from scorekeeper.files.spreadsheets.tables import Field, ScoreTable, is_wordy
from scorekeeper.phrases import quoted

_MOST_SLIPS = 2
_MAXIMUM = re.compile(r"(?i)max(imum)?\b")


class Seat(NamedTuple):
    """A line that holds a player's card, and what says which game it belongs to."""

    line: int
    name: Cell
    game: str
    group: tuple[str, ...]
    """Its event, table and the like."""
    date: Cell | None
    is_blank: bool
    """No box is filled."""
    is_all_zeros: bool
    """Its boxes hold only zeros, as they may for someone who did not play."""
    fault: YachtError | None
    """What is wrong with it. That spoils the game, which could have another winner without it."""

    @property
    def who(self) -> str:
        return name_key(self.name.text)

    @property
    def day(self) -> str:
        return day_key(self.date.text if self.date else "")


def games_in(table: ScoreTable, keeps_blank_cards: bool, notes: Notes) -> list[list[Seat]]:
    together: defaultdict[tuple[str, ...], list[Seat]] = defaultdict(list)
    for seat in _seats(table, notes):
        together[seat.game, seat.day, *seat.group].append(seat)
    games = []
    for seats in _without_summaries(table, list(together.values()), notes):
        if playing := _who_played(table, seats, keeps_blank_cards, notes):
            games += _parted_by_repeats(playing, table, notes)
    return _with_lone_players_checked(table, games, notes)


def has_left(table: ScoreTable, line: int) -> bool:
    return table.text_under(Role.PLACE, line).casefold() == "left"


def _seats(table: ScoreTable, notes: Notes) -> list[Seat]:
    """Each line that holds a card. Without a game or a date, it has those of the one before."""
    player, game_field, date_field = map(table.field, (Role.PLAYER, Role.GAME, Role.DATE))
    if game_field and not any(table.cell(game_field, line).text for line in table.lines):
        game_field = None
    sheet, boxes, seats = table.sheet, table.boxes, []
    groups = [field for field in table.fields if field.role in (Role.GROUP, Role.OCCASION)]
    game, day, group = "", None, ("",) * len(groups)
    for line in table.lines:
        name = table.cell(player, line) if player else None
        scores = [cell for box in boxes if not is_empty((cell := table.cell(box, line)).text)]
        if name and scores:
            name = sheet.shown_in(name)
        if name and name.text and (surname := table.text_under(Role.SURNAME, line)):
            name = name._replace(text=f"{name.text} {surname}")
        if _is_an_aside(table, line, name, scores):
            notes.skip(sheet, _first_in(table, line), is_row=not table.is_card)
            continue
        last_game = game
        texts = (number_key(table.cell(field, line).text) for field in groups)
        group = tuple(text or before for text, before in zip(texts, group, strict=True))
        if game_field:
            game = _game_of(table, game_field, line, game)
        if date_field and not is_empty(sheet.shown_in(table.cell(date_field, line)).text):
            day = sheet.shown_in(table.cell(date_field, line))
        elif day and game != last_game:
            text = "this date was taken for the next game too; so for any that has none."
            notes.add(sheet, day, text, topic="date above")
        is_all_zeros = len(scores) * 2 > len(boxes) and all(is_nothing(it.text) for it in scores)
        if name and name.text:
            has_points = bool(scores) and not is_all_zeros
            fault = _if_hidden(table, line, name) if has_points else _if_total_alone(table, line)
            fault = fault or _if_too_good_to_be_true(table, line, name)
            seats.append(Seat(line, name, game, group, day, not scores, is_all_zeros, fault))
        elif scores:
            cell = name or scores[0]
            seats.append(Seat(line, cell, game, group, day, False, False, _nameless(table, cell)))
    return seats


def _game_of(table: ScoreTable, field: Field, line: int, before: str) -> str:
    """The number of a line's game.

    A bad one spoils the whole table, since any of its games may be the one that lacks this card.
    """
    cell = table.cell(field, line)
    table.sheet.require_calculated(cell)
    is_error = re.fullmatch(r"#[A-Z/0]+[!?]?", cell.text) or (cell.text and is_empty(cell.text))
    if is_error or not (cell.text or before or table.is_card):
        raise table.sheet.refusal(cell, "This card has no game's number; write it.")
    return number_key(cell.text) or before


def _first_in(table: ScoreTable, line: int) -> Cell:
    if not table.is_card:
        return table.sheet.cells_in(line)[0]
    return max((table.cell(field, line) for field in table.fields), key=lambda it: bool(it.text))


def _if_hidden(table: ScoreTable, line: int, name: Cell) -> YachtError | None:
    sheet = table.sheet
    if table.is_card:
        is_hidden = any(line in columns for columns in sheet.hidden_columns)
    else:
        is_hidden = line in sheet.hidden_rows
    if not is_hidden:
        return None
    return sheet.refusal(
        name,
        f"The card of {quoted(name.text)} is in a hidden {table.line_word}; unhide it if it "
        "counts, or delete it.",
    )


def _if_too_good_to_be_true(table: ScoreTable, line: int, name: Cell) -> YachtError | None:
    """The fault, if a heading in another language that we do not know may mean Maximum."""
    is_placed = table.text_under(Role.PLACE, line)
    if is_placed or not table.sheet.glossary.languages or not _is_the_most_possible(table, line):
        return None
    return table.sheet.refusal(
        name,
        f"{quoted(name.text)} has the most possible in every box. If that is no player, write "
        "Maximum there to have it skipped; if it is one, give the card a Place.",
    )


def _if_total_alone(table: ScoreTable, line: int) -> YachtError | None:
    if table.is_ours:  # a bonus that needs no points is a total too
        return None
    for cell in (table.cell(field, line) for field in table.fields if field.role in SUMS):
        if figure_in(cell.text):
            return table.sheet.refusal(
                cell, "This card has a total alone, and a game needs the points in each box."
            )
    return None


def _nameless(table: ScoreTable, cell: Cell) -> YachtError:
    if not table.is_card:
        advice = "write the name" if table.field(Role.PLAYER) else "add a column headed Player"
    elif any(is_game_title(fact.cell.text) for fact in table.facts) or table.field(Role.GAME):
        advice = "put a row of names, headed Player, under the row of games"
    else:
        advice = "write each name above its column, or head a column of names Player"
    return table.sheet.refusal(cell, f"These points have no player's name; {advice}.")


def _without_summaries(
    table: ScoreTable, games: list[list[Seat]], notes: Notes
) -> list[list[Seat]]:
    """Skip each card called Best or Total that sums up its game, or the whole table."""

    def is_sure(seat: Seat) -> bool:
        return not table.sheet.glossary.may_be_a_heading(seat.name.text) or table.is_ours

    def summaries(seats: list[Seat]) -> list[list[float]]:
        lines = [it.line for it in seats if is_sure(it) and not (it.is_blank or it.is_all_zeros)]
        return _summaries_of(table, lines)

    of_the_table = cache(lambda: summaries([seat for seats in games for seat in seats]))
    kept: list[list[Seat]] = []
    for seats in games:
        likely = [] if all(map(is_sure, seats)) else [*summaries(seats), *of_the_table()]
        kept.append([])
        for seat in seats:
            is_numbered = not table.is_card and table.text_under(Role.GAME, seat.line)
            if not is_sure(seat) and _is_among(likely, table, seat.line):
                notes.skip(table.sheet, seat.name, is_row=not table.is_card)
            elif is_sure(seat) or is_numbered or table.text_under(Role.PLACE, seat.line):
                kept[-1].append(seat)
            elif of_the_table():
                kept[-1].append(seat._replace(fault=_doubt_about(table, seat.name)))
            else:  # no card has a surer name
                kept[-1].append(seat._replace(fault=_nameless(table, seat.name)))
    return kept


def _doubt_about(table: ScoreTable, name: Cell) -> YachtError:
    return table.sheet.refusal(
        name,
        f"{quoted(name.text)} may be a heading, but has a whole card. For a player, add an initial "
        f"to the name; otherwise delete this {table.line_word}.",
    )


def _who_played(
    table: ScoreTable, seats: list[Seat], keeps_blank_cards: bool, notes: Notes
) -> list[Seat]:
    """The seats without those of absent players; none if the card is ruled but not yet used."""
    if table.is_ours:
        return seats
    if all((seat.is_blank or seat.is_all_zeros) and not seat.fault for seat in seats):
        return []
    playing = []
    for seat in seats:
        may_be_blank = keeps_blank_cards or table.is_unfinished or has_left(table, seat.line)
        if seat.fault or not (seat.is_all_zeros or (seat.is_blank and not may_be_blank)):
            playing.append(seat)
        elif not table.is_card and len(table.sheet.rows[seat.line]) == 1:  # it may be no name
            notes.skip(table.sheet, seat.name, is_row=True)
        else:
            notes.absent(table.sheet, seat.name)
    return playing


def _parted_by_repeats(seats: list[Seat], table: ScoreTable, notes: Notes) -> list[list[Seat]]:
    """Part the seats into games: where none is named, the same players again are another."""
    times: Counter[str] = Counter()
    games: defaultdict[int, list[Seat]] = defaultdict(list)
    for seat in seats:
        games[times[seat.who]].append(seat)
        times[seat.who] += 1
    if len(games) == 1 or "" in times:  # a card with no name is refused already
        return [seats]
    again = games[1][0]
    first = next(it for it in games[0] if it.who == again.who)
    could_be_a_slip = len(times) == 1 and table.is_card
    if again.game or len(set(times.values())) > 1 or could_be_a_slip:
        advice = "give each game its own number" if again.game else f"add a Game {table.field_word}"
        fault = table.sheet.refusal(
            again.name,
            f"{quoted(again.name.text)} is already in this game, in cell {first.name.address}. "
            f"For two games, {advice}; for two people, tell their names apart.",
        )
        return [[seat._replace(fault=fault) if seat is again else seat for seat in seats]]
    text = f"the same players come again, so this was read as {len(games)} games."
    notes.add(table.sheet, again.name, text)
    return list(games.values())


def _with_lone_players_checked(
    table: ScoreTable, games: list[list[Seat]], notes: Notes
) -> list[list[Seat]]:
    """Refuse or note each game of one player, which a slip in a date or a number can make."""
    checked = [list(seats) for seats in games]
    for one, other in pairwise(checked):
        names = {seat.who for seat in (*one, *other)}
        could_be_one = min(len(one), len(other)) == 1 and len(names) == len(one) + len(other)
        if could_be_one and (fault := _if_parted_by_a_slip(table, one[0], other[0])):
            one[0], other[0] = one[0]._replace(fault=fault), other[0]._replace(fault=fault)
    alone = [seats[0].name for seats in checked if len(seats) == 1 and not seats[0].fault]
    if alone and len({seat.who for seats in games for seat in seats}) > 1:
        others = f" So were {len(alone) - 1:,} more." if alone[1:] else ""
        text = f"nobody else has this game and date, so it was read as played alone.{others}"
        notes.add(table.sheet, alone[0], text)
    return checked


def _if_parted_by_a_slip(table: ScoreTable, one: Seat, other: Seat) -> YachtError | None:
    """The fault, if the first cards of two neighbouring games look like those of one."""
    if not one.game or one.group != other.group:
        return None
    name, first = quoted(other.name.text), f"{quoted(one.name.text)} in cell {one.name.address}"
    if one.game == other.game and other.date:
        return table.sheet.refusal(
            other.date,
            f"{name} has the same game's number as {first}, but another date. For one game, give "
            "them one date; for two, give each its own number.",
        )
    numbers = [int(seat.game) for seat in (one, other) if re.fullmatch(r"\d{1,9}", seat.game)]
    is_out_of_step = len(numbers) == 1 or (len(numbers) == 2 and abs(numbers[0] - numbers[1]) > 1)
    if is_out_of_step and one.day == other.day:
        return table.sheet.refusal(
            other.name,
            f"{name} is in game {quoted(other.game)} and {first} in game {quoted(one.game)}, so "
            "one of them played alone. For one game, give them one number; for two, number them "
            "in a row.",
        )
    return None


def _is_an_aside(table: ScoreTable, line: int, name: Cell | None, scores: list[Cell]) -> bool:
    """Whether a line is surely no card. One with a doubtful name and a card's points may be."""
    if table.text_under(Role.PLACE, line) and name and name.text:
        return False
    if sum(is_wordy(cell.text) for cell in scores) * 2 > len(scores):
        return True
    counts_the_rows = all(cell.text == str(row) for row, cell in enumerate(scores, start=1))
    if table.is_card and counts_the_rows and len(scores) > len(UPPER_BOXES):
        return True
    if name and name.text:
        if table.sheet.glossary.may_be_a_heading(name.text):
            return _is_the_most_possible(table, line) or not _looks_like_a_card(table, line)
        return _MAXIMUM.match(name.text) is not None and _is_the_most_possible(table, line)
    if not table.is_card and table.sheet.glossary.may_be_a_heading(
        table.sheet.cells_in(line)[0].text
    ):
        return True
    if not scores:
        return not (table.text_under(Role.GAME, line) or table.text_under(Role.DATE, line))
    points = [written.points for cell in scores if (written := written_in(cell.text))]
    return len(points) * 2 < len(table.boxes) or not any(points)  # dashes may only rule a line


def _summaries_of(table: ScoreTable, lines: list[int]) -> list[list[float]]:
    """What a line that sums up those cards could hold, box by box."""

    def spread(figures: list[int]) -> int:
        return max(figures) - min(figures)

    columns = zip(*(_figures(table, line) for line in lines), strict=True)
    by_box = [[figure or 0 for figure in column] for column in columns]
    ways: list[Callable[[list[int]], float]] = [max, min, sum, mean, median, spread]
    return [[way(figures) for figures in by_box] for way in ways] if lines else []


def _is_among(summaries: list[list[float]], table: ScoreTable, line: int) -> bool:
    """Whether the line holds one of the summaries. An average may be rounded either way."""
    figures = [figure or 0 for figure in _figures(table, line)]
    return any(
        all(abs(figure - due) < 1 for figure, due in zip(figures, summary, strict=True))
        for summary in summaries
    )


def _figures(table: ScoreTable, line: int) -> list[int | None]:
    written = (written_in(table.cell(box, line).text) for box in table.boxes)
    return [each.points if each else None for each in written]


def _looks_like_a_card(table: ScoreTable, line: int) -> bool:
    """Whether nearly every box holds what some rules can pay there. A zero may be left empty."""
    figures = _figures(table, line)
    slips = 0
    for box, figure in zip(table.boxes, figures, strict=True):
        paid = {points for by_rules in _possible(box.label.boxes[0]) for points in by_rules}
        paid |= {with_call(points, called=True) for points in paid}
        slips += bool(table.cell(box, line).text) and figure not in paid
    return slips <= _MOST_SLIPS and sum(map(bool, figures)) > len(UPPER_BOXES)


def _is_the_most_possible(table: ScoreTable, line: int) -> bool:
    return all(
        figure in [max(points) for points in _possible(box.label.boxes[0])]
        for box, figure in zip(table.boxes, _figures(table, line), strict=True)
    )


@cache
def _possible(key: str) -> list[Sequence[int]]:
    """What the box can pay under each built-in set that has it."""
    return [
        possible_points(box, rules)
        for rules in RULE_SETS.values()
        for box in rules.card
        if box.key == key
    ]
