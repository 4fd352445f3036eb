"""The prompt for a script: lines from a pipe or a file, which nobody is watching."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from typing import NamedTuple

from scorekeeper.cli import output
from scorekeeper.cli.output import printer_of
from scorekeeper.cli.prompt.bare_sitting import Setup, commentary_reply
from scorekeeper.cli.prompt.input_lines import InputLine, arrivals
from scorekeeper.cli.prompt.invitation import invitation_reply
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.cli.prompt.typed_commands import QuitError, TypedCommand, typed_command
from scorekeeper.cli.registry import Topic
from scorekeeper.cli.replies import card_reply
from scorekeeper.cli.waiting import wait_for_the_bell
from scorekeeper.errors import IllegalError, MisuseError, StorageError, YachtError
from scorekeeper.notation.lines import names_nobody
from scorekeeper.notation.refusals import Refusal
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import counted, quoted
from scorekeeper.session import Progress, Session
from scorekeeper.store.documents import Saved

MOST_IN_A_ROW = 1000


class RefusedLines(NamedTuple):
    """What a script's refused lines mean for its later ones, which were written to follow them."""

    total: int = 0
    in_a_row: int = 0
    gaps: tuple[tuple[int, int], ...] = ()
    """Each game that lacks an entry, with the number of the first such line."""
    failed_switch: int | None = None
    """The line that should have gone to another game, until one does."""

    @property
    def are_too_many(self) -> bool:
        return self.in_a_row >= MOST_IN_A_ROW

    def require_few(self) -> None:
        if self.are_too_many:
            raise YachtError(
                f"{MOST_IN_A_ROW:,} lines in a row were refused, which is the limit, so reading "
                "stopped there. Every confirmed line is saved."
            )

    def require_safe(self, entry: str, saved: Saved) -> None:
        """Refuse an entry that an earlier refusal may have sent to the wrong game or turn."""
        if self.failed_switch:
            raise IllegalError(
                f"Line {self.failed_switch} was refused, so this would go into the wrong game; "
                "mend that line, and send these again."
            )
        gap = dict(self.gaps).get(saved.number)
        if gap and names_nobody(entry, saved.game):
            raise IllegalError(
                f"Line {gap} was refused, so a line that names nobody could land on the wrong "
                "turn; mend that line and send these again, or name the player."
            )

    def after_refusing(
        self, number: int, typed: TypedCommand | None, game: int, error: Exception
    ) -> "RefusedLines":
        refused = self._replace(total=self.total + 1, in_a_row=self.in_a_row + 1)
        if self.failed_switch:
            return refused
        if typed and typed.names_a_game and not isinstance(error, MisuseError):
            return refused._replace(failed_switch=number)
        if (typed is None or _may_switch(typed)) and game not in dict(self.gaps):
            return refused._replace(gaps=(*self.gaps, (game, number)))
        return refused

    def after_accepting(self, typed: TypedCommand | None) -> "RefusedLines":
        has_switched = typed is not None and _may_switch(typed)
        return self._replace(in_a_row=0, failed_switch=None if has_switched else self.failed_switch)


def _may_switch(typed: TypedCommand) -> bool:
    return typed.names_a_game or typed.command.name in ("play", "import")


_LONGEST_HOLD_SECONDS = 2  # other commands wait for the game's lock meanwhile


def run_piped(session: Session, setup: Setup) -> bool:
    """Take every line of the input. False if any was refused."""
    script = _Script(session, setup)
    sitting = script.sitting
    with suppress(QuitError, KeyboardInterrupt), closing(sitting):
        if sitting.phones.on:
            printer_of(invitation_reply(sitting.phones.on, sitting.game))()
        for lines in arrivals(session.reader.encoding):
            script.take_all(lines)
    sitting.reload()
    if not sitting.deleted:
        printer_of(card_reply(sitting.saved))()
    if evening := sitting.evening():
        printer_of(evening)()
    if script.refused.total:
        output.note(f"{counted(script.refused.total, 'line')} refused; every other line is saved.")
    return not script.refused.total


def _can_share_a_save(typed: TypedCommand | None) -> bool:
    """Whether a line is an entry, or only looks at this game and so sees the unsaved ones."""
    return typed is None or typed.command.topic in (Topic.LOOK, Topic.COACH)


class _Script:
    """Takes the lines in order. It hears the notes too, to print each in its place."""

    def __init__(self, session: Session, setup: Setup) -> None:
        self._listener = session.listener
        self._unprinted: list[Callable[[], None]] = []
        self.sitting = Sitting(session._replace(listener=self), setup, is_live=False)
        self.refused = RefusedLines()

    def note(self, message: str) -> None:
        self._unprinted.append(partial(output.note, message))

    def progress(self, label: str, known_slow: bool) -> AbstractContextManager[Progress]:
        return self._listener.progress(label, known_slow)

    def take_all(self, lines: list[InputLine]) -> None:
        waiting = deque(line for line in lines if line.refusal or without_comment(line.text))
        self._keep_up()
        while waiting:
            line = waiting.popleft()
            typed, refused_before = self._read(line), self.refused.total
            if typed is None:
                self._take_together(line, waiting)
            else:
                self._take(line, typed)
            if self.refused.total == refused_before and self._has_started_the_clock(typed):
                self._print()
                sitting = self.sitting
                printer_of(wait_for_the_bell(sitting.table, sitting.feed, sitting.bell))()
            self._keep_up()
            self.refused.require_few()

    def _take_together(self, first: InputLine, waiting: deque[InputLine]) -> None:
        """Save the entries that have arrived together once, and only then confirm them.

        A save rewrites the whole game, so one for each line would take quadratic time.
        """
        sitting, taken, refused_before = self.sitting, [first], self.refused
        try:
            with sitting.table.batch():
                give_way_at = time.monotonic() + _LONGEST_HOLD_SECONDS
                sitting.catch_up()
                self._take(first, self._read(first))  # the players may have just changed
                while waiting and time.monotonic() < give_way_at and not self.refused.are_too_many:
                    typed = self._read(waiting[0])
                    if not _can_share_a_save(typed):
                        break
                    taken.append(waiting.popleft())
                    self._take(taken[-1], typed)
        except StorageError:  # one at a time, each line is saved or refused on its own account
            self._unprinted, self.refused = [], refused_before
            with suppress(StorageError):
                sitting.reload()
            for line in taken:
                self._take(line, self._read(line))

    def _read(self, line: InputLine) -> TypedCommand | None:
        """The line's command. One that cannot be read counts as an entry, and is refused later."""
        with suppress(YachtError):
            return typed_command(line.text, self.sitting.game)
        return None

    def _take(self, line: InputLine, typed: TypedCommand | None) -> None:
        saved = self.sitting.saved
        try:
            if line.refusal:
                raise line.refusal
            if typed is None:
                self.refused.require_safe(line.text, saved)
            reply = self.sitting.attempt(line.text)
            if isinstance(reply, Refusal):
                raise reply.as_error()
            if reply:
                self._unprinted.append(printer_of(reply))
            if commentary := self.sitting.commentator.news(self.sitting.game, wait_seconds=None):
                self._unprinted.append(printer_of(commentary_reply(commentary)))
        except QuitError:
            raise
        except Exception as error:
            self.note(f"Line {line.number}: {quoted(line.text)}: {output.complaint(error)}")
            self.refused = self.refused.after_refusing(line.number, typed, saved.number, error)
        else:
            self.refused = self.refused.after_accepting(typed)

    def _keep_up(self) -> None:
        self._print()
        self.sitting.catch_up()
        if rematch := self.sitting.follow_the_phones():
            printer_of(rematch)()
        if proposed := self.sitting.news_of_a_proposal():
            output.note(proposed.text)
        while told := self.sitting.phones.next_notice(self.sitting.game):
            output.note(told.text)
        if reply := self.sitting.ring_if_due():
            output.ring_bell()
            printer_of(reply)()

    def _print(self) -> None:
        unprinted, self._unprinted = self._unprinted, []
        for print_it in unprinted:
            print_it()

    def _has_started_the_clock(self, typed: TypedCommand | None) -> bool:
        """Whether the line was `timer` or `timer 30`, after which a script waits for the bell."""
        if typed is None or typed.command.name != "timer" or "".join(typed.arguments).isalpha():
            return False
        return self.sitting.bell.reading().phase == "running"
