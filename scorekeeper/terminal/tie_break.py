"""The tie-break roll, one throw of the table after another."""

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import standings
from scorekeeper.terminal import pips
from scorekeeper.terminal.layout import Room, beside, in_the_middle
from scorekeeper.terminal.names import told_apart
from scorekeeper.terminal.palette import GOLD, QUIET, bold
from scorekeeper.terminal.text import Lines, packed

_Throw = list[tuple[str, int]]
_BETWEEN_THROWS = 5
_LABEL_ROWS = 2


def _throws(game: Game) -> list[_Throw]:
    players = [row.player for row in standings(game)]
    return [
        [(p.name, p.tie_break_dice[index]) for p in players if index < len(p.tie_break_dice)]
        for index in range(max(len(player.tie_break_dice) for player in players))
    ]


def roll_in_words(game: Game) -> Lines:
    """Nothing if there was no tie-break."""
    throws = [", ".join(f"{name} {die}" for name, die in throw) for throw in _throws(game)]
    return [Text(f"Tie-break roll: {'; then '.join(throws)}.")] if throws else []


def roll_in_dice(game: Game, room: Room) -> Lines:
    """Nothing if the whole roll does not fit."""
    throws = _throws(game)
    for size in (pips.LARGE, pips.OUTLINED, pips.SMALL):
        column = size.width + 1
        widths = [len(throw) * column for throw in throws]
        rows = packed(widths, _BETWEEN_THROWS, room.width)
        if max(widths, default=0) > room.width:
            continue
        if len(rows) * (size.height + _LABEL_ROWS) <= room.height:
            return [
                line
                for row in rows
                for line in beside(
                    [(_throw(at + 1, throws[at], size), widths[at]) for at in row], _BETWEEN_THROWS
                )
            ]
    return []


def _throw(number: int, throw: _Throw, size: pips.Size) -> Lines:
    highest = max(die for _, die in throw)
    names, columns = [name for name, _ in throw], []
    for name, die in throw:
        label = in_the_middle(told_apart(name, names, size.width), size.width)
        colour = GOLD if die == highest else QUIET
        lines = [*pips.die(die, colour, size), Text(label, bold(GOLD) if die == highest else "")]
        columns.append((lines, size.width))
    caption = in_the_middle(f"Throw {number}", len(throw) * (size.width + 1) - 1)
    return [Text(caption, QUIET), *beside(columns)]
