"""Which folder and which game a command acts on."""

import os
from functools import cached_property
from pathlib import Path

import typer

from scorekeeper.cli import output
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.errors import StorageError
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder, default_home


class Session:
    def __init__(self, home: str | None, game: int | None) -> None:
        self._home = home
        self.game = game
        """The game asked for, or switched to; None means whichever is current."""
        self.at_prompt = False

    @cached_property
    def folder(self) -> Folder:
        if not self._home:
            return Folder(default_home())
        try:
            return Folder(Path(self._home).expanduser())
        except RuntimeError:
            raise StorageError(f"Cannot find {self._home}; give --home in full.") from None

    def number(self) -> int:
        return self.folder.current() if self.game is None else self.game

    def switch_to(self, number: int) -> None:
        """Follow a game that has just become current."""
        if not self.at_prompt and os.environ.get("YACHT_GAME", "") not in ("", str(number)):
            output.note(f"YACHT_GAME is set, so commands go to game {number} only once it says so.")
        self.game = number

    def has_game(self) -> bool:
        return self.game is not None or self.folder.marked_current() is not None

    def load(self) -> Saved:
        return self.folder.load(self.number())

    def load_game(self) -> Game:
        return self.load().log.game

    def rules(self, spec: str | None) -> Rules:
        """The rules asked for; otherwise the game's, or the default if there is no game."""
        from scorekeeper.notation.rule_sets import read_rules

        if spec is not None:
            return read_rules(spec)
        return self.load_game().rules if self.has_game() else DEFAULT_RULES


def session_of(ctx: typer.Context) -> Session:
    session: Session = ctx.obj
    return session
