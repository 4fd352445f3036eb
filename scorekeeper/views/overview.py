"""A game as the commands print it: the card or the standings, with what comes next."""

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.phrases import listed
from scorekeeper.store.documents import Saved
from scorekeeper.views.card import card, title
from scorekeeper.views.grid import Lines, stacked
from scorekeeper.views.standings import standings_table, whats_next


def card_overview(game: Game, number: int | None, width: int) -> Lines:
    return [*card(game, number, width), whats_next(game)]


def standings_overview(game: Game, number: int | None, width: int) -> Lines:
    return [title(game, number), *standings_table(game, width), whats_next(game)]


def full_overview(game: Game, number: int | None, width: int) -> Lines:
    return stacked([card(game, number, width), [*standings_table(game, width), whats_next(game)]])


def opening(saved: Saved, at_prompt: bool) -> Lines:
    game = saved.game
    started = Text(f"Game {saved.number}: {listed(game.names)}. Rules: {game.rules.label}.")
    if at_prompt:
        return [started]
    name = game.players[who_is_up(game)].name
    who = f"{name} " if name.isalpha() else ""  # any other name might need the shell's quotes
    advice = Text(f"Enter a turn with yacht score {who}44441 fours, or sit down with yacht play.")
    return [started, whats_next(game), advice]
