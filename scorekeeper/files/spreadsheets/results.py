"""Whether a sheet agrees with its own boxes about who won."""

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.seats import seat_of
from scorekeeper.engine.standings import tied_for_first
from scorekeeper.files.spreadsheets.grids import Grid
from scorekeeper.files.spreadsheets.labels import Kind
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.files.spreadsheets.sums import Stated, written_total, wrong_sums
from scorekeeper.phrases import listed


def check_result(grid: Grid, game: Game, stated: list[list[Stated]], notes: Notes) -> None:
    """Note any slips in adding up, unless they change the winner. `stated` is by seat."""
    slips = wrong_sums(grid, game, stated)
    if slips:
        _require_same_winner(grid, game, stated)
    _require_named_winner(grid, game, stated)
    for cell, text in slips:
        notes.add(grid, cell, text)


def _require_named_winner(grid: Grid, game: Game, stated: list[list[Stated]]) -> None:
    """Refuse a first place, or a name under Winner, that the boxes do not bear out."""
    by_boxes = tied_for_first(game)
    for own_seat, theirs in enumerate(stated):
        for cell in (each.cell for each in theirs if each.kind is Kind.PLACE):
            text = cell.text.casefold()
            if text == "left":
                continue
            seat = own_seat if text in ("1", "1st") else seat_of(game, text)
            if by_boxes and seat is not None and seat not in by_boxes:
                raise grid.refusal(
                    cell,
                    f"The sheet puts {game.players[seat].name} first, but the boxes put "
                    f"{listed(game.names_of(by_boxes))} first; mend a box, or this cell.",
                )


def _require_same_winner(grid: Grid, game: Game, stated: list[list[Stated]]) -> None:
    by_boxes = tied_for_first(game)
    totals = {seat: total(game.players[seat], game.rules) for seat in game.seated}
    found = {seat: written_total(stated[seat], game.players[seat], game.rules) for seat in totals}
    wrong = {seat: it for seat, it in found.items() if it and it[1] != totals[seat]}
    written = totals | {seat: figure for seat, (_, figure) in wrong.items()}
    by_sheet = [seat for seat, figure in written.items() if figure == max(written.values())]
    if by_boxes and by_sheet != by_boxes:
        seat = next(seat for seat in wrong if seat in (*by_sheet, *by_boxes))
        raise grid.refusal(
            wrong[seat][0],
            f"{game.players[seat].name}'s total is written as {written[seat]}, but the boxes make "
            f"it {totals[seat]}, which puts {listed(game.names_of(by_boxes))} first and not "
            f"{listed(game.names_of(by_sheet))}; mend a box, or the total.",
        )
