"""One sitting at the table: what each line does, whatever kind of terminal it came from."""

import re
from typing import NamedTuple

from rich.text import Text

from scorekeeper import table
from scorekeeper.cli.following import Follower
from scorekeeper.cli.prompt.clock import Clock
from scorekeeper.cli.prompt.commands import help_lines, run_command
from scorekeeper.cli.session import Session
from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.order import who_is_up
from scorekeeper.engine.standings import status
from scorekeeper.engine.time_limit import (
    PeriodOverError,
    current_period,
)
from scorekeeper.errors import IllegalError, StorageError, YachtError
from scorekeeper.notation.lines import opening_word, read_line
from scorekeeper.notation.words import COMMAND_WORDS, OTHER_COMMANDS, TURN_VERBS, without_comment
from scorekeeper.store.documents import Saved
from scorekeeper.views.grid import Lines
from scorekeeper.views.names import clipped

# Messages and the manual show commands as a shell takes them. Before a turn's verb, yacht is a box.
_SHELL_COMMAND = re.compile(
    rf"(?i)yacht\s+((?:{'|'.join(word for word in COMMAND_WORDS if word not in TURN_VERBS)})\b.*)"
)


class Printout(NamedTuple):
    lines: Lines
    is_card: bool = False


Reply = table.Change | Printout


class QuitError(Exception):
    """The scorekeeper asked to leave."""


class OvertakenError(IllegalError):
    """The game moved on while a line was being typed, so it would land on another turn."""


class Sitting:
    def __init__(self, session: Session, every_round: bool, seconds: float) -> None:
        self.session = session
        self.follower = Follower(session.folder, session.number())
        self.clock = Clock(every_round, seconds)
        self.earlier_games: list[Saved] = []
        self._wind_clock()

    @property
    def game(self) -> Game:
        return self.follower.game

    @property
    def prompt(self) -> str:
        stage = status(self.game)
        if stage == "finished":
            return "Game over> "
        name = clipped(self.game.players[who_is_up(self.game)].name, 24)
        return f"{name}{' (tie-break)' * (stage == 'tiebreak')}> "

    def submit(self, line: str, begun_on: Game | None = None) -> Reply:
        """Act on a line, or raise why not. `begun_on` is the game when its first key was typed."""
        word = opening_word(line, self.game)
        line = without_comment(line)
        if word == "yacht" and (command := _SHELL_COMMAND.fullmatch(line)):
            return self.submit(command[1], begun_on)
        rest = line[len(word or "") :].strip()
        if not line or (word == "card" and not rest):
            return Printout([], is_card=bool(line))
        if word in ("quit", "exit") and not rest:
            raise QuitError
        if word in ("help", "?"):
            return Printout(help_lines(self.session, rest.casefold()))
        if word == "timer" or (word in ("pause", "cancel", "resume") and not rest):
            order = rest.casefold() if word == "timer" else word
            return Printout([Text(self.clock.obey(order, self.game))])
        if word in OTHER_COMMANDS:
            return self._run_command(word, rest)
        number = self.follower.saved.number
        return self._took(
            table.enter(self.session.folder, number, lambda g: _read(line, g, begun_on))
        )

    def catch_up(self) -> Lines:
        """News of what others have entered."""
        news = self.follower.news()
        self._wind_clock()
        return news

    def call_time_if_due(self) -> Reply | None:
        period = self.clock.expired()
        if period is None:
            return None
        try:
            folder, number = self.session.folder, self.follower.saved.number
            return self._took(table.call_time(folder, number, period))
        except PeriodOverError:
            return None
        except StorageError as error:
            return Printout([Text(f"Time is up, but that was not saved. {error}", "bold red")])

    def _took(self, change: table.Change) -> table.Change:
        self.follower.saved = change.saved
        self._wind_clock()
        return change

    def _run_command(self, name: str, rest: str) -> Printout:
        lines = run_command(self.session, name, rest)
        if self.session.number() != self.follower.saved.number:
            self.earlier_games.append(self.follower.saved)
            self.follower = Follower(self.session.folder, self.session.number())
            self.clock.countdown = None
            self._wind_clock()
        return Printout(lines)

    def _wind_clock(self) -> None:
        self.clock.follow(self.follower.saved.number, self.game)


def _read(line: str, game: Game, begun_on: Game | None) -> Entry:
    if begun_on is not None and begun_on != game:
        meant = _target(line, begun_on)
        if meant is not None and meant != _target(line, game):
            raise OvertakenError(
                "The game moved on while you typed, so this would land on another "
                "turn. Mend the last one with undo or fix, or enter the line again if it is right."
            )
    return read_line(line, game)


def _target(line: str, game: Game) -> object:
    """What the line would act on in that game, where that depends on the moment."""
    try:
        entry = read_line(line, game)
    except YachtError:
        return None
    if isinstance(entry, events.TurnEvent):
        return entry.seat, len(game.players[entry.seat].turns)
    if isinstance(entry, events.TimeUp):
        return current_period(game)
    return game if isinstance(entry, Travel) else None
