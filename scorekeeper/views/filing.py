"""Whole games confirmed in words: started, resumed, edited, imported or deleted."""

from itertools import groupby
from pathlib import Path

from rich.text import Text

from scorekeeper.actions.replies import Edit, ImportedGame
from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import standings
from scorekeeper.notation.words import as_one_argument
from scorekeeper.phrases import counted, listed, visible
from scorekeeper.records.history import Outline, outline_of
from scorekeeper.store.documents import Saved, listing_of
from scorekeeper.store.homes import is_hidden
from scorekeeper.views.names import some_of
from scorekeeper.views.text import Lines, Unbroken

_MOST_CONFIRMED_SINGLY = 30


def opening(saved: Saved) -> Text:
    game, filing = saved.game, saved.filing
    words = f"Game {saved.number}: {listed(game.names)}. Rules: {game.rules.label}."
    if filing.after_midnight is None:  # its date was given, rather than today's
        words += f" Date: {filing.date}."
    if filing.occasion:
        words += f" Event: {filing.occasion}."
    return Text(words)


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
    when = f"{game.date}, {game.occasion}" if game.occasion else game.date
    return f"{when}, {', '.join(game.names)}, {result_of(game)}"


def resumed(saved: Saved) -> Text:
    return Text(f"Game {saved.number} is current: {in_a_line(outline_of(listing_of(saved)))}.")


def edited(edit: Edit) -> Lines:
    """What the game now has, and the command that brings back what it had."""
    old, new, lines = edit.old_filing, edit.filing, []
    flags = [] if old.date == new.date else [f"--date {old.date}"]
    if old.occasion != new.occasion:
        flags.append(f"--event {as_one_argument(old.occasion)}" if old.occasion else "--no-event")
    if flags:
        under = f"under {new.occasion}" if new.occasion else "with no event"
        lines.append(Text(f"Game {edit.number} is dated {new.date}, {under}."))
    if game := edit.rescored:
        totals = some_of([f"{row.player.name} {row.total}" for row in standings(game)], room=200)
        lines.append(Text(f"Game {edit.number} is now scored by {game.rules.label}: {totals}."))
        flags.append(f"--rules {edit.old_rules.base}")
        flags += [f"--set {as_one_argument(each)}" for each in edit.old_rules.assignments]
    if not flags:
        return [Text(f"Game {edit.number} already has that; nothing is changed.")]
    return [*lines, Unbroken(f"To change it back: yacht edit {edit.number} {' '.join(flags)}")]


def imported(games: list[ImportedGame]) -> Lines:
    """A file with many games gets one line for them all."""
    lines: Lines = []
    for source, group in groupby(games, lambda game: game.source):
        of_the_file = list(group)
        if len(of_the_file) <= _MOST_CONFIRMED_SINGLY:
            lines += map(_imported, of_the_file)
            continue
        new = [game.outline.number for game in of_the_file if game.is_new]
        twins = len(of_the_file) - len(new)
        parts = [f"{len(new):,} saved as games {new[0]} to {new[-1]}"] if new[1:] else []
        parts += [f"1 saved as game {new[0]}"] if len(new) == 1 else []
        parts += [f"{twins:,} already there, and not saved twice"] if twins else []
        lines.append(Text(f"{source} has {counted(len(of_the_file), 'game')}: {'; '.join(parts)}."))
    return lines


def _imported(game: ImportedGame) -> Text:
    how = "is saved as" if game.is_new else "was not saved twice: it is already"
    return Text(f"{game.source} {how} game {game.outline.number} ({in_a_line(game.outline)}).")


def printed(what: str, file: str, is_opened: bool) -> Lines:
    """The file has a line to itself, so that it can be copied."""
    how = ", and asked your browser to open it" if is_opened else ", but no browser would open it"
    lines: Lines = [Text(f"Wrote {what}{how}:"), Unbroken(visible(file))]
    if is_opened and is_hidden(Path(file)):
        lines.append(Text("Some browsers cannot read hidden folders; -o FILE writes it elsewhere."))
    return lines
