"""A game's entries as they would have been, had every one been right the first time."""

from collections.abc import Iterator

from scorekeeper.engine import events
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.log import Log, Step
from scorekeeper.engine.seats import new_game, seat_of
from scorekeeper.errors import IllegalError


def fold_corrections(log: Log) -> Log:
    """The same game with its fixes and renames worked into the entries they corrected.

    Some games have no such history: a turn placed by the timer and then moved by a fix, say.
    Those come back as they are, corrections included.
    """
    final = log.game
    names = final.names[: len(log.start.players)]
    last_tie_break = _last_fresh_tie_break(log)
    folded = [
        event
        for index, step in enumerate(log.steps)
        if index >= last_tie_break or not isinstance(step.event, events.TieBreak)
        for event in _corrected(step, final)
    ]
    try:
        tidy = Log(new_game(final.rules, names), folded)
    except IllegalError:
        return log
    return tidy if tidy.game == final else log


def _last_fresh_tie_break(log: Log) -> int:
    """The index of the first step whose tie-break dice were never set aside."""
    for index, step in reversed(list(enumerate(log.steps, start=1))):
        if not any(player.tiebreak for player in step.after.players):
            return index
    return 0


def _corrected(step: Step, final: Game) -> Iterator[events.Event]:
    event = step.event
    if isinstance(event, events.Joined):
        seat = seat_of(step.after, event.name)
        assert seat is not None
        yield events.Joined(final.players[seat].name)
    elif isinstance(event, events.TurnEvent):
        player = step.before.players[event.seat]
        finished = final.players[event.seat].turns[len(player.turns) :]
        yield from _as_in(finished[0], event, player) if finished else [event]
    elif not isinstance(event, events.Fixed | events.Renamed):
        yield event


def _as_in(turn: Turn, event: events.TurnEvent, player: Player) -> Iterator[events.Event]:
    """One entry of a turn, rewritten to agree with how the turn ended up."""
    if turn.called and not (player.call or player.throws):
        yield events.Called(event.seat, turn.category)
    unentered = turn.throws[len(player.throws) :]
    if isinstance(event, events.Threw):
        yield events.Threw(event.seat, unentered[0])
    elif isinstance(event, events.Scored):
        yield events.Scored(event.seat, unentered[0] if unentered else None, turn.category)
