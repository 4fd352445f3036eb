"""Making an entry so that a refusal ends with the very line that would mend things."""

from scorekeeper.engine.events import Event
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Travel
from scorekeeper.errors import IllegalError


def enter_or_advise(log: Log, entry: Entry) -> None:
    try:
        log.enter(entry)
    except IllegalError as refusal:
        advice = [] if isinstance(entry, Travel) else _advice(log.game, entry)
        raise IllegalError(" ".join([str(refusal), *advice])) from None


def _advice(game: Game, refused: Event) -> list[str]:
    # An entry that is accepted must not wait for these imports.
    from scorekeeper.engine.remedies import remedies
    from scorekeeper.notation.writing import write_short_line

    return [
        f"If {remedy.condition}, type {write_short_line(remedy.entry, game)}."
        for remedy in remedies(game, refused)
    ]
