"""Telling a player's card from the advice, averages and sums that stand beside it."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from statistics import mean, median

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.scoring import possible_points
from scorekeeper.files.spreadsheets.cells import figure_in, may_be_a_total, number_among, written_in
from scorekeeper.files.spreadsheets.labels import SUMS, Role
from scorekeeper.files.spreadsheets.sheets import Notes, Sheet, SheetError
from scorekeeper.files.spreadsheets.tables import Seat, is_wordy
from scorekeeper.phrases import quoted

Way = Callable[[list[int]], float]
WAYS_TO_SUM_UP: list[Way] = [sum, max, min, mean, median, lambda them: max(them) - min(them)]
_MAXIMUM = re.compile(r"(?i)max(imum)?\b")


def is_an_aside(seat: Seat) -> bool:
    """Whether a line is surely no card. One with a doubtful name and a card's points may be."""
    table, name, scores = seat.table, seat.name.text, seat.scores
    may_be_a_heading = table.sheet.glossary.may_be_a_heading
    if name and (table.cell_under(Role.PLACE, seat.line).text or table.layout == "turns"):
        return False
    if sum(is_wordy(cell.text) for cell in scores) * 2 > len(scores):
        return True
    counts_the_rows = all(cell.text == str(row) for row, cell in enumerate(scores, start=1))
    if table.is_card and counts_the_rows and len(scores) > len(UPPER_BOXES):
        return True
    if name and not table.boxes:
        is_small = not any(may_be_a_total(str(figure)) for figure in _figures(seat))
        return is_small and may_head_figures(table.sheet, name)
    if name and may_be_a_heading(name):
        filled = sum(bool(figure_in(cell.text)) for cell in scores)
        return filled <= len(UPPER_BOXES) or _is_the_most_possible(seat)
    if name:
        return _MAXIMUM.match(name) is not None and _is_the_most_possible(seat)
    if table.layout == "list" and may_be_a_heading(table.sheet.cells_in(seat.line)[0].text):
        return True
    if not scores:
        return not (seat.game or seat.date or table.layout == "totals")
    points = [written.points for cell in scores if (written := written_in(cell.text))]
    is_scant = len(points) * 2 < len(table.boxes) or not any(points)  # dashes may only rule a line
    return is_scant and table.layout != "turns"


def nameless(seat: Seat) -> SheetError:
    advice = "write it in a row or column headed Player"
    cell = seat.name if seat.name.row else seat.scores[0]
    return seat.table.sheet.refusal(cell, f"These points have no player's name; {advice}.")


def if_too_good_to_be_true(seat: Seat) -> SheetError | None:
    """The fault, if a heading in another language that we do not know may mean Maximum."""
    table = seat.table
    is_placed = table.cell_under(Role.PLACE, seat.line).text
    if is_placed or not table.sheet.glossary.languages or not _is_the_most_possible(seat):
        return None
    return table.sheet.refusal(
        seat.name,
        f"{quoted(seat.name.text)} has the most possible in every box. If that is no player, write "
        "Maximum there to have it skipped; if it is one, give the card a Place.",
    )


def without_summaries(games: list[list[Seat]], notes: Notes) -> list[list[Seat]]:
    """Skip each card called Best or Total that sums up its game, or the whole table."""

    def is_sure(seat: Seat) -> bool:
        table, name = seat.table, seat.name.text
        if not table.boxes:
            return not may_head_figures(table.sheet, name)
        return table.layout == "turns" or not table.sheet.glossary.may_be_a_heading(name)

    def cards_of(seats: Iterable[Seat]) -> list[list[int]]:
        return [_figures(seat) for seat in seats if is_sure(seat) and any(_figures(seat))]

    of_the_table = cache(lambda: cards_of(seat for seats in games for seat in seats))
    kept: list[list[Seat]] = [[] for _ in games]
    for seats, its_players in zip(games, kept, strict=True):
        for seat in seats:
            table, name = seat.table, seat.name
            vouching = (Role.PLACE, Role.GAME) if table.layout == "list" else (Role.PLACE,)
            if not is_sure(seat) and any(
                summed_up(_figures(seat), cards, WAYS_TO_SUM_UP) == len(_figures(seat))
                for cards in (cards_of(seats), of_the_table())
            ):
                notes.skip(table.sheet, name, is_row=table.layout == "list")
            elif is_sure(seat) or any(table.cell_under(it, seat.line).text for it in vouching):
                its_players.append(seat)
            else:
                cause = (
                    f"{quoted(name.text)} may be a heading, but has points like a player's. For a "
                    "player, add an initial to the name; for a sum, mend a mistyped total."
                )
                fault = table.sheet.refusal(name, cause) if of_the_table() else nameless(seat)
                its_players.append(seat._replace(fault=fault))
    return kept


def may_head_figures(sheet: Sheet, text: str) -> bool:
    """Whether a text could head figures that are no game's totals, as Best and Wins do."""
    role = sheet.glossary.label_of(text).role
    is_worded_so = (
        re.search(r"(?i)\b(totals?|average|avg|played|games|score|points|wins)\b", text) is not None
    )
    return (
        is_worded_so or sheet.glossary.may_be_a_heading(text) or role in (Role.REMARK, Role.PLACE)
    )


def summed_up(figures: list[int], cards: list[list[int]], ways: list[Way]) -> int:
    """How many of the figures sum up those cards, in the way that fits best.

    An average may be rounded either way, and may leave out the zeros.
    """
    columns = [list(column) for column in zip(*cards, strict=True)]
    without_zeros = [[it for it in column if it] or [0] for column in columns]
    return max(
        sum(abs(way(column) - it) < 1 for it, column in zip(figures, each, strict=False))
        for way in ways
        for each in (columns, without_zeros)
    )


def _figures(seat: Seat) -> list[int]:
    """The number in each box or, in a table of totals, in each sum; 0 where there is none."""
    fields = seat.table.boxes or [field for field in seat.table.fields if field.role in SUMS]
    return [number_among(seat.table.cell(field, seat.line).text) or 0 for field in fields]


def _is_the_most_possible(seat: Seat) -> bool:
    return bool(seat.table.boxes) and all(
        figure in _most_in(box.label.boxes[0])
        for box, figure in zip(seat.table.boxes, _figures(seat), strict=True)
    )


@cache
def _most_in(key: str) -> set[int]:
    """The most that the box can pay under each built-in set that has it."""
    cards = ((box, rules) for rules in RULE_SETS.values() for box in rules.card)
    return {max(possible_points(box, rules)) for box, rules in cards if box.key == key}
