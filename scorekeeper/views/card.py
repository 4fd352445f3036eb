"""The running card."""

from rich.cells import cell_len
from rich.text import Text

from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.game import Game, Player, Turn, bonus, total, upper_sum, would_pay
from scorekeeper.engine.order import current_round, waiting
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import standings, status
from scorekeeper.notation.dice import write_dice
from scorekeeper.phrases import ordinal
from scorekeeper.views import grid
from scorekeeper.views.grid import Block, Cell, Column
from scorekeeper.views.names import headings
from scorekeeper.views.standings import whats_next
from scorekeeper.views.text import Lines, stacked

_NARROWEST_COLUMN = 6
_WIDEST_IN_BLOCKS = 8


def title(game: Game, number: int | None) -> Text:
    stage = {
        "playing": f"Round {current_round(game)} of {game.rules.rounds}",
        "tiebreak": "Tie-break",
        "finished": "Finished",
    }[status(game)]
    which = "Replay" if number is None else f"Game {number}"
    return Text.assemble((stage, "bold"), f" · {which} · {game.rules.short_label}")


def card(game: Game, number: int | None, width: int) -> Lines:
    blocks = [block.lines for block in card_blocks(game, width)]
    return [card_title(game, number, width), *stacked(blocks)]


def card_overview(game: Game, number: int | None, width: int) -> Lines:
    return [*card(game, number, width), whats_next(game)]


def card_title(game: Game, number: int | None, width: int) -> Text:
    """The title and, as far as there is room, the key to the marks now on the card."""
    line = title(game, number)
    keys = []
    if any(turn.called for player in game.players for turn in player.turns):
        keys.append("   * doubled")
    if any(player.throws for player in game.players):
        keys.append("   ( ) would pay")
    for key in keys:
        if line.cell_len + len(key) <= width:
            line.append(key, "dim")
    return line


def card_blocks(game: Game, width: int) -> list[Block]:
    """The card in as many blocks as the width calls for. Column n + 1 is seat n."""
    widths = _column_widths(game, width)
    heads = headings(game.names, widths)
    notes = _notes(game)
    labels = _rows(
        [box.name for box in game.rules.card],
        "Bonus" if game.rules.upper_bonus else None,
        ("Total", "bold"),
        "Now" if status(game) == "playing" else "Place",
    )
    columns = [Column([], labels, is_text=True)]
    for seat, player in enumerate(game.players):
        boxes, pays = player.filled, would_pay(player, game.rules)
        cells = _rows(
            [
                _filled(boxes[box]) if box in boxes else _open(player, box, pays)
                for box in game.rules.card
            ],
            _bonus(player, game.rules) if game.rules.upper_bonus else None,
            (f"{total(player, game.rules)} ", "bold"),
            notes[seat],
        )
        style = "dim" if player.left else "bold"
        head = [(line, style) for line in heads[seat]]
        columns.append(Column(head, cells, least_width=widths[seat]))
    return grid.blocks(columns, width)


def _column_widths(game: Game, width: int) -> list[int]:
    """Whole names with room to spare if possible; otherwise the longest give way first."""
    names, label_width = game.names, max(len(box.name) for box in game.rules.card)
    room = width - label_width - len(names)
    widths = [max(cell_len(name), _NARROWEST_COLUMN) for name in names]
    if sum(widths) + len(names) <= room:
        return [each + 1 for each in widths]
    if _NARROWEST_COLUMN * len(names) > room:  # the card splits whatever the names do
        return [min(each, _WIDEST_IN_BLOCKS) for each in widths]
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    return widths


def _rows(boxes: list[Cell], bonus_row: Cell | None, *below: Cell) -> list[Cell]:
    between = [] if bonus_row is None else [bonus_row]
    return [*boxes[: len(UPPER_BOXES)], *between, *boxes[len(UPPER_BOXES) :], *below]


# Figures end in a space or a mark, so that their digits line up whether or not they are marked.


def _filled(turn: Turn) -> Cell:
    return (f"{turn.points}*", "bold magenta") if turn.called else f"{turn.points} "


def _open(player: Player, box: Box, pays: dict[Box, int]) -> Cell:
    if box == player.call:
        return (f"*({pays[box]})" if pays else "CALLED", "bold magenta")
    if box in pays:
        return (f"({pays[box]})", "cyan" if pays[box] else "dim")
    return ("· ", "dim")


def _bonus(player: Player, rules: Rules) -> Cell:
    if earned := bonus(player, rules):
        return f"+{earned} "
    return (f"{upper_sum(player)}/{rules.upper_bonus_at}", "dim")


def _notes(game: Game) -> dict[int, Cell]:
    """Under each total: what the player is doing or, at the end, their place."""
    seats = waiting(game)
    stage = status(game)
    notes: dict[int, Cell] = {}
    for seat, player, place, _ in standings(game):
        if place is None:
            notes[seat] = ("left", "dim")
        elif stage != "playing":
            notes[seat] = _final_place(place, in_tie_break=stage == "tiebreak")
        elif player.throws:
            notes[seat] = (write_dice(player.throws[-1].dice), "cyan")
        elif player.out_of_time:
            notes[seat] = ("late", "yellow")
        else:
            notes[seat] = ("to go", "green") if seat in seats else ""
    return notes


def _final_place(place: int, in_tie_break: bool) -> Cell:
    if place > 1:
        return ordinal(place)
    return ("tied" if in_tie_break else "1st", "bold")
