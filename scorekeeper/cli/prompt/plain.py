"""The table without a screen to draw on: piped lines, or a dumb terminal."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from scorekeeper.cli import output
from scorekeeper.cli.following import POLL_SECONDS
from scorekeeper.cli.prompt.sitting import Printout, QuitError, Reply, Sitting
from scorekeeper.engine.game import Game
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.text_files import LARGEST_FILE, decode
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import counted, quoted
from scorekeeper.views.entries import full_confirmation
from scorekeeper.views.overview import card_overview


def run_line_by_line(sitting: Sitting) -> bool:
    """False if any piped line was refused."""
    table = _PlainTable(sitting)
    with suppress(QuitError, KeyboardInterrupt):
        table.run()
    table.busy.acquire()  # and keep it, so the clock cannot start a save as the program ends
    table.show(Printout([], is_card=True))
    if table.refused and not table.typed:
        output.note(f"{counted(table.refused, 'line')} refused; every other line is saved.")
    return table.typed or not table.refused


class _PlainTable:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.typed = output.is_terminal(sys.stdin)
        self.refused = 0
        self.busy = threading.Lock()
        self._stdin = sys.stdin
        self._begun_on: Game | None = None

    def run(self) -> None:
        if self.typed:
            self.show(Printout([], is_card=True))
        threading.Thread(target=self._watch_clock, daemon=True).start()
        for number, data in enumerate(self._lines(), start=1):
            clock = self.sitting.clock
            before = clock.countdown
            self._take(number, data)
            if not (self.typed or clock.every_round) and clock.countdown is not before:
                while clock.countdown:  # a script's timer runs out before its next line
                    time.sleep(POLL_SECONDS)

    def show(self, reply: Reply) -> None:
        saved, width = self.sitting.follower.saved, output.width()
        if not isinstance(reply, Printout):
            output.confirm(full_confirmation(reply, width))
        elif reply.is_card:
            output.confirm(card_overview(saved.game, saved.number, width))
        else:
            output.confirm(reply.lines)

    def _lines(self) -> Iterator[bytes]:
        while self._stdin:
            with self.busy:
                self._begun_on = self.sitting.game if self.typed else None
                if self.typed:
                    output.ask(self.sitting.prompt)
            data = self._stdin.buffer.readline(LARGEST_FILE)
            if not data:
                return
            if len(data) == LARGEST_FILE:
                raise MalformedError("The input has a line of over 1 MB, so reading stopped there.")
            yield from data.splitlines()

    def _take(self, number: int, data: bytes) -> None:
        line = ""
        with self.busy:
            try:
                line = decode(data, "This line").strip()
                self.sitting.catch_up()
                if without_comment(line):
                    self.show(self.sitting.submit(line, self._begun_on))
            except YachtError as error:
                self.refused += 1
                output.note(str(error) if self.typed else f"Line {number}: {quoted(line)}: {error}")

    def _watch_clock(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self.busy:
                self.sitting.catch_up()
                if reply := self.sitting.call_time_if_due():
                    output.ring_bell()
                    self.show(reply)
