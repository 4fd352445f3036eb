"""Refusing a throw that a phone and the laptop have both entered."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeeper.disk import MB, read_file, write_atomically
from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.game import Player
from scorekeeper.engine.log import Entry, Log, Step, Travel
from scorekeeper.errors import IllegalError
from scorekeeper.reasons import Reason
from scorekeeper.table.authors import Author
from scorekeeper.table.stale_input import digest

_LONGEST_LAG_SECONDS = 120
_MOST_QUESTIONS = 100
_WithDice = events.Threw | events.Kept | events.Scored | events.Placed


class EnteredTwiceError(IllegalError):
    """A phone and the laptop have both entered one throw."""

    def __init__(self, reason: Reason, question: str = "") -> None:
        super().__init__(reason)
        self.question = question
        """A token for the question whether the dice fell that way again, if they may have."""


class RepeatGuard:
    """Compares new dice with the saved entries of the other device.

    Dice can fall the same way again, so the refusal asks for them once more. The questions that
    were asked are kept in a file, since each command in a shell is a new process.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def objection_to(
        self, entry: Entry, author: Author, log: Log, receipt: str = ""
    ) -> EnteredTwiceError | None:
        """Why the entry looks like a repeat. A tap that is only sent again answers no question."""
        if isinstance(entry, Travel):
            return None
        other_device = "phone" if author.device == "laptop" else "laptop"
        for step, what, is_of_last_turn in _earlier_entries_of(entry, log):
            origin = step.origin
            if origin.author != other_device:
                continue
            if is_of_last_turn and time.time() - _LONGEST_LAG_SECONDS > origin.time:
                continue
            if not is_legal(log.game, entry):
                return EnteredTwiceError(what)
            question = digest(author.name, step.event, origin, str(what))
            asked = self._asked()
            if question not in asked or (receipt and asked[question] == receipt):
                return EnteredTwiceError(Reason("may_be_a_repeat", earlier=what), question)
        return None

    def note_asked(self, question: str, receipt: str) -> None:
        asked = [*self._asked().items(), (question, receipt)][-_MOST_QUESTIONS:]
        write_atomically(self._path, "".join(f"{q} {r}\n" for q, r in asked).encode())

    def _asked(self) -> dict[str, str]:
        """Each question that was asked, with the receipt of the refused entry if it had one."""
        with suppress(OSError, ValueError):
            lines = read_file(self._path, MB).decode().splitlines()
            return dict(line.split(" ") for line in lines)
        return {}


class _Earlier(NamedTuple):
    step: Step
    what: Reason
    """What it recorded."""
    is_of_last_turn: bool = False


def _earlier_entries_of(entry: events.Event, log: Log) -> Iterator[_Earlier]:
    """The entries that have the very dice of a new one."""
    players = log.game.players
    if isinstance(entry, events.TieBreak):
        for seat, die in entry.dice:
            if players[seat].tie_break_dice[-1:] == (die,):
                yield from _last_die(players[seat], log)
    elif isinstance(entry, _WithDice) and entry.throw:
        player = players[entry.seat]
        is_on_the_table = [each.dice for each in player.throws[-1:]] == [entry.throw.dice]
        only_scores_them = isinstance(entry, events.Scored | events.Placed) and is_on_the_table
        if not only_scores_them or entry.throw.kept is not None:
            yield from _same_throw(entry.throw, player, log)


def _last_die(player: Player, log: Log) -> Iterator[_Earlier]:
    for step in reversed(log.steps):
        event, before = step.event, step.before
        if not isinstance(event, events.TieBreak):
            continue
        if any(before.players[seat].id == player.id for seat, _ in event.dice):
            die = player.tie_break_dice[-1:]
            yield _Earlier(step, Reason("on_record", player=player.name, dice=die))
            return


def _same_throw(throw: Throw, player: Player, log: Log) -> Iterator[_Earlier]:
    """The latest such throw that still stands in the player's turn, or in their last.

    Another keep than that one's says that the dice were thrown again.
    """
    now = len(player.turns)
    for step in reversed(log.steps):
        event, before = step.event, step.before
        if not isinstance(event, _WithDice) or event.throw is None:
            continue
        then = before.players[event.seat]
        turn = len(then.turns)
        if then.id != player.id or turn > now:
            continue
        if turn < now - 1:
            return
        standing = player.throws if turn == now else player.turns[turn].throws
        is_same = event.throw.dice == throw.dice and throw.kept in (None, event.throw.kept)
        if is_same and any(each.dice == throw.dice for each in standing):
            if turn == now:
                what = Reason("on_record", player=player.name, dice=throw.dice)
            else:
                box = player.turns[turn].box
                what = Reason("on_record_in_box", player=player.name, dice=throw.dice, box=box)
            yield _Earlier(step, what, is_of_last_turn=turn < now)
            return
