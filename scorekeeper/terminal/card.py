"""The card as a command prints it, and its title and key wherever it is shown."""

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import status
from scorekeeper.terminal import card_columns
from scorekeeper.terminal.card_block import Block, Look
from scorekeeper.terminal.card_cells import sections
from scorekeeper.terminal.layout import joined
from scorekeeper.terminal.palette import QUIET
from scorekeeper.terminal.standings import whats_next
from scorekeeper.terminal.text import Lines, stacked


def title(game: Game, number: int | None) -> Text:
    stage = {
        "playing": f"Round {current_round(game)} of {game.rules.rounds}",
        "tiebreak": "Tie-break",
        "finished": "Finished",
    }[status(game)]
    which = "Replay" if number is None else f"Game {number}"
    return Text.assemble((stage, "bold"), f" · {which} · {game.rules.short_label}")


def card(game: Game, number: int | None, width: int) -> Lines:
    heading, cells = title(game, number), sections(game)
    columns = card_columns.snug(cells, game.names, width)
    blocks = [Block(game, columns, seats, Look()).lines(cells) for seats in columns.groups]
    return [joined(heading, key(game, width - heading.cell_len)), *stacked(blocks)]


def card_overview(game: Game, number: int | None, width: int) -> Lines:
    return [*card(game, number, width), whats_next(game)]


def key(game: Game, width: int) -> Text:
    """As far as there is room, what the marks now on the card mean."""
    calls = [turn for player in game.players for turn in player.turns if turn.called]
    meanings = {
        "* doubled": bool(calls),
        "× missed": any(not turn.points for turn in calls),
        "( ) would pay": any(player.throws for player in game.players),
    }
    line = Text(style=QUIET)
    for meaning, is_used in meanings.items():
        if is_used and line.cell_len + len(f"   {meaning}") <= width:
            line.append(f"   {meaning}")
    return line
