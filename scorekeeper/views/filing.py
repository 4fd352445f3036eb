"""Whole games confirmed in words: started, resumed, imported or deleted."""

from rich.text import Text

from scorekeeper.actions.replies import ImportedGame
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.phrases import listed, visible
from scorekeeper.records.history import Outline, outline_of
from scorekeeper.store.documents import Saved, listing_of
from scorekeeper.views.text import Lines, Unbroken


def opening(saved: Saved) -> Text:
    game = saved.game
    return Text(f"Game {saved.number}: {listed(game.names)}. Rules: {game.rules.label}.")


def how_to_begin(game: Game) -> Text:
    name = game.players[who_is_up(game)].name
    who = f"{name} " if name.isalpha() else ""  # any other name might need the shell's quotes
    return Text(f"Enter a turn with yacht score {who}44441 fours, or sit down with yacht play.")


def result_of(game: Outline) -> str:
    if game.status == "playing":
        return f"in round {game.round}"
    if game.status == "tiebreak":
        return "in the tie-break"
    return "finished" if game.is_solo else f"won by {listed(game.winners)}"


def in_a_line(game: Outline | None) -> str:
    if game is None:
        return "which cannot be read"
    return f"{game.date}, {', '.join(game.names)}, {result_of(game)}"


def resumed(saved: Saved) -> Text:
    return Text(f"Game {saved.number} is current: {in_a_line(outline_of(listing_of(saved)))}.")


def imported(game: ImportedGame) -> Text:
    how = "is saved as" if game.is_new else "was not saved twice: it is already"
    return Text(f"{game.source} {how} game {game.outline.number} ({in_a_line(game.outline)}).")


def printed(number: int, file: str, has_browser: bool) -> Lines:
    """The file has a line to itself, so that it can be copied."""
    how = "it is opening in your browser" if has_browser else "no browser was found to open it in"
    return [Text(f"Wrote the sheet for game {number}; {how}:"), Unbroken(visible(file))]
