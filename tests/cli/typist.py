"""A live sitting that tests type at, with no terminal."""

from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.engine.game import total


class Typist(Sitting):
    def type(self, *lines):
        """The outcome of the last line. An empty one is a bare Enter."""
        return [self.submit(line) if line else self.submit_empty_line() for line in lines][-1]

    def edit(self, line):
        return self.submit(line, is_edit=True)

    @property
    def totals(self):
        game = self.table.load().game
        return [total(player, game.rules) for player in game.players]

    @property
    def unsaved(self):
        return [line.text for line in (self.held.open, *self.held.waiting) if line]
