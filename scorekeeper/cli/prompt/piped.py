"""The prompt for a script: lines from a pipe or a file, which nobody is watching."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

from scorekeeper.actions.replies import GameCard
from scorekeeper.actions.session import Progress
from scorekeeper.cli import output
from scorekeeper.cli.prompt.input_lines import Line, arrivals
from scorekeeper.cli.prompt.printing import printer_of
from scorekeeper.cli.prompt.refused_lines import RefusedLines
from scorekeeper.cli.prompt.sitting import QuitError, Sitting
from scorekeeper.errors import StorageError, YachtError
from scorekeeper.notation.lines import PromptLine, read_prompt_line
from scorekeeper.notation.verbs import Topic
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import counted, quoted

_LONGEST_HOLD_SECONDS = 2  # other commands wait for the game's lock meanwhile


def run_piped(sitting: Sitting) -> bool:
    """False if any line was refused."""
    script = _Script(sitting)
    with suppress(QuitError, KeyboardInterrupt):
        for lines in arrivals(sitting.session.encoding):
            script.take_all(lines)
    sitting.reload()
    if not sitting.deleted:
        printer_of(GameCard(sitting.saved))()
    if evening := sitting.evening():
        printer_of(evening)()
    if script.refused.total:
        output.note(f"{counted(script.refused.total, 'line')} refused; every other line is saved.")
    return not script.refused.total


def _can_share_a_save(typed: PromptLine) -> bool:
    """A command that only looks at this game sees the entries before they are saved."""
    return typed.command is None or typed.command.topic in (Topic.LOOK, Topic.COACH)


class _Script:
    """It is also the session's listener, so that a note keeps its place among the replies."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self.refused = RefusedLines()
        self._unprinted: list[Callable[[], None]] = []
        self._listener, sitting.session.listener = sitting.session.listener, self

    def note(self, message: str) -> None:
        self._unprinted.append(partial(output.note, message))

    def progress(self, label: str, known_slow: bool) -> AbstractContextManager[Progress]:
        return self._listener.progress(label, known_slow)

    def take_all(self, lines: list[Line]) -> None:
        waiting = deque(line for line in lines if line.refusal or without_comment(line.text))
        self._keep_up()
        while waiting:
            line = waiting.popleft()
            typed, refused_before = self._read(line), self.refused.total
            if typed.command is None:
                self._take_together(line, waiting)
            else:
                self._take(line, typed)
            if self.refused.total == refused_before and self._has_started_the_clock(typed):
                self._print()
                printer_of(self._sitting.time.wait_for_the_bell())()
            self._keep_up()
            self.refused.require_few()

    def _take_together(self, first: Line, waiting: deque[Line]) -> None:
        """Entries that have arrived together are saved once, and only then confirmed.

        A save rewrites the whole game, so one for each line would take quadratic time.
        """
        sitting, taken, refused_before = self._sitting, [first], self.refused
        try:
            with sitting.session.folder.holding(sitting.saved.number):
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

    def _read(self, line: Line) -> PromptLine:
        """A line that cannot be read counts as an entry, and is refused when it is taken."""
        with suppress(YachtError):
            return read_prompt_line(line.text, self._sitting.game)
        return PromptLine(None, line.text)

    def _take(self, line: Line, typed: PromptLine) -> None:
        saved = self._sitting.saved
        try:
            if line.refusal:
                raise line.refusal
            self.refused.require_safe(typed, saved)
            if reply := self._sitting.submit(line.text):
                self._unprinted.append(printer_of(reply))
            if commentary := self._sitting.commentator.news(self._sitting.game, wait_seconds=None):
                self._unprinted.append(printer_of(commentary))
        except QuitError:
            raise
        except Exception as error:
            self.note(f"Line {line.number}: {quoted(line.text)}: {output.complaint(error)}")
            self.refused = self.refused.after_refusing(line.number, typed, saved.number, error)
        else:
            self.refused = self.refused.after_accepting(typed)

    def _keep_up(self) -> None:
        self._print()
        self._sitting.catch_up()
        if reply := self._sitting.ring_if_due():
            output.ring_bell()
            printer_of(reply)()

    def _print(self) -> None:
        unprinted, self._unprinted = self._unprinted, []
        for print_it in unprinted:
            print_it()

    def _has_started_the_clock(self, typed: PromptLine) -> bool:
        """After `timer` or `timer 30`, the script's next line waits for the bell."""
        if typed.command is None or typed.command.word != "timer" or typed.text.isalpha():
            return False
        return self._sitting.time.reading().phase == "running"
