"""A game as the commands print it: the standings, alone or under the card, with what comes next."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import status
from scorekeeper.store.documents import Saved
from scorekeeper.views import tables
from scorekeeper.views.card import card, card_overview, title
from scorekeeper.views.standings import standings_table, tie_break_roll, whats_next
from scorekeeper.views.text import Lines, stacked


def standings_overview(game: Game, number: int | None, width: int) -> Lines:
    return [title(game, number), *_standings(game, width)]


def full_overview(game: Game, number: int | None, width: int) -> Lines:
    return stacked([card(game, number, width), _standings(game, width)])


def _standings(game: Game, width: int) -> Lines:
    return [*tie_break_roll(game), *tables.draw(standings_table(game), width), whats_next(game)]


def farewell(earlier: Sequence[Saved], last: Saved | None, width: int) -> Lines:
    """What the prompt leaves in the scrollback: every game finished there, and the one in play."""
    games = {saved.number: saved.game for saved in [*earlier, last] if saved}
    parts = [
        full_overview(game, number, width)
        for number, game in games.items()
        if status(game) == "finished"
    ]
    if last and status(last.game) != "finished":
        reassurance = Text("The game is saved; yacht play comes back to it.")
        parts.append([*card_overview(last.game, last.number, width), reassurance])
    return stacked(parts)
