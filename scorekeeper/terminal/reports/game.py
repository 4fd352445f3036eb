"""Reports on one game: its standings, its log and its rules."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.engine import events
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game, Player, total
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points
from scorekeeper.engine.standings import status
from scorekeeper.explaining import explain_play
from scorekeeper.languages.sentences import Sentence
from scorekeeper.notation.dice import write_dice, write_throw
from scorekeeper.phrases import counted
from scorekeeper.records.book import Broken
from scorekeeper.records.history import PersonalBest
from scorekeeper.store.documents import Saved
from scorekeeper.terminal.card import RuledCard, card_overview
from scorekeeper.terminal.card_cells import title
from scorekeeper.terminal.entries import describe, five_alike_marks
from scorekeeper.terminal.finish import finish_lines, roll_in_words
from scorekeeper.terminal.standings import solo_lines, standings_table, whats_next
from scorekeeper.terminal.widgets import grid
from scorekeeper.terminal.widgets.grid import Cell, Grid
from scorekeeper.terminal.widgets.text import Lines, stacked


def standings_overview(
    game: Game,
    number: int | None,
    width: int,
    personal_best: PersonalBest | None,
    broken: Sequence[Broken],
) -> Lines:
    if status(game) == "finished":
        return finish_lines(game, number, width, personal_best, broken)
    return [title(game, number), *_so_far(game, width, personal_best)]


def full_overview(
    game: Game, number: int | None, width: int, personal_best: PersonalBest | None = None
) -> Lines:
    card = RuledCard(game).printed(number, width)
    if status(game) == "finished":
        return stacked([card, finish_lines(game, number, width, personal_best)])
    return stacked([card, _so_far(game, width, personal_best)])


def farewell(
    earlier: Sequence[Saved], last: Saved | None, width: int, personal_best: PersonalBest | None
) -> Lines:
    """What the prompt leaves in the scrollback: every game finished there, and the one in play.

    The personal best is that of the last game.
    """
    games = {saved.number: saved for saved in [*earlier, last] if saved}
    parts = [
        full_overview(saved.game, number, width, personal_best if saved is last else None)
        for number, saved in games.items()
        if status(saved.game) == "finished"
    ]
    if last and status(last.game) != "finished":
        reassurance = Text("The game is saved; yacht play comes back to it.")
        parts.append([*card_overview(last.game, last.number, width), reassurance])
    return stacked(parts)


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
    if game.is_result:
        return stacked([[Text(Sentence("totals_only", {}).in_english())], others])
    if not rows:
        return stacked([[Text("No turns yet.")], others])
    heads = ["Round", "Player", "Throws", "Box", "Points", "Total"]
    return stacked([grid.draw_framed(Grid(heads, rows, text_columns=(1, 2, 3)), width), others])


def rules_lines(rules: Rules, width: int) -> Lines:
    rows = []
    for box in rules.card:
        example = box.example(rules)
        paid = points(example, box, rules)
        rows.append([box.name, box.short_forms[0], box.in_words(rules), spaced(example), str(paid)])
    heads = ["Box", "Type", "Needs and pays", "Example", "Score"]
    table = grid.draw_framed(Grid(heads, rows, text_columns=(0, 1, 2)), width)
    play = [Text(sentence) for sentence in explain_play(rules)]
    return stacked([[Text(f"Rules: {rules.label}", "bold")], table, play])


def _so_far(game: Game, width: int, personal_best: PersonalBest | None) -> Lines:
    if game.has_one_player:
        (player,) = game.players
        points = Text(f"{player.name} has {counted(total(player, game.rules), 'point')}.", "bold")
        return [points, *solo_lines(game, personal_best), whats_next(game)]
    return [*roll_in_words(game), *grid.draw_framed(standings_table(game), width), whats_next(game)]


def _turn_row(game: Game, seat: int, index: int) -> list[Cell]:
    player = game.players[seat]
    turn = player.turns[index]
    throws = " ".join(map(write_throw, turn.throws))
    called = ["called"] if turn.called else []
    late = ["time up"] if turn.timed_out else []
    return [
        "sheet" if turn.is_copied else str(index + 1),
        player.name,
        throws if turn.has_dice else f"{throws} unknown".strip(),
        ", ".join([turn.box.name, *called, *five_alike_marks(turn), *late]),
        str(turn.points),
        "" if turn.is_copied else str(total(player.after_turns(index + 1), game.rules)),
    ]


def _unfinished_row(player: Player) -> list[Cell]:
    box = f"{player.call.name}, called" if player.call else "to be chosen"
    throws = " ".join(map(write_throw, player.throws))
    if player.kept is not None:
        throws += f" keeps {write_dice(player.kept) or 'nothing'}"
    return [str(len(player.turns) + 1), player.name, throws, box, "", ""]
