"""Trying an entry, and working out the lines that would mend things if it is refused."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.engine.events import Event
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Travel
from scorekeeper.engine.remedies import Remedy, remedies, that_work
from scorekeeper.errors import IllegalError, Offer, YachtError
from scorekeeper.notation.fix_lines import UnnamedFixError, fixes_for
from scorekeeper.notation.writing import can_be_typed, write_command, write_short_line
from scorekeeper.reasons import Reason


class Advice(NamedTuple):
    """An entry that would be accepted, and may be what was meant."""

    condition: Reason
    """When it is the right one."""
    entry: Event
    is_instead: bool
    """Whether it takes the refused entry's place, rather than clearing the way for it."""
    line: str
    """What to type for it at the prompt."""
    command: str
    """What to type for it in a shell."""


class Refusal(NamedTuple):
    """Why an entry was not made, and what to enter instead."""

    kind: type[YachtError]
    reason: Reason
    advice: tuple[Advice, ...] = ()

    def as_error(self, in_a_shell: bool = False) -> YachtError:
        error = self.kind(self.reason)
        error.offers = tuple(
            Offer(each.command if in_a_shell else each.line, each.condition) for each in self.advice
        )
        return error


def enter_or_refuse(log: Log, read: Callable[[Game], Entry]) -> Entry | Refusal:
    """Read an entry for the log's game and make it. A refusal leaves the log as it was."""
    game = log.game
    try:
        entry = read(game)
    except UnnamedFixError as error:
        return refusal_of(
            error, fixes_for(error.change, log.steps[-1]) if log.position else [], game
        )
    except YachtError as error:
        return refusal_of(error, that_work(game, error.remedies), game)
    try:
        log.enter(entry)
    except IllegalError as error:
        return refusal_of(error, [] if isinstance(entry, Travel) else remedies(game, entry), game)
    return entry


def refusal_of(error: YachtError, mends: list[Remedy], game: Game) -> Refusal:
    """The error as data, with advice for each mend that can be typed."""
    advice: dict[str, Advice] = {}
    for mend in mends:
        if can_be_typed(mend.entry, game):
            line, command = write_short_line(mend.entry, game), write_command(mend.entry, game)
            advice.setdefault(line, Advice(*mend, line, command))
    return Refusal(type(error), error.reason, tuple(advice.values()))
