"""A game as the commands print it: the standings, alone or under the card, with what comes next."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.standings import status
from scorekeeper.phrases import counted
from scorekeeper.records.personal_bests import PersonalBest
from scorekeeper.store.documents import Saved
from scorekeeper.terminal import grid
from scorekeeper.terminal.card import card, card_overview, title
from scorekeeper.terminal.finish import finish_lines
from scorekeeper.terminal.solo import solo_lines
from scorekeeper.terminal.standings import standings_table, whats_next
from scorekeeper.terminal.text import Lines, stacked
from scorekeeper.terminal.tie_break import roll_in_words


def standings_overview(
    game: Game, number: int | None, width: int, personal_best: PersonalBest | None
) -> Lines:
    if status(game) == "finished":
        return finish_lines(game, number, width, personal_best)
    return [title(game, number), *_so_far(game, width, personal_best)]


def full_overview(
    game: Game, number: int | None, width: int, personal_best: PersonalBest | None = None
) -> Lines:
    if status(game) == "finished":
        return stacked(
            [card(game, number, width), finish_lines(game, number, width, personal_best)]
        )
    return stacked([card(game, number, width), _so_far(game, width, personal_best)])


def _so_far(game: Game, width: int, personal_best: PersonalBest | None) -> Lines:
    if game.has_one_player:
        (player,) = game.players
        points = Text(f"{player.name} has {counted(total(player, game.rules), 'point')}.", "bold")
        return [points, *solo_lines(game, personal_best), whats_next(game)]
    return [*roll_in_words(game), *grid.draw_framed(standings_table(game), width), whats_next(game)]


def farewell(
    earlier: Sequence[Saved], last: Saved | None, width: int, personal_best: PersonalBest | None
) -> Lines:
    """What the prompt leaves in the scrollback: every game finished there, and the one in play.

    The personal_best are those of the last game.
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
