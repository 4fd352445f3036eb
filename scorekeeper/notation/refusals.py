"""Making an entry so that a refusal ends with the very lines that would mend things."""

from collections.abc import Callable

from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Travel
from scorekeeper.engine.remedies import Remedy, remedies, that_work
from scorekeeper.errors import IllegalError, MalformedError, YachtError
from scorekeeper.notation.corrections import fixes_for
from scorekeeper.notation.fix_lines import UnnamedFixError


def enter_or_advise(log: Log, read: Callable[[Game], Entry], in_a_shell: bool = False) -> Entry:
    """Read an entry for the log's game, make it, and give it back."""
    game = log.game
    try:
        entry = read(game)
    except UnnamedFixError as refusal:
        mends = fixes_for(refusal.change, log.steps[-1]) if log.position else []
        raise advised(MalformedError(str(refusal)), mends, game, in_a_shell) from None
    except YachtError as refusal:
        if not refusal.remedies:
            raise
        raise advised(refusal, that_work(game, refusal.remedies), game, in_a_shell) from None
    try:
        log.enter(entry)
    except IllegalError as refusal:
        mends = [] if isinstance(entry, Travel) else remedies(game, entry)
        raise advised(refusal, mends, game, in_a_shell) from None
    return entry


def advised(refusal: YachtError, mends: list[Remedy], game: Game, in_a_shell: bool) -> YachtError:
    """The refusal, with the line to type for each mend."""
    # An entry that is accepted must not wait for this import.
    from scorekeeper.notation.writing import can_be_typed, write_command, write_short_line

    write = write_command if in_a_shell else write_short_line
    conditions: dict[str, str] = {}
    for mend in mends:
        if can_be_typed(mend.entry, game):
            conditions.setdefault(write(mend.entry, game), mend.condition)
    advice = [f"If {condition}, type {line}." for line, condition in conditions.items()]
    return type(refusal)(" ".join([str(refusal), *advice]))
