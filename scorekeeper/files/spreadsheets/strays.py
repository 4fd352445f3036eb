"""Finding the cards that a slip in a game's number or date may have parted from their game."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from scorekeeper.files.spreadsheets.sheets import SheetError
from scorekeeper.files.spreadsheets.tables import Seat
from scorekeeper.phrases import quoted

_MOST_SCATTERED = 2
"""One slip scatters the game that lost a card, and the one that gained it. More were sorted so."""
_IF_SOLO = "mend it or, for a game played alone, give --solo"


def doubts_about(games: list[list[Seat]], takes_solo: bool) -> dict[int, SheetError]:
    """The refusal for each game, by its index, that may have lost a card or gained one."""
    tables = {table: at for at, table in enumerate(dict.fromkeys(it[0].table for it in games))}
    in_order = [(seat, game) for game, seats in enumerate(games) for seat in seats]
    in_order.sort(key=lambda pair: (tables[pair[0].table], pair[0].line))
    runs = Counter(game for game, _ in groupby(game for _, game in in_order))
    is_in_order = sum(count > 1 for count in runs.values()) <= _MOST_SCATTERED
    is_one_game = len(games) == 2 and games[0][0].game == games[1][0].game != ""
    has_shared_games = is_one_game or any(len(seats) > 1 for seats in games)
    players = [Counter(seat.who for seat in seats) for seats in games]
    doubts = {} if takes_solo else dict(_on_other_worksheets(games))
    for at, (seat, game) in enumerate(in_order):
        neighbours = in_order[max(at - 1, 0) : at] + in_order[at + 1 : at + 2]
        is_one_row = seat.table.layout == "turns" and len(seat.scores) <= 1
        if len(games[game]) == 1:
            is_stray, advice = (
                (has_shared_games or (is_one_row and seat.has_points)) and not takes_solo,
                _IF_SOLO,
            )
        else:
            is_apart = is_in_order and all(other != game for _, other in neighbours)
            is_stray = is_apart or players[game][seat.who] > 1
            advice = "mend it, or move the card beside the others of its game"
        for neighbour, other in neighbours if is_stray else []:
            is_the_rest = is_one_row and any(len(it.scores) > 1 for it in games[other])
            if (is_the_rest or seat.who not in players[other]) and _differ_in_one_cell(
                seat, neighbour
            ):
                cause = (
                    f"{quoted(seat.name.text)} may be missing from the game of the card beside "
                    f"it, by a slip in a name, a number or a date; {advice}."
                )
                doubts[game] = doubts[other] = seat.table.sheet.refusal(seat.place, cause)
    return doubts


def _differ_in_one_cell(one: Seat, other: Seat) -> bool:
    differences = (one.game != other.game) + (one.day != other.day) + (one.group != other.group)
    return one.table.sheet is other.table.sheet and differences == 1


def _on_other_worksheets(games: list[list[Seat]]) -> Iterator[tuple[int, SheetError]]:
    """The lone cards that share their number and date, as if each player had a worksheet."""
    firsts: dict[object, int] = {}
    for game, (seat, *others) in enumerate(games):
        if seat.game and seat.day and not others:
            first = firsts.setdefault((seat.game, seat.day, seat.group), game)
            if games[first][0].who != seat.who:
                refusal = seat.table.sheet.refusal(
                    seat.place,
                    "This card has the game and date of another. For one game, put its cards on "
                    "one worksheet; for games played alone, give --solo.",
                )
                yield from ((first, refusal), (game, refusal))
