"""An oops after a beep that has left no line open. It may be meant for the refused line."""

from collections import Counter

from scorekeeper.cli.prompt.mending import command_in
from scorekeeper.cli.prompt.open_lines import entry_in
from scorekeeper.cli.prompt.slips import holds_an_entry
from scorekeeper.engine import events
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Step, Travel

_OOPS = Travel("undo")


class StrayOops:
    """Keeps such an oops from costing somebody a good entry."""

    def __init__(self) -> None:
        self.refused: str | None = None
        """The line before, if it was refused and is not open."""
        self.follows_a_slip = False
        """Whether a line was refused, dropped, retyped or empty since the last other entry."""
        self._undone: Step | None = None

    def line_dropped_by(self, text: str, game: Game) -> str | None:
        """The turn that was just refused as a double or as too late, if the line is oops."""
        refused = self.refused
        if refused is None or entry_in(text, game) != _OOPS or command_in(refused, game):
            return None
        is_no_turn = isinstance(entry_in(refused, game), Travel | events.Ending)
        return refused if holds_an_entry(refused, game) and not is_no_turn else None

    def follow(self, text: str, before: Log) -> None:
        """Take note of a line that has changed the game. After mere talk, oops does undo."""
        is_in_doubt = (self.follows_a_slip or self._undone) and entry_in(text, before.game) == _OOPS
        self._undone, self.follows_a_slip = before.steps[-1] if is_in_doubt else None, False

    def step_to_ask_about(self, text: str, log: Log) -> Step | None:
        """What that oops undid, if the line would discard it and is no new try. It is said once."""
        undone = self._undone
        if undone is None or log.undone[-1:] != [undone.event]:
            return None
        entry = entry_in(text, log.game)
        if entry is None or isinstance(entry, Travel) or _is_a_new_try(entry, undone.event):
            return None
        self._undone = None
        return undone


def _is_a_new_try(entry: events.Event, undone: events.Event) -> bool:
    """Whether the entry is the undone one again, but for its player, its box or one die."""
    if not isinstance(entry, ThrowOrChoice) or not isinstance(undone, ThrowOrChoice):
        return entry == undone
    if entry.throw and undone.throw:
        return (Counter(entry.throw.dice) - Counter(undone.throw.dice)).total() <= 1
    # A box alone or a keep goes with the dice that are still on record.
    is_alike = type(entry) is type(undone) and entry.throw == undone.throw
    return is_alike and getattr(entry, "points", None) is None
