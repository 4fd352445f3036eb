"""The prompt without a screen to draw on: piped lines, or a dumb terminal."""

import codecs
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from scorekeeper.actions.feed import POLL_SECONDS
from scorekeeper.actions.replies import FileContents, GameCard, Reply
from scorekeeper.cli import output
from scorekeeper.cli.live.sitting import QuitError, Sitting
from scorekeeper.engine.game import Game
from scorekeeper.errors import MalformedError
from scorekeeper.notation.text_files import LARGEST_FILE, decode
from scorekeeper.notation.words import without_comment
from scorekeeper.phrases import counted, quoted
from scorekeeper.views.preview import preview_line
from scorekeeper.views.replies import for_prompt


def run_line_by_line(sitting: Sitting) -> bool:
    """False if any piped line was refused."""
    table = _LineByLine(sitting)
    with suppress(QuitError, KeyboardInterrupt):
        table.run()
    table.busy.acquire()  # and keep it, so the clock cannot start a save as the program ends
    table.show(GameCard(sitting.saved))
    if table.refused and not table.typed:
        output.note(f"{counted(table.refused, 'line')} refused; every other line is saved.")
    return table.typed or not table.refused


class _LineByLine:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.typed = sitting.is_live
        self.refused = 0
        self.busy = threading.Lock()
        self._begun_on: Game | None = None

    def run(self) -> None:
        if self.typed:
            self.show(GameCard(self.sitting.saved))
        threading.Thread(target=self._watch_clock, daemon=True).start()
        for number, data in enumerate(self._lines(), start=1):
            self._take(number, data)
            while not self.typed and self._is_counting_down_once():
                time.sleep(POLL_SECONDS)  # a script's clock runs out before its next line

    def _is_counting_down_once(self) -> bool:
        with self.busy:
            keeper = self.sitting.time
            return keeper.reading().phase != "off" and not keeper.settings.every_round

    def show(self, reply: Reply) -> None:
        """Later lines are still entered if this cannot be shown."""
        if isinstance(reply, FileContents):  # amid other output, a byte-order mark is only noise
            reply = FileContents(reply.data.removeprefix(codecs.BOM_UTF8))
        with output.already_saved():
            output.show(reply, for_prompt)

    def _lines(self) -> Iterator[bytes]:
        while sys.stdin:
            with self.busy:
                self._begun_on = self.sitting.game if self.typed else None
                if self.typed:
                    self._ask()
            data = sys.stdin.buffer.readline(LARGEST_FILE)
            if not data:
                return
            if len(data) == LARGEST_FILE:
                raise MalformedError("The input has a line of over 1 MB, so reading stopped there.")
            yield from data.splitlines()

    def _ask(self) -> None:
        """Under a clock, it says first what an empty line would do."""
        if preview := self.sitting.preview(""):
            output.show_lines([preview_line(preview, output.width())])
        output.ask(self.sitting.prompt)

    def _take(self, number: int, data: bytes) -> None:
        line = ""
        with self.busy:
            try:
                line = decode(data, "This line").strip()
                self.sitting.catch_up()
                if not line:
                    reply = self.sitting.submit_empty_line()
                elif without_comment(line):  # a comment may be longer than any entry
                    reply = self.sitting.submit(line, self._begun_on)
                else:
                    return
                if reply:
                    self.show(reply)
            except QuitError:
                raise
            except Exception as error:
                self.refused += 1
                why = output.complaint(error)
                output.note(why if self.typed else f"Line {number}: {quoted(line)}: {why}")

    def _watch_clock(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self.busy:
                self.sitting.catch_up()
                if reply := self.sitting.ring_if_due():
                    output.ring_bell()
                    self.show(reply)
                    if self.typed:
                        self._ask()
