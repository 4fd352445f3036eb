"""The refused line that holds its place at the prompt, and the lines that wait behind it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from scorekeeper.cli.prompt.retyping import is_retyped
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine.dice import Hand
from scorekeeper.engine.events import Called, Event, Mend, Scored, ThrowOrChoice, TurnEvent
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Log, Step
from scorekeeper.engine.offers import offers
from scorekeeper.engine.order import passing_over, who_is_up
from scorekeeper.engine.remedies import Remedy, that_work
from scorekeeper.engine.standings import status
from scorekeeper.engine.time_limit import Period, is_running, time_up_for
from scorekeeper.errors import YachtError
from scorekeeper.notation.dice import count_faces
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.refusals import Advice, Refusal, refusal_of
from scorekeeper.table.previews import effect_of
from scorekeeper.terminal.screens.open_lines import Forecast

_NEVER_RETYPED = ("prompt_question_pending", "prompt_typed_again", "prompt_which_throw")
"""Such a line is open for want of an answer, and the typist may be going on without giving it."""
_MOST_FORESEEN = 24
_MOST_LINES_TO_A_RETYPING = 8
_MOST_LINES_TO_A_BOX = 3


class MendedTurn(NamedTuple):
    player: str
    """Its player's id."""
    place: int
    """Among that player's turns."""
    mend: Entry | None

    @property
    def dice(self) -> Hand | None:
        """Those of the mend."""
        throw = self.mend.throw if isinstance(self.mend, ThrowOrChoice) else None
        return throw.dice if throw else None


class HeldLine(NamedTuple):
    text: str
    seen: Log
    """The game that it was typed at, with whatever this prompt has entered since."""
    period: Period | None = None
    """For time that was called with Enter: the only period that it may end."""
    behind: tuple[MendedTurn, ...] = ()
    """The turns that were mended while it waited, if it may be a retyping of them."""
    replaces_an_erased_line: bool = False
    is_replayed: bool = False
    """Whether a mend has just said which turn it belongs to."""
    may_be_dropped: bool = False
    """Whether an oops came after it that may as well have been for some talk in between."""

    @property
    def may_be_a_box(self) -> bool:
        """Whether it may be the box of the turn in progress, having no dice."""
        return count_faces(self.text) < 2

    @property
    def is_a_call(self) -> bool:
        return isinstance(entry_in(self.text, self.seen.game), Called)


Doubt = Callable[
    [Entry | None, HeldLine, Sequence[HeldLine], Log, frozenset[str], tuple[HeldLine, ...]],
    Refusal | None,
]
"""It refuses a likely slip, given its entry, the lines after it, who is on phones and the drops."""


class OpenLine(NamedTuple):
    line: HeldLine
    refusal: Refusal

    @property
    def text(self) -> str:
        return self.line.text


class Held:
    """The lines that are typed and not saved. None waits unless one is open."""

    def __init__(self) -> None:
        self.open: OpenLine | None = None
        self.waiting: list[HeldLine] = []
        self.may_be_retyped = False
        """Whether the next entry is the first since the line opened, and so may be its mend."""
        self.ends_in_talk = False
        """Whether talk or an empty line has been typed since the last held line."""
        self.dropped_last: list[HeldLine] = []
        """The waiting lines that were dropped, if none has come to wait since."""
        self.never_entered: list[str] = []
        """What was still held when a game ended or was left."""
        self._told = 0

    def hold(self, line: HeldLine, refusal: Refusal) -> None:
        self.open, self.ends_in_talk = OpenLine(line, refusal), False
        self.may_be_retyped = refusal.reason.code not in _NEVER_RETYPED

    def queue(self, line: HeldLine) -> None:
        last = self.waiting[-1] if self.waiting else None
        if last and last.may_be_dropped and is_retyped(last.text, line.text, line.seen.game):
            self.waiting.pop()
        self.waiting.append(line)
        self.dropped_last, self.ends_in_talk = [], False
        if not line.period:  # an empty line is no line to the typist, and may be a slip itself
            self.may_be_retyped = False

    def reopen(self) -> None:
        """Put the open line first among those that wait, to be tried again."""
        if self.open:
            self.waiting.insert(0, self.open.line)
            self.open = None

    def doubt_the_last(self) -> None:
        self.waiting[-1] = self.waiting[-1]._replace(may_be_dropped=True)
        self.ends_in_talk = False

    def drop_last(self, count: int) -> list[HeldLine]:
        """Drop the latest lines, the open one last of all, and give them."""
        dropped = [self.waiting.pop() for _ in range(min(count, len(self.waiting)))]
        if self.open and len(dropped) < count:
            dropped.append(self.open.line)
            self.open = None
        self.dropped_last = dropped if self.open and self.waiting else []
        if self.open and not self.waiting:
            self.hold(*self.open)
        return dropped

    def give_up(self) -> None:
        self.reopen()
        self.never_entered += [line.text for line in self.waiting]
        self.waiting = []

    def newly_given_up(self) -> list[str]:
        """The lines that were given up since this was last asked."""
        told, self._told = self._told, len(self.never_entered)
        return self.never_entered[told:]

    def follow(self, entry: Entry, passes_over: frozenset[str]) -> None:
        """Add this prompt's own entry to what each line has seen, so that only others' are news."""

        @lru_cache
        def after(seen: Log) -> Log:
            log = seen.copy()
            with suppress(YachtError, IndexError):  # others may have changed the seats
                log.enter(entry)
            return log.showing(passing_over(log.game, passes_over))

        # "undo Ann" or a fix may be meant for what the screen showed, so it asks if that changes.
        self.waiting = [
            line
            if isinstance(entry_in(line.text, line.seen.game), Mend)
            else line._replace(seen=after(line.seen))
            for line in self.waiting
        ]

    def if_dropped(self, log: Log, on_phones: frozenset[str], doubt: Doubt) -> Forecast:
        """What the first of the waiting lines would do without the open one."""
        lines = tuple(self.waiting[:_MOST_FORESEEN])
        return _forecast(log, lines, on_phones, doubt, (self.open.line,) if self.open else ())


def entry_in(line: str, game: Game) -> Entry | None:
    """The entry that a line reads as, whether or not the rules allow it."""
    with suppress(YachtError):
        return read_line(line, game)
    return None


def is_a_box_alone(entry: Entry | None) -> TypeGuard[Scored]:
    """Whether the entry ends a turn with the dice on record, giving neither dice nor points."""
    return isinstance(entry, Scored) and not entry.throw and entry.points is None


def seat_of_line(line: str, game: Game) -> int | None:
    """Whose turn a line is about, whether or not it can be read."""
    if isinstance(entry := entry_in(line, game), TurnEvent | Mend):
        return entry.seat
    if entry is not None or status(game) != "playing":
        return None
    named = player_named(line, game)
    return who_is_up(game) if named is None else named


def behind_a_mend(waiting: list[HeldLine], mend: str, game: Game) -> list[HeldLine]:
    """The waiting lines with notes of the mended turn, and without a first try at the mend."""
    entry, seat = entry_in(mend, game), seat_of_line(mend, game)
    if seat is None:
        return waiting
    player = game.players[seat]
    mended = MendedTurn(player.id, len(player.turns), entry)
    last = waiting[-1] if waiting else None
    if last and last.replaces_an_erased_line and _is_part_of(entry_in(last.text, game), entry):
        waiting = waiting[:-1]
    return [
        line._replace(behind=(*line.behind, mended)) if _may_be_a_retyping(at, waiting) else line
        for at, line in enumerate(waiting)
    ]


def _may_be_a_retyping(at: int, waiting: list[HeldLine]) -> bool:
    """Whether the line came soon after the beep, or just before the typist looked up."""
    if waiting[at].replaces_an_erased_line:
        return True
    soon = _MOST_LINES_TO_A_BOX if waiting[at].may_be_a_box else _MOST_LINES_TO_A_RETYPING
    return at < soon or at >= len(waiting) - 2


def _is_part_of(entry: Entry | None, whole: Entry | None) -> bool:
    """Whether the entries are the same, but that the first may lack its dice."""
    if isinstance(entry, Scored) and isinstance(whole, Scored) and not entry.throw:
        return entry == replace(whole, throw=None)
    return entry == whole


def advice_for(remedies: Iterable[Remedy], game: Game, typed: str = "") -> tuple[Advice, ...]:
    return refusal_of(YachtError(""), list(remedies), game, typed).advice


def query(doubt: YachtError, meant: list[Event], line: str, game: Game) -> Refusal | None:
    """Refuse the line with an offer of each entry, unless the rules would refuse them all."""
    mends = that_work(game, offers(meant, game))
    return refusal_of(doubt, mends, game, line) if mends else None


def with_offers(refusal: Refusal, more: tuple[Advice, ...], are_first: bool) -> Refusal:
    """The refusal with more offers, before or after its own. No entry is offered twice."""
    by_entry: dict[Entry, Advice] = {}
    for offer in (*more, *refusal.advice) if are_first else (*refusal.advice, *more):
        by_entry.setdefault(offer.entry, offer)
    return refusal._replace(advice=tuple(by_entry.values()))


def is_accepted(line: str, log: Log) -> bool:
    with suppress(YachtError):
        effect_of(log, read_line(line, log.game))
        return True
    return False


@lru_cache(maxsize=1)  # a screen asks at every key
def _forecast(
    log: Log,
    lines: tuple[HeldLine, ...],
    on_phones: frozenset[str],
    doubt: Doubt,
    dropped: tuple[HeldLine, ...],
) -> Forecast:
    trial, steps = log.copy(), list[Step]()
    for at, line in enumerate(lines):
        text, period, game = line.text, line.period, passing_over(trial.game, on_phones)
        if period and not is_running(game, period):
            continue
        try:
            entry = time_up_for(game, period, on_phones) if period else read_line(text, game)
            missing = () if steps else dropped
            if doubt(entry, line, lines[at + 1 :], trial.showing(game), on_phones, missing):
                return Forecast(steps, refused=text)
            trial.enter(entry)
        except YachtError:
            return Forecast(steps, refused=text)
        steps += trial.changes_by(entry).made
    return Forecast(steps)
