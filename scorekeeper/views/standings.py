"""The standings, and what comes next."""

from collections import Counter

from rich.text import Text

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.order import current_round, waiting, who_is_up
from scorekeeper.engine.standings import owing_a_die, standings, status
from scorekeeper.notation.explaining import outcome
from scorekeeper.phrases import listed
from scorekeeper.views import grid
from scorekeeper.views.grid import Cell, Lines
from scorekeeper.views.names import some_of


def standings_table(game: Game, width: int) -> Lines:
    rows = standings(game)
    sharing = Counter(row.place for row in rows)
    owing = owing_a_die(game)
    tie_break = bool(owing) or any(player.tie_break_dice for player in game.players)
    heads = ["Place", "Player", "Total", "Behind", *["Tie-break"] * tie_break]
    cells: list[list[Cell]] = []
    for seat, player, place, points in rows:
        style = "bold" if place == 1 else "dim" if place is None else ""
        gap = rows[0].total - points
        texts = [
            "left" if place is None else f"{'=' * (sharing[place] > 1)}{place}",
            player.name,
            str(points),
            str(gap) if place and gap else "",
            *[f"{spaced(player.tie_break_dice)}{' to throw' * (seat in owing)}".strip()]
            * tie_break,
        ]
        cells.append([(text, style) for text in texts])
    return grid.table(heads, cells, width, text=(1, 4) if tie_break else (1,))


def whats_next(game: Game, width: int = 80) -> Text:
    """The round and who is still to play; who owes a tie-break die; or the winner."""
    if status(game) == "finished":
        return Text(outcome(game), "bold green")
    seats = waiting(game)
    names = game.names_of(seats)
    if status(game) == "tiebreak":
        tied_on = total(game.players[seats[0]], game.rules)
        again = " again" if all(game.players[seat].tie_break_dice for seat in seats) else ""
        return Text(
            f"Tie for first on {tied_on}: {some_of(names)} to throw one die{again}, "
            f"as in tiebreak {names[0]} 5.",
            "bold yellow",
        )
    stage = f"Round {current_round(game)} of {game.rules.rounds}"
    if len(seats) == 1:
        return Text(f"{stage}: {game.players[who_is_up(game)].name} is up.")
    who = some_of(names, room=width - len(f"{stage}:  still to play."))
    if who != listed(names) and seats == game.seated:
        who = "everyone"
    return Text(f"{stage}: {who} still to play.")
