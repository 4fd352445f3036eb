"""Whole games confirmed in words: started, resumed, edited, imported or deleted."""

from itertools import groupby
from pathlib import Path

from rich.text import Text

from scorekeeper.engine.game import Game
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import standings
from scorekeeper.files.incoming import Imported, ImportedGame, about_fitted_rules
from scorekeeper.phrases import as_one_argument, counted, first_of, listed, visible
from scorekeeper.records.editing import Edit
from scorekeeper.records.history import Outline, outline_of
from scorekeeper.store.documents import Saved, listing_of
from scorekeeper.store.homes import is_hidden
from scorekeeper.terminal.widgets.names import some_of
from scorekeeper.terminal.widgets.text import Lines, Unbroken

_MOST_CONFIRMED_SINGLY = 30
_MOST_NAMES_SHOWN = 100


def opening(saved: Saved, remark: str = "") -> Text:
    game, filing = saved.game, saved.filing
    words = f"Game {saved.number}: {listed(game.names)}. Rules: {game.rules.label}."
    if filing.after_midnight is None:  # its date was given, rather than today's
        words += f" Date: {filing.date}."
    if filing.occasion:
        words += f" Event: {filing.occasion}."
    return Text(f"{words} {remark}".strip())


def unlike_the_last(saved: Saved, last: Saved, has_rules: bool, has_event: bool) -> list[str]:
    """A note on the last game's rules and event, if the new one lacks them and named none."""
    what, flags = [], []
    if not has_rules and last.game.rules != saved.game.rules:
        what.append(f"the rules {last.game.rules.short_label}")
        flags += _flags_for(last.game.rules)
    if not has_event and (occasion := last.filing.occasion):
        what.append(f"the event {occasion}")
        flags.append(f"--event {as_one_argument(occasion)}")
    if not what:
        return []
    command = f"edit {saved.number} {' '.join(flags)}"
    return [f"Unlike this one, game {last.number} has {listed(what)}. For the same: {command}"]


def _flags_for(rules: Rules) -> list[str]:
    return [f"--rules {rules.base}", *(f"--set {as_one_argument(it)}" for it in rules.assignments)]


def how_to_begin(game: Game) -> Text:
    name = game.players[who_is_up(game)].name
    who = f"{name} " if name.isalpha() else ""  # any other name might need the shell's quotes
    return Text(f"Enter a turn with yacht score {who}44441 fours, or sit down with yacht play.")


def result_of(game: Outline) -> str:
    if game.status == "playing":
        return f"in round {game.round}"
    if game.status == "tiebreak":
        return "in the tie-break"
    result = "finished" if game.is_solo else f"won by {listed(game.winners)}"
    if game.ended_after:
        return f"{result} after round {game.ended_after}"
    return f"{result}, totals only" if game.is_result else result


def in_a_line(game: Outline | None) -> str:
    if game is None:
        return "which cannot be read"
    when = f"{game.date}, {game.occasion}" if game.occasion else game.date
    return f"{when}, {', '.join(game.names)}, {result_of(game)}"


def totals_of(game: Outline) -> str:
    return ", ".join(f"{name} {game.totals[name]}" for name in game.names)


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
        flags += _flags_for(edit.old_rules)
    if not flags:
        return [Text(f"Game {edit.number} already has that; nothing is changed.")]
    return [*lines, Unbroken(f"To change it back: yacht edit {edit.number} {' '.join(flags)}")]


def imported(reply: Imported, table_stays_with: int | None) -> Lines:
    """Confirm each game, or in one line those of a file with many, and say which is current."""
    lines: Lines = []
    for source, group in groupby(reply.games, lambda game: game.source):
        games = list(group)
        saved = [game for game in games if game.done != "nothing"]
        if fitted := dict.fromkeys(it.outline.rules_label for it in saved if it.has_fitted_rules):
            lines.append(Text(about_fitted_rules(source, fitted)))
        if len(games) <= _MOST_CONFIRMED_SINGLY:
            lines += map(_imported, games)
        else:
            lines += _imported_together(source, games)
    lines += map(Text, reply.remarks)
    lines += [Text(f"{name} counts as {into}, as the file says.") for name, into in reply.merges]
    if reply.left_out:
        lines.append(Text(f"Left out, as refused above: {counted(reply.left_out, 'game')}."))
    if reply.current and table_stays_with not in (None, reply.current):
        lines.append(table_stays(table_stays_with, reply.current))
    elif reply.current:
        lines.append(Text(f"Game {reply.current} is now current."))
    return lines


def table_stays(number: int, current: int) -> Text:
    return Text(
        f"Game {current} is now current, but this table stays with game {number}; "
        f"resume {current} switches."
    )


def _imported(game: ImportedGame) -> Text:
    how = {
        "add": "is saved as",
        "replace": "has replaced",
        "nothing": "was not saved twice: it is already",
    }[game.done]
    return Text(f"{game.source} {how} game {game.outline.number} ({in_a_line(game.outline)}).")


def _imported_together(source: str, games: list[ImportedGame]) -> Lines:
    """Confirm a file's many games at once. It shows the names, since an encoding can be misread."""
    new = [game.outline.number for game in games if game.done == "add"]
    replaced = [game for game in games if game.done == "replace"]
    parts = []
    if len(new) == 1:
        parts.append(f"1 saved as game {new[0]}")
    elif new:
        parts.append(f"{len(new):,} saved as games {new[0]} to {new[-1]}")
    if replaced:
        numbers = first_of([str(game.outline.number) for game in replaced], _MOST_CONFIRMED_SINGLY)
        parts.append(f"{len(replaced):,} saved in place of {numbers}")
    if known := len(games) - len(new) - len(replaced):
        parts.append(f"{known:,} already there, and not saved twice")
    names = list(dict.fromkeys(name for game in games for name in game.outline.names))
    names.sort(key=str.isascii)  # those that could be misread come first
    return [
        Text(f"{source} has {counted(len(games), 'game')}: {'; '.join(parts)}."),
        Text(f"Players: {first_of(names, _MOST_NAMES_SHOWN)}."),
    ]


def printed(what: str, file: str, is_opened: bool) -> Lines:
    """Confirm a page written for printing. Its path has a line to itself, to be copied."""
    how = ", and asked your browser to open it" if is_opened else ", but no browser would open it"
    lines: Lines = [Text(f"Wrote {what}{how}:"), Unbroken(visible(file))]
    if is_opened and is_hidden(Path(file)):
        lines.append(Text("Some browsers cannot read hidden folders; -o FILE writes it elsewhere."))
    return lines
