"""Trying an entry, and working out the lines that would mend things if it is refused."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import UNKNOWN_ORIGIN, Entry, Log, Origin, Step, Travel
from scorekeeper.engine.offers import offers
from scorekeeper.engine.remedies import Remedy, remedies, that_work
from scorekeeper.errors import AmbiguousError, IllegalError, Offer, YachtError
from scorekeeper.notation.lines import VerbLine, read_line
from scorekeeper.notation.names import whole_name
from scorekeeper.notation.words import FILLERS, Words, no_breaks, plain
from scorekeeper.notation.writing import can_be_typed, write_command, write_short_line
from scorekeeper.reasons import Reason

_ABOUT_THE_LAST = ("that", "meant", "mean")


class Advice(NamedTuple):
    """An entry that would be accepted, and may be what was meant."""

    condition: Reason
    """When it is the right one."""
    entry: events.Event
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


def enter_or_refuse(
    log: Log, read: Callable[[Game], Entry], typed: str = "", origin: Origin = UNKNOWN_ORIGIN
) -> Entry | Refusal:
    """Read an entry for the log's game and make it. A refusal leaves the log as it was.

    `typed` is the line that it is read from, if any. The offers keep the order of its dice.
    """
    game = log.game
    try:
        entry = read(game)
    except YachtError as error:
        change = error.reason.values.get("change")
        offered = _fixes_for(change, log.steps[-1]) if change and log.position else error.remedies
        return refusal_of(error, that_work(game, offered), game, typed)
    try:
        log.enter(entry, origin)
    except IllegalError as error:
        if error.reason.code == "end_in_mid_round" and (steps := _steps_in_this_round(log)):
            return Refusal(
                IllegalError, Reason("line_end_or_undo", reason=error.reason, steps=steps)
            )
        offered = [] if isinstance(entry, Travel) else remedies(game, entry)
        return refusal_of(error, offered, game, typed)
    return entry


def _steps_in_this_round(log: Log) -> int:
    """How many steps back the game could have been ended; 0 if a mend or the like comes first."""
    for count, step in enumerate(reversed(log.steps), start=1):
        if not isinstance(step.event, events.TurnEvent | events.TimeUp):
            return 0
        if is_legal(step.before, events.Ended()):
            return count
    return 0


def refusal_of(error: YachtError, mends: list[Remedy], game: Game, typed: str = "") -> Refusal:
    """The error as data, with advice for each mend that can be typed."""
    advice: dict[str, Advice] = {}
    for mend in mends:
        if can_be_typed(mend.entry, game):
            line = write_short_line(mend.entry, game, typed)
            advice.setdefault(line, Advice(*mend, line, write_command(mend.entry, game, typed)))
    return Refusal(type(error), error.reason, tuple(advice.values()))


def _fixes_for(change: Words, last: Step) -> Sequence[Remedy]:
    """The fix that would make a change such as "sorry, 16" for whoever the last entry was about."""
    if not isinstance(last.event, events.TurnEvent):
        return []
    game, player = last.after, last.after.players[last.event.seat]
    words = [word for word in no_breaks(change) if plain(word) not in _ABOUT_THE_LAST]
    while len(words) > 1 and plain(words[0]) in FILLERS:
        words = words[1:]
    if named := whole_name(words, [player.name]):
        words = list(named.rest)
    leads: list[list[str]] = [[]]
    if last.scorers:
        leads += [[player.turns[-1].box.key], [player.turns[-1].box.key, "to"]]
    elif isinstance(last.event, events.Called | events.Kept):
        leads.insert(0, ["call" if isinstance(last.event, events.Called) else "keep"])
    for lead in leads:
        try:
            fix = read_line(VerbLine("fix", [player.name, ",", *lead, *words]), game)
        except YachtError as refusal:
            offered = list(refusal.remedies) if isinstance(refusal, AmbiguousError) else []
        else:
            if isinstance(fix, events.Fixed) and fix.to == fix.box:
                fix = replace(fix, to=None)
            offered = list(offers([fix], game))
        if that_work(game, offered):
            return offered
    return []
