"""The game so far, turn by turn."""

from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import Game, Player, Turn, total
from scorekeeper.engine.log import Log
from scorekeeper.notation.dice import write_dice, write_throw
from scorekeeper.terminal import grid
from scorekeeper.terminal.confirmations import describe
from scorekeeper.terminal.five_alike import five_alike_marks
from scorekeeper.terminal.grid import Cell, Grid
from scorekeeper.terminal.text import Lines, stacked

_HEADS = ["Round", "Player", "Throws", "Box", "Points", "Total"]


def log_lines(log: Log, width: int) -> Lines:
    """The turns as they now stand, in the order they were scored; then every other entry."""
    game = log.game
    rows = [_turn_row(game, seat, index) for seat, index in log.scoring_order()]
    rows += [_unfinished_row(player) for player in game.players if player.call or player.throws]
    others = [
        Text(" ".join(describe(step)))
        for step in log.steps
        if not isinstance(step.event, events.TurnEvent | events.TimeUp)
    ]
    if not rows:
        return stacked([[Text("No turns yet.")], others])
    return stacked([grid.draw_framed(Grid(_HEADS, rows, text_columns=(1, 2, 3)), width), others])


def _throws(throws: tuple[Throw, ...]) -> str:
    return " ".join(map(write_throw, throws))


def _box(turn: Turn) -> str:
    parts = [turn.box.name]
    if turn.called:
        parts.append("called")
    parts += five_alike_marks(turn)
    if turn.timed_out:
        parts.append("time up")
    return ", ".join(parts)


def _turn_row(game: Game, seat: int, index: int) -> list[Cell]:
    player = game.players[seat]
    turn = player.turns[index]
    throws = _throws(turn.throws)
    so_far = total(player.after_turns(index + 1), game.rules)
    return [
        "sheet" if turn.is_copied else str(index + 1),
        player.name,
        throws if turn.has_dice else f"{throws} unknown".strip(),
        _box(turn),
        str(turn.points),
        "" if turn.is_copied else str(so_far),
    ]


def _unfinished_row(player: Player) -> list[Cell]:
    box = f"{player.call.name}, called" if player.call else "to be chosen"
    throws = _throws(player.throws)
    if player.kept is not None:
        throws += f" keeps {write_dice(player.kept) or 'nothing'}"
    return [str(len(player.turns) + 1), player.name, throws, box, "", ""]
