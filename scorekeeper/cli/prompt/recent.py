"""What the prompt remembers of the latest typing, in order to doubt the next line."""

from collections.abc import Sequence

from scorekeeper.cli.prompt.doubts import refusal_of_a_doubt
from scorekeeper.cli.prompt.drops import Drops, refusal_of_a_doubtful_drop
from scorekeeper.cli.prompt.late_mends import refusal_of_a_late_mend
from scorekeeper.cli.prompt.open_lines import HeldLine, entry_in
from scorekeeper.cli.prompt.repeats import LastLine, refusal_of_the_same_turn
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.cli.prompt.stray_enter import StrayEnter
from scorekeeper.cli.prompt.stray_oops import StrayOops
from scorekeeper.engine.events import Scored
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log
from scorekeeper.notation.refusals import Refusal


class Recent:
    def __init__(self) -> None:
        self.drops, self.oops, self.enter = Drops(), StrayOops(), StrayEnter()
        self._last: LastLine | None = None
        self._was_a_player_named = False
        """Whether a line has had a name since the last box."""

    def follow(self, line: HeldLine, before: Log, after: Game) -> None:
        """Take note of a line that has changed the game."""
        self._last = LastLine(line.text, before.game, after, entry_in(line.text, before.game))
        is_named = player_named(line.text, before.game) is not None
        is_a_box = isinstance(self._last.event, Scored)
        self._was_a_player_named = (self._was_a_player_named or is_named) and not is_a_box
        self.drops.follow(line.text)
        self.oops.follow(line.text, before)
        self.enter.follow(line, before)

    def is_doubled_by(self, text: str, game: Game) -> bool:
        return self._last is not None and self._last.is_doubled_by(text, game)

    def doubt_about(
        self, line: HeldLine, following: Sequence[HeldLine], log: Log, on_phones: frozenset[str]
    ) -> Refusal | None:
        """The query of a line that may be legal, but is probably a slip."""
        text, game = line.text, log.game
        entry = entry_in(text, game)
        doubt = self.drops.refusal_if_retyped(entry, text, game)
        if self._last and not doubt and not line.is_replayed:
            doubt = self._last.refusal_if_retyped(entry, text, game, self.oops.follows_a_slip)
        if not doubt and not self._was_a_player_named:
            doubt = refusal_of_the_same_turn(entry, text, log)
        doubt = doubt or self.drops.refusal_of_the_old_dice(entry, text, game)
        dropped = self.drops.since_an_entry(game)
        return doubt or doubt_about_a_held_line(entry, line, following, log, on_phones, dropped)


def doubt_about_a_held_line(
    entry: Entry | None,
    line: HeldLine,
    following: Sequence[HeldLine],
    log: Log,
    on_phones: frozenset[str],
    dropped: tuple[HeldLine, ...],
) -> Refusal | None:
    """The queries that need no memory of the latest typing, and so can be foretold."""
    return (
        refusal_of_a_doubtful_drop(entry, line, log.game)
        or refusal_of_a_late_mend(entry, line, following, log.game)
        or refusal_of_a_doubt(entry, line.text, log, on_phones, dropped)
    )
