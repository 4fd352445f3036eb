"""What the prompt remembers of the latest typing, in order to doubt the next line."""

from scorekeeper.cli.prompt.doubts import refusal_of_a_doubt
from scorekeeper.cli.prompt.open_lines import HeldLine, entry_in
from scorekeeper.cli.prompt.repeats import LastLine, refusal_of_a_late_mend
from scorekeeper.cli.prompt.stray_enter import StrayEnter
from scorekeeper.cli.prompt.stray_oops import StrayOops
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.notation.refusals import Refusal


class Recent:
    def __init__(self) -> None:
        self.oops, self.enter = StrayOops(), StrayEnter()
        self._last: LastLine | None = None
        self._dropped: tuple[HeldLine, ...] = ()
        self._dropped_in: Game | None = None

    def follow(self, line: HeldLine, before: Log, after: Game) -> None:
        """Take note of a line that has changed the game."""
        self._last = LastLine(line.text, before.game, after, entry_in(line.text, before.game))
        self.oops.follow(line.text, before)
        self.enter.follow(line, before)

    def note_dropped(self, lines: list[HeldLine], game: Game) -> None:
        self._dropped, self._dropped_in = (*self._dropped_since_an_entry(game), *lines), game

    def _dropped_since_an_entry(self, game: Game) -> tuple[HeldLine, ...]:
        return self._dropped if game == self._dropped_in else ()

    def is_doubled_by(self, text: str, game: Game) -> bool:
        return self._last is not None and self._last.is_doubled_by(text, game)

    def doubt_about(self, line: HeldLine, log: Log, on_phones: frozenset[int]) -> Refusal | None:
        """The query of a line that may be legal, but is probably a slip."""
        text, game = line.text, log.game
        doubt = refusal_of_a_late_mend(line, game)
        if self._last and not doubt:
            doubt = self._last.refusal_if_retyped(text, game, self.oops.has_beeped)
        return doubt or refusal_of_a_doubt(text, log, on_phones, self._dropped_since_an_entry(game))
