"""What the prompt remembers of the latest typing, in order to doubt the next line."""

from collections.abc import Sequence

from scorekeeper.cli.prompt.doubts import refusal_of_a_doubt
from scorekeeper.cli.prompt.late_mends import (
    refusal_of_a_late_mend,
    refusal_of_dropped_dice,
    refusal_of_the_old_dice,
)
from scorekeeper.cli.prompt.open_lines import HeldLine, entry_in
from scorekeeper.cli.prompt.repeats import LastLine, refusal_of_the_same_turn
from scorekeeper.cli.prompt.retyping import is_retyped
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.cli.prompt.stray_enter import StrayEnter
from scorekeeper.cli.prompt.stray_oops import StrayOops
from scorekeeper.engine.events import Scored
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.refusals import Refusal

_MOST_LINES_TO_A_RETYPING = 2


class Recent:
    def __init__(self) -> None:
        self.oops, self.enter = StrayOops(), StrayEnter()
        self._last: LastLine | None = None
        self._was_a_player_named = False
        """Whether a line has had a name since the last box."""
        self._dropped: tuple[HeldLine, ...] = ()
        self._dropped_in: Game | None = None
        self._dropped_dice: HeldLine | None = None
        """Refused dice that were dropped, until they are typed again."""
        self.lines_since_a_drop = 0

    def follow(self, line: HeldLine, before: Log, after: Game) -> None:
        """Take note of a line that has changed the game."""
        self._last = LastLine(line.text, before.game, after, entry_in(line.text, before.game))
        is_named = player_named(line.text, before.game) is not None
        is_a_box = isinstance(self._last.event, Scored)
        self._was_a_player_named = (self._was_a_player_named or is_named) and not is_a_box
        dropped = self._dropped_dice
        if dropped and is_retyped(dropped.text, line.text, dropped.seen.game):
            self._dropped_dice = None
        self.oops.follow(line.text, before)
        self.enter.follow(line, before)

    def note_dropped(self, lines: list[HeldLine], game: Game) -> None:
        self._dropped, self._dropped_in = (*self._dropped_since_an_entry(game), *lines), game
        for line in lines:
            if has_faces(line.text) and not entry_in(line.text, line.seen.game):
                self._dropped_dice, self.lines_since_a_drop = line, 0

    def _dropped_since_an_entry(self, game: Game) -> tuple[HeldLine, ...]:
        return self._dropped if game == self._dropped_in else ()

    def is_doubled_by(self, text: str, game: Game) -> bool:
        return self._last is not None and self._last.is_doubled_by(text, game)

    def doubt_about(
        self, line: HeldLine, following: Sequence[HeldLine], log: Log, on_phones: frozenset[int]
    ) -> Refusal | None:
        """The query of a line that may be legal, but is probably a slip."""
        text, game, doubt = line.text, log.game, None
        if self._dropped_dice and self.lines_since_a_drop <= _MOST_LINES_TO_A_RETYPING:
            doubt = refusal_of_dropped_dice(
                self._dropped_dice, text, game, self.lines_since_a_drop > 0
            )
        if self._last and not doubt:
            doubt = self._last.refusal_if_retyped(text, game, self.oops.has_beeped)
        if not doubt and not self._was_a_player_named:
            doubt = refusal_of_the_same_turn(text, log)
        dropped = self._dropped_since_an_entry(game)
        if not doubt and self._dropped_dice in dropped and self.lines_since_a_drop:
            doubt = refusal_of_the_old_dice(text, game)
        return doubt or doubt_about_a_held_line(line, following, log, on_phones, dropped)


def doubt_about_a_held_line(
    line: HeldLine,
    following: Sequence[HeldLine],
    log: Log,
    on_phones: frozenset[int],
    dropped: tuple[HeldLine, ...],
) -> Refusal | None:
    """The queries that need no memory of the latest typing, and so can be foretold."""
    doubt = refusal_of_a_late_mend(line, following, log.game)
    return doubt or refusal_of_a_doubt(line.text, log, on_phones, dropped)
