"""Players' names in a spreadsheet's cells."""

from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import join, new_game
from scorekeeper.exchange.spreadsheets.grids import Cell, Grid
from scorekeeper.exchange.spreadsheets.text_cells import without_guard
from scorekeeper.notation.names import read_name, write_name


def name_in(grid: Grid, cell: Cell) -> str:
    with grid.blame(cell):
        return read_name(write_name(without_guard(cell.text)))


def seated(grid: Grid, names: list[Cell], rules: Rules) -> Game:
    game = new_game(rules, [name_in(grid, names[0])])
    for cell in names[1:]:
        name = name_in(grid, cell)
        with grid.blame(cell):
            game = join(game, name)
    return game
